//! The picture as block characters and text.

use super::grid::{Cell, Row, WIDEST};
use super::layout::{Layout, Method};
use super::scale::{Pixels, Scaler};
use super::text::{Grid, Text};
use super::tone::Tone;
use crate::machine::palette::COLOUR_COUNT;
use crate::machine::{Frame, SCREEN_SIZE};

/// Turns frames into cells, for one layout.
pub enum Cells {
    /// Half blocks, with each pixel this many columns wide.
    Exact(usize),
    Scaled(Box<Scaled>),
}

pub struct Scaled {
    scaler: Scaler,
    text: Text,
    rows: Vec<Row>,
}

impl Cells {
    /// The layout's area must not be empty.
    pub fn new(layout: Layout) -> Self {
        let Method::Scaled(blocks) = layout.method else { return Self::Exact(layout.stretch()) };
        let height = usize::from(layout.area.height);
        let scaler = Scaler::new(blocks, layout.width(), height);
        let text = Text::new(Grid { blocks, columns: layout.width(), rows: height });
        let rows = vec![[Cell::flat(Tone::of(0)); WIDEST]; height];
        Self::Scaled(Box::new(Scaled { scaler, text, rows }))
    }

    /// Must come before the frame's rows are asked for.
    pub fn prepare(&mut self, frame: &Frame) {
        let Self::Scaled(scaled) = self else { return };
        let Scaled { scaler, text, rows } = &mut **scaled;
        let mut pixels: Pixels = [[0; SCREEN_SIZE]; SCREEN_SIZE];
        for (pixel, colour) in pixels.as_flattened_mut().iter_mut().zip(frame.pixels.iter()) {
            *pixel = colour % COLOUR_COUNT as u8;
        }
        text.extract(&frame.glyphs, &mut pixels);
        scaler.scale(&pixels, rows);
        text.write(rows);
    }

    /// Whether scenery is where it would be had it not scrolled there.
    pub fn is_settled(&self) -> bool {
        !matches!(self, Self::Scaled(scaled) if !scaled.scaler.is_settled())
    }

    pub fn settle(&mut self) {
        if let Self::Scaled(scaled) = self {
            scaled.scaler.settle();
        }
    }

    /// Only the first [`Layout::width`] cells count.
    pub fn row(&self, frame: &Frame, y: usize) -> Row {
        match self {
            Self::Exact(scale) => {
                let [top, bottom] = halves(frame, y, *scale);
                std::array::from_fn(|x| Cell::halves(Tone::of(top[x]), Tone::of(bottom[x])))
            }
            Self::Scaled(scaled) => scaled.rows[y],
        }
    }

    /// Whether the pixels alone show that a row is the same in two frames.
    pub fn is_unchanged(&self, old: &Frame, new: &Frame, y: usize) -> bool {
        matches!(*self, Self::Exact(scale) if halves(old, y, scale) == halves(new, y, scale))
    }
}

/// The pixels in the top and the bottom of a row of cells.
fn halves(frame: &Frame, y: usize, scale: usize) -> [&[u8; SCREEN_SIZE]; 2] {
    [2 * y, 2 * y + 1].map(|half| &frame.pixels.as_chunks().0[half / scale])
}
