//! Which names a cart can reach, judged by every word that it holds, in strings too.

use std::collections::HashSet;

use crate::compiler::syntax::ast::*;
use crate::compiler::walk::Node;
use crate::compiler::{Builtin, Library};
use crate::machine::Fixed;

#[derive(Default)]
pub(super) struct Vocabulary<'a> {
    /// Library names that are assigned as variables.
    assigned: HashSet<&'a [u8]>,
    /// Library names that appear as fields or inside strings, and so could be table keys.
    keys: HashSet<&'a [u8]>,
    /// Words that start with `__`, without it. An empty one may be joined to any other.
    metamethods: HashSet<&'a [u8]>,
    /// The cart names `_ENV`, so that any table key could be a global.
    uses_env: bool,
    pub walks_keys: bool,
    pub has_inexact_numerals: bool,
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
                    found.walks_keys |= matches!(name, b"pairs" | b"next");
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
                    found.walks_keys |= found.uses_env && matches!(key, b"pairs" | b"next");
                    found.keys.extend((found.uses_env && in_library(key)).then_some(key));
                });
            }
            true
        });
        found.has_inexact_numerals = has_inexact_numerals(Node::Function(&chunk.main), library);
        found
    }

    fn note_metamethod(&mut self, word: &'a [u8]) {
        self.metamethods.extend(word.strip_prefix(b"__"));
    }

    pub fn assigns(&self, name: &[u8]) -> bool {
        self.assigned.contains(name)
    }

    pub fn may_replace(&self, builtin: &Builtin) -> bool {
        let name = builtin.name.as_bytes();
        self.assigns(name) || (!builtin.survives_env && self.keys.contains(name))
    }

    pub fn names_metamethod(&self, event: &str) -> bool {
        [event.as_bytes(), b""].iter().any(|word| self.metamethods.contains(word))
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

/// LuaJIT turns `"0.1"` into a number that is off the grid, and `"0x8000"` into one out of range.
/// Such a string can reach arithmetic from a literal, or from text that the cart cuts up itself.
fn has_inexact_numerals(root: Node, library: &dyn Library) -> bool {
    let mut found = false;
    let is_inexact = |word: &[u8]| {
        let as_luajit_reads_it = || str::from_utf8(word).ok()?.trim().parse::<f64>().ok();
        Fixed::parse(word).is_some_and(|exact| as_luajit_reads_it() != Some(exact.to_f64()))
    };
    root.walk(&mut |node| match node {
        Node::Expr(Expr::String(text)) => {
            let in_numeral = |byte: &u8| byte.is_ascii_alphanumeric() || b".-".contains(byte);
            found |= text.split(|byte| !in_numeral(byte)).any(is_inexact);
            false
        }
        Node::Expr(Expr::Suffixed(base, suffixes)) => {
            let (Expr::Variable(Variable::Global { name, .. }), [call]) = (&**base, &suffixes[..])
            else {
                return true;
            };
            // An API function that is given only a string converts or shows it, exactly.
            let only_a_string = matches!(&call.kind,
                SuffixKind::Call(None, arguments) if matches!(arguments[..], [Expr::String(_)]));
            !(only_a_string && library.function(name).is_some())
        }
        _ => !found,
    });
    found
}
