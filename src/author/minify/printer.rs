//! A tree as tokens, whose variables are yet to be named.

use std::borrow::Cow;
use std::collections::HashMap;

use super::facts::{Facts, Name};
use super::literals;
use super::scopes::Scopes;
use crate::compiler::syntax::ast::*;
use crate::machine::Fixed;

/// The precedence of what needs no brackets as an operand.
const TIGHTEST: u8 = 13;

pub enum Piece<'a> {
    Text(Cow<'a, [u8]>),
    Variable(Name<'a>),
}

pub struct Listing<'a> {
    pub pieces: Vec<Piece<'a>>,
    pub scopes: Scopes<'a>,
}

impl<'a> Listing<'a> {
    pub fn of(body: &Block<'a>, facts: &Facts<'a>, has_short_ifs: bool) -> Self {
        let (pieces, scopes) = (Vec::new(), Scopes::default());
        let mut printer = Printer { facts, has_short_ifs, pieces, scopes, last_line_end: 0 };
        printer.block(body, &[]);
        Self { pieces: printer.pieces, scopes: printer.scopes }
    }

    pub fn spell(&self, names: &HashMap<Name<'a>, Vec<u8>>) -> Vec<u8> {
        let (mut text, mut previous) = (Vec::new(), &[][..]);
        let tokens = self.pieces.iter().map(|piece| match piece {
            Piece::Text(token) => &token[..],
            Piece::Variable(name) => &names[name],
        });
        for token in tokens.filter(|token| !token.is_empty()) {
            if literals::would_merge(previous, token) {
                text.push(b' ');
            }
            text.extend_from_slice(token);
            previous = token;
        }
        text.pop_if(|last| *last == b'\n');
        text
    }
}

struct Printer<'f, 'a> {
    facts: &'f Facts<'a>,
    has_short_ifs: bool,
    pieces: Vec<Piece<'a>>,
    scopes: Scopes<'a>,
    /// How many pieces there were after the last that holds a line end.
    last_line_end: usize,
}

fn piece<'a>(token: &'static str) -> Piece<'a> {
    Piece::Text(token.as_bytes().into())
}

