//! Finds a small move of the whole picture, such as a screen shake makes.

use super::estimate::{Line, Target};
use super::grid::Row;

/// The farthest that a picture is looked for, in cells.
const MOST_DOWN: usize = 3;
const MOST_RIGHT: usize = 6;
/// One row in this many is compared. It is odd, so that every row of a tile has its turn.
const STRIDE: usize = 5;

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
        let samples: Vec<_> = (STRIDE / 2..wanted.len())
            .step_by(STRIDE)
            .map(|row| (row, Target::new(&wanted[row][..width], &lines[row])))
            .collect();
        let jolt = |down: isize, right: isize| {
            let in_row = |(row, target): &(usize, Target)| {
                target.cost(lines.get(row.wrapping_add_signed(-down)).unwrap_or(&blank), right)
            };
            Self { down, right, cost: samples.iter().map(in_row).sum::<i32>() * STRIDE as i32 }
        };
        let moves = |most: usize, cells: usize| {
            let reach = most.min(cells / 2) as isize;
            -reach..=reach
        };
        moves(MOST_DOWN, shown.len())
            .flat_map(|down| moves(MOST_RIGHT, width).map(move |right| jolt(down, right)))
            .fold(jolt(0, 0), |best, other| if other.cost < best.cost { other } else { best })
    }
}
