//! Printed letters, joined into the lines that a reader would see.

use std::ops::Range;

use super::super::colours::{contrast, lightness_gap};
use super::super::grid::{Cell, bits};
use super::super::tone::Tone;
use super::SCREEN;
use super::characters::{character, is_button};
use crate::machine::palette::COLOUR_COUNT;
use crate::machine::{Enlarged, Glyph, Outline};

/// A plain letter's box.
pub const LETTER: (i32, i32) = (4, 6);
/// A font's thin strokes need more contrast than pixels do.
const LEAST_CONTRAST: u32 = 48;
/// Nor can they be told from their background by hue alone.
const LEAST_LIGHTNESS_GAP: u32 = 36;
/// Lavender and dark grey, which look dim and can be read, on dark and on light colours.
const DIM_COLOURS: [u8; 2] = [13, 5];

#[derive(Clone, Copy)]
pub struct Letter {
    pub code: u8,
    pub colour: u8,
    pub background: u8,
    pub outline: Outline,
    pub enlarged: Option<Enlarged>,
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Letter {
    pub fn new(glyph: &Glyph) -> Self {
        Self {
            code: glyph.code,
            colour: glyph.colour % COLOUR_COUNT as u8,
            background: 0,
            outline: glyph.outline,
            enlarged: glyph.enlarged,
            x: glyph.x.into(),
            y: glyph.y.into(),
            width: glyph.width.into(),
            height: glyph.height.into(),
        }
    }

    pub fn right(&self) -> i32 {
        self.x + self.width
    }

    fn is_alphanumeric(&self) -> bool {
        character(self.code).is_alphanumeric() && !is_button(self.code)
    }

    /// Its colour. If that could not be read on its background, its outline's, or else a dim one.
    pub fn readable_colour(&self) -> u8 {
        let dim = DIM_COLOURS.into_iter().max_by_key(|&colour| contrast(colour, self.background));
        let dim = dim.filter(|_| self.colour != self.background);
        self.contrasting_colours().next().or(dim).unwrap_or(self.colour)
    }

    /// The same for a terminal's character, whose strokes are thin.
    fn character_colour(&self) -> u8 {
        self.contrasting_colours()
            .find(|&colour| lightness_gap(colour, self.background) >= LEAST_LIGHTNESS_GAP)
            .unwrap_or_else(|| self.readable_colour())
    }

    /// Its own and then its outline's, but for those too like its background.
    fn contrasting_colours(&self) -> impl Iterator<Item = u8> {
        let outline = bits(self.outline.colours.into()).map(|colour| colour as u8);
        let own = [self.colour].into_iter().chain(outline);
        own.filter(|&colour| contrast(colour, self.background) >= LEAST_CONTRAST)
    }

    /// The part of its box, with a margin, that is on the screen.
    pub fn pixels(&self, margin: i32) -> (Range<usize>, Range<usize>) {
        let clip = |start: i32, end: i32| {
            (start - margin).clamp(0, SCREEN) as usize..(end + margin).clamp(0, SCREEN) as usize
        };
        (clip(self.x, self.right()), clip(self.y, self.y + self.height))
    }
}

/// Letters that read as one line. It is never empty.
#[derive(Clone)]
pub struct TextLine(pub Vec<Letter>);

impl TextLine {
    pub fn first(&self) -> &Letter {
        &self.0[0]
    }

    pub fn last(&self) -> &Letter {
        &self.0[self.0.len() - 1]
    }

    /// Twice its middle, to keep half pixels.
    pub fn middle(&self) -> i32 {
        self.first().x + self.last().right()
    }

    /// Its average height on the screen, which holds still while a wave goes through it.
    pub fn y(&self) -> i32 {
        let count = self.0.len() as i32;
        (2 * self.0.iter().map(|letter| letter.y).sum::<i32>() + count).div_euclid(2 * count)
    }

    fn is_wavy(&self) -> bool {
        self.0.iter().any(|letter| letter.y != self.first().y)
    }

    /// Whether it has so many words that it is prose, rather than an item of a menu.
    fn is_prose(&self) -> bool {
        self.0.windows(2).filter(|pair| pair[1].x > pair[0].right()).count() >= 3
    }

