//! Writes the Lua for a tree.

mod arithmetic;
mod blocks;
mod calls;
mod code;
mod expressions;
mod hoisting;
mod loops;
mod numbers;
mod probes;
mod statements;
mod stores;
mod tables;
mod variables;

use std::collections::{BTreeSet, HashMap, HashSet};

use code::{Binding, Code, Kind};
use hoisting::Hoisting;
use probes::FunctionProbes;
pub(super) use probes::PROBE_UPVALUES;

use super::analysis::Analysis;
use super::link::{END_MARK, SITE_MARK};
use super::syntax::ast::{Chunk, Function, LocalId};
use super::{Builtin, Passes, Probes, Site, SourceMap, cost};

/// An expression is moved into a function of its own past this depth, to stay within the 200
/// levels and 250 registers that LuaJIT's parser has.
const DEEPEST_EXPRESSION: u32 = 24;
/// Holds those functions, for one statement.
const DEFERRED: &str = "_0d";

/// The cart's main function. It returns a function that gives the cart's callbacks.
pub(super) fn chunk<'a>(
    chunk: &'a Chunk<'a>,
    analysis: &'a Analysis<'a>,
    passes: Passes,
    probes: Option<Probes>,
) -> (String, SourceMap) {
    let mut emitter = Emitter {
        chunk,
        analysis,
        passes,
        sites: vec![Site { line: 1, ..Site::default() }],
        line: 1,
        local_names: chunk
            .locals
            .iter()
            .enumerate()
            .map(|(id, local)| variables::disguised(id, local.name))
            .collect(),
        facts: vec![Fact::default(); chunk.locals.len()],
        spill_tables: HashMap::new(),
        fields: BTreeSet::new(),
        deferred: Vec::new(),
        function: FunctionState::default(),
        hoisting: Hoisting::default(),
        next_temporary: 0,
        probes,
    };
    let main = emitter.function(&chunk.main);
    let probes = emitter.probes.take();
    let probes = probes.map(|probes| Probes { constants: emitter.constant_names(), ..probes });
    let fields = Code::string(&Vec::from_iter(emitter.fields).join(&b' '));
    let main = Code::helper("with_fields").call("", vec![fields, main]).text;
    (main, SourceMap { probes, sites: emitter.sites, lines: Vec::new() })
}

struct Emitter<'a> {
    chunk: &'a Chunk<'a>,
    analysis: &'a Analysis<'a>,
    passes: Passes,
    sites: Vec<Site>,
    /// The source line being emitted.
    line: u32,
    local_names: Vec<String>,
    /// What each local that is never reassigned holds.
    facts: Vec<Fact>,
    /// The table that each spilled local lives in.
    spill_tables: HashMap<LocalId, String>,
    /// The names that are assigned as fields.
    fields: BTreeSet<&'a [u8]>,
    /// The functions that the current statement's deep expressions have been moved into.
    deferred: Vec<String>,
    function: FunctionState<'a>,
    hoisting: Hoisting,
    next_temporary: u32,
    probes: Option<Probes>,
}

#[derive(Clone, Copy, Default)]
struct Fact {
    kind: Kind,
    builtin: Option<Builtin>,
}

#[derive(Default)]
struct FunctionState<'a> {
    is_vararg: bool,
    /// A `goto` to one of these jumps backward.
    labels_passed: HashSet<&'a [u8]>,
    /// Where `return` jumps to, inside a function that has become the body of a loop.
    return_label: Option<String>,
    /// What the condition of the loop that is being emitted costs, beyond its fixed cost.
    charge_each_turn: String,
    probes: FunctionProbes<'a>,
}

impl<'a> Emitter<'a> {
    /// Starts a new line of output that stands for `site`.
    fn mark(&mut self, site: Site) -> String {
        self.line = site.line;
        self.sites.push(site);
        format!("{SITE_MARK}{}{END_MARK}", self.sites.len() - 1)
    }

    /// Starts a new line of output if the source has moved on to another.
    fn mark_line(&mut self, line: u32) -> String {
        if line == self.line { String::new() } else { self.mark(Site { line, ..Site::default() }) }
    }

    fn temporary(&mut self) -> String {
        self.next_temporary += 1;
        format!("_0t{}", self.next_temporary)
    }

    /// Calls a helper that may reject its operands, noting their names for the message.
    fn checked(&mut self, helper: &str, operands: Vec<Code>, result: Kind) -> Code {
        self.checked_call(Code::helper(helper), operands).giving(result)
    }

    fn checked_call(&mut self, mut callee: Code, operands: Vec<Code>) -> Code {
        let mut operands: Vec<Code> = operands.into_iter().map(Code::settled).collect();
        let origins = [0, 1].map(|index| operands.get_mut(index)?.origin.take());
        let mark = self.mark(Site { line: self.line, operands: origins, function: None });
        // LuaJIT gives a call the line of its bracket, and Lua 5.2 that of its start.
        let (first, then) = if numbers::IS_INTERPRETED { (&*mark, "") } else { ("", &*mark) };
        callee.text.insert_str(0, first);
        callee.call(then, operands)
    }

    /// What a function that is split off from the current one takes and is given.
    fn passed_varargs(&self) -> &'static str {
        if self.function.is_vararg { "..." } else { "" }
    }

    /// Keeps `code` shallow enough for LuaJIT's parser.
    fn shallow(&mut self, code: Code) -> Code {
        if code.depth <= DEEPEST_EXPRESSION {
            return code;
        }
        let varargs = self.passed_varargs();
        self.deferred.push(format!("function({varargs}) return {} end", code.text));
        let call = format!("{DEFERRED}[{}]({varargs})", self.deferred.len());
        Code { kind: code.kind, results: code.results, ..Code::new(call, Binding::Prefix) }
    }

    /// Defines the functions that `shallow` has made since the last call.
    fn take_deferred(&mut self) -> String {
        if self.deferred.is_empty() {
            return String::new();
        }
        format!("local {DEFERRED};{DEFERRED}={{{}}};", std::mem::take(&mut self.deferred).join(","))
    }

    fn function(&mut self, function: &'a Function<'a>) -> Code {
        let state = FunctionState { is_vararg: function.is_vararg, ..FunctionState::default() };
        let (outer, outer_line) = (std::mem::replace(&mut self.function, state), self.line);
        let is_main = std::ptr::eq(function, &self.chunk.main);
        let name = if is_main { Some(&b"the main chunk"[..]) } else { function.name };
        let site = Site { line: function.line, function: name.map(Box::from), ..Site::default() };
        let mut parameters: Vec<_> =
            function.parameters.iter().map(|&p| self.local_name(p)).collect();
        parameters.extend(function.is_vararg.then(|| "...".to_owned()));

        let mut text = format!("{}function({})", self.mark(site), parameters.join(","));
        text += &self.entry_probe(name, function.line);
        let body = self.checked_block(&function.parameters, &function.body, cost::IMPLICIT_RETURN);
        // A label that ends the body must still end a block. The callbacks may be locals of it.
        let is_enclosed = self.has_probes() && !is_main;
        text.extend(if is_enclosed { ["do ", &body, " end "] } else { ["", &body, ""] });
        text += &self.exit_probe();
        if is_main {
            let callbacks = self.values(&self.chunk.callbacks).text;
            text += &format!(" return function() return {callbacks} end");
        }
        text += " end";
        text += &self.mark_line(outer_line);
        self.function = outer;
        Code::new(text, Binding::Literal)
    }
}
