//! Emits expressions, apart from arithmetic and calls to the API.

use super::Emitter;
use super::code::{Binding, Code, Kind, Results};
use super::numbers::IS_INTERPRETED;
use super::variables::plain;
use crate::compiler::Range;
use crate::compiler::syntax::ast::*;

/// LuaJIT spends a level of nesting and a register on each operand of one `..`.
const LONGEST_JOIN: usize = 12;
/// So many operations in a row count as a level of nesting, so that a very long run is split up:
/// LuaJIT takes quadratic time over one of `and` or `or`.
const FLAT_RUN: usize = 16;
/// The longest string or table that fits in memory.
const LENGTHS: Range = Range::whole(0.0, (1 << 28) as f64);

impl<'a> Emitter<'a> {
    /// An expression as a value that the cart may see.
    pub fn value(&mut self, expression: &'a Expr<'a>) -> Code {
        self.operand(expression).settled()
    }

    pub fn each_value(&mut self, expressions: &'a [Expr<'a>]) -> Vec<Code> {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }

    pub fn values(&mut self, expressions: &'a [Expr<'a>]) -> Code {
        Code::list(self.each_value(expressions))
    }

    /// An expression in whichever form is cheapest, for another operation to use.
    pub fn operand(&mut self, expression: &'a Expr<'a>) -> Code {
        let code = match expression {
            Expr::Nil => Code::new("nil", Binding::Literal),
            Expr::Boolean(value) => Code::new(value.to_string(), Binding::Literal),
            Expr::Number(value) => Code::constant(*value),
            Expr::String(bytes) => Code::string(bytes),
            Expr::Vararg => Code { results: Results::Any, ..Code::new("...", Binding::Literal) },
            Expr::Function(function) => self.closure(function),
            Expr::Table(fields) => self.table(fields),
            Expr::Variable(variable) => self.read(*variable),
            Expr::Paren(inner) => match self.operand(inner) {
                open if open.results == Results::Any => open.bracketed(),
                single => single,
            },
            Expr::Unary(op, operand) => {
                let operand = self.operand(operand);
                self.unary(*op, operand)
            }
            Expr::Chain(first, operations) => {
                let first = self.operand(first);
                operations.chunks(FLAT_RUN).fold(first, |left, run| {
                    let code =
                        run.iter().fold(left, |left, operation| self.operation(left, operation));
                    Code { depth: code.depth + u32::from(run.len() == FLAT_RUN), ..code }
                })
            }
            Expr::Concat(operands) => {
                let operands = self.each_value(operands);
                self.concat(operands)
            }
            Expr::Suffixed(base, suffixes) => self.suffixed(base, suffixes),
        };
        Code { strings: self.analysis.strings_in(expression), ..self.shallow(code) }
    }

    fn unary(&mut self, op: UnaryOp, operand: Code) -> Code {
        match op {
            UnaryOp::Not => operand.settled().prefixed("not"),
            UnaryOp::Length if self.analysis.may_overload("len") => {
                self.checked("any_len", vec![operand], Kind::Unknown)
            }
            UnaryOp::Length if operand.kind == Kind::String => {
                operand.prefixed("#").of_kind(Kind::Number(LENGTHS))
            }
            UnaryOp::Length => self.checked("length", vec![operand], Kind::Number(LENGTHS)),
            UnaryOp::Negate => self.negation(operand),
            UnaryOp::BitNot => self.complement(operand),
            UnaryOp::Peek => self.peek("peek", operand, Range::whole(0.0, 255.0)),
            UnaryOp::Peek2 => self.peek("peek2", operand, Range::ANY_WHOLE),
            UnaryOp::Peek4 => self.peek("peek4", operand, Range::ANY),
        }
    }

    fn peek(&mut self, event: &str, address: Code, range: Range) -> Code {
        match self.checked_result(event, &[&address]) {
            Some(kind) => self.checked(&format!("any_{event}"), vec![address], kind),
            None => {
                let read = Code::helper(&format!("{event}_1")).call("", vec![address.unscaled()]);
                read.giving(Kind::Number(range))
            }
        }
    }

    fn operation(&mut self, mut left: Code, operation: &'a Operation<'a>) -> Code {
        // Constants are rewritten from their values, so they cannot carry a mark.
        if left.as_constant().is_none() {
            left.text += &self.mark_line(operation.line);
        }
        let right = self.operand(&operation.operand);
        let result = self.binary(operation.op, left, right);
        self.shallow(result)
    }

    pub fn binary(&mut self, op: BinaryOp, left: Code, right: Code) -> Code {
        let comparison = match op {
            BinaryOp::And | BinaryOp::Or => return logical(op, left.settled(), right.settled()),
            BinaryOp::Concat => return self.concat(vec![left.settled(), right.settled()]),
            BinaryOp::Less => "<",
            BinaryOp::Greater => ">",
            BinaryOp::LessOrEqual => "<=",
            BinaryOp::GreaterOrEqual => ">=",
            BinaryOp::Equal => "==",
            BinaryOp::NotEqual => "~=",
            _ => return self.arithmetic(op, left, right),
        };
        let left = self.compared(op, left, &right);
        let is_bits = |code: &Code| matches!(code.kind, Kind::Bits(_) | Kind::Constant(_));
        if is_bits(&left) && is_bits(&right) {
            return left.bits().infix(comparison, Binding::Comparison, right.bits());
        }
        left.settled().infix(comparison, Binding::Comparison, right.settled())
    }

    fn concat(&mut self, operands: Vec<Code>) -> Code {
        if self.analysis.may_overload("concat") {
            let mut from_right = operands.into_iter().rev();
            let last = from_right.next().unwrap_or_else(|| Code::string(b""));
            return from_right.fold(last, |right, left| {
                let joined = self.checked("any_concat", vec![left, right], Kind::Unknown);
                self.shallow(joined)
            });
        }
        let mut parts: Vec<Code> = operands.into_iter().map(|operand| self.text(operand)).collect();
        // Joining in a balanced tree keeps a long run from copying its start many times.
        while parts.len() > 1 {
            parts = parts.chunks(LONGEST_JOIN).map(join).map(|part| self.shallow(part)).collect();
        }
        parts.remove(0)
    }

    /// An operand of `..` as something that LuaJIT joins as PICO-8 would.
    fn text(&mut self, operand: Code) -> Code {
        match operand.kind {
            Kind::String => operand,
            Kind::Constant(value) => Code::string(value.to_string().as_bytes()),
            // As an integer, a zero has no sign. Lua 5.2 is slow to format even that.
            Kind::Number(range) if range.is_whole() && !IS_INTERPRETED => operand.integer(),
            _ => self.checked("text", vec![operand], Kind::String),
        }
    }

    pub fn suffixed(&mut self, base: &'a Expr<'a>, suffixes: &'a [Suffix<'a>]) -> Code {
        let (start, rest) = match (self.builtin(base), suffixes) {
            (
                Some(builtin),
                [Suffix { kind: SuffixKind::Call(None, arguments), line }, rest @ ..],
            ) => (self.builtin_call(builtin, arguments, *line), rest),
            (_, [Suffix { kind: SuffixKind::Call(None, _), .. }, ..]) => {
                (self.callee(base), suffixes)
            }
            _ => (self.operand(base), suffixes),
        };
        rest.iter().fold(start, |code, suffix| {
            let code = self.shallow(code.settled());
            self.suffix(code, suffix)
        })
    }

    fn suffix(&mut self, code: Code, suffix: &'a Suffix<'a>) -> Code {
        let mut code = code.binding_at_least(Binding::Prefix);
        code.text += &self.mark_line(suffix.line);
        match &suffix.kind {
            SuffixKind::Field(name) => code.field(name),
            SuffixKind::Index(key) => code.index(self.value(key)),
            SuffixKind::Call(None, arguments) => {
                code.call("", self.call_arguments(suffix, arguments))
            }
            SuffixKind::Call(Some(method), arguments) => {
                let arguments = self.call_arguments(suffix, arguments);
                match plain(method) {
                    Some(method) => code.call(&format!(":{method}"), arguments),
                    None => {
                        let arguments = [vec![code, Code::string(method)], arguments].concat();
                        Code::helper("invoke").call("", arguments)
                    }
                }
            }
        }
    }
}

