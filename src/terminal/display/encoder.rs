//! Keeps a picture of block characters up to date.

use super::cells::Cells;
use super::echo::{Echoes, is_large};
use super::grid::{Cell, Mask, Row, WIDEST, differences, span};
use super::jolt::Samples;
use super::layout::Layout;
use super::overlay::Overlay;
use super::paint::{Order, paint};
use super::shift::{Movable, Shifter};
use super::writer::{Pen, Short, Writer};
use crate::machine::Frame;

#[derive(Clone)]
pub struct Encoder {
    layout: Layout,
    cells: Cells,
    shown: Vec<Row>,
    shifter: Shifter,
    echoes: Echoes,
}

impl Encoder {
    /// For a terminal that has just been cleared.
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            cells: Cells::new(layout),
            shown: vec![[Cell::UNKNOWN; WIDEST]; layout.area.height.into()],
            shifter: Shifter::default(),
            echoes: Echoes::default(),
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
        let start = to.out.len();
        self.update(frame, last, overlay, to);
        self.echoes.age(to.out.len() - start);
    }

    fn update(
        &mut self,
        frame: &Frame,
        last: Option<&Frame>,
        overlay: &mut Overlay,
        to: &mut Writer,
    ) {
        let (layout, area) = (&self.layout, self.layout.area);
        let free: Vec<_> = area.rows().map(|row| !overlay.disturbs_row(row.y)).collect();
        overlay.draw(area, to);
        let (features, is_uncovered) = (to.features, !free.contains(&false));
        let mut known =
            last.filter(|_| is_uncovered).and_then(|last| self.cells.changes(last, frame));
        let looks = known.as_ref().map(|changed| self.shifter.is_worth_looking(changed, features));
        // Compression makes more of a regular order than routing saves.
        let order = if features.is_compressed { Order::Reading } else { Order::Routed };
        // On a busy server the cells have left the cache, so it pays to touch only those that change.
        if let (Some(changed), Some(false)) = (&mut known, looks) {
            self.cells.patch(&mut self.shown, changed, frame);
            return paint(&self.shown, changed, order, layout, to);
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
        let mut may_echo = features.is_compressed && features.scroll && is_uncovered;
        if looks.unwrap_or_else(|| self.shifter.is_worth_looking(&changed, features)) {
            let mut shown = Movable::new(&mut self.shown, layout);
            let samples = may_echo.then(|| Samples::new(wanted, layout.width()));
            let jolt = samples.as_ref().map(|samples| samples.jolt(&shown.lines));
            let echoed = samples.zip(jolt).is_some_and(|(samples, jolt)| {
                is_large(&changed) && self.echoes.repeat(&samples, &mut shown, jolt, layout, to)
            });
            if echoed || self.shifter.shift(wanted, shown, jolt, &free, layout, to) {
                changed = changes(&self.shown);
            }
            may_echo &= !echoed;
        }
        if may_echo && is_large(&changed) {
            // After a calm, there is nothing that a regular order would repeat.
            let order = if self.echoes.are_many() { order } else { Order::Routed };
            let painting = |to: &mut Writer| paint(wanted, &mut changed, order, layout, to);
            self.echoes.record((&self.shown, wanted), layout.width(), to, painting);
        } else {
            paint(wanted, &mut changed, order, layout, to);
        }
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
