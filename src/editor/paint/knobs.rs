//! The settings of the sprite and map editors.

use std::ops::RangeInclusive;

use super::grid::Grid;
use super::{BANK, ROW, View, sprite_at};
use crate::editor::command::PaintKnob::{self, *};
use crate::editor::state::Editor;
use crate::machine::memory::FLAGS;

/// Tiles are from 1 to 16 pixels wide.
const MOST_ZOOM: i32 = 4;

impl Editor {
    pub(in crate::editor) fn paint_knob(&self, knob: PaintKnob) -> (i32, RangeInclusive<i32>) {
        let painter = &self.painter;
        match knob {
            Sprite => (painter.number(), 0..=255),
            Bank => (painter.number() / BANK, 0..=3),
            Size => (painter.span.ilog2() as i32, 0..=2),
            Colour => (painter.colour.into(), 0..=15),
            Flag(bit) => ((self.rom[FLAGS + painter.number() as usize] >> bit & 1).into(), 0..=1),
            Animate => (painter.is_animating().into(), 0..=1),
            Frames => (painter.animation.frames, 1..=16),
            Rate => (painter.animation.rate, 1..=30),
            Zoom => (painter.map_view.map_or(0, |view| view.scale.ilog2() as i32), 0..=MOST_ZOOM),
            StampWidth => (painter.stamp.x, 1..=ROW),
            StampHeight => (painter.stamp.y, 1..=ROW),
            Wide => (painter.is_wide.into(), 0..=1),
            Half => (self.canvas().cursor.y & 1, 0..=1),
        }
    }

    pub(in crate::editor) fn set_paint_knob(&mut self, knob: PaintKnob, value: i32) {
        let (grid, painter) = (self.grid(), &mut self.painter);
        let cursor = &mut painter.canvases[grid as usize].cursor;
        match knob {
            Sprite => painter.choose(sprite_at(value)),
            Bank => painter.choose(sprite_at(value * BANK + painter.number() % BANK)),
            Size => {
                painter.span = 1 << value;
                painter.choose(painter.sprite);
            }
            Colour => painter.colour = value as u8,
            Flag(bit) => {
                for sprite in painter.chosen(Grid::Sheet).points() {
                    let flags = &mut self.rom[FLAGS + (sprite.y * ROW + sprite.x) as usize];
                    *flags = *flags & !(1 << bit) | (value as u8) << bit;
                }
            }
            Animate => painter.animation.start = (value == 1).then_some(painter.sprite),
            Frames => painter.animation.frames = value,
            Rate => painter.animation.rate = value,
            Zoom => {
                // The tile under the cursor stays where it is.
                let scale = 1 << value;
                painter.map_view = painter.map_view.map(|view| {
                    let scroll = view.scroll + cursor.times(scale - view.scale);
                    View { scroll, scale }
                });
            }
            StampWidth => painter.stamp.x = value,
            StampHeight => painter.stamp.y = value,
            Wide => painter.is_wide = value == 1,
            Half => cursor.y = cursor.y & !1 | value,
        }
    }
}
