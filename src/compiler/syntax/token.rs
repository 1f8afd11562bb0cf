//! The words of the dialect.

use super::ast::BinaryOp;
use crate::machine::Fixed;

/// A range of bytes in the source, and the line on which it starts, counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    pub line: u32,
}

impl Span {
    pub fn of(self, source: &[u8]) -> &[u8] {
        &source[self.start as usize..self.end as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// A line ends between this token and the one before, which closes a short `if`.
    pub starts_line: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    Number(Fixed),
    String,
    /// `-` and `%` are also unary, and `and` and `or` are here too.
    Binary(BinaryOp),
    /// `+=` and the like.
    Compound(BinaryOp),
    Break,
    Do,
    Else,
    ElseIf,
    End,
    False,
    For,
    Function,
    Goto,
    If,
    In,
    Local,
    Nil,
    Not,
    Repeat,
    Return,
    Then,
    True,
    Until,
    While,
    Assign,
    At,
    Colon,
    Comma,
    Dollar,
    Dot,
    DoubleColon,
    Ellipsis,
    Hash,
    Question,
    Semicolon,
    /// Exclusive or between two operands, and bitwise not before one.
    Tilde,
    OpenBrace,
    CloseBrace,
    OpenBracket,
    CloseBracket,
    OpenParen,
    CloseParen,
    EndOfSource,
}

impl TokenKind {
    /// The keyword that is spelt so, or else `Name`.
    pub fn of_word(word: &[u8]) -> Self {
        match word {
            b"and" => Self::Binary(BinaryOp::And),
            b"break" => Self::Break,
            b"do" => Self::Do,
            b"else" => Self::Else,
            b"elseif" => Self::ElseIf,
            b"end" => Self::End,
            b"false" => Self::False,
            b"for" => Self::For,
            b"function" => Self::Function,
            b"goto" => Self::Goto,
            b"if" => Self::If,
            b"in" => Self::In,
            b"local" => Self::Local,
            b"nil" => Self::Nil,
            b"not" => Self::Not,
            b"or" => Self::Binary(BinaryOp::Or),
            b"repeat" => Self::Repeat,
            b"return" => Self::Return,
            b"then" => Self::Then,
            b"true" => Self::True,
            b"until" => Self::Until,
            b"while" => Self::While,
            _ => Self::Name,
        }
    }

    /// The longest symbol at the start of `text`, and its length.
    pub(super) fn of_symbol(text: &[u8]) -> Option<(Self, usize)> {
        use BinaryOp::*;
        let compoundable = |op, length| match text.get(length) {
            Some(b'=') => (Self::Compound(op), length + 1),
            _ => (Self::Binary(op), length),
        };
        Some(match text {
            [b'.', b'.', b'.', ..] => (Self::Ellipsis, 3),
            [b'>', b'>', b'>', ..] => compoundable(ShiftRightLogical, 3),
            [b'>', b'>', b'<', ..] => compoundable(RotateRight, 3),
            [b'<', b'<', b'>', ..] => compoundable(RotateLeft, 3),
            [b'.', b'.', ..] => compoundable(Concat, 2),
            [b'>', b'>', ..] => compoundable(ShiftRight, 2),
            [b'<', b'<', ..] => compoundable(ShiftLeft, 2),
            [b'^', b'^', ..] => compoundable(BitXor, 2),
            [b'=', b'=', ..] => (Self::Binary(Equal), 2),
            [b'~' | b'!', b'=', ..] => (Self::Binary(NotEqual), 2),
            [b'<', b'=', ..] => (Self::Binary(LessOrEqual), 2),
            [b'>', b'=', ..] => (Self::Binary(GreaterOrEqual), 2),
            [b':', b':', ..] => (Self::DoubleColon, 2),
            [b'+', ..] => compoundable(Add, 1),
            [b'-', ..] => compoundable(Subtract, 1),
            [b'*', ..] => compoundable(Multiply, 1),
            [b'/', ..] => compoundable(Divide, 1),
            [b'\\', ..] => compoundable(FloorDivide, 1),
            [b'%', ..] => compoundable(Modulo, 1),
            [b'^', ..] => compoundable(Power, 1),
            [b'&', ..] => compoundable(BitAnd, 1),
            [b'|', ..] => compoundable(BitOr, 1),
            [b'<', ..] => (Self::Binary(Less), 1),
            [b'>', ..] => (Self::Binary(Greater), 1),
            [b'=', ..] => (Self::Assign, 1),
            [b'@', ..] => (Self::At, 1),
            [b':', ..] => (Self::Colon, 1),
            [b',', ..] => (Self::Comma, 1),
            [b'$', ..] => (Self::Dollar, 1),
            [b'.', ..] => (Self::Dot, 1),
            [b'#', ..] => (Self::Hash, 1),
            [b'?', ..] => (Self::Question, 1),
            [b';', ..] => (Self::Semicolon, 1),
            [b'~', ..] => (Self::Tilde, 1),
            [b'{', ..] => (Self::OpenBrace, 1),
            [b'}', ..] => (Self::CloseBrace, 1),
            [b'[', ..] => (Self::OpenBracket, 1),
            [b']', ..] => (Self::CloseBracket, 1),
            [b'(', ..] => (Self::OpenParen, 1),
            [b')', ..] => (Self::CloseParen, 1),
            _ => return None,
        })
    }
}