    /// Whether it comes after `above` in a paragraph.
    pub fn is_under(&self, above: &Self) -> bool {
        let lines_up =
            self.first().x == above.first().x || (self.middle() - above.middle()).abs() <= 4;
        (LETTER.1..=LETTER.1 + 2).contains(&(self.y() - above.y())) && lines_up && above.is_prose()
    }

    /// The letters that may line up with another line: the first, and that after a bullet or cursor.
    pub fn leads(&self) -> [usize; 2] {
        [0, self.0.iter().take(3).position(Letter::is_alphanumeric).unwrap_or(0)]
    }

    /// Whether `next` follows the last letter within the same word.
    fn is_continued_by(&self, next: &Letter) -> bool {
        let last = self.last();
        let gap = next.x - last.right();
        let is_level = (next.y - last.y).abs() <= last.height / 2 && next.height == last.height;
        is_level && next.x > last.x && (-1..last.height / 3).contains(&gap)
    }

    /// Whether `next` is the following word. Lone letters are more often tiles, and keep their places.
    fn is_followed_by(&self, next: &Self) -> bool {
        let (last, first) = (self.last(), next.first());
        let space = LETTER.0 * last.height / LETTER.1;
        let sway = if self.is_wavy() || next.is_wavy() { last.height / 2 } else { 1 };
        let is_level = (first.y - last.y).abs() <= sway && first.height == last.height;
        let are_tiles = self.0.len() == 1 && next.0.len() == 1;
        is_level && (0..=space + 1).contains(&(first.x - last.right())) && !are_tiles
    }

    /// Its cells, and the index among them of each letter.
    pub fn cells(&self, columns: i32) -> (Vec<Cell>, Vec<i32>) {
        let (mut cells, mut places) = (Vec::new(), Vec::new());
        // Large letters are spaced out, where there is room.
        let is_spaced = self
            .0
            .iter()
            .all(|letter| letter.enlarged.is_some() && letter.width * columns >= 2 * SCREEN);
        let mut previous: Option<&Letter> = None;
        for letter in &self.0 {
            if let Some(previous) = previous {
                let starts_word = letter.x - previous.right() >= previous.height / 3;
                let spaces = usize::from(is_spaced)
                    + usize::from(starts_word) * (1 + usize::from(is_spaced));
                cells
                    .extend(std::iter::repeat_n(Cell::flat(Tone::of(previous.background)), spaces));
            }
            places.push(cells.len() as i32);
            let mut colours = [letter.character_colour(), letter.background].map(Tone::of);
            if is_button(letter.code) {
                colours.reverse();
            }
            cells.push(Cell::text(letter.code, colours[0], colours[1]));
            previous = Some(letter);
        }
        (cells, places)
    }
}

/// Joins letters into words, and words into lines, whatever order they were drawn in.
pub fn join(mut letters: Vec<Letter>) -> Vec<TextLine> {
    letters.sort_by_key(|letter| letter.x);
    let words = letters.into_iter().map(|letter| TextLine(vec![letter]));
    let words = chain(words, |word, next| word.is_continued_by(next.first()));
    chain(words.into_iter(), TextLine::is_followed_by)
}

/// Adds each piece, from left to right, to the most nearly level line that it `follows`.
fn chain(
    pieces: impl Iterator<Item = TextLine>,
    follows: impl Fn(&TextLine, &TextLine) -> bool,
) -> Vec<TextLine> {
    /// No space is wider.
    const REACH: i32 = 32;
    let (mut open, mut closed): (Vec<TextLine>, _) = (Vec::new(), Vec::new());
    let mut x = i32::MIN;
    for piece in pieces {
        let first = *piece.first();
        if std::mem::replace(&mut x, first.x) != first.x {
            closed.extend(open.extract_if(.., |line| line.last().right() + REACH < x));
        }
        let fitting = open.iter_mut().filter(|line| follows(line, &piece));
        match fitting.min_by_key(|line| (line.last().y - first.y).abs()) {
            Some(line) => line.0.extend(piece.0),
            None => open.push(piece),
        }
    }
    closed.extend(open);
    closed.sort_by_key(|line| line.first().x);
    closed
}
