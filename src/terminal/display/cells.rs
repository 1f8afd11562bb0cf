//! The picture as block characters and text.

use super::grid::{Cell, Row, WIDEST};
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
            let (pixels, _) = frame.pixels.as_chunks::<SCREEN_SIZE>();
            for (y, row) in self.rows.iter_mut().enumerate() {
                let halves = pixels[2 * y / scale].iter().zip(&pixels[(2 * y + 1) / scale]);
                for (cell, (&top, &bottom)) in row.iter_mut().zip(halves) {
                    *cell = Cell::halves(top, bottom);
                }
            }
        }
        &mut self.rows
    }
}
