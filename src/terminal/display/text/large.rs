//! Finds room in dots for letters that have been made taller.

use super::super::grid::Mask;
use super::super::scale::Pixels;
use super::Grid;
use super::dots::DotLine;
use super::line::{Letter, TextLine};

pub fn is_large(letter: &Letter) -> bool {
    letter.enlarged.is_some_and(|shape| shape.scale[1] > 1 && shape.rows != [0; 8])
}

pub fn is_all_large(line: &TextLine) -> bool {
    line.0.iter().all(is_large)
}

/// Takes the large lines out of `lines`, and the cells that they need. If any has no room, all stay,
/// so that a menu has one look.
pub fn set_apart(
    lines: &mut Vec<TextLine>,
    pixels: &Pixels,
    grid: Grid,
    taken: &mut [Mask],
) -> Vec<DotLine> {
    let place = |line| place(DotLine::new(line, pixels, grid)?, grid, taken);
    let Some(placed) = lines.iter().filter(|line| is_all_large(line)).map(place).collect() else {
        taken.fill(0);
        return Vec::new();
    };
    lines.retain(|line| !is_all_large(line));
    placed
}

fn place(mut line: DotLine, grid: Grid, taken: &mut [Mask]) -> Option<DotLine> {
    let (best, columns, (_, down)) = (line.down(), line.columns(grid), grid.dots());
    let stays_on_screen =
        |&nudge: &i32| nudge == 0 || best.start + nudge >= 0 && best.end + nudge <= down;
    let has_room = [0, 1, -1, 2, 3].into_iter().filter(stays_on_screen).any(|nudge| {
        line.lower(best.start + nudge - line.down().start);
        taken[line.rows(0, 0, grid)].iter().all(|row| row & columns == 0)
    });
    (has_room && best.end - best.start <= down).then(|| {
        line.take(taken, grid);
        line
    })
}
