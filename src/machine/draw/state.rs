//! The calls that set and read the draw state.

use super::canvas::{Area, Canvas, Paint};
use super::registers::*;
use crate::machine::memory::{MAP_PAGE, MAP_WIDTH, RANDOM_STATE, REGISTERS, SCREEN, SCREEN_PAGE};
use crate::machine::{Fixed, Machine};

const DEFAULT_PEN: u8 = 6;
pub(super) const IDENTITY: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
pub(super) const DEFAULT_DRAW_PALETTE: [u8; 16] = {
    let mut palette = IDENTITY;
    palette[0] = 0x10;
    palette
};
/// Each colour, paired with a darker one.
const DEFAULT_SECOND_PALETTE: [u8; 16] = [
    0x00, 0x01, 0x12, 0x13, 0x24, 0x15, 0xd6, 0x67, 0x48, 0x49, 0x9a, 0x3b, 0xdc, 0x5d, 0x8e, 0xef,
];
/// By the number that `pal` knows them by.
const PALETTES: [(usize, [u8; 16]); 3] = [
    (DRAW_PALETTE, DEFAULT_DRAW_PALETTE),
    (DISPLAY_PALETTE, IDENTITY),
    (SECOND_PALETTE, DEFAULT_SECOND_PALETTE),
];

/// A colour argument with this bit has a pattern in its fraction, and the pattern's flags.
const COLOUR_HAS_EXTRAS: i32 = 0x1000;
const COLOUR_INVERTS: i32 = COLOUR_HAS_EXTRAS | 0x0800;

impl Machine {
    /// Resets the registers as `reset()` does, which spares the text cursor. The random state stays.
    pub fn reset_draw_state(&mut self) {
        let spared = |address| {
            matches!(address, MARGIN | CURSOR_X | CURSOR_Y)
                || (RANDOM_STATE..RANDOM_STATE + 8).contains(&address)
        };
        for address in (REGISTERS..END).filter(|&address| !spared(address)) {
            self.ram.bytes[address] = 0;
        }
        self.pal_reset(None);
        self.set_clip(Area::SCREEN);
        self.ram.bytes[PEN] = DEFAULT_PEN;
        self.ram.bytes[SCREEN_PAGE] = 0x60;
        self.ram.bytes[MAP_PAGE] = 0x20;
        self.ram.bytes[MAP_WIDTH] = 128;
        self.ram.bytes[BIT_PLANES] = 0xff;
        self.drawing.tline_precision = super::tline::TILE_PRECISION;
        self.ram.remap();
    }

    pub fn color(&mut self, colour: Option<Fixed>) -> Fixed {
        let previous = self.ram.bytes[PEN];
        self.set_pen(colour.or(Some(Fixed::from_int(DEFAULT_PEN.into()))));
        Fixed::from_int(previous.into())
    }

    pub fn cursor(&mut self, x: Fixed, y: Fixed, colour: Option<Fixed>) -> [Fixed; 3] {
        let previous = [CURSOR_X, CURSOR_Y, PEN].map(|address| self.ram.bytes[address]);
        self.set_cursor(x.int().max(0), y.int().max(0));
        self.set_pen(colour);
        previous.map(|byte| Fixed::from_int(byte.into()))
    }

    pub fn camera(&mut self, x: Fixed, y: Fixed) -> [Fixed; 2] {
        let previous = self.point_at(CAMERA);
        self.set_point_at(CAMERA, x, y);
        previous.map(Fixed::from_int)
    }

    /// Takes and returns x, y, width and height.
    pub fn clip(&mut self, area: Option<[Fixed; 4]>, within_previous: bool) -> [Fixed; 4] {
        let previous = self.clip_area();
        let limit = if within_previous { previous } else { Area::SCREEN };
        self.set_clip(area.map_or(Area::SCREEN, |area| {
            let [x, y, width, height] = area.map(Fixed::int);
            Area::sized(x, y, width.max(0), height.max(0)).within(limit)
        }));
        [previous.left, previous.top, previous.width(), previous.height()].map(Fixed::from_int)
    }

