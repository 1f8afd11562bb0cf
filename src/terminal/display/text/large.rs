//! Draws large letters in dots, with every stroke and gap of the font at least one dot thick.
//! Scaled with the picture, they would lose some of those.

use std::ops::Range;

use super::super::grid::{Blocks, Cell, Mask, Row, WIDEST, span};
use super::super::tone::Tone;
use super::line::{Letter, TextLine};
use super::{Grid, SCREEN};
use crate::machine::Enlarged;

/// The dots that a letter's shape takes, without the gap after it.
#[derive(Clone, Copy)]
pub struct DotBox {
    left: i32,
    top: i32,
    width: i32,
    height: i32,
    shape: Shape,
}

/// A letter in its font's own pixels.
#[derive(Clone, Copy)]
struct Shape {
    bits: [u8; 8],
    /// Without the gaps after and below it.
    columns: i32,
    rows: i32,
    /// The screen's pixels to each, across and down.
    scale: (i32, i32),
}

impl Shape {
    fn of(letter: &Letter) -> Option<Self> {
        let Enlarged { rows: bits, scale } = letter.enlarged?;
        let scale = (i32::from(scale[0].max(1)), i32::from(scale[1].max(1)));
        let used_columns = 8 - bits.iter().fold(0, |all, row| all | row).leading_zeros() as i32;
        let used_rows = bits.iter().rposition(|&row| row != 0)? as i32 + 1;
        let columns = (letter.width / scale.0 - 1).clamp(used_columns, 8);
        let rows = (letter.height / scale.1 - 1).clamp(used_rows, 8);
        (scale.1 > 1).then_some(Self { bits, columns, rows, scale })
    }
}

fn rounded(dividend: i32, divisor: i32) -> i32 {
    (2 * dividend + divisor).div_euclid(2 * divisor)
}

/// Whether a letter has been made taller.
pub fn is_large(letter: &Letter) -> bool {
    Shape::of(letter).is_some()
}

/// Whether a line needs more dots than its pixels have, and so no longer fits its outline.
pub fn outgrows(line: &TextLine, grid: Grid) -> bool {
    let (across, down) = grid.dots();
    Shape::of(line.first())
        .is_some_and(|Shape { scale, .. }| (scale.0 * across).min(scale.1 * down) < SCREEN)
}

/// Boxes for a line's letters, clear of the cells that are `taken`, which it then takes.
pub fn place(line: &TextLine, grid: Grid, taken: &mut [Mask]) -> Option<Vec<DotBox>> {
    let boxes = boxes(line, grid)?;
    let ((across, down), (wide, tall)) = (grid.dots(), grid.blocks.dots());
    let extent = |dots: fn(&DotBox) -> Range<i32>| {
        boxes.iter().map(dots).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    };
    let columns = extent(|one| one.left..one.left + one.width)?;
    let Range { start: top, end: bottom } = extent(|one| one.top..one.top + one.height)?;
    let cells = |start: i32, end: i32, dots: usize, limit: i32| {
        start.clamp(0, limit) as usize / dots..(end.clamp(0, limit) as usize).div_ceil(dots)
    };
    let columns = cells(columns.start, columns.end, wide, across);
    let columns = span(columns.start, columns.end);
    let is_clear = |&nudge: &i32| {
        let rows = &taken[cells(top + nudge, bottom + nudge, tall, down)];
        let stays_on_screen = nudge == 0 || top + nudge >= 0 && bottom + nudge <= down;
        stays_on_screen && bottom - top <= down && rows.iter().all(|row| row & columns == 0)
    };
    let nudge = [0, 1, -1, 2, 3].into_iter().find(is_clear)?;
    // Another line must not touch this one from below.
    let rows = cells(top + nudge, bottom + nudge + 1, tall, down);
    taken[rows].iter_mut().for_each(|row| *row |= columns);
    Some(boxes.into_iter().map(|one| DotBox { top: one.top + nudge, ..one }).collect())
}

