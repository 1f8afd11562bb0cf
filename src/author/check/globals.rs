//! Names that cannot hold what the code expects of them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::{Code, Finding, MOST_FINDINGS, literals, standard_lua, switches};
use crate::author::{CALLBACKS, builtin_names};
use crate::cart::p8scii;
use crate::compiler::syntax::ast::{Access, Chunk, LocalId, Variable};
use crate::compiler::syntax::{Span, TokenKind as T};

/// How the code uses one global.
#[derive(Default)]
struct Uses {
    /// `x+=1` is a read, since it needs a value to be there.
    reads: Vec<Span>,
    writes: Vec<Span>,
}

pub fn find(code: &Code, chunk: &Chunk) -> Vec<Finding> {
    let survey = Survey::new(code, chunk);
    let mut unset: Vec<_> = (survey.globals.iter())
        .filter(|(name, uses)| uses.writes.is_empty() && !survey.may_be_set(name))
        .flat_map(|(_, uses)| survey.first_of_each_kind(&uses.reads))
        .collect();
    unset.sort_by_key(|span| span.start);
    let mut findings: Vec<_> =
        unset.into_iter().take(MOST_FINDINGS).map(|span| survey.never_set(span)).collect();
    findings.extend(survey.builtins.iter().filter_map(|name| survey.lost_builtin(name)));
    findings.extend(CALLBACKS.iter().filter_map(|name| survey.misnamed_callback(name)));
    findings.extend(survey.string_methods().take(MOST_FINDINGS));
    findings
}

struct Survey<'a> {
    code: &'a Code<'a>,
    chunk: &'a Chunk<'a>,
    globals: BTreeMap<&'a [u8], Uses>,
    tests: HashMap<&'a [u8], usize>,
    builtins: BTreeSet<&'static [u8]>,
    allowed: HashSet<&'a [u8]>,
    /// Words that the code gives as keys, or has in strings, which might name a field.
    keys: HashSet<&'a [u8]>,
    /// Any key might then be a global.
    uses_env: bool,
}

impl<'a> Survey<'a> {
    fn new(code: &'a Code, chunk: &'a Chunk) -> Self {
        let mut globals = BTreeMap::<_, Uses>::new();
        for mention in &chunk.names {
            let Variable::Global { name, .. } = mention.variable else { continue };
            let is_compound = matches!(code.kind_after(mention.span, 0), T::Compound(_));
            let uses = globals.entry(name).or_default();
            let is_write = mention.access == Access::Write && !is_compound;
            if is_write { &mut uses.writes } else { &mut uses.reads }.push(mention.span);
        }
        let mut keys = HashSet::new();
        for [before, token, after] in code.tokens.array_windows() {
            let text = code.text(token.span);
            let is_method_call = before.kind == T::Colon && !defines_method(code, token.span);
            match token.kind {
                T::String => keys.extend(super::words(text)),
                T::Name if is_method_call => {}
                T::Name if matches!(before.kind, T::Dot | T::Colon) || after.kind == T::Assign => {
                    keys.insert(text);
                }
                _ => {}
            }
        }
        let uses_env = code.tokens.iter().any(|token| code.text(token.span) == b"_ENV");
        let (builtins, allowed) = (builtin_names().collect(), code.allowed().collect());
        Self {
            code,
            chunk,
            globals,
            tests: switches::count_tests(chunk),
            builtins,
            allowed,
            keys,
            uses_env,
        }
    }

    fn may_be_set(&self, name: &[u8]) -> bool {
        self.builtins.contains(name)
            || self.allowed.contains(name)
            || CALLBACKS.iter().any(|callback| callback.as_bytes() == name)
            || self.uses_env && self.keys.contains(name)
    }

    /// A library's name takes in its field, as in `math.floor`.
    fn whole_name(&self, name: Span) -> Span {
        match self.code.after(name) {
            [dot, field, ..]
                if dot.kind == T::Dot
                    && standard_lua::advice(&(self.code.spelling(name) + ".")).is_some() =>
            {
                Span { end: field.span.end, ..name }
            }
            _ => name,
        }
    }

    fn first_of_each_kind(&self, reads: &[Span]) -> Vec<Span> {
        let mut seen = HashSet::new();
        let names = reads.iter().map(|&span| self.whole_name(span));
        names.filter(|&span| seen.insert(self.code.text(span))).collect()
    }

    fn never_set(&self, span: Span) -> Finding {
        let name = self.code.spelling(span);
        if let Some(finding) = literals::foreign_character(self.code, span) {
            return finding;
        }
        let local = self.local_named(self.code.text(span));
        if let Some(advice) = standard_lua::advice(&name).filter(|_| local.is_none()) {
            let message = format!("`{name}` is standard Lua, which the console does not have");
            return Finding::warning(span, message).with_help(advice);
        }
        let out_of_reach = local.map(|declared| {
            let place = self.code.source.locate(declared.line);
            let why =
                if declared.start > span.start { "comes later" } else { "is in another block" };
            format!(
                "the local `{name}` at {}:{} {why}, so it is out of reach here",
                place.file, place.line
            )
        });
        let similar = || Some(format!("did you mean `{}`?", self.similar_name(&name)?));
        let help = out_of_reach.or_else(similar);
        let reads = self.globals.get(self.code.text(span)).map(|uses| uses.reads.len());
        // With nothing else that could have been meant, it may be a switch that is left off.
        let is_switch = help.is_none() && self.tests.get(self.code.text(span)).copied() == reads;
        let finding = if is_switch { Finding::hint } else { Finding::warning };
        Finding { help, ..finding(span, format!("`{name}` is read but never set, so it is nil")) }
    }

