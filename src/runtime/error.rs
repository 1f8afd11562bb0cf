//! A fault in a cart, in its author's terms.

use std::fmt;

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

impl fmt::Display for CartError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for CartError {}
