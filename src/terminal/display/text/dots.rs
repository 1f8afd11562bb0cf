//! Draws letters in dots, with every stroke and gap of the font at least one dot thick. Scaled with
//! the picture, they would lose some of those.

use std::ops::Range;

use super::super::grid::{Blocks, Cell, Mask, Row, WIDEST, span};
use super::super::scale::Pixels;
use super::super::tone::Tone;
use super::line::{Letter, TextLine};
use super::shape::{Bitmap, Shape};
use super::{Grid, SCREEN};

/// A line, and the dots that each of its letters takes.
pub struct DotLine {
    pub line: TextLine,
    boxes: Vec<DotBox>,
}

/// The dots that a letter's shape takes, without the gap after it.
#[derive(Clone, Copy)]
struct DotBox {
    left: i32,
    top: i32,
    width: i32,
    height: i32,
    shape: Shape,
}

impl DotLine {
    /// The line where it would best go, unless it is too wide for the picture.
    pub fn new(line: &TextLine, pixels: &Pixels, grid: Grid) -> Option<Self> {
        Some(Self { boxes: boxes(line, pixels, grid)?, line: line.clone() })
    }

    /// Whether its outline can stay in the picture. It cannot once the letters have another size.
    pub fn fits_outline(&self, grid: Grid) -> bool {
        let ((across, down), scale) = (grid.dots(), self.boxes[0].shape.scale);
        scale.1 > 1 && (scale.0 * across).min(scale.1 * down) >= SCREEN
    }

    /// From its top dot to just below it.
    pub fn down(&self) -> Range<i32> {
        self.extent(|one| one.top..one.top + one.height)
    }

    pub fn lower(&mut self, dots: i32) {
        self.boxes.iter_mut().for_each(|one| one.top += dots);
    }

    /// The columns of cells that it touches.
    pub fn columns(&self, grid: Grid) -> Mask {
        let across = self.extent(|one| one.left..one.left + one.width);
        let cells = cells(across, grid.blocks.dots().0, grid.columns);
        span(cells.start, cells.end)
    }

    /// The rows of cells that it touches, or would with more dots above and below it.
    pub fn rows(&self, above: i32, below: i32, grid: Grid) -> Range<usize> {
        let Range { start, end } = self.down();
        cells(start - above..end + below, grid.blocks.dots().1, grid.rows)
    }

    /// Takes its cells, and a dot below them so that another line does not touch it.
    pub fn take(&self, taken: &mut [Mask], grid: Grid) {
        let columns = self.columns(grid);
        taken[self.rows(0, 1, grid)].iter_mut().for_each(|row| *row |= columns);
    }

    pub fn draw_outline(&self, grid: Grid, rows: &mut [Row]) {
        self.draw(grid, rows, 1, |_, shape| shape.outline);
    }

    pub fn draw_letters(&self, grid: Grid, rows: &mut [Row]) {
        self.draw(grid, rows, 0, |letter, shape| {
            // Thick strokes can be read in any colour, unless they relied on an outline.
            let has_lost_outline =
                letter.outline.colours != 0 && shape.outline.is_none() && !self.fits_outline(grid);
            Some((
                shape.ink,
                if has_lost_outline { letter.readable_colour() } else { letter.colour },
            ))
        });
    }

    /// Draws a `part` of each letter, which may reach `margin` pixels beyond its box.
    fn draw(
        &self,
        grid: Grid,
        rows: &mut [Row],
        margin: i32,
        part: impl Fn(&Letter, &Shape) -> Option<(Bitmap, u8)>,
    ) {
        let ((across, _), (wide, tall)) = (grid.dots(), grid.blocks.dots());
        let parts = self.line.0.iter().zip(&self.boxes);
        let parts = parts.filter_map(|(letter, area)| Some((area, part(letter, &area.shape)?)));
        let (parts, side): (Vec<_>, _) = (parts.collect(), rounded(margin * across, SCREEN));
        if parts.is_empty() {
            return;
        }
        for row in self.rows(margin, margin, grid) {
            let top = (row * tall) as i32;
            // The dots, the colour and the outline's colour that the letters give each cell.
            let mut marks = [(0, 0, None); WIDEST];
            for &(area, (bitmap, colour)) in &parts {
                let outline = area.shape.outline.map(|(_, colour)| Tone::of(colour));
                let bottom = area.top + area.height + margin;
                for y in (area.top - margin).max(top)..bottom.min(top + tall as i32) {
                    let columns =
                        (area.left - side).max(0)..(area.left + area.width + side).min(across);
                    for x in columns.filter(|&x| area.is_set(bitmap, x, y)).map(|x| x as usize) {
                        let dot = (y - top) as usize * wide + x % wide;
                        marks[x / wide] = (marks[x / wide].0 | 1 << dot, colour, outline);
                    }
                }
            }
            for (cell, (pattern, colour, outline)) in rows[row].iter_mut().zip(marks) {
                if pattern != 0 {
                    *cell = overprint(*cell, pattern, Tone::of(colour), outline, grid.blocks);
                }
            }
        }
    }

    fn extent(&self, dots: fn(&DotBox) -> Range<i32>) -> Range<i32> {
        let all = self.boxes.iter().map(dots);
        all.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default()
    }
}

/// The dots between two lines that keep them out of each other's cells, where each needs a colour.
pub fn line_gap(grid: Grid) -> i32 {
    grid.blocks.dots().1 as i32 - 1
}

/// The cells, out of `count`, that hold these dots.
fn cells(dots: Range<i32>, in_a_cell: usize, count: usize) -> Range<usize> {
    let within = |dot: i32| (dot.max(0) as usize).min(count * in_a_cell);
    within(dots.start) / in_a_cell..within(dots.end).div_ceil(in_a_cell)
}

fn rounded(dividend: i32, divisor: i32) -> i32 {
    (2 * dividend + divisor).div_euclid(2 * divisor)
}

fn boxes(line: &TextLine, pixels: &Pixels, grid: Grid) -> Option<Vec<DotBox>> {
    let (across, down) = grid.dots();
    let shapes: Vec<_> = line.0.iter().map(|letter| Shape::of(letter, pixels)).collect();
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
        let height = match shape.scale.1 {
            1 => (body + 1) * down / SCREEN - line_gap(grid),
            _ => rounded(body * down, SCREEN),
        };
        let height = height.max(shape.rows);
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
    fn is_set(&self, bitmap: Bitmap, x: i32, y: i32) -> bool {
        let source = |at: i32, dots: i32, pixels: i32| {
            ((2 * at + 1) * pixels).div_euclid(2 * dots).clamp(-1, pixels)
        };
        let column = source(x - self.left, self.width, self.shape.columns);
        bitmap.is_set(column, source(y - self.top, self.height, self.shape.rows))
    }
}

/// A cell has room for only one colour besides the letter's: its outline's, or else the one that
/// shows most around it.
fn overprint(
    under: Cell,
    pattern: u8,
    colour: Tone,
    outline: Option<Tone>,
    blocks: Blocks,
) -> Cell {
    let outline = outline
        .filter(|&tone| tone != colour && [under.foreground(), under.background()].contains(&tone));
    let main = outline.unwrap_or_else(|| under.main_colour(!pattern, blocks));
    let other = if main == under.foreground() { under.background() } else { under.foreground() };
    Cell::dots(pattern, colour, if main == colour { other } else { main }, blocks)
}
