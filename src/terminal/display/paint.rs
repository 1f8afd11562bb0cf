//! Repaints the cells that have changed, in few bytes.
//!
//! Colours cost the most, so cells are painted in passes, each with one pen, and ordered so that
//! one colour carries over from pass to pass. Within a pass the cursor goes to whichever cell is
//! cheapest to reach, and a run of one character is laid straight over cells that a later pass
//! will redo.

use super::grid::{Cell, Mask, Row, WIDEST, bits, differences, span};
use super::layout::Layout;
use super::passes::Passes;
use super::writer::{Short, Writer, control_cost, sideways_cost};

/// A cost and a column that lose to any other.
const NOWHERE: (usize, usize) = (usize::MAX, 0);

/// Keeps its buffers from frame to frame.
#[derive(Default)]
pub struct Painter {
    passes: Passes,
    /// By row, the cells that this or a later pass must paint.
    dirty: Vec<Mask>,
    /// By row, the cells that this pass must paint.
    due: Vec<Mask>,
}

impl Painter {
    /// Makes the terminal, and `shown`, the same as `wanted`.
    pub fn paint(&mut self, wanted: &[Row], shown: &mut [Row], layout: &Layout, to: &mut Writer) {
        let inside = span(0, layout.width());
        self.dirty.clear();
        self.dirty.extend(wanted.iter().zip(&*shown).map(|(a, b)| differences(a, b) & inside));
        self.due.resize(wanted.len(), 0);
        self.passes.collect(wanted, &self.dirty);
        for ((shown, wanted), _) in
            shown.iter_mut().zip(wanted).zip(&self.dirty).filter(|row| *row.1 != 0)
        {
            *shown = *wanted;
        }
        while let Some(pen) = self.passes.next(to.pen, &mut self.due) {
            to.set_pen(pen);
            Pass {
                wanted,
                dirty: &mut self.dirty,
                due: &mut self.due,
                layout,
                stretch: layout.stretch(),
                to,
            }
            .run();
        }
    }
}

struct Pass<'a, 'out> {
    wanted: &'a [Row],
    dirty: &'a mut [Mask],
    due: &'a mut [Mask],
    layout: &'a Layout,
    stretch: usize,
    to: &'a mut Writer<'out>,
}

impl Pass<'_, '_> {
    fn run(&mut self) {
        let area = self.layout.area;
        let (mut x, mut y) = self.to.cursor().map_or((0, 0), |(column, row)| {
            let x = column.saturating_sub(area.x.into()) / self.stretch;
            (x.min(WIDEST), row.saturating_sub(area.y.into()).min(self.due.len() - 1))
        });
        let mut top = 0;
        loop {
            let Some(skipped) = self.due[top..].iter().position(|&due| due != 0) else { return };
            top += skipped;
            (x, y) = self.nearest(x, y, top);
            self.to.move_to(usize::from(area.x) + x * self.stretch, usize::from(area.y) + y);
            x = self.stroke(x, y);
        }
    }

    /// The start of a run that is cheap to reach. Going down counts for more than it costs, as the
    /// runs passed by are dearer later. `top` is the first row that has any.
    fn nearest(&self, x: usize, y: usize, top: usize) -> (usize, usize) {
        let left_of_cursor = span(0, x);
        let nearest_in = |row: usize| {
            let starts = self.due[row] & !(self.due[row] << 1);
            let (left, right) = (starts & left_of_cursor, starts & !left_of_cursor);
            let cost = |start: usize| 2 * sideways_cost(x * self.stretch, start * self.stretch);
            let left = left.checked_ilog2().map(|start| (cost(start as usize) + 1, start as usize));
            let right = bits(right).next().map(|start| (cost(start), start));
            left.unwrap_or(NOWHERE).min(right.unwrap_or(NOWHERE))
        };
        let mut best = None;
        for row in y..self.due.len() {
            let descent = 5 * (row - y).min(4);
            if best.is_some_and(|(cost, _, _)| descent >= cost || row > y + 3) {
                break;
            }
            if self.due[row] != 0 {
                let (cost, start) = nearest_in(row);
                let found = (descent + cost, start, row);
                best = Some(best.map_or(found, |best| found.min(best)));
            }
        }
        best.map_or_else(|| (nearest_in(top).1, top), |(_, start, row)| (start, row))
    }

