//! A note of the characters that can be read on the screen, for terminals that show them as text.
//!
//! Anything may draw over a character, a `poke` included, so nothing tracks that. Instead each
//! flip checks the noted characters against the screen's pixels, and forgets those that are gone.

use std::cell::RefCell;

use super::style::Style;
use crate::machine::Machine;
use crate::machine::draw::canvas::{Area, pixel_at};
use crate::machine::memory::{RAM_SIZE, SCREEN};

/// The screen holds about 700 characters, and an outline may print each nine times.
const CAPACITY: usize = 8192;

#[derive(Clone, Copy, Debug)]
pub struct NotedGlyph {
    pub area: Area,
    pub code: u8,
    /// As it is in the screen's bytes.
    pub colour: u8,
    rows: [u8; 8],
    scale: [i32; 2],
    dot_column: i32,
    /// Printed since the last flip.
    fresh: bool,
}

impl NotedGlyph {
    pub(super) fn new(area: Area, code: u8, colour: u8, rows: [u8; 8], style: &Style) -> Self {
        let (scale, dot_column) = (style.scale(), style.dot_column());
        Self { area, code, colour, rows, scale, dot_column, fresh: true }
    }

    /// The colour on the screen at one of its pixels. Of a doubled pixel, it takes the part
    /// that dotty text keeps.
    fn shown(&self, ram: &[u8; RAM_SIZE], column: i32, row: i32) -> Option<u8> {
        let x = self.area.left + column * self.scale[0] + self.dot_column;
        let y = self.area.top + row * self.scale[1];
        Area::SCREEN.contains(x, y).then(|| pixel_at(ram, SCREEN, x, y))
    }

    /// Whether its strokes still have its colour, and stand out from what is around them.
    fn is_legible(&self, ram: &[u8; RAM_SIZE]) -> bool {
        let width = (self.area.width() / self.scale[0]).min(8);
        let height = (self.area.height() / self.scale[1]).min(8);
        let (mut in_colour, mut on_screen) = (0_u64, 0_u64);
        for row in 0..height {
            for column in 0..width {
                let shown = self.shown(ram, column, row);
                in_colour |= u64::from(shown == Some(self.colour)) << (row * 8 + column);
                on_screen |= u64::from(shown.is_some()) << (row * 8 + column);
            }
        }
        let strokes = u64::from_le_bytes(self.rows);
        let (intact, gaps) = ((in_colour & strokes).count_ones(), on_screen & !strokes);
        // A snowflake may pass over new text. Old text must be whole, as scenery can resemble it.
        let may_lack = if self.fresh { strokes.count_ones() / 3 } else { 0 };
        intact + may_lack >= strokes.count_ones()
            && (in_colour & gaps).count_ones() * 4 <= gaps.count_ones() * 3
    }

    /// Takes its place among `taken`, a bit for each pixel, unless later text has a fifth of it.
    /// That is what leaves only the top copy of a shadow or outline.
    fn claim(&self, taken: &mut [u128; 128], ram: &[u8; RAM_SIZE]) -> bool {
        let Area { right, bottom, .. } = self.area;
        let body =
            Area { right: right - self.scale[0], bottom: bottom - self.scale[1], ..self.area };
        let body = body.within(Area::SCREEN);
        if body.is_empty() {
            return false;
        }
        let columns = u128::MAX >> (128 - body.width()) << body.left;
        let rows = &mut taken[body.top as usize..body.bottom as usize];
        let covered: u32 = rows.iter().map(|row| (row & columns).count_ones()).sum();
        let visible = covered * 5 < body.size() as u32 && self.is_legible(ram);
        if visible {
            rows.iter_mut().for_each(|row| *row |= columns);
        }
        visible
    }
}

#[derive(Default)]
pub struct TextLog {
    on: bool,
    /// Oldest first. Taking a snapshot prunes it, which no cart can tell.
    glyphs: RefCell<Vec<NotedGlyph>>,
}

impl TextLog {
    #[inline]
    pub(super) fn is_on(&self) -> bool {
        self.on
    }

    pub fn clear(&mut self) {
        self.glyphs.get_mut().clear();
    }

    pub(super) fn scroll(&mut self, rows: i32) {
        self.glyphs.get_mut().retain_mut(|glyph| {
            glyph.area.top -= rows;
            glyph.area.bottom -= rows;
            glyph.area.bottom > 0
        });
    }

    pub fn copy_visible(&self, ram: &[u8; RAM_SIZE], visible: &mut Vec<NotedGlyph>) {
        let mut glyphs = self.glyphs.borrow_mut();
        keep_visible(&mut glyphs, ram);
        glyphs.iter_mut().for_each(|glyph| glyph.fresh = false);
        visible.clone_from(&glyphs);
    }
}

fn keep_visible(glyphs: &mut Vec<NotedGlyph>, ram: &[u8; RAM_SIZE]) {
    if glyphs.is_empty() {
        return;
    }
    let mut taken = [0; 128];
    glyphs.reverse();
    glyphs.retain(|glyph| glyph.claim(&mut taken, ram));
    glyphs.truncate(CAPACITY / 2);
    glyphs.reverse();
}

impl Machine {
    /// Starts or stops noting what is printed, for [`Frame::glyphs`](crate::machine::Frame).
    pub fn note_text(&mut self, on: bool) {
        self.text_log.on = on;
        if !on {
            self.text_log.clear();
        }
    }

    /// `see_through` is for inverted and hollow text, whose strokes keep the colour behind them.
    pub(super) fn note_glyph(&mut self, mut glyph: NotedGlyph, see_through: bool) {
        let strokes = u64::from_le_bytes(glyph.rows);
        if strokes == 0 || glyph.area.within(Area::SCREEN).is_empty() || !self.draws_on_display() {
            return;
        }
        if see_through {
            let first = strokes.trailing_zeros() as i32;
            glyph.colour = glyph.shown(&self.ram.bytes, first % 8, first / 8).unwrap_or(0);
        }
        let glyphs = self.text_log.glyphs.get_mut();
        if glyphs.len() >= CAPACITY {
            keep_visible(glyphs, &self.ram.bytes);
        }
        glyphs.push(glyph);
    }
}
