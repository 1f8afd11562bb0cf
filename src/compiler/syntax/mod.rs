//! PICO-8's dialect of Lua as tokens, and as a tree in which every name is resolved.

pub mod ast;
mod expressions;
mod lexer;
mod parser;
mod scopes;
mod token;

pub use lexer::tokenize;
pub use parser::{MAX_NESTING, parse};
pub use token::{Span, Token, TokenKind};

/// Why some source is not PICO-8 Lua.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// P8SCII, since it may quote the source.
    pub message: Vec<u8>,
    pub span: Span,
    /// The bracket or keyword on an earlier line that was not closed.
    pub opener: Option<Span>,
}

impl SyntaxError {
    fn new(message: impl Into<Vec<u8>>, span: Span) -> Self {
        Self { message: message.into(), span, opener: None }
    }
}

#[cfg(test)]
mod tests;
