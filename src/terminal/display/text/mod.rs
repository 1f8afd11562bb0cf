//! Keeps what a cart prints readable, in a picture too small for its letters.
//!
//! Letters are joined into [lines](line) and [erased](erase) from the picture. Once that is scaled,
//! the [`large`] and [`plain`] ones that have room are drawn again in [`dots`], and the rest are
//! [placed](place) as real characters.

mod characters;
mod dots;
mod erase;
mod large;
mod line;
mod place;
mod plain;
mod shape;

pub use characters::character;

use super::grid::{Blocks, Mask, Row};
use super::scale::Pixels;
use crate::machine::{Glyph, SCREEN_SIZE};
use characters::{is_pattern, is_symbol};
use dots::DotLine;
use line::{Letter, TextLine, join};
use place::Characters;

const SCREEN: i32 = SCREEN_SIZE as i32;
/// Four layers of plain letters. It bounds the work that a frame can cause.
const MOST_GLYPHS: usize = 4 * 32 * 22;

/// The cells of a scaled picture.
#[derive(Clone, Copy)]
pub struct Grid {
    pub blocks: Blocks,
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    /// The dots across and down the picture.
    fn dots(self) -> (i32, i32) {
        let (wide, tall) = self.blocks.dots();
        ((self.columns * wide) as i32, (self.rows * tall) as i32)
    }
}

/// The text of one frame.
pub struct Text {
    grid: Grid,
    in_dots: Vec<DotLine>,
    /// The cells that those take.
    taken: Vec<Mask>,
    characters: Characters,
}

impl Text {
    pub fn new(grid: Grid) -> Self {
        Self { grid, in_dots: Vec::new(), taken: Vec::new(), characters: Characters::default() }
    }

    /// Takes a frame's text out of its pixels.
    pub fn extract(&mut self, glyphs: &[Glyph], pixels: &mut Pixels) {
        let is_wanted = |letter: &Letter| {
            let (across, down) = letter.pixels(0);
            let is_shown = !across.is_empty() && !down.is_empty() && character(letter.code) != ' ';
            // Carts use large symbols as sprites.
            is_shown && !(is_symbol(letter.code) && large::is_large(letter))
        };
        let letters = glyphs[glyphs.len().saturating_sub(MOST_GLYPHS)..].iter().map(Letter::new);
        let mut lines = join(letters.filter(is_wanted).collect());
        lines.retain(|line| !line.0.iter().all(|letter| is_pattern(letter.code)));
        lines.sort_by_cached_key(|line| (line.y(), line.first().x));
        self.taken = vec![0; self.grid.rows];
        self.in_dots = large::set_apart(&mut lines, pixels, self.grid, &mut self.taken);
        for line in plain::set_apart(&mut lines, pixels, self.grid) {
            line.take(&mut self.taken, self.grid);
            self.in_dots.push(line);
        }
        self.erase(&mut lines, pixels);
        self.characters.replace(lines);
    }

    /// Writes the text over the scaled picture.
    pub fn write(&self, rows: &mut [Row]) {
        self.in_dots.iter().for_each(|line| line.draw_outline(self.grid, rows));
        self.in_dots.iter().for_each(|line| line.draw_letters(self.grid, rows));
        self.characters.write(rows, self.grid.columns, self.taken.clone());
    }

    fn erase(&mut self, lines: &mut [TextLine], pixels: &mut Pixels) {
        let has_outline = |line: &TextLine| line.0.iter().any(|letter| letter.outline.colours != 0);
        let outlined = lines.iter().filter(|line| has_outline(line)).map(|line| (line, true));
        let in_dots = self.in_dots.iter().map(|text| (&text.line, !text.fits_outline(self.grid)));
        let mut marks = [0; SCREEN_SIZE];
        for (line, with_outline) in outlined.chain(in_dots) {
            line.0.iter().for_each(|letter| erase::mark(letter, with_outline, pixels, &mut marks));
        }
        erase::fill_marked(&mut marks, pixels);
        for text in self.in_dots.iter_mut().filter(|text| has_outline(&text.line)) {
            erase::find_backgrounds(&mut text.line, pixels, true);
        }
        for line in lines {
            erase::find_backgrounds(line, pixels, has_outline(line));
            // Plain text often lies on a box that fits it tightly, so its own pixels tell best.
            if !has_outline(line) {
                erase::fill_boxes(line, pixels);
            }
        }
    }
}
