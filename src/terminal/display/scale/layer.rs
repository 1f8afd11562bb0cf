//! Keeps cells in step with the scenery while the camera scrolls.
//!
//! A cell is seldom a whole number of pixels, so scenery that moves a pixel is cut up differently,
//! and its details flicker. A layer's cells move with it, and cut it up the same way in every frame.
//! It then goes a whole cell at a time, and is never more than half a cell from its place.

use std::cmp::Reverse;
use std::iter::once;

use super::super::grid::{Mask, move_within, shifted, span};
use super::Masks;
use super::motion::{Motion, Step};
use super::regions::{CELL, Strip};

/// The screen's own, and those of scenery that moves at three speeds.
const MOST_LAYERS: usize = 4;
/// Scenery covers at least one in this many cells. Anything less is a sprite, whose exact place
/// matters more.
const LEAST_SHARE: usize = 24;
/// The most frames between two steps of one slow scroll.
const LONGEST_GAP: u32 = 16;
/// Scenery at another speed may keep up for a step or two, but not for this many.
const MOST_SHARED_STEPS: u32 = 6;

/// A bit for each cell.
type CellMasks = Vec<Mask>;

/// The part of the picture that moves as one.
#[derive(Clone)]
pub struct Layer {
    pub columns: Vec<Strip>,
    pub rows: Vec<Strip>,
    pub cells: CellMasks,
    /// Which of this frame's motions it makes, and the whole cells that it moves by.
    pub motion: usize,
    pub moved: Step,
    /// The cells that it had in the last frame, where they are now.
    pub carried: CellMasks,
    last_step: Step,
    /// The steps in a row that a larger layer has made too.
    shared_steps: u32,
    travel: [Travel; 2],
}

/// The scrolling along one axis.
#[derive(Clone, Copy)]
struct Travel {
    /// How far the layer's cells are beyond the screen's, in the units of a [`Strip`].
    offset: isize,
    /// The frames since the last step, and how many there may be before the scroll is over.
    idle: u32,
    patience: u32,
}

impl Travel {
    const NONE: Self = Self { offset: 0, idle: LONGEST_GAP, patience: 0 };

    /// Gives the whole cells moved, or nothing if the scroll is over and the cells have gone back.
    fn advance(&mut self, distance: isize) -> Option<isize> {
        self.idle = LONGEST_GAP.min(self.idle) + 1;
        if distance != 0 {
            self.patience = LONGEST_GAP.min(2 * std::mem::take(&mut self.idle));
        } else if self.is_over() && std::mem::take(&mut self.offset) != 0 {
            return None;
        }
        let cells = (self.offset + distance + CELL / 2).div_euclid(CELL);
        self.offset += distance - cells * CELL;
        Some(cells)
    }

    fn is_over(self) -> bool {
        self.idle > self.patience
    }
}

impl Layer {
    fn new(columns: usize, rows: usize) -> Self {
        Self {
            columns: Strip::all(columns, 0),
            rows: Strip::all(rows, 0),
            cells: vec![0; rows],
            motion: 0,
            moved: [0; 2],
            carried: vec![0; rows],
            last_step: [0; 2],
            shared_steps: 0,
            travel: [Travel::NONE; 2],
        }
    }

    /// Takes the cells that are `wanted`, `explained` by its motion and still `open`.
    fn take(&mut self, wanted: &[Mask], explained: &[Mask], open: &mut [Mask]) {
        for (y, cells) in self.cells.iter_mut().enumerate() {
            *cells |= wanted[y] & explained[y] & open[y];
            open[y] &= !*cells;
        }
    }

    fn split_off(&mut self, cells: CellMasks) -> Self {
        // Either part may be slower than the whole seemed.
        let moving = self.travel.iter_mut().filter(|travel| !travel.is_over());
        moving.for_each(|travel| travel.patience = LONGEST_GAP);
        self.cells.iter_mut().zip(&cells).for_each(|(own, gone)| *own &= !gone);
        Self { cells, ..self.clone() }
    }

    fn advance(&mut self, motion: usize, step: Step) {
        self.motion = motion;
        if step != [0; 2] {
            self.last_step = step;
        }
        let [right, down] = [(0, &mut self.columns), (1, &mut self.rows)].map(|(axis, strips)| {
            let (travel, count) = (&mut self.travel[axis], strips.len());
            let before = travel.offset;
            let moved = travel.advance(step[axis] * count as isize);
            if travel.offset != before {
                *strips = Strip::all(count, travel.offset);
            }
            moved.filter(|cells| cells.unsigned_abs() < count)
        });
        let Some((right, down)) = right.zip(down) else { return self.carried.fill(0) };
        self.moved = [right, down];
        self.carried = self.cells.iter().map(|&row| shifted(row, right)).collect();
        move_within(&mut self.carried, down, 0);
    }
}

/// The first layer stays with the screen. It has what does not move, and what moves on its own.
pub struct Layers {
    all: Vec<Layer>,
    /// All the pixels that each column and each row of cells may show, in any layer.
    column_reach: Vec<Strip>,
    row_reach: Vec<Strip>,
}

impl Layers {
    pub fn new(columns: usize, rows: usize) -> Self {
        Self {
            all: vec![Layer::new(columns, rows)],
            column_reach: Strip::widest(columns),
            row_reach: Strip::widest(rows),
        }
    }

    pub fn all(&self) -> &[Layer] {
        &self.all
    }

    pub fn last_steps(&self) -> Vec<Step> {
        self.all[1..].iter().map(|layer| layer.last_step).collect()
    }

