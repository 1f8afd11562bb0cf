//! Paints cells with one pen, and knows what each way of doing so costs in bytes.

use std::ops::Range;

use super::grid::{Blocks, Cell, Mask, Row, WIDEST, bits, span};
use super::layout::Layout;
use super::passes;
use super::writer::{Short, Writer, control_cost, sideways_cost, vertical_cost};

/// A column and a row of the picture's cells.
pub type Place = (usize, usize);

/// One character, repeated.
pub struct Run {
    character: Short,
    cells: usize,
}

/// Runs that follow each other with no move between them.
pub struct Stroke {
    pub start: Place,
    /// Where printing leaves the cursor.
    pub end: usize,
    /// Where its last run starts, if that can be erased instead, which leaves the cursor there.
    pub erasable: Option<usize>,
    runs: Range<usize>,
}

pub struct Brush<'a> {
    wanted: &'a [Row],
    /// The cells that a later pass will paint, and so may be painted over.
    later: &'a [Mask],
    blocks: Blocks,
    /// The terminal's column and row at the picture's corner.
    corner: Place,
    width: usize,
    stretch: usize,
    /// What a space leaves.
    blank: Cell,
    can_repeat: bool,
    can_erase: bool,
}

impl<'a> Brush<'a> {
    pub fn new(wanted: &'a [Row], later: &'a [Mask], layout: &Layout, to: &Writer) -> Self {
        Self {
            wanted,
            later,
            blocks: layout.blocks(),
            corner: (layout.area.x.into(), layout.area.y.into()),
            width: layout.width(),
            stretch: layout.stretch(),
            blank: to.pen.background.map_or(Cell::UNKNOWN, Cell::flat),
            can_repeat: to.features.repeat,
            can_erase: to.features.erase,
        }
    }

    pub fn rows(&self) -> usize {
        self.wanted.len()
    }

    /// The cursor's place, if it is known, and at the start of a cell or just past the last.
    pub fn cursor(&self, to: &Writer) -> Option<Place> {
        let (column, row) = to.cursor()?;
        let (column, y) = (column.checked_sub(self.corner.0)?, row.checked_sub(self.corner.1)?);
        let x = if self.stretch == 1 { column } else { column / self.stretch };
        (x * self.stretch == column && x <= WIDEST && y < self.rows()).then_some((x, y))
    }

    /// Cuts the cells that are `due` into strokes.
    pub fn cut(&self, due: &[passes::Run], runs: &mut Vec<Run>, strokes: &mut Vec<Stroke>) {
        runs.clear();
        strokes.clear();
        let mut due = due.iter().peekable();
        while let Some(first) = due.next() {
            let (character, y) = (self.character(first.cell), usize::from(first.row));
            let (start, mut end) = (usize::from(first.start), usize::from(first.end));
            while let Some(next) = due.next_if(|next| {
                (next.row == first.row) & (next.cell == first.cell)
                    && self.may_leap(start..end, next.start.into(), y, character)
            }) {
                end = next.end.into();
            }
            runs.push(Run { character, cells: end - start });
            let is_erasable =
                self.can_erase && character.is_space() && (end - start) * self.stretch > 2;
            // tmux takes a row to end at its last printed cell, and captures no more of it.
            let must_print = end == self.width && !self.can_repeat;
            let erasable = (is_erasable && !must_print).then_some(start);
            match strokes.last_mut().filter(|last| (last.end, last.start.1) == (start, y)) {
                Some(last) => {
                    (last.end, last.erasable, last.runs.end) = (end, erasable, runs.len())
                }
                None => strokes.push(Stroke {
                    start: (start, y),
                    end,
                    erasable,
                    runs: runs.len() - 1..runs.len(),
                }),
            }
        }
    }

    /// Whether a run had better go on over a gap, as far as `next`.
    fn may_leap(&self, run: Range<usize>, next: usize, y: usize, character: Short) -> bool {
        let row = &self.wanted[y];
        let gap_cost = control_cost((next - run.end) * self.stretch);
        let apart = self.run_cost(character, run.len()) + gap_cost + self.run_cost(character, 1);
        self.run_cost(character, next + 1 - run.start) <= apart
            && bits(span(run.end, next) & !self.later[y]).all(|x| row[x] == row[run.start])
    }

