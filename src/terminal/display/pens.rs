//! Picks the order of a frame's pens, so that one colour carries over from each to the next.

use std::cmp::Reverse;
use std::hint::select_unpredictable;

use super::grid::{Cell, bits};
use super::writer::Pen;
use crate::machine::palette::COLOUR_COUNT;

const PAIRS: usize = COLOUR_COUNT * COLOUR_COUNT;
/// Cells of one kind need the same pen. There is a kind for each pair of colours as blocks, for each
/// as text, and for each flat colour.
const KINDS: usize = 2 * PAIRS + COLOUR_COUNT;

/// Up to this many flat runs are cheaper as full blocks than with a pen of their own.
const FEW_RUNS: i32 = 10;

fn blocks(first: u8, second: u8) -> usize {
    usize::from(first.min(second)) * COLOUR_COUNT + usize::from(first.max(second))
}

fn text(ink: u8, paper: u8) -> usize {
    PAIRS + usize::from(ink) * COLOUR_COUNT + usize::from(paper)
}

fn flat(colour: u8) -> usize {
    2 * PAIRS + usize::from(colour)
}

fn kind(cell: Cell) -> usize {
    let (ink, paper) = (cell.foreground(), cell.background());
    let inked = select_unpredictable(cell.is_text(), text(ink, paper), blocks(ink, paper));
    select_unpredictable(cell.is_flat(), flat(paper), inked)
}

/// A bit for each colour.
type Colours = u32;

fn each(colours: Colours) -> impl Iterator<Item = u8> {
    bits(colours.into()).map(|colour| colour as u8)
}

pub struct Pens {
    /// For each kind, the runs that have no pen yet.
    runs: Box<[i32; KINDS]>,
    /// For each kind, the index of its pen in `order`.
    indices: Box<[u16; KINDS]>,
    /// For each colour, those that it has yet to share a pen with.
    partners: [Colours; COLOUR_COUNT],
    flats: Colours,
    /// For each colour, the flat runs that it had before any had a pen.
    flat_runs: [i32; COLOUR_COUNT],
    pub order: Vec<Pen>,
}

impl Default for Pens {
    fn default() -> Self {
        let (runs, indices) = (Box::new([0; KINDS]), Box::new([0; KINDS]));
        Self {
            runs,
            indices,
            partners: [0; COLOUR_COUNT],
            flats: 0,
            flat_runs: [0; COLOUR_COUNT],
            order: Vec::new(),
        }
    }
}

impl Pens {
    /// Notes a run of this cell.
    pub fn need(&mut self, cell: Cell) {
        let (ink, paper) = (cell.foreground(), cell.background());
        self.runs[kind(cell)] += 1;
        let is_inked = Colours::from(!cell.is_flat());
        self.flats |= (1 - is_inked) << paper;
        self.partners[usize::from(ink)] |= is_inked << paper;
        self.partners[usize::from(paper)] |= is_inked << ink;
    }

    /// Orders the pens that are needed, starting from the one in hand. With `has_solid`, a flat cell
    /// may be a full block of ink.
    pub fn plan(&mut self, mut pen: Pen, has_solid: bool) {
        self.order.clear();
        self.flat_runs = std::array::from_fn(|colour| self.runs[flat(colour as u8)]);
        while let Some((ink, paper)) = self.choose(pen) {
            if let Some(ink) = ink {
                self.assign(blocks(ink, paper));
                self.assign(text(ink, paper));
                if self.runs[text(paper, ink)] == 0 {
                    self.partners[usize::from(ink)] &= !(1 << paper);
                    self.partners[usize::from(paper)] &= !(1 << ink);
                }
                if has_solid
                    && self.partners[usize::from(ink)] == 0
                    && self.runs[flat(ink)] <= FEW_RUNS
                {
                    self.assign_flat(ink);
                }
            }
            self.assign_flat(paper);
            self.order.push(Pen { foreground: ink, background: Some(paper) });
            pen = Pen { foreground: ink.or(pen.foreground), background: Some(paper) };
        }
    }

    /// The index of the first pen that can paint a cell that was needed.
    pub fn index(&self, cell: Cell) -> u16 {
        self.indices[kind(cell)]
    }

    fn assign_flat(&mut self, colour: u8) {
        self.assign(flat(colour));
        self.flats &= !(1 << colour);
    }

    fn assign(&mut self, kind: usize) {
        if std::mem::take(&mut self.runs[kind]) > 0 {
            self.indices[kind] = self.order.len() as u16;
        }
    }

    /// The best of the pens that need the fewest changes, as its ink and paper.
    fn choose(&self, current: Pen) -> Option<(Option<u8>, u8)> {
        let partners = |colour: u8| self.partners[usize::from(colour)];
        let pen = |ink, paper| Some((self.worth(ink, paper, current)?, Some(ink), paper));
        let with_paper = |paper| each(partners(paper)).filter_map(move |ink| pen(ink, paper));
        let with_ink = |ink| each(partners(ink)).filter_map(move |paper| pen(ink, paper));
        let lone_flats = || each(self.flats).filter(|&colour| partners(colour) == 0);
        let no_change = || {
            let paper = current.background?;
            let lone = lone_flats().any(|colour| colour == paper).then_some((0, None, paper));
            lone.or_else(|| pen(current.foreground?, paper))
        };
        let one_change = || {
            let pens = current.background.into_iter().flat_map(with_paper);
            let pair = pens.chain(current.foreground.into_iter().flat_map(with_ink)).max();
            pair.or_else(|| lone_flats().map(|paper| (self.runs[flat(paper)], None, paper)).max())
        };
        let two_changes = || (0..COLOUR_COUNT as u8).flat_map(with_paper).max();
        let (_, ink, paper) = no_change().or_else(one_change).or_else(two_changes)?;
        Some((ink, paper))
    }

    /// How good it would be to use this pen next, if it has any blocks or text to paint.
    fn worth(&self, ink: u8, paper: u8, current: Pen) -> Option<i32> {
        // The more often flat of two colours is the paper. A shape is then spelt alike in every frame.
        let flatness = |colour: u8| (self.flat_runs[usize::from(colour)], Reverse(colour));
        if flatness(ink) > flatness(paper) && self.runs[text(ink, paper)] == 0 {
            return None;
        }
        let shared = self.runs[blocks(ink, paper)] + self.runs[text(ink, paper)];
        let is_last_pass = |colour: u8| self.partners[usize::from(colour)].is_power_of_two();
        let keeps_paper = current.background == Some(paper);
        // Busy pens go first, while most cells can still be painted over.
        let flats = self.runs[flat(paper)];
        let busy = shared + flats + 10 * i32::from(flats > 0);
        // A colour that leads nowhere else is best done while its partner is at hand.
        let ends = is_last_pass(if keeps_paper { ink } else { paper });
        // Flat cells are dearer if their colour never gets to be the paper.
        let strands = is_last_pass(ink) && self.runs[flat(ink)] > 0;
        (shared > 0).then_some(busy + 10 * i32::from(ends) - 1000 * i32::from(strands))
    }
}
