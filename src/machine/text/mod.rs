//! `print`: the fonts, P8SCII's control codes, and a note of the text that is on the screen.

mod commands;
mod font;
mod letter;
mod log;
mod printer;
mod style;
#[cfg(test)]
mod tests;

pub use font::{GLYPH_HEIGHT, glyph_rows, glyph_width};
pub(super) use log::{NotedGlyph, TextLog};
pub use printer::{PrintJob, Printed};
