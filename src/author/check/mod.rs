//! `check`: what is wrong with a cart's code, found without running it.

mod globals;
mod hints;
mod literals;
mod missing_end;
mod standard_lua;
mod switches;
#[cfg(test)]
mod tests;

use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::cart::{Cart, Location, Source};
use crate::compiler::syntax::{self, Span, SyntaxError, Token, TokenKind};
use crate::files::printable;
use crate::runtime::{Console, MemoryHost, Options};

/// Those after the first few are mostly echoes, and each costs a search for a similar name.
pub const MOST_FINDINGS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The cart cannot run.
    Error,
    /// It probably runs wrongly.
    Warning,
    /// It may be deliberate, so it fails nothing.
    Hint,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    span: Span,
}

/// The first syntax error or, if there is none, the likely mistakes in order.
pub fn check(source: &Source) -> Vec<Finding> {
    let mut findings = review(source);
    findings.retain(|finding| finding.severity != Severity::Hint);
    findings
}

/// The same, followed by hints.
pub fn review(source: &Source) -> Vec<Finding> {
    let mistakes = || find(source).unwrap_or_default();
    syntax_error(source).map_or_else(mistakes, |error| vec![error])
}

/// The error that stops the code from running, if there is one.
pub fn syntax_error(source: &Source) -> Option<Finding> {
    // Some faults, such as a `goto` with no label, show only when the code is loaded.
    let cart = Cart { code: source.clone(), ..Cart::from_code("", "") };
    let error = Console::new(&cart, Box::new(MemoryHost::default()), Options::default()).err()?;
    if let Some(found) = syntax::tokenize(&source.text)
        .ok()
        .and_then(|tokens| missing_end::find(&Code { source, tokens }))
    {
        return Some(found);
    }
    let is_there = |token: &Token| {
        let Location { file, line } = source.locate(token.span.line);
        error.place.as_ref().is_none_or(|place| place.file == file && place.line == line)
    };
    let first_of_line =
        || Some(syntax::tokenize(&source.text).ok()?.into_iter().find(is_there)?.span);
    let span = syntax::parse(&source.text).err().map(|error| error.span).or_else(first_of_line);
    let span = span.unwrap_or(Span { line: 1, ..Span::default() });
    Some(Finding::error(span, error.message))
}

fn find(source: &Source) -> Result<Vec<Finding>, SyntaxError> {
    let chunk = syntax::parse(&source.text)?;
    let code = Code { source, tokens: syntax::tokenize(&source.text)? };
    let mut findings = globals::find(&code, &chunk);
    findings.extend(literals::find(&code).take(MOST_FINDINGS));
    let places: Vec<_> = findings.iter().map(|finding| finding.span).collect();
    findings
        .extend(hints::find(&code, &chunk).into_iter().filter(|hint| !places.contains(&hint.span)));
    findings.sort_by_key(|finding| (finding.severity, finding.span.start));
    findings.truncate(MOST_FINDINGS);
    Ok(findings)
}

impl Finding {
    fn warning(span: Span, message: String) -> Self {
        Self { severity: Severity::Warning, message, help: None, span }
    }

    fn error(span: Span, message: String) -> Self {
        Self { severity: Severity::Error, ..Self::warning(span, message) }
    }

    fn hint(span: Span, message: String) -> Self {
        Self { severity: Severity::Hint, ..Self::warning(span, message) }
    }

    fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// `file:line:column: severity: message`, as text editors read it. Files are named from `folder`.
    pub fn to_line(&self, source: &Source, folder: &Path) -> String {
        let (at, place) = (self.span.start as usize, source.locate(self.span.line));
        let start = memchr::memrchr(b'\n', &source.text[..at]).map_or(0, |end| end + 1);
        let column = source.spelling(start..at).chars().count() + 1;
        let path = folder.strip_prefix(".").unwrap_or(folder).join(place.file);
        let severity = ["error", "warning", "note"][self.severity as usize];
        let help = self.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
        let (line, message) = (place.line, &self.message);
        printable(&format!("{}:{line}:{column}: {severity}: {message}{help}", path.display()))
    }

    /// The message, `file:line:column`, and the line with a caret. Files are named from `folder`.
    pub fn render(&self, source: &Source, folder: &Path, in_colour: bool) -> String {
        let (text, at) = (&source.text, self.span.start as usize);
        let start = memchr::memrchr(b'\n', &text[..at]).map_or(0, |end| end + 1);
        let end = memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |length| at + length);
        let line = source.spelling(start..end);
        let offset = |place: u32| {
            line.floor_char_boundary(source.spelling(start..end.min(place as usize)).len())
        };
        let place = source.locate(self.span.line);
        let path = folder.strip_prefix(".").unwrap_or(folder).join(place.file);
        let snippet = Snippet::source(&line)
            .line_start(place.line as usize)
            .path(printable(&path.to_string_lossy()))
            .annotation(
                AnnotationKind::Primary.span(offset(self.span.start)..offset(self.span.end)),
            );
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Hint => Level::NOTE,
        };
        let help = self.help.iter().map(|help| Level::HELP.message(help));
        let report = level.primary_title(&self.message).element(snippet).elements(help);
        let renderer = if in_colour { Renderer::styled() } else { Renderer::plain() };
        renderer.term_width(100).render(&[report])
    }
}

/// The words in a string, any of which might name a variable or a field.
fn words(string: &[u8]) -> impl Iterator<Item = &[u8]> {
    string.split(|&byte| byte.is_ascii() && !byte.is_ascii_alphanumeric() && byte != b'_')
}

/// A cart's code with its tokens.
struct Code<'a> {
    source: &'a Source,
    tokens: Vec<Token>,
}

impl<'a> Code<'a> {
    fn text(&self, span: Span) -> &'a [u8] {
        span.of(&self.source.text)
    }

    fn spelling(&self, span: Span) -> String {
        self.source.spelling(span.start as usize..span.end as usize)
    }

    /// The tokens that come after a span.
    fn after(&self, span: Span) -> &[Token] {
        &self.tokens[self.tokens.partition_point(|token| token.span.start < span.end)..]
    }

    fn kind_after(&self, span: Span, skipped: usize) -> TokenKind {
        self.after(span).get(skipped).map_or(TokenKind::EndOfSource, |token| token.kind)
    }

    /// The words after `check: allow` in comments.
    fn allowed(&self) -> impl Iterator<Item = &'a [u8]> {
        const MARK: &[u8] = b"check: allow ";
        let lines = self.source.text.split(|&code| code == b'\n');
        lines
            .filter_map(|line| Some(&line[memchr::memmem::find(line, MARK)? + MARK.len()..]))
            .flat_map(|words| words.split(|code| b" ,".contains(code)))
    }
}
