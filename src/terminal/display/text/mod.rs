//! Keeps what a cart prints readable, in a picture too small for its letters.
//!
//! Letters are joined into [lines](line) and [erased](erase) from the picture. Once that is scaled,
//! [`large`] letters are drawn again in dots, and the rest are [placed](place) as real characters.

mod characters;
mod erase;
mod large;
mod line;
mod place;

pub use characters::character;

use super::grid::{Blocks, Mask, Row};
use super::scale::Pixels;
use crate::machine::{Glyph, SCREEN_SIZE};
use characters::{is_pattern, is_symbol};
use large::DotBox;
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
    large: Vec<(TextLine, Vec<DotBox>)>,
    /// The cells that the large letters take.
    taken: Vec<Mask>,
    characters: Characters,
}

impl Text {
    pub fn new(grid: Grid) -> Self {
        Self { grid, large: Vec::new(), taken: Vec::new(), characters: Characters::default() }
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
        self.set_large_apart(&mut lines);
        self.erase(&mut lines, pixels);
        self.characters.replace(lines);
    }

    /// Writes the text over the scaled picture.
    pub fn write(&self, rows: &mut [Row]) {
        self.large.iter().for_each(|(line, boxes)| large::draw(line, boxes, self.grid, rows));
        self.characters.write(rows, self.grid.columns, self.taken.clone());
    }

    /// If any large line has no room, all stay as characters, so that a menu has one look.
    fn set_large_apart(&mut self, lines: &mut Vec<TextLine>) {
        let is_large = |line: &TextLine| line.0.iter().all(large::is_large);
        self.taken = vec![0; self.grid.rows];
        let place = |line| large::place(line, self.grid, &mut self.taken);
        let boxes: Option<Vec<_>> = lines.iter().filter(|line| is_large(line)).map(place).collect();
        self.large.clear();
        match boxes {
            Some(boxes) => {
                self.large.extend(lines.extract_if(.., |line| is_large(line)).zip(boxes))
            }
            None => self.taken.fill(0),
        }
    }

    fn erase(&mut self, lines: &mut [TextLine], pixels: &mut Pixels) {
        let has_outline = |line: &TextLine| line.0.iter().any(|letter| letter.outline.colours != 0);
        let outlined = lines.iter().filter(|line| has_outline(line)).map(|line| (line, true));
        let large = self.large.iter().map(|(line, _)| (line, large::outgrows(line, self.grid)));
        let mut marks = [0; SCREEN_SIZE];
        for (line, with_outline) in outlined.chain(large) {
            line.0.iter().for_each(|letter| erase::mark(letter, with_outline, pixels, &mut marks));
        }
        erase::fill_marked(&mut marks, pixels);
        self.large.iter_mut().for_each(|(line, _)| erase::find_backgrounds(line, pixels, true));
        for line in lines {
            erase::find_backgrounds(line, pixels, has_outline(line));
            // Plain text often lies on a box that fits it tightly, so its own pixels tell best.
            if !has_outline(line) {
                erase::fill_boxes(line, pixels);
            }
        }
    }
}
