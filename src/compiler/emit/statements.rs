//! Emits statements, apart from loops.

use super::blocks::{CHEAP_CONDITIONS, check, declared};
use super::code::{Code, Results};
use super::variables::disguised;
use super::{Emitter, Fact};
use crate::compiler::Site;
use crate::compiler::syntax::ast::*;

impl<'a> Emitter<'a> {
    pub fn statement(&mut self, statement: &'a Statement<'a>, text: &mut String) {
        let outer_deferred = std::mem::take(&mut self.deferred);
        let mark = self.mark(Site { line: statement.line, ..Site::default() });
        self.hoisting.enter_statement();
        let probe = self.statement_probe(statement);
        let copying = self.charge_for_varargs(statement);
        let code = self.statement_code(&statement.kind);
        text.extend([self.hoisting.leave_statement(statement), mark, probe, copying]);
        if self.deferred.is_empty() {
            text.extend([&code, ";"]);
        } else {
            text.extend(["do ", &self.take_deferred(), &code, " end;"]);
        }
        *text += &self.exposure(declared(statement));
        self.deferred = outer_deferred;
    }

    fn statement_code(&mut self, statement: &'a StatementKind<'a>) -> String {
        use StatementKind::*;
        match statement {
            Local(locals, values) => self.declaration(locals, values),
            LocalFunction(local, function) => {
                let place = self.place(Variable::Local(*local)).text;
                if let Some(hoisted) = self.hoisted(function) {
                    let keyword = if self.spill_tables.contains_key(local) { "" } else { "local " };
                    return format!("{keyword}{place}={}", hoisted.text);
                }
                let function = self.function(function).text;
                match function.split_once("function") {
                    Some((mark, rest)) if !self.spill_tables.contains_key(local) => {
                        format!("{mark}local function {place}{rest}")
                    }
                    _ => format!("{place}={function}"),
                }
            }
            Assign(targets, values) => self.assignment(targets, values),
            Compound(target, op, value) => self.compound(target, *op, value),
            Call(call) => self.foreach_loop(call).unwrap_or_else(|| self.discarded(call)),
            Do(body) => format!("do {} end", self.block(&[], body, 0)),
            If(branches, otherwise) => self.if_statement(branches, otherwise),
            While(condition, body) => self.while_loop(condition, body),
            Repeat(body, condition) => self.repeat_loop(body, condition),
            NumericFor(counter, bounds, body) => self.numeric_for(*counter, bounds, body),
            GenericFor(locals, values, body) => self.generic_for(locals, values, body),
            Return(values) => match self.function.return_label.clone() {
                Some(label) => {
                    let effects: String =
                        values.iter().map(|value| self.discarded(value) + ";").collect();
                    format!("{effects}goto {label}")
                }
                None => format!("do return {} end", self.probed_return(values).text),
            },
            Break => "break".to_owned(),
            Goto(label) => {
                let is_backward = self.function.labels_passed.contains(label);
                let check = if is_backward { check() } else { String::new() };
                format!("{check}goto {}", disguised('j', label))
            }
            Label(label) => {
                self.function.labels_passed.insert(label);
                format!("::{}::", disguised('j', label))
            }
        }
    }

    /// Values put before a call's results move them all, however many they are.
    pub fn returned(&mut self, values: &'a [Expr<'a>]) -> Code {
        let values = self.each_value(values);
        match &values[..] {
            [_, .., last] if last.results == Results::Any => Code::helper("moved").call("", values),
            _ => Code::list(values),
        }
    }

    /// Runs an expression for its effects.
    fn discarded(&mut self, expression: &'a Expr<'a>) -> String {
        let code = self.operand(expression);
        if code.results == Results::One {
            format!("do local _0={} end", code.text)
        } else if matches!(expression, Expr::Vararg) {
            String::new()
        } else {
            code.text
        }
    }

    fn declaration(&mut self, locals: &[LocalId], expressions: &'a [Expr<'a>]) -> String {
        let values = self.each_value(expressions);
        let known = if self.prompt_may_assign() { &[] } else { locals };
        for ((&local, value), expression) in known.iter().zip(&values).zip(expressions) {
            self.learn(local, Fact { kind: value.kind, builtin: self.named_builtin(expression) });
        }
        let values = if values.is_empty() { "nil".to_owned() } else { Code::list(values).text };
        let places: Vec<_> =
            locals.iter().map(|&id| self.place(Variable::Local(id)).text).collect();
        let unspilled = locals.iter().filter(|id| !self.spill_tables.contains_key(id));
        let names: Vec<_> = unspilled.map(|&id| self.local_name(id)).collect();
        if names.len() == locals.len() && self.deferred.is_empty() {
            return format!("local {}={values}", names.join(","));
        }
        let keyword = if names.is_empty() { "" } else { "local " };
        let (deferred, places) = (self.take_deferred(), places.join(","));
        format!("{keyword}{};do {deferred}{places}={values} end", names.join(","))
    }

    fn if_statement(
        &mut self,
        branches: &'a [(Expr<'a>, Block<'a>)],
        otherwise: &'a Block<'a>,
    ) -> String {
        let (mut text, mut cycles) = (String::new(), 0);
        for (index, (condition, body)) in branches.iter().enumerate() {
            if index > 0 {
                cycles += self.analysis.condition_cost(condition);
            }
            let keyword = if index == 0 { "if " } else { " elseif " };
            let condition = self.value(condition).text;
            text.extend([keyword, &condition, " then ", &self.branch(body, cycles)]);
        }
        if !otherwise.is_empty() || cycles > CHEAP_CONDITIONS {
            text.extend([" else ", &self.branch(otherwise, cycles)]);
        }
        text + " end"
    }
}
