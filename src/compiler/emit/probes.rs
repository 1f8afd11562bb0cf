//! Emits the probes of a build for profiling and debugging. See the prelude's `probes.lua`.
//!
//! Each call of a function gets a row of counters, and a probe names the one that the cycles from
//! there on go to. Probes cost no cycles, and leave tail calls as they are.

use super::code::{Binding, Code, Kind};
use super::{Emitter, Fact};
use crate::compiler::ProbedFunction;
use crate::compiler::syntax::ast::*;

/// The first of the running function's counters.
const ROW: &str = "_0n";
/// The counter that was in use when it was called.
const CALLER: &str = "_0r";
/// Those two may become upvalues of a part that is split off.
pub(in crate::compiler) const PROBE_UPVALUES: usize = 2;
/// LuaJIT allows a function 60 upvalues.
const MOST_EXPOSED: usize = 40;
/// These can tell whether their caller is still on the stack.
const SEE_THE_STACK: [&str; 4] = ["assert", "coresume", "trace", "yield"];

#[derive(Default)]
pub(super) struct FunctionProbes<'a> {
    index: usize,
    /// Only the first statement on a line is a place to stop.
    last_stop: u32,
    /// The call that the current `return` ends with.
    tail_call: Option<&'a Suffix<'a>>,
}

fn helper_call(name: &str, arguments: &str) -> String {
    format!("{}({arguments})", Code::helper(name).text)
}

impl<'a> Emitter<'a> {
    /// A page never has any, and this keeps the code for them out of it.
    pub fn has_probes(&self) -> bool {
        !cfg!(target_os = "emscripten") && self.probes.is_some()
    }

    /// Adds a counter, whose cycles are shared among lines by these weights.
    fn counter(&mut self, lines: Vec<(u32, u32)>) -> Option<String> {
        let counters = &mut self.probes.as_mut()?.functions[self.function.probes.index].counters;
        counters.push(lines);
        Some(format!("{ROW}+{}", counters.len()))
    }

    /// What a function starts with.
    pub fn entry_probe(&mut self, name: Option<&[u8]>, line: u32) -> String {
        let Some(probes) = &mut self.probes else { return String::new() };
        self.function.probes.index = probes.functions.len();
        let counters = vec![vec![(line, 1)]];
        probes.functions.push(ProbedFunction { name: name.map(Box::from), line, counters });
        let enter = helper_call("probe_call", &probes.functions.len().to_string());
        format!("local {ROW},{CALLER}={enter};")
    }

    /// What it ends with.
    pub fn exit_probe(&self) -> String {
        if self.has_probes() { helper_call("probe", CALLER) } else { String::new() }
    }

    /// Comes before the charge for a run of statements, and for `cycles` more on the current line.
    pub fn run_probe(&mut self, run: &[Statement], cycles: u32) -> String {
        if !self.has_probes() {
            return String::new();
        }
        let costs = run.iter().map(|each| (each.line, self.cost_with_cheap_branches(each)));
        let lines: Vec<_> = costs.chain([(self.line, cycles)]).filter(|line| line.1 > 0).collect();
        if lines.is_empty() {
            return String::new();
        }
        self.counter(lines).map_or_else(String::new, |at| helper_call("probe", &at) + ";")
    }

    pub fn statement_probe(&mut self, statement: &Statement) -> String {
        // A `goto` may pass a local only if nothing but labels comes after its own.
        if !self.has_probes() || matches!(statement.kind, StatementKind::Label(_)) {
            return String::new();
        }
        let (line, at) = (statement.line, self.counter(vec![(statement.line, 1)]));
        let at = at.unwrap_or_default();
        if std::mem::replace(&mut self.function.probes.last_stop, line) == line {
            return helper_call("probe", &at) + ";";
        }
        self.probes.iter_mut().for_each(|probes| _ = probes.stops.insert(line));
        helper_call("probe_line", &format!("{at},{line}")) + ";"
    }

    /// A loop's condition, which would otherwise count as part of the loop's last statement.
    pub fn loop_condition(&mut self, condition: &'a Expr<'a>) -> String {
        let at = self.has_probes().then(|| self.counter(vec![(self.line, 1)])).flatten();
        let condition = self.value(condition).text;
        at.map(|at| helper_call("probe", &at) + " or ").unwrap_or_default() + &condition
    }

    /// What follows `return`.
    pub fn probed_return(&mut self, values: &'a [Expr<'a>]) -> Code {
        if !self.has_probes() {
            return self.returned(values);
        }
        let tail_call = match values {
            [call @ Expr::Suffixed(base, suffixes)] if call.is_call() => {
                match self.builtin(base).filter(|_| suffixes.len() == 1) {
                    Some(builtin) if !SEE_THE_STACK.contains(&builtin.name) => None,
                    _ => suffixes.last(),
                }
            }
            _ => None,
        };
        self.function.probes.tail_call = tail_call;
        let code = self.returned(values);
        if tail_call.is_some() {
            return code;
        }
        let is_single = matches!(values, [value] if !value.is_multiple());
        let helper = if is_single { "probe_result" } else { "probe_results" };
        let comma = if values.is_empty() { "" } else { "," };
        let text = helper_call(helper, &format!("{CALLER}{comma}{}", code.text));
        Code { text, ..code }
    }

    /// A tail call never comes back, so the callee is told where to return to.
    pub fn call_arguments(&mut self, call: &Suffix, arguments: &'a [Expr<'a>]) -> Vec<Code> {
        let mut arguments = self.each_value(arguments);
        if self.function.probes.tail_call.is_some_and(|tail| std::ptr::eq(tail, call)) {
            arguments.insert(0, Code::new(CALLER, Binding::Prefix));
            return vec![Code::helper("probe_tail_call").call("", arguments)];
        }
        arguments
    }

    /// Whether the locals that are being declared may be given any value later.
    pub fn prompt_may_assign(&self) -> bool {
        self.has_probes() && self.hoisting.is_at_top_level()
    }

    /// Keeps top-level locals within the prompt's reach after the main chunk has returned.
    pub fn exposure(&self, locals: &[LocalId]) -> String {
        if !self.has_probes() || !self.hoisting.is_run_once() {
            return String::new();
        }
        let expose = |locals: &[LocalId]| {
            let places = locals.iter().map(|&id| self.place(Variable::Local(id))).collect();
            helper_call("expose", &format!("function() return {} end", Code::list(places).text))
                + ";"
        };
        locals.chunks(MOST_EXPOSED).map(expose).collect()
    }

    /// The emitted names of the locals whose values were written in wherever they are read.
    pub fn constant_names(&self) -> Vec<String> {
        let is_fixed =
            |fact: &Fact| matches!(fact.kind, Kind::Constant(_)) || fact.builtin.is_some();
        let locals = self.facts.iter().zip(&self.local_names);
        locals.filter(|(fact, _)| is_fixed(fact)).map(|(_, name)| name.clone()).collect()
    }
}
