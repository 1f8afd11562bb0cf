//! Repaints the cells that have changed, in few bytes.
//!
//! Colours cost the most, so cells are painted in passes, each with one pen. A pass cuts its cells
//! into strokes, and takes them in an order that keeps the cursor's moves short.

use std::sync::{Mutex, PoisonError};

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

/// A server's displays take turns with one painter, so that its buffers stay in the cache.
static IDLE: Mutex<Option<Painter>> = Mutex::new(None);

/// Paints the cells that are marked in `later`, which is left empty.
pub fn paint(wanted: &[Row], later: &mut [Mask], order: Order, layout: &Layout, to: &mut Writer) {
    let idle = || IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    let mut painter = idle().take().unwrap_or_default();
    painter.paint(wanted, later, order, layout, to);
    *idle() = Some(painter);
}

#[derive(Default)]
struct Painter {
    passes: Passes,
    router: Router,
    runs: Vec<Run>,
    strokes: Vec<Stroke>,
}

impl Painter {
    fn paint(
        &mut self,
        wanted: &[Row],
        later: &mut [Mask],
        order: Order,
        layout: &Layout,
        to: &mut Writer,
    ) {
        // Only a terminal that draws blocks itself fills the whole cell with a full one.
        self.passes.plan(wanted, later, to.pen, to.features.sextants);
        for (pen, due) in self.passes.iter() {
            to.set_pen(pen);
            due.iter().for_each(|run| later[usize::from(run.row)] &= !run.cells());
            let brush = Brush::new(wanted, later, layout, to);
            brush.cut(due, &mut self.runs, &mut self.strokes);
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
