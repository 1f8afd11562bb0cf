//! Keeps short edges straight.
//!
//! An eighth block can place an edge between the dots, but the corners at its ends cannot follow
//! it there. On a long edge the truer place is worth that step. On a short one it makes a spur.

use super::super::grid::{Mask, Row, WIDEST, runs};
use super::fit::Fit;
use crate::machine::SCREEN_SIZE;

/// An edge of more pixels than this is longer than any side of a large sprite or letter.
const LONG_EDGE: usize = 20;

/// Takes each cell's best fit where it is part of a long edge, and its dots elsewhere.
pub fn straighten(fits: &[Vec<Fit>], picture: &mut [Row]) {
    let mut upright: [Mask; WIDEST] = [0; _];
    for (y, (fits, row)) in fits.iter().zip(&mut *picture).enumerate() {
        let mut level: Mask = 0;
        for (x, Fit { best, dots }) in fits.iter().enumerate() {
            row[x] = *dots;
            if best.is_side_by_side() {
                upright[x] |= 1 << y;
            } else if best != dots {
                level |= 1 << x;
            }
        }
        in_long_runs(level, fits.len()).for_each(|x| row[x] = fits[x].best);
    }
    for (x, &edges) in upright.iter().enumerate() {
        in_long_runs(edges, fits.len()).for_each(|y| picture[y][x] = fits[y][x].best);
    }
}

/// `cells` is how many there are from one side of the screen to the other.
fn in_long_runs(edges: Mask, cells: usize) -> impl Iterator<Item = usize> {
    let runs = runs(edges).map(|(first, last)| first..last + 1);
    runs.filter(move |run| run.len() * SCREEN_SIZE > LONG_EDGE * cells).flatten()
}