impl<'a> Printer<'_, 'a> {
    fn text(&mut self, token: impl Into<Cow<'a, [u8]>>) {
        let token = token.into();
        if token.contains(&b'\n') {
            self.last_line_end = self.pieces.len() + 1;
        }
        self.pieces.push(Piece::Text(token));
    }

    /// Gives the token's place, so that it can be changed.
    fn put(&mut self, token: &'static str) -> usize {
        self.text(token.as_bytes());
        self.pieces.len() - 1
    }

    fn separated<T>(
        &mut self,
        items: &[T],
        separator: &'static str,
        print: impl Fn(&mut Self, &T, bool),
    ) {
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.put(separator);
            }
            print(self, item, index + 1 == items.len());
        }
    }

    fn locals(&mut self, locals: &[LocalId]) {
        self.separated(locals, ",", |out, &id, _| {
            out.pieces.push(Piece::Variable(Name::Local(id)))
        });
    }

    fn block(&mut self, block: &[Statement<'a>], locals: &[LocalId]) {
        let opened = self.scopes.open(locals);
        self.statements(block);
        self.scopes.close(opened);
    }

    fn statements(&mut self, block: &[Statement<'a>]) {
        for statement in block {
            let before = self.put("");
            self.statement(&statement.kind);
            if self.is_at(before + 1, "(") {
                self.pieces[before] = piece(";");
            }
        }
    }

    fn is_at(&self, place: usize, token: &str) -> bool {
        matches!(self.pieces.get(place), Some(Piece::Text(text)) if **text == *token.as_bytes())
    }

    fn statement(&mut self, statement: &StatementKind<'a>) {
        use StatementKind::*;
        match statement {
            Local(locals, values) => match (&locals[..], &values[..]) {
                (&[id], [Expr::Function(function)]) if !self.facts.is_exposed(Name::Local(id)) => {
                    self.local_function(id, function);
                }
                _ => {
                    self.put("local");
                    self.locals(locals);
                    self.put(if values.is_empty() { "" } else { "=" });
                    self.list(values);
                    self.scopes.open(locals);
                }
            },
            LocalFunction(id, function) => self.local_function(*id, function),
            Assign(targets, values) => self.assignment(targets, values),
            Compound(target, op, value) => {
                self.operand(target, 0);
                self.text([spelling(*op).as_bytes(), b"="].concat());
                self.operand(value, 0);
            }
            Call(call) => self.call(call),
            Do(body) => self.body(body, &[]),
            If(branches, otherwise) => self.choice(branches, otherwise),
            While(condition, body) => {
                self.put("while");
                self.operand(condition, 0);
                self.body(body, &[]);
            }
            Repeat(body, condition) => {
                self.put("repeat");
                let opened = self.scopes.open(&[]);
                self.statements(body);
                self.put("until");
                self.operand(condition, 0);
                self.scopes.close(opened);
            }
            NumericFor(counter, bounds, body) => self.for_loop(&[*counter], "=", bounds, body),
            GenericFor(locals, values, body) => self.for_loop(locals, "in", values, body),
            Return(values) => {
                self.put("return");
                self.list(values);
            }
            Break => _ = self.put("break"),
            Goto(label) => [&b"goto"[..], label].into_iter().for_each(|token| self.text(token)),
            Label(label) => {
                [&b"::"[..], label, b"::"].into_iter().for_each(|token| self.text(token))
            }
        }
    }

    fn body(&mut self, body: &Block<'a>, locals: &[LocalId]) {
        self.put("do");
        self.block(body, locals);
        self.put("end");
    }

    fn for_loop(
        &mut self,
        locals: &[LocalId],
        joint: &'static str,
        values: &[Expr<'a>],
        body: &Block<'a>,
    ) {
        self.put("for");
        self.locals(locals);
        self.put(joint);
        self.list(values);
        self.body(body, locals);
    }

    /// Short forms never nest, which PICO-8's releases read in different ways.
    fn choice(&mut self, branches: &[(Expr<'a>, Block<'a>)], otherwise: &Block<'a>) {
        let (start, mut then) = (self.pieces.len(), 0);
        for (index, (condition, body)) in branches.iter().enumerate() {
            self.put(if index == 0 { "if" } else { "elseif" });
            let before = self.put("");
            self.operand(condition, 0);
            // After a bracket, `do` could be taken for the body of a short form.
            then = self.put(if self.is_at(before + 1, "(") { "then" } else { "do" });
            self.block(body, &[]);
        }
        if !otherwise.is_empty() {
            self.put("else");
            self.block(otherwise, &[]);
        }
        let is_plain = |(_, body): &(_, Block)| {
            body.first().is_some_and(|first| {
                !matches!(first.kind, StatementKind::Do(_) | StatementKind::Label(_))
            })
        };
        let is_short = self.has_short_ifs
            && matches!(branches, [only] if is_plain(only))
            && self.last_line_end <= start
            && !self.is_at(then + 1, ";");
        if is_short {
            (self.pieces[start + 1], self.pieces[then]) = (piece("("), piece(")"));
        }
        self.put(if is_short { "\n" } else { "end" });
    }

    fn call(&mut self, call: &Expr<'a>) {
        let start = self.pieces.len();
        self.operand(call, 0);
        let is_print = matches!(call, Expr::Suffixed(base, suffixes)
            if matches!(**base, Expr::Variable(Variable::Global { name: b"print", .. })) && suffixes.len() == 1);
        let has_arguments = self.is_at(start + 1, "(") && self.pieces.len() > start + 3;
        if is_print && has_arguments && self.last_line_end <= start {
            (self.pieces[start], self.pieces[start + 1]) = (piece("?"), piece(""));
            self.pieces.pop();
            self.put("\n");
        }
    }

    fn local_function(&mut self, id: LocalId, function: &Function<'a>) {
        self.put("local");
        self.put("function");
        self.locals(&[id]);
        self.scopes.open(&[id]);
        self.function(function, 0);
    }

    fn assignment(&mut self, targets: &[Expr<'a>], values: &[Expr<'a>]) {
        let ([target], [Expr::Function(function)]) = (targets, values) else {
            return self.plain_assignment(targets, values);
        };
        let (base, path) = match target {
            Expr::Suffixed(base, path) => (&**base, &path[..]),
            _ => (target, &[][..]),
        };
        let is_field = |suffix: &Suffix| matches!(suffix.kind, SuffixKind::Field(_));
        if !matches!(base, Expr::Variable(_)) || !path.iter().all(is_field) {
            return self.plain_assignment(targets, values);
        }
        self.put("function");
        self.operand(target, 0);
        let implied = function.parameters.first().filter(|id| self.facts.implied.contains(id));
        if implied.is_some() {
            let dot = self.pieces.len() - 2;
            self.pieces[dot] = piece(":");
        }
        self.function(function, usize::from(implied.is_some()));
    }

    fn plain_assignment(&mut self, targets: &[Expr<'a>], values: &[Expr<'a>]) {
        self.list(targets);
        self.put("=");
        self.list(values);
    }

    fn function(&mut self, function: &Function<'a>, implied: usize) {
        let parameters = &function.parameters[implied..];
        self.put("(");
        self.locals(parameters);
        if function.is_vararg {
            self.put(if parameters.is_empty() { "" } else { "," });
            self.put("...");
        }
        self.put(")");
        self.block(&function.body, &function.parameters);
        self.put("end");
    }

    fn list(&mut self, values: &[Expr<'a>]) {
        self.separated(values, ",", Self::item);
    }

    /// Only at the end of a list do brackets change how many values a call gives.
    fn item(&mut self, value: &Expr<'a>, is_last: bool) {
        match value {
            Expr::Paren(inner) if is_last && inner.is_multiple() => self.bracketed(inner),
            _ => self.operand(value, 0),
        }
    }

    fn bracketed(&mut self, expression: &Expr<'a>) {
        self.put("(");
        self.operand(expression, 0);
        self.put(")");
    }

    /// In brackets, if it binds more loosely than `loosest`.
    fn operand(&mut self, expression: &Expr<'a>, loosest: u8) {
        if precedence(expression) < loosest {
            return match expression {
                Expr::Number(negative) => self.text(literals::hex(*negative)),
                _ => self.bracketed(expression),
            };
        }
        match expression {
            Expr::Nil => _ = self.put("nil"),
            Expr::Boolean(value) => _ = self.put(if *value { "true" } else { "false" }),
            Expr::Vararg => _ = self.put("..."),
            Expr::Number(value) => {
                let spelling = literals::number(*value);
                let digits = spelling.strip_prefix(b"-").inspect(|_| _ = self.put("-"));
                self.text(digits.unwrap_or(&spelling).to_vec());
            }
            Expr::String(value) => self.text(literals::string(value)),
            Expr::Function(function) => {
                self.put("function");
                self.function(function, 0);
            }
            Expr::Table(fields) => {
                self.put("{");
                self.separated(fields, ",", Self::field);
                self.put("}");
            }
            Expr::Variable(variable) => {
                self.scopes.mention(Name::of(*variable));
                self.pieces.push(Piece::Variable(Name::of(*variable)));
            }
            Expr::Paren(inner) => self.operand(inner, loosest),
            Expr::Unary(op, operand) => {
                self.put(["-", "not", "#", "~", "@", "%", "$"][*op as usize]);
                self.operand(operand, BinaryOp::UNARY_PRECEDENCE);
            }
            Expr::Chain(first, operations) => self.chain(first, operations),
            Expr::Concat(operands) => {
                let tighter = BinaryOp::Concat.precedence() + 1;
                self.separated(operands, "..", |out, operand, is_last| {
                    out.operand(operand, tighter - u8::from(is_last));
                });
            }
            Expr::Suffixed(base, suffixes) => {
                match &**base {
                    Expr::Variable(_) | Expr::Suffixed(..) => self.operand(base, 0),
                    _ => self.bracketed(base),
                }
                suffixes.iter().for_each(|suffix| self.suffix(&suffix.kind));
            }
        }
    }

    fn chain(&mut self, first: &Expr<'a>, operations: &[Operation<'a>]) {
        use BinaryOp::*;
        let op = operations[0].op;
        self.operand(first, op.precedence() + u8::from(op == Power));
        for Operation { op, operand, .. } in operations {
            self.put(spelling(*op));
            let loosest = match op {
                Power => BinaryOp::UNARY_PRECEDENCE,
                And | Or => op.precedence(),
                Add if !self.facts.hooks_operators => op.precedence(),
                _ => op.precedence() + 1,
            };
            self.operand(operand, loosest);
        }
    }

    fn field(&mut self, field: &Field<'a>, is_last: bool) {
        let value = match field {
            Field::Item(value) => return self.item(value, is_last),
            Field::Named(name, value) => {
                self.text(*name);
                value
            }
            Field::Keyed(key, value) => {
                self.key(key, "");
                value
            }
        };
        self.put("=");
        self.operand(value, 0);
    }

    fn key(&mut self, key: &Expr<'a>, before_name: &'static str) {
        match key {
            Expr::String(name) if literals::is_name(name) => {
                self.put(before_name);
                self.text(name.clone());
            }
            _ => {
                self.put("[");
                self.operand(key, 0);
                self.put("]");
            }
        }
    }

    fn suffix(&mut self, suffix: &SuffixKind<'a>) {
        match suffix {
            SuffixKind::Field(name) => {
                [&b"."[..], name].into_iter().for_each(|token| self.text(token))
            }
            SuffixKind::Index(key) => self.key(key, "."),
            SuffixKind::Call(method, arguments) => {
                if let Some(method) = method {
                    self.put(":");
                    self.text(*method);
                }
                if let [only @ (Expr::String(_) | Expr::Table(_))] = &arguments[..] {
                    return self.operand(only, 0);
                }
                self.put("(");
                self.list(arguments);
                self.put(")");
            }
        }
    }
}

fn precedence(expression: &Expr) -> u8 {
    match expression {
        Expr::Chain(_, operations) => operations.last().map_or(0, |last| last.op.precedence()),
        Expr::Concat(_) => BinaryOp::Concat.precedence(),
        Expr::Unary(..) => BinaryOp::UNARY_PRECEDENCE,
        Expr::Number(value) if *value < Fixed::ZERO => BinaryOp::UNARY_PRECEDENCE,
        _ => TIGHTEST,
    }
}

fn spelling(op: BinaryOp) -> &'static str {
    const SPELLINGS: [&str; 24] = [
        "or", "and", "<", ">", "<=", ">=", "==", "~=", "|", "^^", "&", "<<", ">>", ">>>", "<<>",
        ">><", "..", "+", "-", "*", "/", "\\", "%", "^",
    ];
    SPELLINGS[op as usize]
}
