//! Finds a small move of the whole picture, such as a screen shake makes.

use std::cmp::Reverse;

use super::estimate::{Bytes, Line, Target, likeness, sum};
use super::grid::Row;

/// The farthest that a picture is looked for, in cells.
const MOST_DOWN: usize = 3;
const MOST_RIGHT: usize = 6;
/// One row in this many is compared. It is odd, so that every row of a tile has its turn.
const STRIDE: usize = 7;
/// Every move is tried on this many of those rows, and only the best few on the rest.
const FIRST_ROWS: usize = 3;
const BEST_FEW: usize = 8;

#[derive(Clone, Copy)]
pub struct Jolt {
    pub down: isize,
    pub right: isize,
    /// [Estimates](super::estimate) of the painting that is left, and of that with no move.
    pub cost: i32,
    pub cost_in_place: i32,
}

struct Sample {
    row: usize,
    target: Target,
    worths: Bytes,
}

/// Some rows of a picture that is wanted.
pub struct Samples<'a> {
    pub picture: &'a [Row],
    /// The most detailed come first.
    rows: Vec<Sample>,
    width: usize,
}

impl<'a> Samples<'a> {
    pub fn new(picture: &'a [Row], width: usize) -> Self {
        let sample = |row: usize| {
            let target = Target::new(&picture[row][..width]);
            Sample { row, worths: target.worths(), target }
        };
        let mut rows: Vec<_> = (STRIDE / 2..picture.len()).step_by(STRIDE).map(sample).collect();
        rows.sort_by_cached_key(|sample| Reverse(sum(&sample.worths)));
        Self { picture, rows, width }
    }

    /// The move that brings `shown` nearest to the picture. The shorter move wins a tie.
    pub fn jolt(&self, shown: &[Line]) -> Jolt {
        let score = |samples: &[Sample], (down, right): (i8, i8)| -> i32 {
            let in_row = |Sample { row, target, worths }: &Sample| {
                let source = Line::source(shown, *row, down.into());
                likeness(target.line.moved(0), worths, source.moved(right.into()))
            };
            samples.iter().map(in_row).sum()
        };
        let distances = |most: usize, cells: usize| {
            let reach = most.min(cells / 2) as i8;
            -reach..reach + 1
        };
        let rank = |&(score, (down, right)): &(i32, (i8, i8))| (-score, down.abs() + right.abs());
        let (first, rest) = self.rows.split_at(self.rows.len().min(FIRST_ROWS));
        let mut moves = Vec::with_capacity((2 * MOST_DOWN + 1) * (2 * MOST_RIGHT + 1));
        for down in distances(MOST_DOWN, shown.len()) {
            let steps = distances(MOST_RIGHT, self.width).map(|right| (down, right));
            moves.extend(steps.map(|step| (score(first, step), step)));
        }
        let last = moves.len().min(BEST_FEW) - 1;
        moves.select_nth_unstable_by_key(last, rank);
        let best = moves[..=last].iter().map(|&(so_far, step)| (so_far + score(rest, step), step));
        let (_, (down, right)) = best.min_by_key(rank).unwrap_or_default();
        let (down, right) = (down.into(), right.into());
        Jolt {
            down,
            right,
            cost: self.cost(shown, down, right),
            cost_in_place: self.cost(shown, 0, 0),
        }
    }

    fn cost(&self, shown: &[Line], down: isize, right: isize) -> i32 {
        let in_row =
            |sample: &Sample| sample.target.cost(Line::source(shown, sample.row, down), right);
        self.rows.iter().map(in_row).sum::<i32>() * STRIDE as i32
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{RngExt, SeedableRng};

    use super::super::grid::{Cell, WIDEST, move_within};
    use super::*;

    #[test]
    fn every_move_within_reach_is_found_from_the_few_rows_that_have_detail() {
        let mut random = SmallRng::seed_from_u64(1);
        let mut shown = vec![[Cell::flat(0); WIDEST]; 64];
        shown[40..56].as_flattened_mut().fill_with(|| Cell::flat(random.random_range(0..16)));
        for (down, right) in (-3..=3).flat_map(|down| (-6..=6).map(move |right| (down, right))) {
            let mut wanted = shown.clone();
            move_within(&mut wanted, down, [Cell::flat(0); WIDEST]);
            wanted.iter_mut().for_each(|row| move_within(row, right, Cell::flat(0)));
            let jolt = Samples::new(&wanted, WIDEST).jolt(&Line::all(&shown, WIDEST));
            assert_eq!((jolt.down, jolt.right), (down, right));
        }
    }
}
