//! Names for variables and fields, and what is known of a variable's value.

use super::code::{Binding, Code, Kind, ROOM_TO_GROW};
use super::{Emitter, Fact};
use crate::compiler::link::GLOBALS;
use crate::compiler::source_map::RESERVED_PREFIX;
use crate::compiler::syntax::TokenKind;
use crate::compiler::syntax::ast::{LocalId, Variable};

/// The name as it stands, if LuaJIT would take it as that name and no other.
pub(super) fn plain(name: &[u8]) -> Option<&str> {
    let is_word = name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let text = str::from_utf8(name).ok().filter(|_| is_word)?;
    let is_keyword =
        TokenKind::of_word(name) != TokenKind::Name || ["continue", "const"].contains(&text);
    (!is_keyword && !text.starts_with(RESERVED_PREFIX)).then_some(text)
}

/// A name of the emitter's that messages can turn back into the author's.
/// [`SourceMap::restore_names`](crate::compiler::SourceMap::restore_names) reads the tag.
pub(super) fn disguised(tag: impl std::fmt::Display, name: &[u8]) -> String {
    let mut text = format!("{RESERVED_PREFIX}{tag}_");
    for &byte in name {
        match byte {
            b' '..=b'~' => text.push(char::from(byte)),
            glyph => text += &format!("x{glyph:02x}"),
        }
    }
    text
}

fn roomy(text: &str) -> String {
    String::with_capacity(ROOM_TO_GROW) + text
}

fn origin(kind: &[u8], name: &[u8]) -> Option<Box<[u8]>> {
    Some([kind, b" '", name, b"'"].concat().into())
}

impl Code {
    pub fn field(self, name: &[u8]) -> Self {
        let field = match plain(name) {
            Some(name) => self.suffixed(&[".", name], 0),
            None => self.index(Self::string(name)),
        };
        Self { origin: origin(b"field", name), ..field }
    }

    pub fn index(self, key: Self) -> Self {
        self.suffixed(&["[", &key.text, "]"], key.depth)
    }
}

impl Emitter<'_> {
    /// Unique in the whole cart, so that lowering never has to think about shadowing.
    pub fn local_name(&self, id: LocalId) -> String {
        roomy(&self.local_names[id.index()])
    }

    /// The variable as something to assign to.
    pub fn place(&self, variable: Variable) -> Code {
        let prefix = |text: &str| Code::new(roomy(text), Binding::Prefix);
        match variable {
            Variable::Local(id) => {
                let name = self.local_name(id);
                let text = match self.spill_tables.get(&id) {
                    Some(table) => format!("{table}.{name}"),
                    None => name,
                };
                let origin = origin(b"local", self.chunk.locals[id.index()].name);
                Code { origin, ..Code::new(text, Binding::Prefix) }
            }
            Variable::Global { name, env: Some(env) } if !self.analysis.survives_env(name) => {
                self.place(Variable::Local(env)).field(name)
            }
            Variable::Global { name, .. } => {
                let code = plain(name).map_or_else(|| prefix(GLOBALS).field(name), prefix);
                Code { origin: origin(b"global", name), ..code }
            }
            Variable::Globals => prefix(GLOBALS),
        }
    }

    pub fn read(&self, variable: Variable) -> Code {
        let kind = match variable {
            Variable::Local(id) => self.facts[id.index()].kind,
            Variable::Global { name, .. } => match self.analysis.constant(name) {
                Some(_) if self.analysis.names_env() => return self.or_global(variable, name),
                Some(value) if self.passes.bind_builtins => Kind::Constant(value),
                _ => Kind::Unknown,
            },
            Variable::Globals => Kind::Unknown,
        };
        match kind {
            Kind::Constant(value) => Code::constant(value),
            kind => self.place(variable).of_kind(kind),
        }
    }

    /// The variable, or the global of that name if a `local _ENV` has left it nil.
    pub fn or_global(&self, variable: Variable, name: &[u8]) -> Code {
        let (own, global) =
            (self.place(variable), self.place(Variable::Global { name, env: None }));
        let own = match variable {
            Variable::Global { env: Some(env), .. } => {
                self.place(Variable::Local(env)).infix("and", Binding::And, own)
            }
            Variable::Global { .. } => return own,
            _ => own,
        };
        own.infix("or", Binding::Or, global)
    }

    /// Whether reads of it are written as its value.
    pub fn is_constant(&self, id: LocalId) -> bool {
        matches!(self.facts[id.index()].kind, Kind::Constant(_))
    }

    /// Notes a local's first value, which is its only one unless it is reassigned.
    pub fn learn(&mut self, id: LocalId, fact: Fact) {
        if !self.chunk.locals[id.index()].reassigned {
            self.facts[id.index()] = fact;
        }
    }
}
