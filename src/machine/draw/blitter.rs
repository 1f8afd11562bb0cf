//! The way from the sprite sheet to the screen: palette, transparency, pattern and bit planes.

use super::canvas::{Area, Canvas, EVERY_PIXEL, pattern_tile, tile_row};
use super::registers::*;
use super::state::DEFAULT_DRAW_PALETTE;
use crate::machine::Machine;
use crate::machine::memory::{SCREEN, SPRITES};

const EVERY_CELL_PIXEL: u32 = EVERY_PIXEL as u32;

/// What the draw palette makes of each pair of pixels, kept until the palette changes.
pub(super) struct PaletteCache {
    palette: [u8; 16],
    /// The colours in the lowest byte, and their mask 32 bits above.
    pairs: [u64; 256],
}

impl Default for PaletteCache {
    fn default() -> Self {
        let mut cache = Self { palette: DEFAULT_DRAW_PALETTE, pairs: [0; 256] };
        cache.load(DEFAULT_DRAW_PALETTE);
        cache
    }
}

impl PaletteCache {
    fn load(&mut self, palette: [u8; 16]) {
        let single = palette
            .map(|entry| if entry & TRANSPARENT == 0 { 15 << 32 | u64::from(entry) } else { 0 });
        for (pairs, right) in self.pairs.as_chunks_mut::<16>().0.iter_mut().zip(single) {
            *pairs = single.map(|left| left | right << 4);
        }
        self.palette = palette;
    }
}

/// Eight pixels, and the mask of those that are opaque.
#[derive(Clone, Copy, Default)]
pub(super) struct Texels {
    pub colours: u32,
    pub mask: u32,
}

pub(super) struct Blitter<'a> {
    pub canvas: Canvas<'a>,
    /// Where the sprite sheet is in RAM.
    pub sheet: usize,
    /// Absent for the default palette, which needs no table.
    pairs: Option<&'a [u64; 256]>,
    /// Whether a fill pattern or bit planes apply. Both are rare.
    filtered: bool,
}

impl Machine {
    #[inline(always)]
    pub(super) fn blitter(&mut self) -> Blitter<'_> {
        let (palette, clip) = (self.registers(DRAW_PALETTE), self.clip_area());
        let cache = &mut self.drawing.palette_cache;
        let pairs = (palette != DEFAULT_DRAW_PALETTE).then(|| {
            if palette != cache.palette {
                cache.load(palette);
            }
            &cache.pairs
        });
        let ram = &mut self.ram;
        let (screen, sheet) = (ram.physical(SCREEN as u16), ram.physical(SPRITES as u16));
        let filtered =
            ram.bytes[PATTERN_FLAGS] & PATTERN_ON_SPRITES != 0 || ram.bytes[BIT_PLANES] != 0xff;
        Blitter { canvas: Canvas::new(&mut ram.bytes, screen, clip), sheet, pairs, filtered }
    }
}

impl Blitter<'_> {
    /// Puts eight pixels of the sheet through the draw palette.
    #[inline(always)]
    pub fn recolour(&self, pixels: u32) -> Texels {
        let Some(pairs) = self.pairs else {
            let any_bit = pixels | pixels >> 2;
            let opaque = (any_bit | any_bit >> 1) & EVERY_CELL_PIXEL;
            return Texels { colours: pixels, mask: opaque * 15 };
        };
        let pair = |shift: u32| pairs[(pixels >> shift & 255) as usize] << shift;
        let both = pair(0) | pair(8) | pair(16) | pair(24);
        Texels { colours: both as u32, mask: (both >> 32) as u32 }
    }

    /// Draws a cell that has been through [`Blitter::recolour`] and has been clipped.
    #[inline(always)]
    pub fn put(&mut self, column: i32, y: i32, texels: Texels) {
        let texels = if self.filtered { filter(self.canvas.ram, texels, y) } else { texels };
        self.canvas.blend_cell(column, y, texels.colours, texels.mask);
    }

    /// Draws one pixel of the sheet, which has been clipped.
    #[inline(always)]
    pub fn put_pixel(&mut self, x: i32, y: i32, colour: u8) {
        let entry = self.canvas.ram[DRAW_PALETTE + usize::from(colour & 15)];
        let opaque = if entry & TRANSPARENT == 0 { u8::MAX } else { 0 };
        if self.filtered {
            let (colours, mask) = (u32::from(entry & 15), u32::from(opaque & 15));
            self.put(
                x >> 3,
                y,
                Texels { colours: colours * EVERY_CELL_PIXEL, mask: mask << ((x & 7) * 4) },
            );
        } else {
            self.canvas.blend_pixel(x, y, entry.wrapping_mul(0x11), opaque);
        }
    }

    /// Draws a strip of the sheet, a cell wide, with its left edge at `x`. `area` is the clipped
    /// part to draw, and `row` is the row of the sheet for its top.
    #[inline(always)]
    pub fn strip(&mut self, column: i32, mut row: i32, x: i32, area: Area, flip: [bool; 2]) {
        let columns = area.columns_from(x);
        let (target, shift) = (x >> 3, (x & 7) * 4);
        for y in area.top..area.bottom {
            let mut pixels = self.canvas.cell_of(self.sheet, column, row);
            row += if flip[1] { -1 } else { 1 };
            if flip[0] {
                pixels = (pixels << 4 & 0xf0f0_f0f0 | pixels >> 4 & 0x0f0f_0f0f).swap_bytes();
            }
            let Texels { colours, mask } = self.recolour(pixels);
            let (colours, mask) = (u64::from(colours) << shift, u64::from(mask & columns) << shift);
            self.put(target, y, Texels { colours: colours as u32, mask: mask as u32 });
            if shift != 0 {
                let spill = Texels { colours: (colours >> 32) as u32, mask: (mask >> 32) as u32 };
                self.put(target + 1, y, spill);
            }
        }
    }
}

/// Applies the fill pattern, if sprites take it, and the bit planes to a cell of the screen.
#[inline(never)]
fn filter(ram: &[u8; 0x10000], Texels { mut colours, mut mask }: Texels, y: i32) -> Texels {
    let flags = ram[PATTERN_FLAGS];
    if flags & PATTERN_ON_SPRITES != 0 {
        let pattern = u16::from_le_bytes([ram[PATTERN], ram[PATTERN + 1]]);
        let second = tile_row(pattern_tile(pattern), y) as u32;
        colours = (0..32).step_by(4).fold(0, |cell, shift| {
            let pair = u32::from(ram[SECOND_PALETTE + (colours >> shift & 15) as usize]);
            cell | (pair >> (second >> shift & 4) & 15) << shift
        });
        if flags & PATTERN_HAS_HOLES != 0 {
            mask &= !second;
        }
    }
    let planes = u32::from(ram[BIT_PLANES]);
    Texels {
        colours: colours & ((planes >> 4) * EVERY_CELL_PIXEL),
        mask: mask & ((planes & 15) * EVERY_CELL_PIXEL),
    }
}