    pub fn fillp(&mut self, pattern: Fixed) -> Fixed {
        // The flags are the first three bits of the fraction, in the opposite order.
        let flags = (self.ram.bytes[PATTERN_FLAGS] & 7).reverse_bits();
        let previous = i32::from(self.pattern()) << 16 | i32::from(flags) << 8;
        self.set_pattern(pattern.int() as u16, ((pattern.bits() >> 8) as u8).reverse_bits());
        Fixed::from_bits(previous)
    }

    /// Resets one palette, or all three.
    pub fn pal_reset(&mut self, which: Option<Fixed>) {
        for (number, (address, colours)) in (0..).zip(PALETTES) {
            if which.is_none_or(|which| which.int() == number) {
                self.set_registers(address, colours);
            }
        }
    }

    #[inline]
    pub fn pal(&mut self, from: Fixed, to: Fixed, which: Fixed) -> Fixed {
        let (palette, changed, kept) = match which.int() {
            1 => (DISPLAY_PALETTE, 0xff, 0),
            2 => (SECOND_PALETTE, 0xff, 0),
            _ => (DRAW_PALETTE, 0x0f, 0x10),
        };
        let entry = &mut self.ram.bytes[palette + (from.int() & 15) as usize];
        let previous = *entry;
        *entry = previous & kept | to.int() as u8 & changed;
        Fixed::from_int((previous & changed).into())
    }

    /// Sets the transparency of every colour, the highest bit being colour 0's.
    pub fn palt_mask(&mut self, mask: Option<Fixed>) -> Fixed {
        let mask = mask.map_or(0x8000, Fixed::int);
        Fixed::from_int((0..16).fold(0, |previous, colour| {
            let was = self.palt(Fixed::from_int(colour), mask << colour & 0x8000 != 0);
            previous << 1 | i32::from(was)
        }))
    }

    #[inline]
    pub fn palt(&mut self, colour: Fixed, transparent: bool) -> bool {
        let entry = &mut self.ram.bytes[DRAW_PALETTE + (colour.int() & 15) as usize];
        let previous = *entry & TRANSPARENT != 0;
        *entry = *entry & 15 | u8::from(transparent) << 4;
        previous
    }

    /// Every colour argument becomes the pen.
    #[inline]
    pub(in crate::machine) fn set_pen(&mut self, colour: Option<Fixed>) {
        let Some(colour) = colour else { return };
        self.ram.bytes[PEN] = colour.int() as u8;
        if colour.int() & COLOUR_HAS_EXTRAS != 0
            && self.ram.bytes[COLOUR_MODE] & COLOURS_CARRY_PATTERNS != 0
        {
            self.set_pattern(colour.bits() as u16, (colour.int() >> 8) as u8);
        }
    }

    /// Whether a fill in this colour covers everything but its shape.
    #[inline]
    pub(super) fn inverts(&self, colour: Option<Fixed>) -> bool {
        colour.is_some_and(|colour| colour.int() & COLOUR_INVERTS == COLOUR_INVERTS)
            && self.ram.bytes[COLOUR_MODE] & COLOURS_MAY_INVERT != 0
    }

    /// Takes up a colour argument, and gives what shapes are now painted with.
    #[inline(always)]
    pub(super) fn paint(&mut self, colour: Option<Fixed>) -> Paint {
        self.set_pen(colour);
        let (pen, flags) = (self.ram.bytes[PEN], self.ram.bytes[PATTERN_FLAGS]);
        if self.pattern() == 0 && flags & PATTERN_USES_SECOND_PALETTE == 0 {
            return self.plain_paint(pen);
        }
        let pair = if flags & PATTERN_USES_SECOND_PALETTE == 0 {
            self.drawn_colour(pen) | self.drawn_colour(pen >> 4) << 4
        } else {
            self.ram.bytes[SECOND_PALETTE + usize::from(self.drawn_colour(pen))]
        };
        Paint::patterned(pair, self.pattern(), flags & PATTERN_HAS_HOLES != 0)
            .on_planes(self.ram.bytes[BIT_PLANES])
    }

