//! Finds the steps by which parts of the picture have moved since the last frame.

use std::cmp::Reverse;

use super::super::grid::{Mask, bits, differences, move_within, shifted, span};
use super::{Masks, Pixels, Tones};
use crate::machine::SCREEN_SIZE;

/// How far something has moved right and down.
pub type Step = [isize; 2];

/// The longest step that is looked for. The eye cannot follow the details of anything faster.
const REACH: usize = 7;
/// Steps along one axis, with one to spare so that they fill a vector register.
const STEPS: usize = 2 * REACH + 2;
/// One piece of each tile is looked for in the last frame.
const TILE: usize = 16;
const PIECE: (usize, usize) = (8, 5);
const FEWEST_PIECES: u32 = 3;
const MOST_STEPS: usize = 3;

pub struct Motion {
    pub step: Step,
    /// The pixels that are other than the step would make them. Those that it brings in are not.
    pub unexplained: Masks,
}

impl Motion {
    pub fn new(old: &Tones, new: &Tones, step: Step) -> Self {
        let unexplained = |y: usize| {
            let row = old.get(y.checked_add_signed(-step[1])?)?;
            if step[0] == 0 {
                return Some(differences(row, &new[y]));
            }
            let mut row = *row;
            move_within(&mut row, step[0], Default::default());
            Some(differences(&row, &new[y]) & shifted(Mask::MAX, step[0]))
        };
        Self { step, unexplained: std::array::from_fn(|y| unexplained(y).unwrap_or(0)) }
    }
}

/// The steps that account for most of the `changes`. A repeating pattern fits several, and then one
/// that is `expected` wins, or else the shortest.
pub fn likely_steps(old: &Pixels, new: &Pixels, changes: &Masks, expected: &[Step]) -> Vec<Step> {
    // For each step that fits any, a bit for each piece that it fits.
    let mut candidates: Vec<(Step, u64)> = Vec::new();
    let mut fitted = [[0_u64; STEPS]; STEPS - 1];
    for (piece, (x, y)) in pieces(changes).into_iter().enumerate() {
        for (fitted, from) in fitted.iter_mut().zip(y - REACH..) {
            let mut rows = old[from..].iter().zip(&new[y..y + PIECE.1]);
            let places = rows.try_fold(u128::MAX, |places, (old, new)| {
                Some(places & find(old, new, x)).filter(|&places| places != 0)
            });
            bits(places.unwrap_or(0)).for_each(|bit| fitted[bit / 8] |= 1 << piece);
        }
    }
    for (down, fitted) in (-(REACH as isize)..).zip(fitted) {
        let all = (-(REACH as isize)..).zip(fitted).map(|(right, fits)| ([-right, -down], fits));
        candidates.extend(all.filter(|&(step, fits)| fits != 0 && step != [0; 2]));
    }
    let mut open = u64::MAX;
    let next = || {
        let votes = |&(step, fits): &(Step, u64)| {
            let is_expected = expected.contains(&step);
            let votes = (fits & open).count_ones();
            let bonus = if is_expected && votes > 0 { FEWEST_PIECES - 1 } else { 0 };
            (votes + bonus, Reverse(step[0].abs() + step[1].abs()))
        };
        let best = candidates.iter().copied().max_by_key(votes);
        let (step, fits) = best.filter(|best| votes(best).0 >= FEWEST_PIECES)?;
        open &= !fits;
        Some(step)
    };
    std::iter::from_fn(next).take(MOST_STEPS).collect()
}

/// Where near `x` the old row has the piece that the new row has there: the low bit of a byte for
/// each place.
fn find(old: &[u8; SCREEN_SIZE], new: &[u8; SCREEN_SIZE], x: usize) -> u128 {
    let mut fits = [1; STEPS];
    let (old, new) = (&old[x - REACH..][..STEPS + PIECE.0 - 1], &new[x..][..PIECE.0]);
    for pixel in 0..PIECE.0 {
        for step in 0..STEPS {
            fits[step] &= u8::from(old[pixel + step] == new[pixel]);
        }
    }
    u128::from_le_bytes(fits)
}

/// The top left corner of a piece that has changed, in each tile that has one.
fn pieces(changes: &Masks) -> Vec<(usize, usize)> {
    let middles = span(REACH + PIECE.0 / 2, SCREEN_SIZE - REACH - PIECE.0 / 2);
    let (mut pieces, mut open) = (Vec::new(), middles);
    for (y, row) in changes.iter().enumerate().take(SCREEN_SIZE - REACH - PIECE.1).skip(REACH) {
        if y % TILE == 0 {
            open = middles;
        }
        while let Some(x) = bits(row & open).next() {
            pieces.push((x - PIECE.0 / 2, y));
            open &= !span(x / TILE * TILE, (x / TILE + 1) * TILE);
        }
    }
    pieces
}
