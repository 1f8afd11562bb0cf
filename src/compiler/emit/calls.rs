//! Emits calls to API functions that the cart never assigns.

use super::Emitter;
use super::code::{Code, Kind, Results};
use crate::compiler::analysis::strings;
use crate::compiler::syntax::ast::{BinaryOp, Expr, Variable};
use crate::compiler::{Builtin, Range};
use crate::machine::Fixed;

impl<'a> Emitter<'a> {
    /// The API function that an expression names, also through a local.
    pub fn named_builtin(&self, expression: &Expr) -> Option<Builtin> {
        match expression {
            Expr::Variable(Variable::Local(id)) => self.facts[id.index()].builtin,
            _ => self.analysis.unassigned_builtin(expression),
        }
    }

    /// The same, if the cart cannot have replaced it through `_ENV`.
    pub fn builtin(&self, expression: &Expr) -> Option<Builtin> {
        let is_sure = |builtin: &Builtin| !self.analysis.may_replace(builtin);
        self.named_builtin(expression).filter(is_sure).filter(|_| self.passes.bind_builtins)
    }

    /// An expression as a function to call. A `local _ENV` hides none that [`Self::named_builtin`] gives.
    pub fn callee(&mut self, expression: &'a Expr<'a>) -> Code {
        match (self.named_builtin(expression), expression) {
            (Some(builtin), Expr::Variable(variable)) => {
                self.or_global(*variable, builtin.name.as_bytes())
            }
            _ => self.operand(expression),
        }
    }

    pub fn builtin_call(&mut self, builtin: Builtin, arguments: &'a [Expr<'a>], line: u32) -> Code {
        let mark = self.mark_line(line);
        let takes_only_numbers = builtin.result.is_some();
        let mut operands: Vec<Code> = arguments
            .iter()
            .map(|argument| match argument {
                Expr::String(text) if takes_only_numbers => {
                    Code::constant(Fixed::parse(text).unwrap_or_default())
                }
                _ => self.operand(argument),
            })
            .collect();
        let count = operands
            .last()
            .is_none_or(|last| last.results != Results::Any)
            .then_some(operands.len());
        if self.passes.inline_arithmetic && count.is_some() && mark.is_empty() {
            operands = match self.as_operator(builtin.name, operands) {
                Ok(code) => return code,
                Err(operands) => operands,
            };
        }
        // Given a number, `rnd` cannot be picking from a table.
        if let ("rnd", [limit]) = (builtin.name, &operands[..])
            && let Some(limit) = limit.range().map(Range::wrapped)
        {
            let range = if limit.min < 0.0 { Range::ANY } else { Range::fractions(0.0, limit.max) };
            let limit = operands.into_iter().map(Code::unscaled).collect();
            return Code::helper("random_1").call(&mark, limit).giving(Kind::Number(range));
        }
        let counted = count.filter(|&count| count < 16 && builtin.counted_forms >> count & 1 != 0);
        let wraps = counted.is_some() && builtin.wraps_arguments;
        let values: Vec<Code> =
            operands.into_iter().map(if wraps { Code::unscaled } else { Code::settled }).collect();
        let result = builtin.result.filter(|_| counted.is_some() || builtin.counted_forms == 0);
        let range = result
            .map(|stated| count.and_then(|_| narrowed(builtin.name, &values)).unwrap_or(stated));
        let is_suspect = |index: &Code| index.may_be(strings::NUMERAL | strings::LONG);
        let helper = match counted {
            Some(count) => format!("{}_{count}", builtin.name),
            None if matches!((builtin.name, arguments), ("setmetatable", [Expr::Table(_), ..])) => {
                "set_first_metatable".to_owned()
            }
            None if builtin.name == "select" && values.first().is_some_and(is_suspect) => {
                "careful_select".to_owned()
            }
            None => builtin.name.to_owned(),
        };
        let call = Code::helper(&helper).call(&mark, values);
        match range {
            Some(range) => call.giving(Kind::Number(range)),
            None if builtin.is_single => call.giving(Kind::Unknown),
            None => call,
        }
    }

    /// Emits the functions that an operator can do in place, or else gives the operands back.
    fn as_operator(&mut self, name: &str, operands: Vec<Code>) -> Result<Code, Vec<Code>> {
        let op = match name {
            "flr" if matches!(&operands[..], [number] if number.range().is_some()) => {
                return <[Code; 1]>::try_from(operands).map(|[number]| number.floor());
            }
            "band" => BinaryOp::BitAnd,
            "bor" => BinaryOp::BitOr,
            "bxor" => BinaryOp::BitXor,
            "shl" => BinaryOp::ShiftLeft,
            "shr" => BinaryOp::ShiftRight,
            "lshr" => BinaryOp::ShiftRightLogical,
            _ => return Err(operands),
        };
        // Unlike the operators, the functions take anything else as 0.
        let [a, b] = <[Code; 2]>::try_from(operands)?.map(|operand| match operand.range() {
            Some(_) => operand,
            None => Code::helper("number").call("", vec![operand]).giving(Kind::Number(Range::ANY)),
        });
        Ok(self.arithmetic(op, a, b))
    }
}

/// A tighter range for a result than the function alone allows.
fn narrowed(name: &str, arguments: &[Code]) -> Option<Range> {
    let ranges: Vec<Range> =
        arguments.iter().map(|argument| argument.operand_range().wrapped()).collect();
    Some(match (name, &ranges[..]) {
        ("min", &[a, b]) => a.lesser(b),
        ("max", &[a, b]) => a.greater(b),
        ("mid", &[a, b, c]) => a.lesser(b).greater(a.greater(b).lesser(c)),
        ("abs", &[a]) if a.min > Range::ANY.min => a.with_bounds(0.0, a.magnitude()),
        _ => return None,
    })
}
