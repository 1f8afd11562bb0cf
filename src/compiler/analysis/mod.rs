//! Facts about a whole cart that decide how its parts are emitted.

mod flow;
mod resumes;
mod spills;
pub(super) mod strings;
mod vocabulary;

use flow::Flow;
pub use resumes::lines_that_take_errors;
pub(super) use spills::Spills;
use strings::Strings;
use vocabulary::Vocabulary;

use super::syntax::ast::{Chunk, Expr, Variable};
use super::{Builtin, Library, Passes};
use crate::machine::Fixed;

pub(super) struct Analysis<'a> {
    library: &'a dyn Library,
    passes: Passes,
    vocabulary: Vocabulary<'a>,
    flow: Flow<'a>,
    pub spills: Spills,
}

impl<'a> Analysis<'a> {
    pub fn of(chunk: &'a Chunk<'a>, library: &'a dyn Library, passes: Passes) -> Self {
        let vocabulary = Vocabulary::of(chunk, library);
        let flow = Flow::of(chunk, library, &vocabulary);
        Self { library, passes, vocabulary, flow, spills: Spills::of(chunk) }
    }

    /// The API function that this expression is, unless [`Self::may_replace`] says otherwise.
    pub fn unassigned_builtin(&self, expression: &Expr) -> Option<Builtin> {
        let Expr::Variable(Variable::Global { name, .. }) = *expression else { return None };
        self.library.function(name).filter(|builtin| !self.vocabulary.redefines(builtin))
    }

    pub fn may_replace(&self, builtin: &Builtin) -> bool {
        self.vocabulary.may_replace(builtin)
    }

    /// The value that a glyph such as ❎ starts with, if the cart never assigns it.
    pub fn constant(&self, name: &[u8]) -> Option<Fixed> {
        self.library.constant(name).filter(|_| !self.vocabulary.assigns(name))
    }

    pub fn survives_env(&self, name: &[u8]) -> bool {
        self.library.function(name).is_some_and(|builtin| builtin.survives_env)
    }

    /// Whether the cart can name the metamethod `__event`, or build that name.
    pub fn may_overload(&self, event: &str) -> bool {
        !self.passes.inline_arithmetic
            || self.vocabulary.names_metamethod(event)
            || self.flow.builds_metamethods()
    }

    pub fn names_env(&self) -> bool {
        self.vocabulary.uses_env
    }

    /// Whether the cart can reach its globals as a table.
    pub fn uses_env(&self) -> bool {
        self.names_env() || !self.passes.lower_loops
    }

    /// The kinds of string that an expression may give.
    pub fn strings_in(&self, expression: &Expr) -> Strings {
        self.flow.strings_in(expression)
    }
}
