//! Choosing short names for variables. Fields keep theirs, since strings can reach them.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::author::{CALLBACKS, builtin_names};
use crate::compiler::syntax::TokenKind;
use crate::compiler::syntax::ast::{Access, Chunk, LocalId, Variable};

/// The letters that keywords use most come first, as they are the cheapest to compress.
const LETTERS: &[u8] = b"entoidlrfacushpmgbwxyvkzjq";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key<'a> {
    Global(&'a [u8]),
    Local(LocalId),
}

#[derive(Default)]
struct Mentions {
    places: Vec<u32>,
    is_set: bool,
}

/// The new name for each token that changes, by where the token starts.
pub fn shorten(chunk: &Chunk) -> HashMap<u32, Vec<u8>> {
    let mut variables = BTreeMap::<Key, Mentions>::new();
    let mut uses_env = chunk.locals.iter().any(|local| local.name == b"_ENV");
    for mention in &chunk.names {
        let key = match mention.variable {
            Variable::Local(id) => Key::Local(id),
            Variable::Global { name, .. } => Key::Global(name),
            Variable::Globals => {
                uses_env = true;
                continue;
            }
        };
        let mentions = variables.entry(key).or_default();
        mentions.places.push(mention.span.start);
        mentions.is_set |= mention.access != Access::Read;
    }

    let mut kept: HashSet<&[u8]> = builtin_names().collect();
    kept.extend(CALLBACKS.iter().chain(&["self", "_ENV"]).map(|name| name.as_bytes()));
    let name_of = |key| match key {
        Key::Global(name) => name,
        Key::Local(id) => chunk.locals[id.index()].name,
    };
    // A global that is never set may be a function of PICO-8's that we do not know.
    let is_fixed = |(key, mentions): &(&Key, &Mentions)| {
        matches!(key, Key::Global(_)) && (uses_env || !mentions.is_set)
    };
    let fixed: Vec<_> = variables.iter().filter(is_fixed).map(|(&key, _)| name_of(key)).collect();
    kept.extend(fixed);

    let mut variables: Vec<_> =
        variables.into_iter().filter(|(key, _)| !kept.contains(name_of(*key))).collect();
    variables.sort_by_key(|(key, mentions)| {
        (matches!(key, Key::Global(_)), usize::MAX - mentions.places.len())
    });
    let mut pool = Pool::new(&kept);
    let mut new_names = HashMap::new();
    for (key, Mentions { places, .. }) in variables {
        // A global is in scope from the start.
        let first = if let Key::Local(_) = key { places[0] } else { 0 };
        let name = pool.take(first, places[places.len() - 1]);
        new_names.extend(places.into_iter().map(|place| (place, name.clone())));
    }
    new_names
}

/// Variables may share a name when the last mention of one comes before the other is declared.
struct Pool<Fresh> {
    /// Each one-letter name, with the stretches of code that have it: their ends, by their starts.
    letters: Vec<(Vec<u8>, BTreeMap<u32, u32>)>,
    fresh: Fresh,
}

impl Pool<()> {
    fn new(kept: &HashSet<&[u8]>) -> Pool<impl Iterator<Item = Vec<u8>>> {
        let is_free = |name: &Vec<u8>| {
            !kept.contains(&name[..]) && TokenKind::of_word(name) == TokenKind::Name
        };
        let letters = (0..LETTERS.len()).map(nth_name).filter(is_free);
        Pool {
            letters: letters.map(|name| (name, BTreeMap::new())).collect(),
            fresh: (LETTERS.len()..).map(nth_name).filter(is_free),
        }
    }
}

impl<Fresh: Iterator<Item = Vec<u8>>> Pool<Fresh> {
    fn take(&mut self, first: u32, last: u32) -> Vec<u8> {
        for (name, stretches) in &mut self.letters {
            if stretches.range(..=last).next_back().is_none_or(|(_, &end)| end < first) {
                stretches.insert(first, last);
                return name.clone();
            }
        }
        self.fresh.next().unwrap_or_default()
    }
}

fn nth_name(index: usize) -> Vec<u8> {
    let mut name = (index / LETTERS.len()).checked_sub(1).map_or(Vec::new(), nth_name);
    name.push(LETTERS[index % LETTERS.len()]);
    name
}
