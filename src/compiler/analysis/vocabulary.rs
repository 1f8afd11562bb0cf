//! Which names a cart can reach, judged by every word that it holds, in strings too.

use std::collections::{BTreeSet, HashSet};

use crate::compiler::syntax::ast::*;
use crate::compiler::walk::Node;
use crate::compiler::{Builtin, Library};

/// The metamethods of operators, without their `__`.
const OPERATORS: [&str; 25] = [
    "add", "sub", "mul", "div", "idiv", "mod", "pow", "unm", "and", "or", "xor", "not", "shl",
    "shr", "lshr", "rotl", "rotr", "peek", "peek2", "peek4", "concat", "len", "eq", "lt", "le",
];
const LONGEST_EVENT: usize = "newindex".len();

#[derive(Default)]
pub(super) struct Vocabulary<'a> {
    /// Library names that are assigned as variables.
    assigned: HashSet<&'a [u8]>,
    /// Library names that appear as fields or inside strings, and so could be table keys.
    keys: HashSet<&'a [u8]>,
    /// What follows each `__` in a word. A cart may cut a name out of a longer one.
    metamethods: BTreeSet<&'a [u8]>,
    /// The cart names `_ENV`, so that any table key could be a global.
    pub uses_env: bool,
    pub sets_metatables: bool,
}

impl<'a> Vocabulary<'a> {
    pub fn of(chunk: &'a Chunk<'a>, library: &dyn Library) -> Self {
        let mut found = Self::default();
        let in_library =
            |name: &[u8]| library.function(name).is_some() || library.constant(name).is_some();
        for name_use in &chunk.names {
            match name_use.variable {
                Variable::Global { name, env } => {
                    found.uses_env |= env.is_some();
                    found.sets_metatables |= name == b"setmetatable";
                    if name_use.access == Access::Write {
                        found.note_metamethod(name);
                        found.assigned.extend(in_library(name).then_some(name));
                    }
                }
                Variable::Globals => found.uses_env = true,
                Variable::Local(_) => {}
            }
        }
        Node::Function(&chunk.main).walk(&mut |node| {
            if let Node::Expr(expression) = node {
                each_key(expression, |key| {
                    found.note_metamethod(key);
                    found.sets_metatables |= key == b"setmetatable";
                    found.keys.extend((found.uses_env && in_library(key)).then_some(key));
                });
            }
            true
        });
        found
    }

    fn note_metamethod(&mut self, word: &'a [u8]) {
        let starts =
            memchr::memchr_iter(b'_', word).filter_map(|at| word[at..].strip_prefix(b"__"));
        self.metamethods.extend(starts.map(|rest| &rest[..rest.len().min(LONGEST_EVENT)]));
    }

    pub fn assigns(&self, name: &[u8]) -> bool {
        self.assigned.contains(name)
    }

    /// Whether the cart spells out the function's name where it could be replacing it.
    pub fn redefines(&self, builtin: &Builtin) -> bool {
        let name = builtin.name.as_bytes();
        self.assigns(name) || (!builtin.survives_env && self.keys.contains(name))
    }

    /// A cart that names `_ENV` can also replace a function under a name that it builds.
    pub fn may_replace(&self, builtin: &Builtin) -> bool {
        self.assigns(builtin.name.as_bytes()) || (!builtin.survives_env && self.uses_env)
    }

    pub fn names_metamethod(&self, event: &str) -> bool {
        let first = self.metamethods.range(event.as_bytes()..).next();
        first.is_some_and(|word| word.starts_with(event.as_bytes()))
    }

    pub fn names_an_operator(&self) -> bool {
        self.sets_metatables && OPERATORS.iter().any(|event| self.names_metamethod(event))
    }
}

/// Gives the field names in this node, or the words of its string.
fn each_key<'a>(expression: &'a Expr<'a>, mut note: impl FnMut(&'a [u8])) {
    match expression {
        Expr::String(text) => {
            text.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').for_each(note);
        }
        Expr::Table(fields) => {
            for field in fields {
                if let Field::Named(name, _) = field {
                    note(name);
                }
            }
        }
        Expr::Suffixed(_, suffixes) => {
            for suffix in suffixes {
                if let SuffixKind::Field(name) = suffix.kind {
                    note(name);
                }
            }
        }
        _ => {}
    }
}
