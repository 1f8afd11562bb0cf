//! Emits loops. Those over `all`, `foreach` and `pairs` become loops that make no closure, since
//! making one ends a trace. Those over `pairs` and `ipairs` test for their end at the top. Where the
//! cart may have replaced one of those functions, the loop checks that as it starts.

use super::blocks::{charge, check};
use super::code::{Binding, Code, Kind};
use super::{Emitter, Fact};
use crate::compiler::syntax::ast::*;
use crate::compiler::{Range, cost};

/// The step that the prelude's `loop_bounds` gives in place of 0. It must not move the counter.
const STANDSTILL: &str = "0x1p-99";

impl<'a> Emitter<'a> {
    pub fn while_loop(&mut self, condition: &'a Expr<'a>, body: &'a Block<'a>) -> String {
        let cycles = cost::WHILE_STEP + self.analysis.condition_cost(condition);
        let condition = self.loop_condition(condition);
        format!("while {condition} do {} end", self.checked_block(&[], body, cycles))
    }

    pub fn repeat_loop(&mut self, body: &'a Block<'a>, condition: &'a Expr<'a>) -> String {
        let body = self.checked_block(&[], body, self.analysis.condition_cost(condition));
        let condition = self.loop_condition(condition);
        format!("repeat {body}{} until {condition}", self.take_deferred())
    }

