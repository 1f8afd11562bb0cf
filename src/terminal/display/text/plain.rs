//! Finds room in dots for letters of the usual height, in a picture so large that a character would
//! be a third of their width.
//!
//! A letter needs a dot for each of its five rows, which may make it taller than its pixels. So
//! lines that are stacked closely are spread apart.

use super::super::grid::Blocks;
use super::super::scale::Pixels;
use super::dots::{DotLine, line_gap};
use super::large::is_all_large;
use super::line::TextLine;
use super::{Grid, SCREEN};

/// With this many rows, lines that are a sprite apart have room as they are.
const FEWEST_ROWS: usize = 48;
/// The most dots that a stack may grow by. Any more, and it would leave its box or its cursor.
const MOST_GROWTH: i32 = 4;
/// More than a letter on every tile. Each line is compared with all before it.
const MOST_LINES: usize = 400;

/// Takes the plain lines out of `lines`, which are in reading order. If a paragraph has no room,
/// all stay, so that a page has one look.
pub fn set_apart(lines: &mut Vec<TextLine>, pixels: &Pixels, grid: Grid) -> Vec<DotLine> {
    let is_fine =
        grid.blocks != Blocks::Halves && grid.rows >= FEWEST_ROWS && grid.dots().0 >= SCREEN;
    if !is_fine || lines.len() > MOST_LINES {
        return Vec::new();
    }
    let plain = lines.iter().filter(|line| !is_all_large(line));
    let Some(placed) = spread(plain, pixels, grid) else { return Vec::new() };
    lines.retain(is_all_large);
    placed
}

/// Pushes each line clear of those above it, and then raises each stack by half of its growth.
fn spread<'a>(
    plain: impl Iterator<Item = &'a TextLine>,
    pixels: &Pixels,
    grid: Grid,
) -> Option<Vec<DotLine>> {
    let mut stacks: Vec<Stack> = Vec::new();
    for line in plain {
        let mut line = DotLine::new(line, pixels, grid)?;
        // Stacks that are this near could meet once they have been raised.
        let is_near = |stack: &mut Stack| stack.push_on(&line, grid) > -MOST_GROWTH / 2;
        let mut stack = Stack::default();
        for above in stacks.extract_if(.., is_near) {
            stack.lines.extend(above.lines);
            stack.growth = stack.growth.max(above.growth);
        }
        let push = stack.push_on(&line, grid).max(0);
        if push > MOST_GROWTH {
            return None;
        }
        line.lower(push);
        stack.lines.push(line);
        stack.growth = stack.growth.max(push);
        stacks.push(stack);
    }
    Some(stacks.into_iter().flat_map(|stack| stack.raised(grid)).collect())
}

/// Lines that are closely above one another.
#[derive(Default)]
struct Stack {
    lines: Vec<DotLine>,
    growth: i32,
}

impl Stack {
    /// How far it would push a line down. Lines that the cart drew over each other are left so.
    fn push_on(&self, below: &DotLine, grid: Grid) -> i32 {
        let (y, top, columns) = (below.line.y(), below.down().start, below.columns(grid));
        let is_above = |above: &&DotLine| {
            y - above.line.y() >= above.line.first().height - 1
                && above.columns(grid) & columns != 0
        };
        let pushes = self.lines.iter().filter(is_above);
        pushes.map(|above| above.down().end + line_gap(grid) - top).max().unwrap_or(i32::MIN)
    }

    fn raised(mut self, grid: Grid) -> Vec<DotLine> {
        let top = self.lines.iter().map(|line| line.down().start).min().unwrap_or(0);
        let bottom = self.lines.iter().map(|line| line.down().end).max().unwrap_or(0);
        let rise = (bottom - grid.dots().1).clamp(self.growth / 2, self.growth).min(top.max(0));
        self.lines.iter_mut().for_each(|line| line.lower(-rise));
        self.lines
    }
}
