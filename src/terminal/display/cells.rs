//! The picture as block characters and text.

use super::grid::{Cell, Mask, Row, WIDEST, bits, differences};
use super::layout::{Layout, Method};
use super::scale::{Pixels, Scaler};
use super::text::Text;
use crate::machine::palette::COLOUR_COUNT;
use crate::machine::{Frame, SCREEN_SIZE};

/// Turns frames into cells, for one layout.
#[derive(Clone)]
pub struct Cells {
    layout: Layout,
    scaled: Option<(Scaler, Text, Box<Pixels>)>,
    rows: Vec<Row>,
}

impl Cells {
    pub fn new(layout: Layout) -> Self {
        let rows = usize::from(layout.area.height);
        let scaled = match layout.method {
            Method::Scaled(blocks) if !layout.area.is_empty() => {
                let pixels = Box::new([[0; SCREEN_SIZE]; SCREEN_SIZE]);
                Some((Scaler::new(blocks, layout.width(), rows), Text::default(), pixels))
            }
            _ => None,
        };
        Self { layout, scaled, rows: vec![[Cell::flat(0); WIDEST]; rows] }
    }

    /// Gives away the last cells, for as many rows to write the next ones in.
    pub fn swap(&mut self, rows: &mut Vec<Row>) {
        std::mem::swap(&mut self.rows, rows);
    }

    /// Only the first [`Layout::width`] cells of each row count.
    pub fn of(&mut self, frame: &Frame) -> &mut [Row] {
        let layout = &self.layout;
        if let Some((scaler, text, pixels)) = &mut self.scaled {
            for (pixel, colour) in pixels.as_flattened_mut().iter_mut().zip(frame.pixels.iter()) {
                *pixel = colour % COLOUR_COUNT as u8;
            }
            text.lift(&frame.glyphs, pixels, layout.blocks(), (layout.width(), self.rows.len()));
            self.rows.copy_from_slice(scaler.scale(pixels));
            text.write(&mut self.rows, layout.width());
        } else if let Method::Exact(scale) = layout.method {
            for (y, row) in self.rows.iter_mut().enumerate() {
                let [top, bottom] = halves(frame, y, scale);
                *row = std::array::from_fn(|x| Cell::halves(top[x], bottom[x]));
            }
        }
        &mut self.rows
    }

    /// The cells that differ between two frames, if their pixels are enough to tell.
    pub fn changes(&self, old: &Frame, new: &Frame) -> Option<Vec<Mask>> {
        let Method::Exact(scale) = self.layout.method else { return None };
        let in_row = |y| {
            let (old, new) = (halves(old, y, scale), halves(new, y, scale));
            differences(old[0], new[0]) | differences(old[1], new[1])
        };
        Some((0..self.rows.len()).map(in_row).collect())
    }

    /// Brings an older frame's `rows` up to date, given its [`Self::changes`].
    pub fn patch(&self, rows: &mut [Row], changes: &[Mask], frame: &Frame) {
        let Method::Exact(scale) = self.layout.method else { return };
        for (y, (row, &changed)) in rows.iter_mut().zip(changes).enumerate() {
            let [top, bottom] = halves(frame, y, scale);
            bits(changed).for_each(|x| row[x] = Cell::halves(top[x], bottom[x]));
        }
    }
}

/// The pixels in the top and the bottom of a row of cells.
fn halves(frame: &Frame, y: usize, scale: usize) -> [&[u8; SCREEN_SIZE]; 2] {
    [2 * y, 2 * y + 1].map(|half| &frame.pixels.as_chunks().0[half / scale])
}