/// Where a line's letters would best go, unless that is too wide for the picture.
fn boxes(line: &TextLine, grid: Grid) -> Option<Vec<DotBox>> {
    let (across, down) = grid.dots();
    let shapes: Vec<_> = line.0.iter().map(Shape::of).collect::<Option<_>>()?;
    // The dots that the screen's width would take. A column of the font needs at least one.
    let spread = shapes.iter().map(|shape| SCREEN / shape.scale.0).fold(across, i32::max);
    let (start, end) = (line.first().x, line.last().right());
    let width = rounded((end - start) * spread, SCREEN) - 1;
    let mut left = rounded(line.middle() * across - (end - start) * spread, 2 * SCREEN);
    if start >= 0 && end <= SCREEN + 2 {
        left = left.min(across - width).max(0);
    }
    let boxed = |(letter, shape): (&Letter, Shape)| {
        let body = shape.rows * shape.scale.1;
        let height = rounded(body * down, SCREEN).max(shape.rows);
        let mut top = rounded((2 * letter.y + body) * down - height * SCREEN, 2 * SCREEN);
        if letter.y >= 0 && letter.y + body <= SCREEN {
            top = top.min(down - height).max(0);
        }
        let advance = letter.width * spread / SCREEN;
        let width = rounded(shape.columns * shape.scale.0 * spread, SCREEN);
        let width = width.min(advance - 1).max(shape.columns);
        // Two thick sides with a thin hole between them read as a blot.
        let width = width - i32::from(shape.columns == 3 && width % 3 == 2);
        let left = left + rounded((letter.x - start) * spread, SCREEN);
        DotBox { left, top, width, height, shape }
    };
    (spread == across || width <= across).then(|| line.0.iter().zip(shapes).map(boxed).collect())
}

impl DotBox {
    /// Each dot takes the font's pixel at its middle.
    fn is_set(&self, x: i32, y: i32) -> bool {
        let source = |at: i32, dots: i32, pixels: i32| (2 * at + 1) * pixels / (2 * dots);
        let row = self.shape.bits[source(y - self.top, self.height, self.shape.rows) as usize];
        row >> source(x - self.left, self.width, self.shape.columns) & 1 == 1
    }
}

pub fn draw(line: &TextLine, boxes: &[DotBox], grid: Grid, rows: &mut [Row]) {
    let ((across, _), (wide, tall)) = (grid.dots(), grid.blocks.dots());
    for (top, cells) in (0..).step_by(tall).zip(rows) {
        // The dots and the colour that the letters give each cell.
        let mut marks = [(0, 0); WIDEST];
        for (letter, area) in line.0.iter().zip(boxes) {
            // Thick strokes can be read in any colour, unless they relied on an outline.
            let has_lost_outline = letter.outline.colours != 0 && outgrows(line, grid);
            let colour = if has_lost_outline { letter.readable_colour() } else { letter.colour };
            for y in area.top.max(top)..(area.top + area.height).min(top + tall as i32) {
                let columns = area.left.max(0)..(area.left + area.width).min(across);
                for x in columns.filter(|&x| area.is_set(x, y)).map(|x| x as usize) {
                    let dot = (y - top) as usize * wide + x % wide;
                    marks[x / wide] = (marks[x / wide].0 | 1 << dot, colour);
                }
            }
        }
        for (cell, (pattern, colour)) in cells.iter_mut().zip(marks) {
            if pattern != 0 {
                *cell = overprint(*cell, pattern, Tone::of(colour), grid.blocks);
            }
        }
    }
}

/// A cell has room for only one colour besides the letter's: the one that shows most around it.
fn overprint(under: Cell, pattern: u8, colour: Tone, blocks: Blocks) -> Cell {
    let main = under.main_colour(!pattern, blocks);
    let other = if main == under.foreground() { under.background() } else { under.foreground() };
    Cell::dots(pattern, colour, if main == colour { other } else { main }, blocks)
}
