//! Decides, while parsing, which variable each name means.

use std::collections::HashMap;

use super::Span;
use super::ast::{Access, Local, LocalId, NameUse, Variable};

pub(super) const ENV: &[u8] = b"_ENV";

#[derive(Default)]
pub(super) struct Scopes<'a> {
    pub locals: Vec<Local<'a>>,
    pub names: Vec<NameUse<'a>>,
    /// For each local, how many functions were open when it was declared.
    depths: Vec<usize>,
    visible: HashMap<&'a [u8], LocalId>,
    /// The locals in scope, oldest first, each with the one that it hides.
    active: Vec<(LocalId, Option<LocalId>)>,
    /// What each open function has captured so far.
    captures: Vec<Vec<LocalId>>,
}

impl<'a> Scopes<'a> {
    /// Makes a local that is not yet in scope, as in `local x=x`.
    pub fn declare(&mut self, name: &'a [u8], span: Span) -> LocalId {
        let id = LocalId(self.locals.len() as u32);
        self.locals.push(Local { name, reassigned: false, captured: false });
        self.depths.push(self.captures.len());
        self.names.push(NameUse { span, variable: Variable::Local(id), access: Access::Declare });
        id
    }

    pub fn activate(&mut self, ids: &[LocalId]) {
        for &id in ids {
            let hidden = self.visible.insert(self.locals[id.index()].name, id);
            self.active.push((id, hidden));
        }
    }

    pub fn open_block(&self) -> usize {
        self.active.len()
    }

    pub fn close_block(&mut self, opened: usize) {
        for (id, hidden) in self.active.drain(opened..).rev() {
            let name = self.locals[id.index()].name;
            match hidden {
                Some(hidden) => self.visible.insert(name, hidden),
                None => self.visible.remove(name),
            };
        }
    }

    pub fn open_function(&mut self) {
        self.captures.push(Vec::new());
    }

    /// Gives what the function captured.
    pub fn close_function(&mut self) -> Vec<LocalId> {
        let mut captures = self.captures.pop().unwrap_or_default();
        captures.sort_unstable();
        captures.dedup();
        let depth = self.captures.len();
        if let Some(outer) = self.captures.last_mut() {
            outer.extend(captures.iter().filter(|id| self.depths[id.index()] < depth));
        }
        captures
    }

    /// Resolves a name without recording a use of it.
    pub fn resolve(&mut self, name: &'a [u8]) -> Variable<'a> {
        match self.use_local(name) {
            Some(id) => Variable::Local(id),
            None if name == ENV => Variable::Globals,
            None => Variable::Global { name, env: self.use_local(ENV) },
        }
    }

    pub fn read(&mut self, name: &'a [u8], span: Span) -> Variable<'a> {
        let variable = self.resolve(name);
        self.names.push(NameUse { span, variable, access: Access::Read });
        variable
    }

    /// Turns the latest read into a write, once an `=` has shown it to be one.
    pub fn assign_latest(&mut self) {
        let Some(latest) = self.names.last_mut() else { return };
        latest.access = Access::Write;
        if let Variable::Local(id) = latest.variable {
            self.locals[id.index()].reassigned = true;
        }
    }

    fn use_local(&mut self, name: &[u8]) -> Option<LocalId> {
        let id = *self.visible.get(name)?;
        if self.depths[id.index()] < self.captures.len() {
            self.locals[id.index()].captured = true;
            self.captures.last_mut()?.push(id);
        }
        Some(id)
    }
}
