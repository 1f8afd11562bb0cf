//! Sorts changed cells by the pen that they need, and picks the order of the pens.

use super::grid::{Mask, Row, bits};
use super::writer::Pen;
use crate::machine::palette::COLOUR_COUNT;

const PAIRS: usize = COLOUR_COUNT * COLOUR_COUNT;
/// A list for each pair of colours as blocks, for each as text, and for each flat colour.
const LISTS: usize = 2 * PAIRS + COLOUR_COUNT;

fn blocks(first: u8, second: u8) -> usize {
    usize::from(first.min(second)) * COLOUR_COUNT + usize::from(first.max(second))
}

fn text(foreground: u8, background: u8) -> usize {
    PAIRS + usize::from(foreground) * COLOUR_COUNT + usize::from(background)
}

fn flat(colour: u8) -> usize {
    2 * PAIRS + usize::from(colour)
}

/// A bit for each colour.
type Colours = u32;

fn each(colours: Colours) -> impl Iterator<Item = u8> {
    bits(colours.into()).map(|colour| colour as u8)
}

/// Equal cells side by side.
struct Run {
    row: u16,
    start: u8,
    length: u8,
    /// The run before it in the same list.
    previous: u32,
}

#[derive(Clone, Copy, Default)]
struct List {
    runs: u32,
    last: u32,
}

pub struct Passes {
    runs: Vec<Run>,
    lists: Box<[List; LISTS]>,
    /// For each colour, those that it has yet to share a pen with.
    partners: [Colours; COLOUR_COUNT],
    flats: Colours,
}

impl Default for Passes {
    fn default() -> Self {
        let lists = Box::new([List::default(); LISTS]);
        Self { runs: Vec::new(), lists, partners: [0; COLOUR_COUNT], flats: 0 }
    }
}

impl Passes {
    pub fn collect(&mut self, wanted: &[Row], dirty: &[Mask]) {
        self.runs.clear();
        for (y, (row, &dirty)) in wanted.iter().zip(dirty).enumerate() {
            let mut end = None;
            for x in bits(dirty) {
                let cell = row[x];
                if end.replace(x + 1) == Some(x)
                    && row[x - 1] == cell
                    && let Some(run) = self.runs.last_mut()
                {
                    run.length += 1;
                    continue;
                }
                let (ink, paper) = (cell.foreground(), cell.background());
                let list = if cell.is_flat() {
                    self.flats |= 1 << paper;
                    flat(paper)
                } else {
                    self.partners[usize::from(ink)] |= 1 << paper;
                    self.partners[usize::from(paper)] |= 1 << ink;
                    if cell.is_text() { text(ink, paper) } else { blocks(ink, paper) }
                };
                let list = &mut self.lists[list];
                let previous = std::mem::replace(&mut list.last, self.runs.len() as u32);
                list.runs += 1;
                self.runs.push(Run { row: y as u16, start: x as u8, length: 1, previous });
            }
        }
    }

    /// Picks the pen to follow `current`, and marks its cells in `due`.
    pub fn next(&mut self, current: Pen, due: &mut [Mask]) -> Option<Pen> {
        let (foreground, background) = self.choose(current)?;
        if let Some(foreground) = foreground {
            self.take(blocks(foreground, background), due);
            self.take(text(foreground, background), due);
            if self.lists[text(background, foreground)].runs == 0 {
                self.partners[usize::from(foreground)] &= !(1 << background);
                self.partners[usize::from(background)] &= !(1 << foreground);
            }
        }
        self.take(flat(background), due);
        self.flats &= !(1 << background);
        Some(Pen { foreground, background: Some(background) })
    }

    /// The best of the pens that need the fewest changes, as its foreground and background.
    fn choose(&self, current: Pen) -> Option<(Option<u8>, u8)> {
        let partners = |colour: u8| self.partners[usize::from(colour)];
        let pen = |foreground, background| {
            Some((self.worth(foreground, background, current)?, Some(foreground), background))
        };
        let with_background = |paper| each(partners(paper)).filter_map(move |ink| pen(ink, paper));
        let with_foreground = |ink| each(partners(ink)).filter_map(move |paper| pen(ink, paper));
        let lone_flats = || each(self.flats).filter(|&colour| partners(colour) == 0);
        let no_change = || {
            let paper = current.background?;
            let lone = lone_flats().any(|colour| colour == paper).then_some((0, None, paper));
            lone.or_else(|| pen(current.foreground?, paper))
        };
        let one_change = || {
            let pens = current.background.into_iter().flat_map(with_background);
            let pair = pens.chain(current.foreground.into_iter().flat_map(with_foreground)).max();
            pair.or_else(|| lone_flats().map(|paper| (self.runs(flat(paper)), None, paper)).max())
        };
        let two_changes = || (0..COLOUR_COUNT as u8).flat_map(with_background).max();
        let (_, foreground, background) = no_change().or_else(one_change).or_else(two_changes)?;
        Some((foreground, background))
    }

    /// How good it would be to use this pen next, if it has any blocks or text to paint.
    fn worth(&self, foreground: u8, background: u8, current: Pen) -> Option<i32> {
        let shared =
            self.runs(blocks(foreground, background)) + self.runs(text(foreground, background));
        let is_last_pass = |colour: u8| self.partners[usize::from(colour)].is_power_of_two();
        let keeps_background = current.background == Some(background);
        // Busy pens go first, while most cells can still be painted over.
        let busy = shared + self.runs(flat(background)) + 5 * i32::from(keeps_background);
        // A colour that leads nowhere else is best done while its partner is at hand.
        let ends = is_last_pass(if keeps_background { foreground } else { background });
        // Flat cells need a pass of their own if their colour never gets to be the background.
        let strands = is_last_pass(foreground) && self.runs(flat(foreground)) > 0;
        (shared > 0).then_some(busy + 10 * i32::from(ends) - 1000 * i32::from(strands))
    }

    fn runs(&self, list: usize) -> i32 {
        self.lists[list].runs as i32
    }

    fn take(&mut self, list: usize, due: &mut [Mask]) {
        let List { runs, mut last } = std::mem::take(&mut self.lists[list]);
        for _ in 0..runs {
            let run = &self.runs[last as usize];
            let cells = Mask::MAX >> (Mask::BITS - u32::from(run.length));
            due[usize::from(run.row)] |= cells << run.start;
            last = run.previous;
        }
    }
}