    /// What to print for a cell that is in the pen's colours, either way round. A flat cell of the
    /// ink is the opposite of a space.
    fn character(&self, cell: Cell) -> Short {
        let is_swapped = cell.background() != self.blank.background();
        Short::character(if is_swapped {
            cell.opposite(self.blocks)
        } else {
            cell.character(self.blocks)
        })
    }

    fn run_cost(&self, character: Short, cells: usize) -> usize {
        let count = cells * self.stretch;
        let plain = count * character.length;
        if self.can_repeat {
            plain.min(character.length + control_cost(count - 1))
        } else if self.can_erase && character.is_space() {
            plain.min(2 * control_cost(count - 1) + 1)
        } else {
            plain
        }
    }

    /// The bytes from the end of one stroke to the start of another, and whether that is by erasing
    /// the last run.
    #[inline]
    pub fn link_cost(&self, from: &Stroke, to: Place) -> (usize, bool) {
        let y = from.start.1;
        let printed = self.move_cost((from.end, y), to);
        let Some(start) = from.erasable else { return (printed, false) };
        let cells = from.end - start;
        let erased = (self.move_cost((start, y), to) + control_cost(cells * self.stretch))
            .saturating_sub(self.run_cost(Short::SPACE, cells));
        (erased.min(printed), erased <= printed)
    }

    #[inline]
    fn move_cost(&self, from: Place, to: Place) -> usize {
        let sideways = match self.row_to_space_over(from, to) {
            Some(_) => to.0 - from.0,
            None => sideways_cost(from.0 * self.stretch, to.0 * self.stretch),
        };
        sideways + vertical_cost(from.1, to.1)
    }

    /// A short move right is cheapest as spaces, on either row where they do no harm.
    #[inline]
    fn row_to_space_over(&self, from: Place, to: Place) -> Option<usize> {
        if self.stretch > 1 || !(from.0 + 1..=from.0 + 3).contains(&to.0) {
            return None;
        }
        let is_harmless = |&y: &usize| {
            (from.0..to.0).all(|x| self.wanted[y][x] == self.blank || self.later[y] >> x & 1 == 1)
        };
        [to.1, from.1].into_iter().find(is_harmless)
    }

    pub fn paint(&self, stroke: &Stroke, runs: &[Run], next: Option<&Stroke>, to: &mut Writer) {
        self.move_to(stroke.start, to);
        let Some((last, others)) = runs[stroke.runs.clone()].split_last() else { return };
        others.iter().for_each(|run| self.print(run, to));
        let erases = |next: &Stroke| self.link_cost(stroke, next.start).1;
        if stroke.erasable.is_some() && next.map_or(last.cells > 4, erases) {
            to.control(last.cells * self.stretch, b'X');
        } else {
            self.print(last, to);
        }
    }

    fn move_to(&self, place: Place, to: &mut Writer) {
        let (left, top) = self.corner;
        if let Some(from) = self.cursor(to)
            && let Some(y) = self.row_to_space_over(from, place)
            && from.1.abs_diff(place.1) < 10
        {
            to.move_to(left + from.0, top + y);
            self.print(&Run { character: Short::SPACE, cells: place.0 - from.0 }, to);
        }
        to.move_to(left + place.0 * self.stretch, top + place.1);
    }

    #[inline]
    fn print(&self, &Run { character, cells }: &Run, to: &mut Writer) {
        let count = cells * self.stretch;
        let is_plain = if self.can_repeat {
            // REP wins a tie, as it compresses better.
            (count - 1) * character.length < control_cost(count - 1)
        } else {
            self.run_cost(character, cells) == count * character.length
        };
        if is_plain {
            (0..count).for_each(|_| character.append_to(to.out));
        } else if self.can_repeat {
            character.append_to(to.out);
            to.control(count - 1, b'b');
        } else {
            to.control(count - 1, b'X');
            to.control(count - 1, b'C');
            character.append_to(to.out);
        }
        to.advance(count);
    }
}
