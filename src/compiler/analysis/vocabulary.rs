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
    /// The parts of each name that is built and then stored under in `_ENV`.
    built_globals: Vec<&'a [Expr<'a>]>,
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
        if found.uses_env {
            found.built_globals = built_globals(chunk);
        }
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

    pub fn may_replace(&self, builtin: &Builtin) -> bool {
        let name = builtin.name.as_bytes();
        let fits = |part: &Expr| match part {
            Expr::String(text) => memchr::memmem::find(name, text).is_some(),
            _ => true,
        };
        let may_build = || self.built_globals.iter().any(|parts| parts.iter().all(fits));
        self.assigns(name) || (!builtin.survives_env && (self.keys.contains(name) || may_build()))
    }

    pub fn names_metamethod(&self, event: &str) -> bool {
        let first = self.metamethods.range(event.as_bytes()..).next();
        first.is_some_and(|word| word.starts_with(event.as_bytes()))
    }

    pub fn names_an_operator(&self) -> bool {
        self.sets_metatables && OPERATORS.iter().any(|event| self.names_metamethod(event))
    }
}

/// Each name that is built as the key of a store into `_ENV`, or for a variable that is such a key.
fn built_globals<'a>(chunk: &'a Chunk<'a>) -> Vec<&'a [Expr<'a>]> {
    let (mut keys, mut given) = (Vec::new(), Vec::new());
    Node::Function(&chunk.main).walk(&mut |node| {
        match node {
            Node::Statement(Statement { kind: StatementKind::Local(locals, values), .. }) => {
                given.extend(locals.iter().map(|&id| Variable::Local(id)).zip(values));
            }
            Node::Statement(Statement { kind: StatementKind::Assign(targets, values), .. }) => {
                keys.extend(targets.iter().filter_map(|target| key_in_env(target, chunk)));
                given.extend(targets.iter().zip(values).filter_map(|pair| match pair {
                    (Expr::Variable(variable), value) => Some((*variable, value)),
                    _ => None,
                }));
            }
            Node::Expr(call) => {
                if let Some((b"rawset", [table, key, ..])) = global_call(call) {
                    keys.extend(is_env(table, chunk).then_some(key));
                }
            }
            _ => {}
        }
        true
    });
    let is_key =
        |variable| keys.iter().any(|key| matches!(key, Expr::Variable(v) if *v == variable));
    let held = given.into_iter().filter_map(|(variable, value)| Some((variable, parts(value)?)));
    let held = held.filter(|(variable, _)| is_key(*variable)).map(|(_, parts)| parts);
    keys.iter().filter_map(|key| parts(key)).chain(held).collect()
}

/// What is known of a name that this builds. `chr` and `sub` may give any name.
fn parts<'a>(expression: &'a Expr<'a>) -> Option<&'a [Expr<'a>]> {
    match (expression, global_call(expression)) {
        (Expr::Concat(parts), _) => Some(parts),
        (_, Some((b"chr" | b"sub", _))) => Some(&[]),
        _ => None,
    }
}

/// The name and the arguments, if this calls a global.
fn global_call<'a>(expression: &'a Expr<'a>) -> Option<(&'a [u8], &'a [Expr<'a>])> {
    let Expr::Suffixed(base, suffixes) = expression else { return None };
    let Expr::Variable(Variable::Global { name, .. }) = **base else { return None };
    let [Suffix { kind: SuffixKind::Call(None, arguments), .. }] = &suffixes[..] else {
        return None;
    };
    Some((name, arguments))
}

fn key_in_env<'a>(target: &'a Expr<'a>, chunk: &Chunk) -> Option<&'a Expr<'a>> {
    let Expr::Suffixed(base, suffixes) = target else { return None };
    let [Suffix { kind: SuffixKind::Index(key), .. }] = &suffixes[..] else { return None };
    is_env(base, chunk).then_some(key)
}

fn is_env(expression: &Expr, chunk: &Chunk) -> bool {
    match expression {
        Expr::Variable(Variable::Local(id)) => chunk.locals[id.index()].name == b"_ENV",
        other => matches!(other, Expr::Variable(Variable::Globals)),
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
