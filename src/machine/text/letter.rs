//! Drawing characters, plain or in a style.

use super::font::{GLYPH_HEIGHT, GLYPH_MASKS, LINE_HEIGHT, glyph_bitmap, glyph_width};
use super::log::NotedGlyph;
use super::style::{Shape, Style, mode};
use crate::machine::Machine;
use crate::machine::draw::canvas::{Area, Canvas, Paint};
use crate::machine::draw::registers::PEN;

/// A glyph that may be doubled, with a pixel to spare on every side for its outline.
#[derive(Clone, Copy)]
struct Bitmap([u32; Self::SIZE]);

impl Bitmap {
    const SIZE: usize = 18;

    fn new(shape: &Shape, style: &Style) -> Self {
        let (wide, tall) = (style.has(mode::WIDE), style.has(mode::TALL));
        let thin_rows = style.has(mode::DOTTY | mode::STRIPEY);
        let thin_columns = style.has(mode::DOTTY) || style.has(mode::STRIPEY) && !tall;
        let mut rows = [0; Self::SIZE];
        for (y, &bits) in shape.rows.iter().enumerate() {
            let mut bits = u32::from(bits);
            if wide {
                let spread = (0..8).fold(0, |spread, x| spread | (bits >> x & 1) << (2 * x));
                bits = spread * if thin_columns { 1 << style.dot_column() } else { 0b11 };
            }
            let y = 1 + if tall { 2 * y } else { y };
            rows[y] = bits << 1;
            if tall && !thin_rows {
                rows[y + 1] = bits << 1;
            }
        }
        Self(rows)
    }

    /// Its copies, moved to each of the chosen neighbours.
    fn spread(&self, neighbours: u8) -> Self {
        // Open a gap for the pixel itself, to get three bits for each row.
        let grid = u32::from(neighbours & 0x0f) | u32::from(neighbours & 0xf0) << 1;
        let mut rows = [0; Self::SIZE];
        for place in (0..9).filter(|place| grid >> place & 1 == 1) {
            for y in 1..Self::SIZE - 1 {
                rows[y - 1 + place / 3] |= self.0[y] << (place % 3) >> 1;
            }
        }
        Self(rows)
    }

    fn combine(&self, other: &Self, operation: impl Fn(u32, u32) -> u32) -> Self {
        Self(std::array::from_fn(|y| operation(self.0[y], other.0[y])))
    }

    /// `x` and `y` are where the glyph's own top left goes.
    fn draw(&self, canvas: &mut Canvas, x: i32, y: i32, paint: Paint) {
        for (top, band) in (y - 1..).step_by(8).zip(self.0.chunks(8)) {
            let columns = band.iter().fold(0, |columns, bits| columns | bits);
            for shift in [0, 8, 16].into_iter().filter(|shift| (columns >> shift) as u8 != 0) {
                let rows =
                    std::array::from_fn(|y| band.get(y).map_or(0, |bits| bits >> shift) as u8);
                canvas.stamp(x - 1 + shift, top, rows, 8, paint);
            }
        }
    }
}

impl Machine {
    /// Draws text in the built-in font, at a place on the screen, and returns its width.
    pub(super) fn draw_plain(&mut self, text: &[u8], left: i32, y: i32) -> i32 {
        let pen = self.ram.bytes[PEN];
        let paint = self.plain_paint(pen);
        let mut canvas = self.canvas();
        // Four letters share a word, which is written once when all are known.
        let (mut x, mut pending) = (left, [0; GLYPH_HEIGHT]);
        for &code in text {
            let (rows, word, shift) = (&GLYPH_MASKS[usize::from(code)], x >> 4, (x & 15) * 4);
            x += glyph_width(code) as i32;
            pending = std::array::from_fn(|row| pending[row] | u64::from(rows[row]) << shift);
            if x >> 4 != word {
                canvas.stamp_word(word, y, pending, paint);
                pending = rows.map(|row| u64::from(row) >> 1 >> (63 - shift));
            }
        }
        canvas.stamp_word(x >> 4, y, pending, paint);
        if self.text_log.is_on() {
            let (colour, mut area) =
                (self.drawn_colour(pen), Area::sized(left, y, 0, LINE_HEIGHT.into()));
            for &code in text {
                (area.left, area.right) = (area.right, area.right + glyph_width(code) as i32);
                self.note_glyph(
                    NotedGlyph::new(area, code, colour, glyph_bitmap(code), &Style::default()),
                    false,
                );
            }
        }
        x - left
    }

    /// Draws `shape` in `cell`, on the screen.
    pub(super) fn draw_styled(&mut self, shape: &Shape, style: &Style, cell: Area) {
        let pen = self.ram.bytes[PEN];
        let [ink, background, outline] =
            [pen, style.background, style.outline.colour.unwrap_or(pen)]
                .map(|colour| self.plain_paint(colour));
        let mut canvas = self.canvas();
        let (x, y, padding) = (cell.left, cell.top, i32::from(style.has(mode::PADDED)));
        let padded = Area { left: x - padding, top: y - padding, ..cell };
        if style.has(mode::SOLID) {
            canvas.fill(padded, background);
        }
        let glyph = Bitmap::new(shape, style);
        if style.outline.neighbours != 0 {
            let ring =
                glyph.spread(style.outline.neighbours).combine(&glyph, |ring, own| ring & !own);
            ring.draw(&mut canvas, x, y, outline);
        }
        if style.has(mode::INVERTED) {
            let mut inside = Canvas::new(canvas.ram, canvas.base, padded.within(canvas.clip));
            let size = Bitmap::SIZE as i32;
            inside.fill_around(Area::sized(x - 1, y - 1, size, size), ink);
            Bitmap(glyph.0.map(|bits| !bits)).draw(&mut inside, x, y, ink);
        } else if !style.outline.hollow {
            glyph.draw(&mut canvas, x, y, ink);
        }
        if style.has(mode::UNDERLINED) {
            canvas.spans(padded.left, cell.right, [cell.bottom], ink);
        }
    }
}
