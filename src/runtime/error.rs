//! A fault in a cart, in its author's terms.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// Nothing in here holds a control character.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CartError {
    pub message: String,
    pub place: Option<Place>,
    /// The calls that led here, innermost first, such as `main.lua:12: in update_player`.
    pub traceback: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: u32,
    /// In characters, from 1. Known only for syntax errors.
    pub column: Option<u32>,
    pub source_line: String,
}

impl CartError {
    pub(super) fn without_place(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, traceback: Vec::new() }
    }

    /// `file:line: message`.
    pub fn headline(&self) -> String {
        match &self.place {
            Some(place) => format!("{place}: {}", self.message),
            None => self.message.clone(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)?;
        self.column.iter().try_for_each(|column| write!(out, ":{column}"))
    }
}

impl Place {
    /// The source line, with a caret under the column or else under all of it.
    fn excerpt(&self) -> String {
        let text = &self.source_line;
        let span = match self.column {
            Some(column) => {
                let at = text.char_indices().nth(column.saturating_sub(1) as usize);
                at.map_or(text.len()..text.len(), |(at, character)| at..at + character.len_utf8())
            }
            None => text.len() - text.trim_start().len()..text.len(),
        };
        let snippet = Snippet::source(text).line_start(self.line as usize);
        let group = annotate_snippets::Group::with_level(Level::ERROR)
            .element(snippet.annotation(AnnotationKind::Primary.span(span)));
        Renderer::plain().term_width(80).render(&[group])
    }
}

impl fmt::Display for CartError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.headline())?;
        if let Some(place) = self.place.as_ref().filter(|place| !place.source_line.is_empty()) {
            write!(out, "\n{}", place.excerpt())?;
        }
        self.traceback.iter().try_for_each(|call| write!(out, "\n  {call}"))
    }
}

impl std::error::Error for CartError {}
