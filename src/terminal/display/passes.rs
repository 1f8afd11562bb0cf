//! Shares out changed cells among passes, each of which paints with one pen.

use super::grid::{Cell, Mask, Row, bits};
use super::pens::Pens;
use super::writer::Pen;

/// A move of up to this many columns, and one row, is short.
const NEAR: u8 = 5;
/// How many runs on either side of one, in reading order, may be that near.
const NEIGHBOURS: usize = 12;

/// Equal cells side by side.
#[derive(Clone, Copy)]
pub struct Run {
    pub cell: Cell,
    pub row: u16,
    pub start: u8,
    pub end: u8,
    pass: u16,
    /// The background of that pass.
    paper: u8,
}

impl Run {
    const NONE: Self = Self { cell: Cell::UNKNOWN, row: 0, start: 0, end: 0, pass: 0, paper: 0 };

    pub fn cells(&self) -> Mask {
        Mask::MAX >> (Mask::BITS - u32::from(self.end - self.start)) << self.start
    }

    fn is_level_with(&self, other: &Self) -> bool {
        self.row.abs_diff(other.row) <= 1
    }

    fn is_near(&self, other: &Self) -> bool {
        self.is_level_with(other)
            & (self.start <= other.end + NEAR)
            & (other.start <= self.end + NEAR)
    }

    fn touches(&self, other: &Self) -> bool {
        (other.row == self.row) & ((other.end == self.start) | (other.start == self.end))
    }
}

/// Keeps its buffers from frame to frame. Its loops avoid branches, which would be mispredicted.
#[derive(Default)]
pub struct Passes {
    pens: Pens,
    /// In reading order.
    runs: Vec<Run>,
    /// The indices of those that are flat, and then some of no meaning.
    flats: Vec<usize>,
    by_pass: Vec<Run>,
    /// Where each pass ends in `by_pass`.
    ends: Vec<usize>,
}

impl Passes {
    /// With `has_solid`, a flat cell may be a full block of ink.
    pub fn plan(&mut self, wanted: &[Row], changed: &[Mask], pen: Pen, has_solid: bool) {
        self.find_runs(wanted, changed);
        self.runs.iter().for_each(|run| self.pens.need(run.cell));
        self.pens.plan(pen, has_solid);
        self.flats.resize(self.runs.len(), 0);
        let mut flats = 0;
        for (index, run) in self.runs.iter_mut().enumerate() {
            run.pass = self.pens.index(run.cell);
            run.paper = self.pens.order[usize::from(run.pass)].background.unwrap_or_default();
            self.flats[flats] = index;
            flats += usize::from(run.cell.is_flat());
        }
        for &index in &self.flats[..flats] {
            let companion = self.beside(index, has_solid).or_else(|| self.nearby(index));
            if let Some(&Run { pass, paper, .. }) = companion {
                (self.runs[index].pass, self.runs[index].paper) = (pass, paper);
            }
        }
        self.sort();
    }

    /// Each pass that has anything to paint.
    pub fn iter(&self) -> impl Iterator<Item = (Pen, &[Run])> {
        let starts = std::iter::once(&0).chain(&self.ends);
        let runs = starts.zip(&self.ends).map(|(&start, &end)| &self.by_pass[start..end]);
        self.pens.order.iter().copied().zip(runs).filter(|(_, runs)| !runs.is_empty())
    }

    /// The runs of equal cells in all the passes.
    pub fn runs(&self) -> usize {
        self.runs.len()
    }

    fn find_runs(&mut self, wanted: &[Row], changed: &[Mask]) {
        self.runs.clear();
        for ((row, cells), &changed) in (0..).zip(wanted).zip(changed) {
            let mut starts = changed & !(changed << 1);
            for x in bits(changed & !starts) {
                starts |= Mask::from(cells[x] != cells[x - 1]) << x;
            }
            let lasts = changed & !((changed & !starts) >> 1);
            self.runs.extend(bits(starts).zip(bits(lasts)).map(|(start, last)| Run {
                cell: cells[start],
                row,
                start: start as u8,
                end: last as u8 + 1,
                ..Run::NONE
            }));
        }
    }

    /// A neighbour of a flat run whose pen has its colour. Painting them together saves a move.
    fn beside(&self, index: usize, has_solid: bool) -> Option<&Run> {
        let run = &self.runs[index];
        let side = |index: usize| {
            self.runs.get(index).filter(|other| !other.cell.is_flat() & other.touches(run))
        };
        let mut sides = [index.wrapping_sub(1), index + 1].map(side).into_iter().flatten();
        let colour = run.cell.background();
        let as_spaces =
            sides.clone().filter(|other| other.paper == colour).min_by_key(|other| other.pass);
        let may_be_solid = has_solid && run.end - run.start == 1;
        let ink = |other: &Run| self.pens.order[usize::from(other.pass)].foreground;
        as_spaces.or_else(|| sides.find(|other| may_be_solid && ink(other) == Some(colour)))
    }

    /// A run near a flat one, with its colour as the paper. The place that a speck has left is thus
    /// wiped as the speck is drawn. Later flat runs may yet change their passes.
    fn nearby(&self, index: usize) -> Option<&Run> {
        let (earlier, rest) = self.runs.split_at(index);
        let (run, later) = rest.split_first()?;
        let fits = |other: &Run| other.is_near(run) & (other.paper == run.cell.background());
        let is_level = |other: &&Run| other.is_level_with(run);
        let mut earlier = earlier.iter().rev().take(NEIGHBOURS).take_while(is_level);
        let mut later = later.iter().take(NEIGHBOURS).take_while(is_level);
        earlier
            .find(|other| fits(other))
            .or_else(|| later.find(|other| fits(other) & (other.cell != run.cell)))
    }

    /// A counting sort, which keeps the reading order within each pass.
    fn sort(&mut self) {
        self.ends.clear();
        self.ends.resize(self.pens.order.len(), 0);
        self.runs.iter().for_each(|run| self.ends[usize::from(run.pass)] += 1);
        self.ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        self.by_pass.resize(self.runs.len(), Run::NONE);
        for run in &self.runs {
            let end = &mut self.ends[usize::from(run.pass)];
            self.by_pass[*end] = *run;
            *end += 1;
        }
    }
}
