//! Parses expressions.

use super::ast::*;
use super::lexer::string_value;
use super::parser::{Context, Parsed, Parser};
use super::{Span, SyntaxError, TokenKind as T};

impl<'a> Parser<'a, '_> {
    pub fn expression(&mut self) -> Parsed<Expr<'a>> {
        self.operations_above(0)
    }

    pub fn expressions(&mut self) -> Parsed<Vec<Expr<'a>>> {
        let mut list = vec![self.expression()?];
        while self.accept(T::Comma) {
            list.push(self.expression()?);
        }
        Ok(list)
    }

    fn binary_op(&self) -> Option<BinaryOp> {
        match self.peek().kind {
            T::Binary(op) => Some(op),
            T::Tilde => Some(BinaryOp::BitXor),
            _ => None,
        }
    }

    fn unary_op(&self) -> Option<UnaryOp> {
        Some(match self.peek().kind {
            T::Binary(BinaryOp::Subtract) => UnaryOp::Negate,
            T::Binary(BinaryOp::Modulo) => UnaryOp::Peek2,
            T::Not => UnaryOp::Not,
            T::Hash => UnaryOp::Length,
            T::Tilde => UnaryOp::BitNot,
            T::At => UnaryOp::Peek,
            T::Dollar => UnaryOp::Peek4,
            _ => return None,
        })
    }

    fn operand_above(&mut self, precedence: u8) -> Parsed<Expr<'a>> {
        self.nested(self.context, |parser| parser.operations_above(precedence))
    }

    /// An expression whose operators all bind tighter than `precedence`.
    fn operations_above(&mut self, precedence: u8) -> Parsed<Expr<'a>> {
        let mut first = match self.unary_op() {
            Some(op) => {
                self.advance();
                Expr::Unary(op, Box::new(self.operand_above(BinaryOp::UNARY_PRECEDENCE)?))
            }
            None => self.simple()?,
        };
        let mut operations = Vec::new();
        while let Some(op) = self.binary_op().filter(|op| op.precedence() > precedence) {
            if op == BinaryOp::Concat {
                let mut operands = vec![chain(first, std::mem::take(&mut operations))];
                while self.accept(T::Binary(op)) {
                    operands.push(self.operand_above(op.precedence())?);
                }
                first = Expr::Concat(operands);
                continue;
            }
            let line = self.advance().span.line;
            let groups_from_right = op == BinaryOp::Power;
            let operand = self.operand_above(op.precedence() - u8::from(groups_from_right))?;
            operations.push(Operation { op, operand, line });
        }
        Ok(chain(first, operations))
    }

    fn simple(&mut self) -> Parsed<Expr<'a>> {
        let token = self.peek();
        let literal = match token.kind {
            T::Nil => Expr::Nil,
            T::True | T::False => Expr::Boolean(token.kind == T::True),
            T::Number(value) => Expr::Number(value),
            T::String => Expr::String(string_value(token.span.of(self.source))),
            T::Ellipsis if self.context.allows_vararg => Expr::Vararg,
            T::Ellipsis => {
                let message = "'...' is used in a function that does not take '...'";
                return Err(SyntaxError::new(message, token.span));
            }
            T::OpenBrace => return self.nested(self.across_lines(), Self::table),
            T::Function => {
                self.advance();
                return Ok(Expr::Function(self.function_body(token, false)?));
            }
            _ => return self.suffixed(),
        };
        self.advance();
        Ok(literal)
    }

    fn table(&mut self) -> Parsed<Expr<'a>> {
        let opener = self.advance();
        let mut fields = Vec::new();
        while self.peek().kind != T::CloseBrace {
            fields.push(self.field()?);
            if !self.accept(T::Comma) && !self.accept(T::Semicolon) {
                break;
            }
        }
        self.expect_closer(T::CloseBrace, "'}'", opener)?;
        Ok(Expr::Table(fields))
    }

    fn field(&mut self) -> Parsed<Field<'a>> {
        match (self.peek().kind, self.peek_ahead(1).kind) {
            (T::Name, T::Assign) => {
                let name = self.name()?.0;
                self.advance();
                let mut value = self.expression()?;
                if let Expr::Function(function) = &mut value {
                    function.name = Some(name);
                }
                Ok(Field::Named(name, value))
            }
            (T::OpenBracket, _) => {
                let key = self.enclosed(T::CloseBracket, "']'", Self::expression)?;
                self.expect(T::Assign, "'='")?;
                Ok(Field::Keyed(key, self.expression()?))
            }
            _ => Ok(Field::Item(self.expression()?)),
        }
    }

    /// What stands between the bracket here and its partner.
    fn enclosed<Node>(
        &mut self,
        closer: T,
        spelling: &str,
        parse: impl FnOnce(&mut Self) -> Parsed<Node>,
    ) -> Parsed<Node> {
        let opener = self.advance();
        let inside = self.nested(self.across_lines(), parse)?;
        self.expect_closer(closer, spelling, opener)?;
        Ok(inside)
    }

    /// A name or bracketed expression, with any fields, indexes and calls after it.
    pub fn suffixed(&mut self) -> Parsed<Expr<'a>> {
        let base = match self.peek().kind {
            T::Name => {
                let (name, span) = self.name()?;
                Expr::Variable(self.scopes.read(name, span))
            }
            T::OpenParen => {
                Expr::Paren(Box::new(self.enclosed(T::CloseParen, "')'", Self::expression)?))
            }
            T::Question => return self.short_print(),
            _ => return Err(self.expected("a value")),
        };
        let mut suffixes = Vec::new();
        loop {
            let line = self.peek().span.line;
            let kind = match self.peek().kind {
                T::Dot => {
                    self.advance();
                    SuffixKind::Field(self.name()?.0)
                }
                T::Colon => {
                    self.advance();
                    SuffixKind::Call(Some(self.name()?.0), self.arguments()?)
                }
                T::OpenBracket => {
                    SuffixKind::Index(self.enclosed(T::CloseBracket, "']'", Self::expression)?)
                }
                T::OpenParen | T::OpenBrace | T::String if !self.line_has_ended() => {
                    SuffixKind::Call(None, self.arguments()?)
                }
                _ if suffixes.is_empty() => return Ok(base),
                _ => return Ok(Expr::Suffixed(Box::new(base), suffixes)),
            };
            suffixes.push(Suffix { kind, line });
        }
    }

    fn arguments(&mut self) -> Parsed<Vec<Expr<'a>>> {
        match self.peek().kind {
            T::OpenBrace | T::String => Ok(vec![self.simple()?]),
            T::OpenParen => self.enclosed(T::CloseParen, "')'", |parser| {
                if parser.peek().kind == T::CloseParen { Ok(vec![]) } else { parser.expressions() }
            }),
            _ => Err(self.expected("the method's arguments")),
        }
    }

    /// `?a,b`, which is `print(a,b)`.
    fn short_print(&mut self) -> Parsed<Expr<'a>> {
        let mark = self.advance().span;
        let print = self.scopes.read(b"print", Span { end: mark.start, ..mark });
        let context = Context { ends_with_line: true, ..self.context };
        let arguments = self.nested(context, |parser| {
            let is_bare = parser.line_has_ended() || parser.peek().kind == T::EndOfSource;
            if is_bare { Ok(vec![]) } else { parser.expressions() }
        })?;
        let call = Suffix { kind: SuffixKind::Call(None, arguments), line: mark.line };
        Ok(Expr::Suffixed(Box::new(Expr::Variable(print)), vec![call]))
    }
}

fn chain<'a>(first: Expr<'a>, operations: Vec<Operation<'a>>) -> Expr<'a> {
    if operations.is_empty() { first } else { Expr::Chain(Box::new(first), operations) }
}