    pub fn numeric_for(
        &mut self,
        counter: LocalId,
        bounds: &'a [Expr<'a>],
        body: &'a Block<'a>,
    ) -> String {
        let bounds: Vec<Code> = bounds
            .iter()
            .map(|bound| match self.value(bound) {
                inexact if self.may_be_inexact_numeral(&inexact) => {
                    self.checked("loop_bound", vec![inexact], Kind::Unknown)
                }
                bound => bound,
            })
            .collect();
        let (start, limit) = (bounds[0].operand_range(), bounds[1].operand_range());
        let step = bounds.get(2).map_or(Range::whole(1.0, 1.0), Code::operand_range);
        let min = if step.min > 0.0 { start.min } else { start.min.min(limit.min) };
        let max = if step.max < 0.0 { start.max } else { start.max.max(limit.max) };
        let range = start.union(step).with_bounds(min, max);
        self.learn(counter, Fact { kind: Kind::Number(range), builtin: None });
        let name = self.local_name(counter);
        let body = self.checked_block(&[counter], body, cost::NUMERIC_FOR_STEP);
        if step.min > 0.0 || step.max < 0.0 {
            return format!("for {name}={} do {body} end", Code::list(bounds).text);
        }
        let bounds = [bounds, vec![Code::new(STANDSTILL, Binding::Literal)]].concat();
        let bounds = Code::helper("loop_bounds").call("", bounds).text;
        format!(
            "do local _0a,_0b,_0s={bounds};for {name}=_0a,_0b,_0s do \
             if _0s=={STANDSTILL} then {name}=_0a end {body} end end"
        )
    }

    pub fn generic_for(
        &mut self,
        locals: &[LocalId],
        values: &'a [Expr<'a>],
        body: &'a Block<'a>,
    ) -> String {
        let lowerable = match values {
            [call] => self.lowerable_call(call),
            [next, table] if self.lowers("next", next) && !table.is_multiple() => {
                Some(("next", next, std::slice::from_ref(table)))
            }
            _ => None,
        };
        let names = self.names(locals);
        let (names, walker) = match lowerable {
            Some(("all", all, [list])) if locals.len() == 1 || self.builtin(all).is_some() => {
                let (start, list) = (self.loop_start("all", all), self.value(list));
                let body =
                    self.checked_block(locals, body, cost::GENERIC_FOR_STEP + cost::ALL_STEP);
                return self.each_item(start, list, &names, &body, "");
            }
            Some((name @ ("pairs" | "next"), walker, [table]))
                if name == "next" || !self.analysis.may_overload("pairs") =>
            {
                let (start, table) = (self.loop_start(name, walker), self.value(table));
                let walker = match start {
                    Some(start) => self.checked_call(start, vec![table]).text,
                    None => {
                        let table = self.checked("walkable", vec![table], Kind::Unknown).text;
                        format!("{},{table},0", Code::helper("next_pair").text)
                    }
                };
                (format!("_0,{names}"), walker)
            }
            Some(("ipairs", ..)) => (names, self.values(values).text),
            _ => {
                let values = self.values(values).text;
                let body = self.checked_block(locals, body, cost::GENERIC_FOR_STEP);
                return format!("for {names} in {values} do {body} end");
            }
        };
        // LuaJIT compiles a `for` only if two turns are left when it gets hot, and this if one is.
        let body = self.checked_block(locals, body, cost::GENERIC_FOR_STEP);
        let key = names.split(',').next().unwrap_or_default();
        format!(
            "do local _0f,_0s,_0k={walker};while true do local {names}=_0f(_0s,_0k) \
             if {key}==nil then break end _0k={key};{body} end end"
        )
    }

    /// A statement that calls `foreach`, as a loop.
    pub fn foreach_loop(&mut self, call: &'a Expr<'a>) -> Option<String> {
        let ("foreach", foreach, [list, action]) = self.lowerable_call(call)? else { return None };
        let cycles = cost::GENERIC_FOR_STEP + cost::ALL_STEP + cost::IMPLICIT_RETURN;
        let lookup = self.lookup(foreach).map(|code| code.text);
        let list = self.value(list);
        if let Expr::Function(function) = action
            && !function.is_vararg
            && lookup.is_none()
        {
            let label = self.temporary();
            let outer_label = self.function.return_label.replace(label.clone());
            let body = self.checked_block(&function.parameters, &function.body, cycles);
            self.function.return_label = outer_label;
            let names = self.names(&function.parameters);
            return Some(self.each_item(None, list, &names, &body, &format!("::{label}::")));
        }
        // Each such loop gets a trace of its own, where the prelude's would serve every caller.
        let (kept_list, kept_action) = (self.temporary(), self.temporary());
        let values = format!("{},{}", list.text, self.value(action).text);
        let body = format!("{}{}{kept_action}(_0)", check(), charge(cycles));
        let list = Code { origin: list.origin, ..Code::new(&*kept_list, Binding::Prefix) };
        let each_item = self.each_item(None, list, "_0", &body, "");
        let (kept, original) = (format!("{kept_list},{kept_action}"), Code::helper("foreach").text);
        Some(match lookup {
            Some(foreach) => format!(
                "do local _0f,{kept}={foreach},{values};\
                 if _0f=={original} then {each_item} else _0f({kept}) end end"
            ),
            None => format!("do local {kept}={values};{each_item} end"),
        })
    }

    /// Code that gives what the walker's name holds, unless that is known.
    fn lookup(&mut self, walker: &'a Expr<'a>) -> Option<Code> {
        self.builtin(walker).is_none().then(|| self.callee(walker))
    }

    /// If the cart may have replaced the walker, a function that starts the loop in either case.
    fn loop_start(&mut self, name: &str, walker: &'a Expr<'a>) -> Option<Code> {
        let walker = self.lookup(walker)?;
        Some(Code::helper(&format!("start_for_{name}")).call("", vec![walker]))
    }

    fn lowers(&self, name: &str, expression: &Expr) -> bool {
        self.passes.lower_loops
            && self.named_builtin(expression).is_some_and(|builtin| builtin.name == name)
    }

    /// The name, callee and arguments of a plain call to an API function that walks a table.
    fn lowerable_call(
        &self,
        call: &'a Expr<'a>,
    ) -> Option<(&'static str, &'a Expr<'a>, &'a [Expr<'a>])> {
        let Expr::Suffixed(base, suffixes) = call else { return None };
        let [Suffix { kind: SuffixKind::Call(None, arguments), .. }] = &suffixes[..] else {
            return None;
        };
        let walkers = ["all", "foreach", "pairs", "ipairs"];
        let name = walkers.into_iter().find(|name| self.lowers(name, base))?;
        Some((name, base, arguments))
    }

    fn names(&self, locals: &[LocalId]) -> String {
        let names: Vec<String> = locals.iter().map(|&local| self.local_name(local)).collect();
        if names.is_empty() { "_0".to_owned() } else { names.join(",") }
    }

    /// The index moves on only if the item is still there, so deleting it skips nothing.
    fn each_item(
        &mut self,
        start: Option<Code>,
        list: Code,
        names: &str,
        body: &str,
        label: &str,
    ) -> String {
        let following =
            Code::helper(if start.is_some() { "item_or_step" } else { "item_after" }).text;
        let start = start.unwrap_or_else(|| Code::helper("first_item"));
        let first = self.checked_call(start, vec![list]).text;
        format!(
            "do local _0l,_0i,_0v={first};while _0v~=nil do \
             do local {names}=_0v;{body} end {label}\
             if _0l[_0i]==_0v then _0i=_0i+1 end _0v=_0l[_0i] \
             if _0v==nil then _0i,_0v={following}(_0l,_0i) end end end"
        )
    }
}
