//! Finds a small move of the whole picture, such as a screen shake makes.

use super::estimate::{Line, Target, likeness};
use super::grid::Row;

/// The farthest that a picture is looked for, in cells.
const MOST_DOWN: usize = 3;
const MOST_RIGHT: usize = 6;
/// One row in this many is compared. It is odd, so that every row of a tile has its turn.
const STRIDE: usize = 7;

#[derive(Clone, Copy)]
pub struct Jolt {
    pub down: isize,
    pub right: isize,
    /// An [estimate](super::estimate) of the painting that is left.
    pub cost: i32,
}

impl Jolt {
    /// The move that brings `shown` nearest to `wanted`.
    pub fn between(wanted: &[Row], shown: &[Row], width: usize) -> Self {
        let lines: Vec<_> = shown.iter().map(|row| Line::new(&row[..width])).collect();
        let blank = Line::new(&[]);
        let source =
            |row: usize, down: isize| lines.get(row.wrapping_add_signed(-down)).unwrap_or(&blank);
        let sample = |row: usize| {
            let target = Target::new(&wanted[row][..width], &lines[row]);
            (row, target.worths(), target)
        };
        let samples: Vec<_> = (STRIDE / 2..wanted.len()).step_by(STRIDE).map(sample).collect();
        let score = |&(down, right): &(isize, isize)| {
            let rows = samples.iter().map(|(row, worths, target)| {
                likeness(target.line.moved(0), worths, source(*row, down).moved(right))
            });
            (rows.sum::<i32>(), -down.abs() - right.abs())
        };
        let distances = |most: usize, cells: usize| {
            let reach = most.min(cells / 2) as isize;
            -reach..=reach
        };
        let moves = distances(MOST_DOWN, shown.len())
            .flat_map(|down| distances(MOST_RIGHT, width).map(move |right| (down, right)));
        let (down, right) = moves.max_by_key(score).unwrap_or_default();
        let costs = samples.iter().map(|(row, _, target)| target.cost(source(*row, down), right));
        Self { down, right, cost: costs.sum::<i32>() * STRIDE as i32 }
    }
}
