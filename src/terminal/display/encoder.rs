//! Keeps a picture of block characters up to date.

use super::cells::Cells;
use super::grid::{Cell, Row, WIDEST, differences, span};
use super::layout::Layout;
use super::overlay::Overlay;
use super::paint::paint;
use super::scroll::{ScrolledRow, scroll};
use super::writer::{Pen, ShortBytes, Writer};
use crate::machine::Frame;

pub struct Encoder {
    layout: Layout,
    pub cells: Cells,
    shown: Vec<Row>,
}

impl Encoder {
    /// For a terminal that has just been cleared.
    pub fn new(layout: Layout) -> Self {
        let shown = vec![[Cell::UNKNOWN; WIDEST]; layout.area.height.into()];
        Self { layout, cells: Cells::new(layout), shown }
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
        let is_overlaid: Vec<_> = area.rows().map(|row| overlay.disturbs_row(row.y)).collect();
        overlay.draw(area, to);
        self.cells.prepare(frame);
        let (mut changed, mut scrolled) = (vec![0; self.shown.len()], Vec::new());
        let mut covered = overlay.covered(area).peekable();
        for (y, shown) in self.shown.iter_mut().enumerate() {
            if !is_overlaid[y] && last.is_some_and(|last| self.cells.is_unchanged(last, frame, y)) {
                continue;
            }
            let mut wanted = self.cells.row(frame, y);
            while let Some((column, _)) = covered.next_if(|&(_, row)| row == y) {
                let x = column / layout.stretch();
                let cell = std::mem::replace(&mut wanted[x], Cell::COVERED);
                shown[x] = Cell::COVERED;
                if layout.stretch() > 1 && cell != Cell::COVERED {
                    paint_around(overlay, cell, (x, y), layout, to);
                }
            }
            changed[y] = differences(&wanted, shown) & span(0, layout.width());
            if !is_overlaid[y] {
                scrolled.extend(ScrolledRow::find(y, (&wanted, shown), changed[y], layout, to));
            }
            *shown = wanted;
        }
        scroll(&mut scrolled, &self.shown, &mut changed, layout, to);
        paint(&self.shown, &mut changed, layout, to);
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
            ShortBytes::character(cell.character(layout.blocks())).append_to(to.out);
            to.advance(1);
        }
    }
}
