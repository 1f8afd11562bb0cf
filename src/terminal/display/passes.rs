//! Shares out changed cells among passes, each of which paints with one pen.

use super::grid::{Cell, Mask, Row, bits};
use super::pens::Pens;
use super::writer::Pen;

const NONE: u32 = u32::MAX;
/// A move of up to this many columns, and one row, is short.
const NEAR: u8 = 5;
/// How many runs on either side of one, in reading order, may be that near.
const NEIGHBOURS: usize = 12;

/// Equal cells side by side.
#[derive(Clone, Copy)]
struct Run {
    cell: Cell,
    row: u16,
    start: u8,
    end: u8,
    /// The run before it in the same pass.
    previous: u32,
    pass: u16,
}

impl Run {
    fn is_near(&self, other: &Self) -> bool {
        self.row.abs_diff(other.row) <= 1
            && self.start <= other.end + NEAR
            && other.start <= self.end + NEAR
    }
}

/// Keeps its buffers from frame to frame.
#[derive(Clone, Default)]
pub struct Passes {
    pens: Pens,
    runs: Vec<Run>,
    /// For each pen, its last run.
    lasts: Vec<u32>,
}

impl Passes {
    /// Returns the number of passes. With `has_solid`, a flat cell may be a full block of ink.
    pub fn plan(&mut self, wanted: &[Row], changed: &[Mask], pen: Pen, has_solid: bool) -> usize {
        self.runs.clear();
        for ((row, cells), &changed) in (0..).zip(wanted).zip(changed) {
            for x in bits(changed) {
                let (cell, start) = (cells[x], x as u8);
                match self.runs.last_mut() {
                    Some(run) if (run.cell, run.row, run.end) == (cell, row, start) => run.end += 1,
                    _ => {
                        self.pens.need(cell);
                        let end = start + 1;
                        self.runs.push(Run { cell, row, start, end, previous: NONE, pass: 0 });
                    }
                }
            }
        }
        self.pens.plan(pen, has_solid);
        self.lasts.clear();
        self.lasts.resize(self.pens.order.len(), NONE);
        for index in 0..self.runs.len() {
            let pass = self.pass_of(index, has_solid);
            self.runs[index].pass = pass as u16;
            self.runs[index].previous = std::mem::replace(&mut self.lasts[pass], index as u32);
        }
        self.lasts.len()
    }

    /// The runs of equal cells in all the passes.
    pub fn runs(&self) -> usize {
        self.runs.len()
    }

    /// A flat run is painted along with a neighbour whose pen has its colour, to save a move.
    fn pass_of(&self, index: usize, has_solid: bool) -> usize {
        let run = &self.runs[index];
        let own = self.pens.index(run.cell).into();
        if !run.cell.is_flat() {
            return own;
        }
        let pass_beside = |index: usize| {
            let other = self.runs.get(index).filter(|other| !other.cell.is_flat())?;
            let touches =
                other.row == run.row && (other.end == run.start || other.start == run.end);
            touches.then(|| usize::from(self.pens.index(other.cell)))
        };
        let mut passes = [index.wrapping_sub(1), index + 1].map(pass_beside).into_iter().flatten();
        let (pens, colour) = (&self.pens.order, Some(run.cell.background()));
        let as_spaces = passes.clone().filter(|&pass| pens[pass].background == colour).min();
        let may_be_solid = has_solid && run.end - run.start == 1;
        let as_solid = || passes.find(|&pass| may_be_solid && pens[pass].foreground == colour);
        as_spaces.or_else(as_solid).or_else(|| self.pass_nearby(index)).unwrap_or(own)
    }

    /// A pass that comes near a flat run, with its colour as the paper. The place that a speck has
    /// left is thus wiped as the speck is drawn. Only earlier runs have their passes yet.
    fn pass_nearby(&self, index: usize) -> Option<usize> {
        let (earlier, rest) = self.runs.split_at(index);
        let (run, later) = rest.split_first()?;
        let earlier =
            earlier.iter().rev().take(NEIGHBOURS).take_while(|other| other.row + 1 >= run.row);
        let earlier = earlier.filter(|other| other.is_near(run)).map(|other| other.pass);
        let later = later.iter().take(NEIGHBOURS).take_while(|other| other.row <= run.row + 1);
        let later = later.filter(|other| other.cell != run.cell && other.is_near(run));
        let mut passes =
            earlier.chain(later.map(|other| self.pens.index(other.cell))).map(usize::from);
        passes.find(|&pass| self.pens.order[pass].background == Some(run.cell.background()))
    }

    /// Marks the cells of a pass in `due`, and gives its pen if there are any.
    pub fn mark(&self, pass: usize, due: &mut [Mask]) -> Option<Pen> {
        let mut run = self.runs.get(self.lasts[pass] as usize)?;
        loop {
            let cells = Mask::MAX >> (Mask::BITS - u32::from(run.end - run.start));
            due[usize::from(run.row)] |= cells << run.start;
            match self.runs.get(run.previous as usize) {
                Some(previous) => run = previous,
                None => return Some(self.pens.order[pass]),
            }
        }
    }
}
