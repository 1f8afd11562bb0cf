//! Where pixels fall within cells.

use std::ops::Range;

use super::super::grid::{Blocks, Mask, span};
use crate::machine::SCREEN_SIZE;

/// A number for each region of a cell: its dots, then its top one to eight eighths, and then
/// its left ones.
pub type Regions = [f32; LEFTS.end];
pub const DOTS: Range<usize> = 0..8;
pub const TOPS: Range<usize> = 8..16;
pub const LEFTS: Range<usize> = 16..24;
pub const WHOLE: usize = LEFTS.end - 1;
/// A cell's side, in the units of a [`Strip`].
pub const CELL: isize = SCREEN_SIZE as isize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Across,
    Down,
}

/// A column or a row of cells. Places along it are in 128ths of a cell, so that a pixel is as many
/// of them as there are cells.
#[derive(Clone)]
pub struct Strip {
    /// These may reach off the screen, where its edge goes on.
    reach: Range<isize>,
    /// A bit for each pixel.
    pub mask: Mask,
    /// Where its first pixel ends.
    first_end: usize,
}

impl Strip {
    /// The strips of a picture that is `count` cells wide or high, each `offset` further on.
    pub fn all(count: usize, offset: isize) -> Vec<Self> {
        (0..count as isize).map(|cell| Self::new(cell * CELL + offset, CELL, count)).collect()
    }

    /// Strips that hold all that those with any offset do.
    pub fn widest(count: usize) -> Vec<Self> {
        (0..count as isize).map(|cell| Self::new(cell * CELL - CELL / 2, 2 * CELL, count)).collect()
    }

    fn new(start: isize, length: isize, count: usize) -> Self {
        let pixel = count as isize;
        let reach = start.div_euclid(pixel)..(start + length - 1).div_euclid(pixel) + 1;
        Self {
            mask: span(on_screen(reach.start), on_screen(reach.end - 1) + 1),
            first_end: ((reach.start + 1) * pixel - start) as usize,
            reach,
        }
    }

    pub fn pixels(&self) -> impl Iterator<Item = usize> + Clone {
        self.reach.clone().map(on_screen)
    }
}

fn on_screen(pixel: isize) -> usize {
    pixel.clamp(0, SCREEN_SIZE as isize - 1) as usize
}

/// A column's share times a row's is how much of the cell a pixel covers, within each region.
pub struct Share {
    pub exact: Regions,
    /// The same if the pixel is made to fill the dot that its middle is in, or two narrow ones.
    pub snapped: Regions,
    /// Snapped where dots are larger than pixels, and otherwise exact.
    pub at_least_a_dot: Regions,
}

/// A pixel's share along one axis, by where in a cell it ends.
pub struct Shares {
    count: usize,
    by_end: Vec<Share>,
}

impl Shares {
    /// For a picture that is `count` cells wide or high.
    pub fn new(axis: Axis, count: usize, blocks: Blocks) -> Self {
        let (wide, tall) = blocks.dots();
        let dots = if axis == Axis::Across { wide } else { tall };
        // Lengths are in cells, from the start of this one.
        let part =
            |index: usize, of: usize| index as f32 / of as f32..(index + 1) as f32 / of as f32;
        let regions: [Range<f32>; LEFTS.end] = std::array::from_fn(|index| match axis {
            _ if DOTS.contains(&index) && index >= wide * tall => 0.0..0.0,
            Axis::Across if DOTS.contains(&index) => part(index % wide, wide),
            Axis::Down if DOTS.contains(&index) => part(index / wide, tall),
            _ if LEFTS.contains(&index) == (axis == Axis::Across) => 0.0..part(index % 8, 8).end,
            _ => 0.0..1.0,
        });
        let overlaps = |with: Range<f32>| {
            regions
                .each_ref()
                .map(|one| (one.end.min(with.end) - one.start.max(with.start)).max(0.0))
        };
        let (dots, all_dots) = (dots as isize, (count * dots) as isize);
        let nearest = if 2 * all_dots >= 3 * CELL { 2 } else { 1 };
        // Where each pixel has a dot or more, it takes whole ones. Parts of them would round corners off.
        let place = |at: isize| match all_dots {
            CELL.. => (2 * at * dots + CELL).div_euclid(2 * CELL) as f32 / dots as f32,
            _ => at as f32 / CELL as f32,
        };
        let share = |end: isize| {
            let start = end - count as isize;
            let exact = overlaps(place(start)..place(end));
            let first = ((start + end) * dots - (nearest - 1) * CELL).div_euclid(2 * CELL);
            let snapped =
                overlaps(first as f32 / dots as f32..(first + nearest) as f32 / dots as f32);
            // Snapped to dots that are smaller than its pixels, a slanted line would skip some.
            let at_least_a_dot = if all_dots < CELL { snapped } else { exact };
            Share { exact, snapped, at_least_a_dot }
        };
        Self { count, by_end: (0..CELL + count as isize).map(share).collect() }
    }

    /// Each pixel of a strip, with its share.
    pub fn of(&self, strip: &Strip) -> impl Iterator<Item = (usize, &Share)> {
        strip.pixels().zip(self.by_end[strip.first_end..].iter().step_by(self.count))
    }
}
