//! Bytes to input: keys, the mouse, pasted text and the terminal's answers.

mod event;
mod parser;
mod sequences;

pub use event::{Chord, Event, Key, KeyEvent, Modifiers, Motion, MouseAction, MouseEvent};
pub use parser::Parser;
pub use sequences::{Reply, Token};

#[cfg(test)]
mod tests;
