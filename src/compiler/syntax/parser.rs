//! Parses statements, and holds the state that expressions share.

use super::ast::*;
use super::scopes::{ENV, Scopes};
use super::{Span, SyntaxError, Token, TokenKind as T, tokenize};

/// How deep blocks and expressions may nest.
pub const MAX_NESTING: u32 = 200;

const CALLBACKS: [&[u8]; 4] = [b"_init", b"_update", b"_update60", b"_draw"];

pub(super) type Parsed<Node> = Result<Node, SyntaxError>;

pub fn parse(source: &[u8]) -> Parsed<Chunk<'_>> {
    let tokens = tokenize(source)?;
    let chunk = Parser::new(source, &tokens).chunk(false)?;
    let replaces_globals =
        |name: &NameUse| name.variable == Variable::Globals && name.access == Access::Write;
    if chunk.names.iter().any(replaces_globals) {
        return Parser::new(source, &tokens).chunk(true);
    }
    Ok(chunk)
}

pub(super) struct Parser<'a, 't> {
    pub source: &'a [u8],
    tokens: &'t [Token],
    at: usize,
    pub scopes: Scopes<'a>,
    nesting: u32,
    pub context: Context,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub allows_vararg: bool,
    pub in_loop: bool,
    /// Inside a short `if`, a short `while` or a `?`, which the end of the line closes.
    pub ends_with_line: bool,
}

impl<'a, 't> Parser<'a, 't> {
    fn new(source: &'a [u8], tokens: &'t [Token]) -> Self {
        let context = Context { allows_vararg: true, ..Context::default() };
        Self { source, tokens, at: 0, scopes: Scopes::default(), nesting: 0, context }
    }

    pub fn peek(&self) -> Token {
        self.peek_ahead(0)
    }

    pub fn peek_ahead(&self, distance: usize) -> Token {
        self.tokens[(self.at + distance).min(self.tokens.len() - 1)]
    }

    pub fn advance(&mut self) -> Token {
        let token = self.peek();
        self.at += 1;
        token
    }

    pub fn accept(&mut self, kind: T) -> bool {
        let found = self.peek().kind == kind;
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, kind: T, spelling: &str) -> Parsed<()> {
        if self.accept(kind) { Ok(()) } else { Err(self.expected(spelling)) }
    }

    /// At the end of the source the fault is shown at the opener, where it can be mended.
    pub fn expect_closer(&mut self, kind: T, spelling: &str, opener: Token) -> Parsed<()> {
        if self.peek().kind != T::EndOfSource {
            let opener = Some(opener.span).filter(|span| span.line != self.peek().span.line);
            return self.expect(kind, spelling).map_err(|error| SyntaxError { opener, ..error });
        }
        let parts = [b"this '", opener.span.of(self.source), b"' has no ", spelling.as_bytes()];
        Err(SyntaxError::new(parts.concat(), opener.span))
    }

    pub fn expected(&self, what: &str) -> SyntaxError {
        const LONGEST_QUOTE: usize = 24;
        let token = self.peek();
        let spelling = token.span.of(self.source);
        let found = match token.kind {
            T::EndOfSource => b"the end of the code".to_vec(),
            _ => [b"'", &spelling[..spelling.len().min(LONGEST_QUOTE)], b"'"].concat(),
        };
        SyntaxError::new([b"expected ", what.as_bytes(), b", found ", &found].concat(), token.span)
    }

    pub fn name(&mut self) -> Parsed<(&'a [u8], Span)> {
        let span = self.peek().span;
        self.expect(T::Name, "a name")?;
        Ok((span.of(self.source), span))
    }

    /// Parses something one level deeper, in its own context.
    pub fn nested<Node>(
        &mut self,
        context: Context,
        parse: impl FnOnce(&mut Self) -> Parsed<Node>,
    ) -> Parsed<Node> {
        if self.nesting >= MAX_NESTING {
            let message = format!("code nests more than {MAX_NESTING} deep");
            return Err(SyntaxError::new(message, self.peek().span));
        }
        let outer = std::mem::replace(&mut self.context, context);
        self.nesting += 1;
        let node = parse(self);
        self.nesting -= 1;
        self.context = outer;
        node
    }