fn logical(op: BinaryOp, left: Code, right: Code) -> Code {
    let if_truthy = |code: &Code| match code.kind {
        Kind::NumberOrFalsy(range) => Some(range),
        _ => code.range(),
    };
    if op == BinaryOp::And {
        let kind = if_truthy(&right).map_or(Kind::Unknown, Kind::NumberOrFalsy);
        return left.infix("and", Binding::And, right).of_kind(kind);
    }
    let kind = match (if_truthy(&left), if_truthy(&right), right.range()) {
        (Some(first), _, Some(second)) => Kind::Number(first.union(second)),
        (Some(first), Some(second), None) => Kind::NumberOrFalsy(first.union(second)),
        _ => Kind::Unknown,
    };
    left.infix("or", Binding::Or, right).of_kind(kind)
}

/// `joined` charges for the length of what was made.
fn join(parts: &[Code]) -> Code {
    let parts: Vec<_> =
        parts.iter().map(|part| part.clone().binding_at_least(Binding::Sum)).collect();
    let texts: Vec<&str> = parts.iter().map(|part| &*part.text).collect();
    let depth = parts.iter().map(|part| part.depth).max().unwrap_or(0) + parts.len() as u32;
    let empty = if parts.len() == 1 { " .. ''" } else { "" };
    let joined = Code { depth, ..Code::new(texts.join(" .. ") + empty, Binding::Concat) };
    Code::helper("joined").call("", vec![joined]).giving(Kind::String)
}
