//! Keeps a picture of block characters up to date.

use super::cells::Cells;
use super::grid::{Cell, Mask, Row, WIDEST, differences, span};
use super::layout::Layout;
use super::overlay::Overlay;
use super::paint::Painter;
use super::shift::Shifter;
use super::writer::{Pen, Short, Writer};
use crate::machine::Frame;

#[derive(Clone)]
pub struct Encoder {
    layout: Layout,
    cells: Cells,
    shown: Vec<Row>,
    shifter: Shifter,
    painter: Painter,
}

impl Encoder {
    /// For a terminal that has just been cleared.
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            cells: Cells::new(layout),
            shown: vec![[Cell::UNKNOWN; WIDEST]; layout.area.height.into()],
            shifter: Shifter::default(),
            painter: Painter::default(),
        }
    }

    /// `last` is the frame that was drawn before this one.
    pub fn draw(
        &mut self,
        frame: &Frame,
        last: Option<&Frame>,
        overlay: &mut Overlay,
        to: &mut Writer,
    ) {
        let (layout, area) = (&self.layout, self.layout.area);
        let free: Vec<_> = area.rows().map(|row| !overlay.disturbs_row(row.y)).collect();
        overlay.draw(area, to);
        let uncovered = last.filter(|_| !free.contains(&false));
        let mut known = uncovered.and_then(|last| self.cells.changes(last, frame));
        // On a busy server the cells have left the cache, so it pays to touch only those that change.
        if let Some(changed) = &mut known
            && !self.shifter.is_worth_looking(changed, to.features)
        {
            self.cells.patch(&mut self.shown, changed, frame);
            return self.painter.paint(&self.shown, changed, layout, to);
        }
        let wanted = self.cells.of(frame);
        for (x, y) in overlay.covered(area) {
            let x = x / layout.stretch();
            let cell = std::mem::replace(&mut wanted[y][x], Cell::COVERED);
            self.shown[y][x] = Cell::COVERED;
            if layout.stretch() > 1 && cell != Cell::COVERED {
                paint_around(overlay, cell, (x, y), layout, to);
            }
        }
        let changes = |shown: &[Row]| -> Vec<Mask> {
            let inside = span(0, layout.width());
            wanted.iter().zip(shown).map(|(new, old)| differences(new, old) & inside).collect()
        };
        let mut changed = known.unwrap_or_else(|| changes(&self.shown));
        if self.shifter.is_worth_looking(&changed, to.features)
            && self.shifter.shift(wanted, &mut self.shown, &free, layout, to)
        {
            changed = changes(&self.shown);
        }
        self.painter.paint(wanted, &mut changed, layout, to);
        self.cells.swap(&mut self.shown);
    }
}

/// Paints those columns of a stretched cell that the overlay leaves in view.
fn paint_around(
    overlay: &Overlay,
    cell: Cell,
    at: (usize, usize),
    layout: &Layout,
    to: &mut Writer,
) {
    let left = usize::from(layout.area.x) + at.0 * layout.stretch();
    let row = usize::from(layout.area.y) + at.1;
    for column in left..left + layout.stretch() {
        if !overlay.covers((column as u16, row as u16).into()) {
            to.move_to(column, row);
            to.set_pen(Pen {
                foreground: Some(cell.foreground()),
                background: Some(cell.background()),
            });
            Short::character(cell.character(layout.blocks())).append_to(to.out);
            to.advance(1);
        }
    }
}