    /// Paints rightwards for as long as that is cheaper than moving. Returns the cursor's place.
    fn stroke(&mut self, mut x: usize, y: usize) -> usize {
        let row = &self.wanted[y];
        loop {
            let start = x;
            let character = self.character(row[x]);
            x = self.run_end(x, y, character);
            let painted = self.due[y] & span(start, x);
            self.due[y] &= !painted;
            self.dirty[y] &= !painted;
            let next = self.due[y] & span(x, WIDEST);
            let next = next.trailing_zeros() as usize;
            if !self.print(character, x - start, next < WIDEST && next <= x + 2) {
                return start;
            }
            if next == WIDEST || (next > x && !self.bridge(x, next, y)) {
                return x;
            }
            x = next;
        }
    }

    /// How far to repeat the character for the cell at `start`.
    fn run_end(&self, start: usize, y: usize, character: Short) -> usize {
        let (row, dirty) = (&self.wanted[y], self.dirty[y]);
        let mut end = start + 1;
        for next in bits(self.due[y] & span(end, WIDEST)) {
            if row[next] != row[start] {
                break;
            }
            if next > end {
                let joined = self.print_cost(character, next + 1 - start);
                let apart = self.print_cost(character, end - start)
                    + control_cost((next - end) * self.stretch)
                    + self.print_cost(character, 1);
                if joined > apart || bits(span(end, next) & !dirty).any(|x| row[x] != row[start]) {
                    break;
                }
            }
            end = next + 1;
        }
        end
    }

    /// Prints across a short gap, if that is cheaper than moving over it.
    fn bridge(&mut self, start: usize, end: usize, y: usize) -> bool {
        let limit = control_cost(end - start);
        if self.stretch > 1 || end - start >= limit {
            return false;
        }
        let (row, dirty) = (&self.wanted[y], self.dirty[y]);
        let blank = self.to.pen.background.map(Cell::flat);
        if (start..end).any(|x| dirty >> x & 1 == 0 && Some(row[x]) != blank) {
            return false;
        }
        self.print(Short::character(' '), end - start, true)
    }

    /// What to print for a cell that is in the pen's colours, either way round.
    #[inline]
    fn character(&self, cell: Cell) -> Short {
        let blocks = self.layout.blocks();
        let is_swapped = self.to.pen.background != Some(cell.background());
        Short::character(if is_swapped { cell.opposite(blocks) } else { cell.character(blocks) })
    }

    fn print_cost(&self, character: Short, cells: usize) -> usize {
        let count = cells * self.stretch;
        let plain = count * character.length;
        if self.to.features.repeat {
            plain.min(character.length + control_cost(count - 1))
        } else if self.to.features.erase && character.is_space() {
            plain.min(2 * control_cost(count))
        } else {
            plain
        }
    }

    /// Fills cells with one character. Unless `must_advance`, it may erase them and leave the
    /// cursor at their start, and then returns false.
    #[inline]
    fn print(&mut self, character: Short, cells: usize, must_advance: bool) -> bool {
        let count = cells * self.stretch;
        let plain = count * character.length;
        let to = &mut *self.to;
        if count > 1 {
            let may_erase = to.features.erase && character.is_space();
            if may_erase && !must_advance && control_cost(count) <= plain {
                to.control(count, b'X');
                return false;
            }
            if to.features.repeat && character.length + control_cost(count - 1) < plain {
                character.append_to(to.out);
                to.control(count - 1, b'b');
                to.advance(count);
                return true;
            }
            if may_erase && 2 * control_cost(count) < plain {
                to.control(count, b'X');
                to.control(count, b'C');
                to.advance(count);
                return true;
            }
        }
        (0..count).for_each(|_| character.append_to(to.out));
        to.advance(count);
        true
    }
}