    pub fn across_lines(&self) -> Context {
        Context { ends_with_line: false, ..self.context }
    }

    pub fn line_has_ended(&self) -> bool {
        self.context.ends_with_line && self.peek().starts_line
    }

    /// A cart that assigns to `_ENV` gets a local of that name, holding its globals.
    fn chunk(mut self, with_local_env: bool) -> Parsed<Chunk<'a>> {
        self.scopes.open_function();
        let mut body = Vec::new();
        if with_local_env {
            let env = vec![self.scopes.declare(ENV, Span::default())];
            self.scopes.read(ENV, Span::default());
            self.scopes.activate(&env);
            let kind = StatementKind::Local(env, vec![Expr::Variable(Variable::Globals)]);
            body.push(Statement { kind, line: 1 });
        }
        body.extend(self.statements()?);
        if self.peek().kind != T::EndOfSource {
            let stray = self.peek().span;
            let message = [b"this '", stray.of(self.source), b"' has nothing to close"].concat();
            return Err(SyntaxError::new(message, stray));
        }
        let callbacks = CALLBACKS.map(|name| Expr::Variable(self.scopes.resolve(name))).into();
        let (parameters, captures) = (Vec::new(), Vec::new());
        let main = Function { parameters, is_vararg: true, body, captures, name: None, line: 1 };
        Ok(Chunk { main, locals: self.scopes.locals, names: self.scopes.names, callbacks })
    }

    fn at_block_end(&self) -> bool {
        let closers = [T::End, T::Else, T::ElseIf, T::Until, T::EndOfSource];
        closers.contains(&self.peek().kind) || self.line_has_ended()
    }

    fn statements(&mut self) -> Parsed<Block<'a>> {
        let mut block = Vec::new();
        while !self.at_block_end() {
            if self.accept(T::Semicolon) {
                continue;
            }
            if let Some(Statement { kind: StatementKind::Return(_), .. }) = block.last() {
                return Err(self.expected("the block to end after its 'return'"));
            }
            let line = self.peek().span.line;
            block.push(Statement { kind: self.statement()?, line });
        }
        Ok(block)
    }

    /// A block in which `locals` are in scope.
    fn block(&mut self, context: Context, locals: &[LocalId]) -> Parsed<Block<'a>> {
        let opened = self.scopes.open_block();
        self.scopes.activate(locals);
        let block = self.nested(context, Self::statements)?;
        self.scopes.close_block(opened);
        Ok(block)
    }

    fn loop_body(&mut self, opener: Token, locals: &[LocalId]) -> Parsed<Block<'a>> {
        self.expect(T::Do, "'do'")?;
        let body = self.block(Context { in_loop: true, ..self.across_lines() }, locals)?;
        self.expect_closer(T::End, "'end'", opener)?;
        Ok(body)
    }

    fn statement(&mut self) -> Parsed<StatementKind<'a>> {
        if matches!(self.peek().kind, T::Name | T::OpenParen | T::Question) {
            return self.assignment_or_call();
        }
        let opener = self.advance();
        Ok(match opener.kind {
            T::If => self.if_statement(opener)?,
            T::While => match self.condition()? {
                (condition, false) => StatementKind::While(condition, self.loop_body(opener, &[])?),
                (condition, true) => {
                    let context = Context { in_loop: true, ends_with_line: true, ..self.context };
                    StatementKind::While(condition, self.block(context, &[])?)
                }
            },
            T::Do => {
                let body = self.block(self.across_lines(), &[])?;
                self.expect_closer(T::End, "'end'", opener)?;
                StatementKind::Do(body)
            }
            T::For => self.for_statement(opener)?,
            T::Repeat => self.repeat_statement(opener)?,
            T::Function => self.function_statement(opener)?,
            T::Local => self.local_statement()?,
            T::Return if self.at_block_end() || self.peek().kind == T::Semicolon => {
                StatementKind::Return(Vec::new())
            }
            T::Return => StatementKind::Return(self.expressions()?),
            T::Break if self.context.in_loop => StatementKind::Break,
            T::Break => return Err(SyntaxError::new("'break' is outside any loop", opener.span)),
            T::Goto => StatementKind::Goto(self.name()?.0),
            T::DoubleColon => {
                let label = self.name()?.0;
                self.expect(T::DoubleColon, "'::'")?;
                StatementKind::Label(label)
            }
            _ => {
                self.at -= 1;
                return Err(self.expected("a statement"));
            }
        })
    }

    /// Also tells whether this is the short form: in brackets, with its body on the same line.
    fn condition(&mut self) -> Parsed<(Expr<'a>, bool)> {
        let bracketed = self.peek().kind == T::OpenParen;
        let condition = self.expression()?;
        let next = self.peek();
        let short = bracketed && !next.starts_line && !matches!(next.kind, T::Then | T::Do);
        Ok((condition, short))
    }

    fn expect_then(&mut self) -> Parsed<()> {
        if self.accept(T::Do) { Ok(()) } else { self.expect(T::Then, "'then'") }
    }

    fn if_statement(&mut self, opener: Token) -> Parsed<StatementKind<'a>> {
        let (condition, short) = self.condition()?;
        if !short {
            self.expect_then()?;
        }
        let context = Context { ends_with_line: short, ..self.context };
        let mut branches = vec![(condition, self.block(context, &[])?)];
        let continues_with =
            |parser: &mut Self, kind| !(short && parser.peek().starts_line) && parser.accept(kind);
        while continues_with(self, T::ElseIf) {
            let (condition, also_short) = self.condition()?;
            if !(short && also_short) {
                self.expect_then()?;
            }
            branches.push((condition, self.block(context, &[])?));
        }
        let otherwise =
            if continues_with(self, T::Else) { self.block(context, &[])? } else { Vec::new() };
        if !short {
            self.expect_closer(T::End, "'end'", opener)?;
        }
        Ok(StatementKind::If(branches, otherwise))
    }

    fn new_locals(&mut self) -> Parsed<Vec<LocalId>> {
        let mut locals = Vec::new();
        while locals.is_empty() || self.accept(T::Comma) {
            let (name, span) = self.name()?;
            locals.push(self.scopes.declare(name, span));
        }
        Ok(locals)
    }

    fn for_statement(&mut self, opener: Token) -> Parsed<StatementKind<'a>> {
        let locals = self.new_locals()?;
        if let [counter] = locals[..]
            && self.accept(T::Assign)
        {
            let mut bounds = vec![self.expression()?];
            self.expect(T::Comma, "',' and the loop's limit")?;
            bounds.push(self.expression()?);
            if self.accept(T::Comma) {
                bounds.push(self.expression()?);
            }
            return Ok(StatementKind::NumericFor(
                counter,
                bounds,
                self.loop_body(opener, &locals)?,
            ));
        }
        self.expect(T::In, "'=' or 'in'")?;
        let values = self.expressions()?;
        let body = self.loop_body(opener, &locals)?;
        Ok(StatementKind::GenericFor(locals, values, body))
    }

    fn repeat_statement(&mut self, opener: Token) -> Parsed<StatementKind<'a>> {
        // The body's locals are still in scope in the condition.
        let opened = self.scopes.open_block();
        let context = Context { in_loop: true, ..self.across_lines() };
        let body = self.nested(context, Self::statements)?;
        self.expect_closer(T::Until, "'until'", opener)?;
        let condition = self.expression()?;
        self.scopes.close_block(opened);
        Ok(StatementKind::Repeat(body, condition))
    }

    fn function_statement(&mut self, opener: Token) -> Parsed<StatementKind<'a>> {
        let (name, mut whole_name) = self.name()?;
        let mut target = Expr::Variable(self.scopes.read(name, whole_name));
        let (mut fields, mut is_method) = (Vec::new(), false);
        while !is_method && matches!(self.peek().kind, T::Dot | T::Colon) {
            is_method = self.advance().kind == T::Colon;
            let (field, span) = self.name()?;
            fields.push(Suffix { kind: SuffixKind::Field(field), line: span.line });
            whole_name.end = span.end;
        }
        if fields.is_empty() {
            self.scopes.assign_latest();
        } else {
            target = Expr::Suffixed(Box::new(target), fields);
        }
        let mut function = self.function_body(opener, is_method)?;
        function.name = Some(whole_name.of(self.source));
        Ok(StatementKind::Assign(vec![target], vec![Expr::Function(function)]))
    }

    pub fn function_body(&mut self, opener: Token, is_method: bool) -> Parsed<Box<Function<'a>>> {
        self.scopes.open_function();
        let (mut parameters, mut is_vararg) = (Vec::new(), false);
        if is_method {
            let implied = Span { end: self.peek().span.start, ..self.peek().span };
            parameters.push(self.scopes.declare(b"self", implied));
        }
        self.expect(T::OpenParen, "'('")?;
        let mut more = self.peek().kind != T::CloseParen;
        while more {
            is_vararg = self.accept(T::Ellipsis);
            if !is_vararg {
                let (name, span) = self.name()?;
                parameters.push(self.scopes.declare(name, span));
            }
            more = !is_vararg && self.accept(T::Comma);
        }
        self.expect(T::CloseParen, "')'")?;
        let context = Context { allows_vararg: is_vararg, ..Context::default() };
        let body = self.block(context, &parameters)?;
        self.expect_closer(T::End, "'end'", opener)?;
        let (captures, line) = (self.scopes.close_function(), opener.span.line);
        Ok(Box::new(Function { parameters, is_vararg, body, captures, name: None, line }))
    }

    fn local_statement(&mut self) -> Parsed<StatementKind<'a>> {
        let opener = self.peek();
        if self.accept(T::Function) {
            let (name, span) = self.name()?;
            let local = self.scopes.declare(name, span);
            self.scopes.activate(&[local]);
            let mut function = self.function_body(opener, false)?;
            function.name = Some(name);
            return Ok(StatementKind::LocalFunction(local, function));
        }
        let locals = self.new_locals()?;
        let mut values = if self.accept(T::Assign) { self.expressions()? } else { Vec::new() };
        if let Some(Expr::Function(function)) = values.first_mut() {
            function.name = Some(self.scopes.locals[locals[0].index()].name);
        }
        self.scopes.activate(&locals);
        Ok(StatementKind::Local(locals, values))
    }

    fn assignment_or_call(&mut self) -> Parsed<StatementKind<'a>> {
        let start = self.peek().span.start;
        let first = self.suffixed()?;
        if first.is_call() {
            return Ok(StatementKind::Call(first));
        }
        let spelling = self.source[start as usize..self.peek().span.start as usize].trim_ascii();
        let mut targets = vec![self.target(first)?];
        if let T::Compound(op) = self.peek().kind {
            self.advance();
            return Ok(StatementKind::Compound(targets.remove(0), op, self.expression()?));
        }
        while self.accept(T::Comma) {
            let target = self.suffixed()?;
            targets.push(self.target(target)?);
        }
        self.expect(T::Assign, "'=' or a call")?;
        let mut values = self.expressions()?;
        if let Some(Expr::Function(function)) = values.first_mut() {
            function.name = Some(spelling);
        }
        Ok(StatementKind::Assign(targets, values))
    }

    /// Checks that the expression just parsed can be assigned to.
    fn target(&mut self, expression: Expr<'a>) -> Parsed<Expr<'a>> {
        match expression {
            Expr::Variable(_) => self.scopes.assign_latest(),
            Expr::Suffixed(..) if !expression.is_call() => {}
            _ => return Err(self.expected("a variable or field before this")),
        }
        Ok(expression)
    }
}
