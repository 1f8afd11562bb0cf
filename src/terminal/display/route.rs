//! Orders the strokes of a pass so that the cursor's moves are short.
//!
//! Strokes that are close are linked into chains, cheapest links first. The cursor then sweeps down
//! the picture, taking whichever chain starts nearest.

use super::brush::{Brush, Place, Stroke};
use super::grid::{Mask, WIDEST, bits, span};
use super::writer::{Writer, sideways_cost, vertical_cost};

/// In bytes. Almost any stroke on the same row or the next can be reached for a little more.
const DEAREST_LINK: usize = 4;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    next: u32,
    /// For the first or last stroke of a chain, the one at its other end.
    other_end: u32,
}

/// Keeps its buffers from pass to pass.
#[derive(Default)]
pub struct Router {
    /// By row, where chains start.
    starts: Vec<Mask>,
    /// The stroke that starts at each of those places.
    indices: Vec<[u32; WIDEST]>,
    nodes: Vec<Node>,
    /// Pairs of strokes that could be linked, by cost.
    links: [Vec<(u32, u32)>; DEAREST_LINK + 1],
    order: Vec<u32>,
}

impl Router {
    /// The indices of `strokes`, in the order to paint them.
    pub fn order(&mut self, strokes: &[Stroke], brush: &Brush, to: &Writer) -> &[u32] {
        self.starts.resize(brush.rows(), 0);
        self.indices.resize(brush.rows(), [NONE; WIDEST]);
        self.nodes.clear();
        for (index, Stroke { start: (x, y), .. }) in (0..).zip(strokes) {
            self.starts[*y] |= 1 << x;
            self.indices[*y][*x] = index;
            self.nodes.push(Node { next: NONE, other_end: index });
        }
        self.find_links(strokes, brush);
        self.join_chains(strokes);
        self.sweep(strokes, brush.cursor(to).unwrap_or_default());
        &self.order
    }

    pub fn reading_order(&mut self, strokes: &[Stroke]) -> &[u32] {
        self.order.clear();
        self.order.extend(0..strokes.len() as u32);
        &self.order
    }

    fn find_links(&mut self, strokes: &[Stroke], brush: &Brush) {
        let near = |x: usize| span(x.saturating_sub(DEAREST_LINK), x + DEAREST_LINK);
        for (index, stroke) in (0..).zip(strokes) {
            let y = stroke.start.1;
            let near = near(stroke.end) | stroke.erasable.map_or(0, near);
            for row in y.saturating_sub(1)..brush.rows().min(y + DEAREST_LINK + 1) {
                for x in bits(self.starts[row] & near) {
                    if let Some(links) = self.links.get_mut(brush.link_cost(stroke, (x, row)).0) {
                        links.push((index, self.indices[row][x]));
                    }
                }
            }
        }
    }

    fn join_chains(&mut self, strokes: &[Stroke]) {
        for (from, to) in self.links.iter_mut().flat_map(|links| links.drain(..)) {
            let (x, y) = strokes[to as usize].start;
            let Node { next, other_end: first } = self.nodes[from as usize];
            if next == NONE && first != to && self.starts[y] >> x & 1 == 1 {
                let last = self.nodes[to as usize].other_end;
                self.nodes[from as usize].next = to;
                self.nodes[first as usize].other_end = last;
                self.nodes[last as usize].other_end = first;
                self.starts[y] &= !(1 << x);
            }
        }
    }

    fn sweep(&mut self, strokes: &[Stroke], mut cursor: Place) {
        self.order.clear();
        let mut top = 0;
        while let Some(skipped) = self.starts[top..].iter().position(|&starts| starts != 0) {
            top += skipped;
            let (x, y) = self.nearest(cursor, top);
            self.starts[y] &= !(1 << x);
            let mut index = self.indices[y][x];
            while index != NONE {
                self.order.push(index);
                let stroke = &strokes[index as usize];
                cursor = (stroke.end, stroke.start.1);
                index = self.nodes[index as usize].next;
            }
        }
    }

    /// A start that is cheap to reach: on a row nearby, or else on the next that has any, going round
    /// to `top`, which is the first.
    fn nearest(&self, (x, y): Place, top: usize) -> Place {
        let left_of_cursor = span(0, x);
        let nearest_in = |row: usize| {
            let left = (self.starts[row] & left_of_cursor).checked_ilog2().map(|bit| bit as usize);
            let right = bits(self.starts[row] & !left_of_cursor).next();
            let cost =
                |start: usize| (sideways_cost(x, start) + vertical_cost(y, row), (start, row));
            let nowhere = (usize::MAX, (0, 0));
            let (left, right) = (left.map_or(nowhere, cost), right.map_or(nowhere, cost));
            if left.0 < right.0 { left } else { right }
        };
        let has_starts = |row: &usize| self.starts[*row] != 0;
        let end = self.starts.len().min(y + 4);
        let nearby = (y.saturating_sub(2)..end).filter(has_starts).map(nearest_in);
        let onward = || nearest_in((end..self.starts.len()).find(has_starts).unwrap_or(top));
        nearby.min_by_key(|&(cost, _)| cost).unwrap_or_else(onward).1
    }
}
