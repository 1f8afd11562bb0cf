//! The palette as a terminal shows it.

use ratatui::style::Color;

use super::Features;
use crate::machine::palette::{self, COLOUR_COUNT};

/// The palette among xterm's 256 colours. The nearest entries would turn dark blue grey and merge
/// several pairs, so these are picked to keep each hue, and all differ.
#[rustfmt::skip]
const INDEXED: [u8; COLOUR_COUNT] = [
    16, 17, 89, 29, 130, 240, 251, 231, 197, 214, 226, 40, 39, 103, 211, 223,
    233, 234, 53, 23, 52, 237, 138, 228, 161, 202, 154, 34, 25, 96, 203, 216,
];

/// The colour that stands for a palette index on this terminal.
pub fn colour(index: u8, features: &Features) -> Color {
    if features.truecolor {
        let [red, green, blue] = palette::rgb(index);
        Color::Rgb(red, green, blue)
    } else {
        Color::Indexed(INDEXED[usize::from(index) % COLOUR_COUNT])
    }
}
