//! Moves closures out of the code that would make them again and again.
//!
//! LuaJIT cannot compile the making of a closure, nor a return from a function that holds one.
//! A closure that captures only top-level locals is the same every time, and PICO-8 reuses it too,
//! so it is made once, just before the top-level statement that it is in.

use std::collections::HashSet;

use super::Emitter;
use super::blocks::declared;
use super::code::{Binding, Code};
use crate::compiler::link::CLOSURES;
use crate::compiler::syntax::ast::{Function, LocalId, Statement, StatementKind};

#[derive(Default)]
pub(super) struct Hoisting {
    /// How many statements are open.
    depth: u32,
    /// The locals that earlier top-level statements declared.
    top_level: HashSet<LocalId>,
    /// From here on a `goto` could declare a local a second time.
    has_passed_label: bool,
    count: u32,
    definitions: String,
}

impl Hoisting {
    pub fn enter_statement(&mut self) {
        self.depth += 1;
    }

    pub fn is_at_top_level(&self) -> bool {
        self.depth == 1
    }

    /// Whether the statement that has just ended runs only once.
    pub fn is_run_once(&self) -> bool {
        self.depth == 0 && !self.has_passed_label
    }

    /// Gives the code that must come before the statement.
    pub fn leave_statement(&mut self, statement: &Statement) -> String {
        self.depth -= 1;
        if self.depth > 0 {
            return String::new();
        }
        self.has_passed_label |= matches!(statement.kind, StatementKind::Label(_));
        if !self.has_passed_label {
            self.top_level.extend(declared(statement));
        }
        std::mem::take(&mut self.definitions)
    }
}

impl<'a> Emitter<'a> {
    pub fn closure(&mut self, function: &'a Function<'a>) -> Code {
        self.hoisted(function).unwrap_or_else(|| self.function(function))
    }

    /// Code that gives the closure without making it, if that is possible and worthwhile.
    pub fn hoisted(&mut self, function: &'a Function<'a>) -> Option<Code> {
        let is_free = |id: &LocalId| self.hoisting.top_level.contains(id) || self.is_constant(*id);
        if !self.passes.hoist_closures
            || self.hoisting.depth <= 1
            || !function.captures.iter().all(is_free)
        {
            return None;
        }
        let definition = self.function(function).text;
        self.hoisting.count += 1;
        let slot = format!("{CLOSURES}[{}]", self.hoisting.count);
        self.hoisting.definitions.extend([&slot, "=", &definition, ";"]);
        Some(Code::new(slot, Binding::Prefix))
    }
}