    /// Gives all the cells back to the screen.
    pub fn settle(&mut self) {
        self.all.truncate(1);
    }

    /// Moves each layer, and shares the cells out. The first motion must be none at all, and
    /// `changes` are the samples that are other than they were.
    pub fn follow(&mut self, motions: &[Motion], changes: &Masks) {
        let (columns, rows) = (self.column_reach.len(), self.row_reach.len());
        let mut open = vec![span(0, columns); rows];
        self.all[0].advance(0, [0; 2]);
        if self.all.len() == 1 && motions.len() == 1 {
            self.all[0].cells = open;
            return;
        }
        let unexplained = once(changes).chain(motions[1..].iter().map(|one| &one.unexplained));
        let explained: Vec<_> = unexplained.map(|pixels| self.clear_of(pixels)).collect();
        self.advance(motions, &explained);
        self.drop_spent();
        self.share_out(&explained, &mut open);
        for (motion, fits) in explained.iter().enumerate() {
            if self.deserves_layer(fits, &open) {
                let mut layer = Layer::new(columns, rows);
                layer.advance(motion, motions[motion].step);
                layer.take(fits, fits, &mut open);
                self.all.push(layer);
            }
        }
        self.all[0].cells.iter_mut().zip(open).for_each(|(cells, open)| *cells |= open);
    }

    /// Gives each layer cells that have made its motion. A plain cell or a level edge has made
    /// several, so each layer has its claims, which are met from the strongest to the weakest.
    fn share_out(&mut self, explained: &[CellMasks], open: &mut [Mask]) {
        let rows = open.len();
        let claims = |layer: &mut Layer| {
            let had = std::mem::replace(&mut layer.cells, vec![0; rows]);
            let others = || explained.iter().enumerate().filter(|&(at, _)| at != layer.motion);
            let only_its = |y: usize| {
                others().fold(explained[layer.motion][y], |own, (_, other)| own & !other[y])
            };
            let sure: Vec<_> = (0..rows).map(|y| had[y] & only_its(y)).collect();
            let around = |y: usize| sure[y.saturating_sub(1)..rows.min(y + 2)].iter();
            let beside = (0..rows)
                .map(|y| around(y).fold(0, |all, row| all | row | row << 1 | row >> 1))
                .collect();
            [sure, beside, had, vec![Mask::MAX; rows]]
        };
        let mut claims: Vec<_> = self.all.iter_mut().map(claims).collect();
        // What has stayed still with the screen is never dragged along by its neighbours.
        let had = claims[0][2].clone();
        claims[0][..2].fill(had);
        for strength in 0..claims[0].len() {
            for (layer, claims) in self.all.iter_mut().zip(&claims) {
                layer.take(&claims[strength], &explained[layer.motion], open);
            }
        }
    }

    /// Moves each layer by the motion that most of it makes. Where much of it makes another, that
    /// part is at another distance, and gets a layer of its own.
    fn advance(&mut self, motions: &[Motion], explained: &[CellMasks]) {
        let likeliest = |cells: &[Mask]| {
            let share = |&motion: &usize| count_common(cells, &explained[motion]);
            (0..motions.len()).rev().max_by_key(share).unwrap_or(0)
        };
        for index in 1..self.all.len() {
            let cells = &self.all[index].cells;
            let main = likeliest(cells);
            let rest: Vec<_> = cells.iter().zip(&explained[main]).map(|(a, b)| a & !b).collect();
            let other = likeliest(&rest);
            if self.deserves_layer(&rest, &explained[other]) {
                let mut part = self.all[index].split_off(rest);
                part.advance(other, motions[other].step);
                self.all.push(part);
            }
            self.all[index].advance(main, motions[main].step);
        }
    }

    /// Whether the cells that are in both of these are enough, and there is room.
    fn deserves_layer(&self, first: &[Mask], second: &[Mask]) -> bool {
        let all = self.column_reach.len() * self.row_reach.len();
        self.all.len() < MOST_LAYERS && count_common(first, second) * LEAST_SHARE > all
    }

    /// Drops the layers that have stopped, or that move as a larger one does.
    fn drop_spent(&mut self) {
        let mut scenery = self.all.split_off(1);
        scenery.sort_by_cached_key(|layer| Reverse(count_common(&layer.cells, &layer.cells)));
        for mut layer in scenery {
            let mut larger =
                self.all.iter().map(|other| other.motion).filter(|&motion| motion != 0);
            if larger.clone().any(|motion| motion == layer.motion) {
                layer.shared_steps += 1;
            } else if layer.motion != 0 || larger.next().is_some() {
                layer.shared_steps = 0;
            }
            if layer.shared_steps < MOST_SHARED_STEPS && !layer.travel.iter().all(|t| t.is_over()) {
                self.all.push(layer);
            }
        }
    }

    /// The cells that would hold none of these pixels, in any layer.
    fn clear_of(&self, pixels: &Masks) -> CellMasks {
        self.row_reach.iter().map(|row| !touching(&self.column_reach, row, pixels)).collect()
    }
}

/// The cells of a row that hold any of these pixels.
pub fn touching(columns: &[Strip], row: &Strip, pixels: &Masks) -> Mask {
    let pixels = row.pixels().fold(0, |all, y| all | pixels[y]);
    if pixels == 0 {
        return 0;
    }
    columns.iter().rev().fold(0, |cells, column| cells << 1 | Mask::from(pixels & column.mask != 0))
}

fn count_common(first: &[Mask], second: &[Mask]) -> usize {
    first.iter().zip(second).map(|(first, second)| (first & second).count_ones() as usize).sum()
}
