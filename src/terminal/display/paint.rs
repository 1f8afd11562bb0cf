//! Repaints the cells that have changed, in few bytes.
//!
//! Colours cost the most, so cells are painted in passes, each with one pen. A pass cuts its cells
//! into strokes, and takes them in an order that keeps the cursor's moves short.

use super::brush::{Brush, Run, Stroke};
use super::grid::{Mask, Row};
use super::layout::Layout;
use super::passes::Passes;
use super::route::Router;
use super::writer::Writer;

/// A frame with more runs than this is like noise: routing it would take long and save little.
const MOST_ROUTED: usize = 4000;

/// How the strokes of a pass follow each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Routed,
    Reading,
}

/// Keeps its buffers from frame to frame.
#[derive(Clone, Default)]
pub struct Painter {
    passes: Passes,
    router: Router,
    /// By row, the cells that this pass must paint.
    due: Vec<Mask>,
    runs: Vec<Run>,
    strokes: Vec<Stroke>,
}

impl Painter {
    /// Paints the cells that are marked in `later`, which is left empty.
    pub fn paint(
        &mut self,
        wanted: &[Row],
        later: &mut [Mask],
        order: Order,
        layout: &Layout,
        to: &mut Writer,
    ) {
        self.due.resize(wanted.len(), 0);
        // Only a terminal that draws blocks itself fills the whole cell with a full one.
        let has_solid = to.features.sextants;
        for pass in 0..self.passes.plan(wanted, later, to.pen, has_solid) {
            let Some(pen) = self.passes.mark(pass, &mut self.due) else { continue };
            to.set_pen(pen);
            later.iter_mut().zip(&self.due).for_each(|(later, due)| *later &= !due);
            let brush = Brush::new(wanted, later, layout, to);
            self.runs.clear();
            self.strokes.clear();
            for (y, due) in self.due.iter_mut().enumerate().filter(|(_, due)| **due != 0) {
                brush.cut(y, std::mem::take(due), &mut self.runs, &mut self.strokes);
            }
            let order = if order == Order::Reading || self.passes.runs() > MOST_ROUTED {
                self.router.reading_order(&self.strokes)
            } else {
                self.router.order(&self.strokes, &brush, to)
            };
            let mut order = order.iter().peekable();
            while let Some(&index) = order.next() {
                let next = order.peek().map(|&&next| &self.strokes[next as usize]);
                brush.paint(&self.strokes[index as usize], &self.runs, next, to);
            }
        }
    }
}