    /// One colour, whatever the fill pattern.
    #[inline]
    pub(in crate::machine) fn plain_paint(&self, colour: u8) -> Paint {
        Paint::solid(self.drawn_colour(colour)).on_planes(self.ram.bytes[BIT_PLANES])
    }

    #[inline]
    pub(in crate::machine) fn drawn_colour(&self, colour: u8) -> u8 {
        self.ram.bytes[DRAW_PALETTE + usize::from(colour & 15)] & 15
    }

    #[inline]
    pub(super) fn pattern(&self) -> u16 {
        u16::from_le_bytes(self.registers(PATTERN))
    }

    fn set_pattern(&mut self, pattern: u16, flags: u8) {
        self.set_registers(PATTERN, pattern.to_le_bytes());
        self.ram.bytes[PATTERN_FLAGS] = flags & 7;
    }

    pub(super) fn set_cursor(&mut self, x: i32, y: i32) {
        self.ram.bytes[MARGIN] = x as u8;
        self.set_registers(CURSOR_X, [x as u8, y as u8]);
    }

    #[inline]
    pub(super) fn clip_area(&self) -> Area {
        let [left, top, right, bottom] = self.registers(CLIP);
        let (right, bottom) = (right.min(128).into(), bottom.min(128).into());
        Area { left: left.into(), top: top.into(), right, bottom }
    }

    pub(super) fn set_clip(&mut self, area: Area) {
        let edges = [area.left, area.top, area.right, area.bottom];
        self.set_registers(CLIP, edges.map(|edge| edge.clamp(0, 128) as u8));
    }

    #[inline]
    pub(in crate::machine) fn canvas(&mut self) -> Canvas<'_> {
        let (base, clip) = (self.ram.physical(SCREEN as u16), self.clip_area());
        Canvas::new(&mut self.ram.bytes, base, clip)
    }

    /// Where the camera puts a point on the screen.
    #[inline]
    pub(super) fn on_screen(&self, x: Fixed, y: Fixed) -> [i32; 2] {
        let [camera_x, camera_y] = self.point_at(CAMERA);
        [x.int() - camera_x, y.int() - camera_y]
    }

    #[inline]
    pub(in crate::machine) fn has_option(&self, option: u8) -> bool {
        self.ram.bytes[OPTIONS] & option != 0
    }

    /// What reading outside the screen, sheet or map gives, if the cart has chosen that.
    #[inline]
    pub(super) fn outside_value(&self, register: usize) -> Option<u8> {
        self.has_option(CUSTOM_OUTSIDE).then(|| self.ram.bytes[register])
    }

    #[inline]
    pub(in crate::machine) fn point_at(&self, address: usize) -> [i32; 2] {
        let word = |address| i32::from(i16::from_le_bytes(self.registers(address)));
        [word(address), word(address + 2)]
    }

    #[inline]
    pub(super) fn set_point_at(&mut self, address: usize, x: Fixed, y: Fixed) {
        self.set_registers(address, x.address().to_le_bytes());
        self.set_registers(address + 2, y.address().to_le_bytes());
    }

    #[inline]
    pub(in crate::machine) fn registers<const N: usize>(&self, address: usize) -> [u8; N] {
        let mut bytes = [0; N];
        bytes.copy_from_slice(&self.ram.bytes[address..address + N]);
        bytes
    }

    #[inline]
    fn set_registers<const N: usize>(&mut self, address: usize, bytes: [u8; N]) {
        self.ram.bytes[address..address + N].copy_from_slice(&bytes);
    }
}