    /// Where a local of this name is first declared.
    fn local_named(&self, name: &[u8]) -> Option<Span> {
        let index = self.chunk.locals.iter().position(|local| local.name == name)?;
        let local = Variable::Local(LocalId(index as u32));
        self.chunk
            .names
            .iter()
            .find(|mention| mention.variable == local)
            .map(|mention| mention.span)
    }

    fn similar_name(&self, name: &str) -> Option<String> {
        const LONGEST: usize = 40;
        let name = Some(name.to_lowercase()).filter(|name| name.len() <= LONGEST)?;
        let set =
            self.globals.iter().filter(|(_, uses)| !uses.writes.is_empty()).map(|(name, _)| *name);
        let locals = self.chunk.locals.iter().map(|local| local.name);
        let most_edits = name.len() / 3;
        (set.chain(locals).chain(self.builtins.iter().copied()))
            .filter(|known| known.len().abs_diff(name.len()) <= most_edits)
            .map(p8scii::to_unicode)
            .map(|known| (strsim::osa_distance(&known.to_lowercase(), &name), known))
            .min_by_key(|(edits, _)| *edits)
            .and_then(|(edits, known)| (edits <= most_edits).then_some(known))
    }

    /// `time=0` in one place, and `time()` in a later one or in a function.
    fn lost_builtin(&self, name: &[u8]) -> Option<Finding> {
        let uses =
            self.globals.get(name).filter(|_| !self.allowed.contains(name) && !self.uses_env)?;
        let sets_data = |&span: &Span| {
            self.code.kind_after(span, 0) == T::Assign
                && matches!(
                    self.code.kind_after(span, 1),
                    T::Number(_) | T::String | T::OpenBrace | T::True | T::False
                )
        };
        let write = *uses.writes.first().filter(|_| uses.writes.iter().all(sets_data))?;
        let call =
            uses.reads.iter().find(|&&span| self.code.kind_after(span, 0) == T::OpenParen)?;
        let (name, place) = (self.code.spelling(write), self.code.source.locate(call.line));
        let message = format!(
            "this replaces the function `{name}`, which {}:{} calls",
            place.file, place.line
        );
        Some(Finding::warning(write, message).with_help("give the variable another name"))
    }

    /// `function draw()`, which nothing calls, in a cart with no `_draw`.
    fn misnamed_callback(&self, callback: &str) -> Option<Finding> {
        let is_defined = |name: &[u8]| name.starts_with(callback.as_bytes());
        if self.globals.keys().any(|name| is_defined(name))
            || self.local_named(callback.as_bytes()).is_some()
        {
            return None;
        }
        let (_, uses) = self.globals.iter().find(|(name, uses)| {
            let letters: Vec<u8> = name.iter().copied().filter(|&code| code != b'_').collect();
            letters.eq_ignore_ascii_case(&callback.as_bytes()[1..])
                && uses.reads.is_empty()
                && !self.allowed.contains(*name)
                && !self.uses_env
        })?;
        let span =
            *uses.writes.iter().find(|&&span| self.code.kind_after(span, 0) == T::OpenParen)?;
        let finding =
            Finding::warning(span, format!("nothing calls `{}`", self.code.spelling(span)));
        Some(finding.with_help(format!("the console calls `{callback}`")))
    }

    /// `s:sub(1,2)`, where nothing in the cart has a method of that name.
    fn string_methods(&self) -> impl Iterator<Item = Finding> {
        self.code.tokens.array_windows().filter_map(|[colon, method]| {
            let text = self.code.text(method.span);
            let name = standard_lua::STRING_METHODS.iter().find(|name| name.as_bytes() == text)?;
            if colon.kind != T::Colon || self.keys.contains(text) || self.allowed.contains(text) {
                return None;
            }
            let message = format!("strings have no methods here, and nothing else has `{name}`");
            let advice = standard_lua::advice(&format!("string.{name}"))?;
            Some(Finding::warning(method.span, message).with_help(advice))
        })
    }
}

/// Whether a name that follows a colon ends `function a.b:name`.
fn defines_method(code: &Code, name: Span) -> bool {
    let index = code.tokens.len() - code.after(name).len();
    let mut joints = code.tokens[..index - 1].iter().rev().step_by(2).map(|token| token.kind);
    joints.find(|kind| !matches!(kind, T::Dot | T::Colon)) == Some(T::Function)
}
