//! The way from the sprite sheet to the screen: palette, transparency, pattern and bit planes.

use super::canvas::{
    Area, Canvas, CellPair, EVERY_PIXEL, ROW_CELLS, blend, pattern_tile, tile_row,
};
use super::registers::*;
use super::state::DEFAULT_DRAW_PALETTE;
use crate::machine::Machine;
use crate::machine::memory::{RAM_SIZE, SCREEN, SPRITES};

const EVERY_CELL_PIXEL: u32 = EVERY_PIXEL as u32;

/// What the draw palette makes of each pair of pixels, kept until the palette changes.
#[derive(Clone)]
pub(super) struct PaletteCache {
    palette: [u8; 16],
    /// The colours in the lowest byte, and their mask 32 bits above.
    pairs: [u64; 256],
}

impl Default for PaletteCache {
    fn default() -> Self {
        Self { palette: [TRANSPARENT; 16], pairs: [0; 256] }
    }
}

impl PaletteCache {
    #[inline(never)]
    fn load(&mut self, palette: [u8; 16]) {
        let single = palette
            .map(|entry| if entry & TRANSPARENT == 0 { 15 << 32 | u64::from(entry) } else { 0 });
        let changes = u128::from_le_bytes(palette) ^ u128::from_le_bytes(self.palette);
        let changed = changes.trailing_zeros() as usize / 8 % 16;
        let rows = self.pairs.as_chunks_mut::<16>().0;
        // Carts often change just one colour between sprites.
        if changes >> (changed * 8) < 256 {
            rows[changed] = single.map(|left| left | single[changed] << 4);
            for (pairs, right) in rows.iter_mut().zip(single) {
                pairs[changed] = single[changed] | right << 4;
            }
        } else {
            for (pairs, right) in rows.iter_mut().zip(single) {
                *pairs = single.map(|left| left | right << 4);
            }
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

/// The transparent colours of a palette that changes none, each repeated across a cell.
#[derive(Clone, Copy)]
pub(super) struct Keys {
    colours: [u32; 2],
    /// All ones if no colour is transparent.
    unused: u32,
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
        recolour(self.pairs, pixels)
    }

    /// Draws a cell that has been through [`Blitter::recolour`] and has been clipped.
    #[inline(always)]
    pub fn put(&mut self, column: i32, y: i32, texels: Texels) {
        if self.filtered {
            put_filtered(&mut self.canvas, column, y, texels);
        } else {
            self.canvas.blend_cell(column, y, texels.colours, texels.mask);
        }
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
    pub fn strip(&mut self, column: i32, row: i32, x: i32, area: Area, flip: [bool; 2]) {
        let strip = Strip { sheet: self.sheet, column, row, x, area, flip };
        let blend = |canvas: &mut Canvas, pair, y, colours, mask| {
            canvas.blend_pair(pair, y, colours, mask);
        };
        // Each arm gets a loop of its own, with no choices left in it.
        match (self.filtered, self.pairs) {
            (false, None) => strip.draw(&mut self.canvas, by_default_palette, blend),
            (false, Some(pairs)) => {
                strip.draw(&mut self.canvas, |pixels| by_table(pairs, pixels), blend)
            }
            (true, _) => filtered_strip(self.canvas.reborrow(), self.pairs, strip),
        }
    }

    /// The draw state as keys, if all that it does is to hide a colour or two.
    pub fn keys(&self) -> Option<Keys> {
        let mut keys = Keys { colours: [0; 2], unused: u32::MAX };
        let mut count = 0;
        for (colour, &entry) in (0..16).zip(&self.canvas.ram[DRAW_PALETTE..]) {
            if entry & TRANSPARENT != 0 {
                keys.colours
                    .get_mut(count..)
                    .filter(|free| !free.is_empty())?
                    .fill(colour * EVERY_CELL_PIXEL);
                (keys.unused, count) = (0, count + 1);
            } else if u32::from(entry) != colour {
                return None;
            }
        }
        (!self.filtered).then_some(keys)
    }

    /// Draws some cells of a row, which have been through [`Blitter::recolour`] and been clipped.
    #[inline(always)]
    pub fn put_cells(&mut self, column: i32, y: i32, colours: &[u32], masks: &[u32]) {
        let texels = colours.iter().zip(masks);
        if self.filtered {
            for (column, (&colours, &mask)) in (column..).zip(texels) {
                put_filtered(&mut self.canvas, column, y, Texels { colours, mask });
            }
        } else {
            let cells = &mut self.canvas.row(y).as_chunks_mut().0[column as usize..];
            for (cell, (&colours, &mask)) in cells.iter_mut().zip(texels) {
                blend(cell, colours, mask);
            }
        }
    }

    /// Draws a whole row of the screen from pixels of the sheet, where `wanted` has its bits set.
    #[inline(always)]
    pub fn put_row(
        &mut self,
        y: i32,
        pixels: [u32; ROW_CELLS],
        wanted: &[u32; ROW_CELLS],
        keys: Option<Keys>,
    ) {
        if let Some(Keys { colours: [first, second], unused }) = keys {
            // With no table to look in, the compiler does this four cells at a time.
            let cells = self.canvas.row(y).as_chunks_mut().0;
            if first == second {
                blend_opaque(cells, pixels, wanted, |pixels| not_zero(pixels ^ first) | unused);
            } else {
                let opaque = |pixels| not_zero(pixels ^ first) & not_zero(pixels ^ second);
                blend_opaque(cells, pixels, wanted, opaque);
            }
            return;
        }
        for (column, (pixels, &wanted)) in (0..).zip(pixels.into_iter().zip(wanted)) {
            if wanted != 0 {
                let Texels { colours, mask } = self.recolour(pixels);
                self.put(column, y, Texels { colours, mask: mask & wanted });
            }
        }
    }
}

#[inline(always)]
fn blend_opaque(
    cells: &mut [[u8; 4]],
    pixels: [u32; ROW_CELLS],
    wanted: &[u32; ROW_CELLS],
    opaque: impl Fn(u32) -> u32,
) {
    for ((cell, pixels), wanted) in cells.iter_mut().zip(pixels).zip(wanted) {
        blend(cell, pixels, opaque(pixels) & wanted);
    }
}

/// The arguments of [`Blitter::strip`].
#[derive(Clone, Copy)]
struct Strip {
    sheet: usize,
    column: i32,
    row: i32,
    x: i32,
    area: Area,
    flip: [bool; 2],
}

impl Strip {
    #[inline(always)]
    fn draw(
        self,
        canvas: &mut Canvas,
        recolour: impl Fn(u32) -> Texels,
        put: impl Fn(&mut Canvas, CellPair, i32, u64, u64),
    ) {
        let Self { sheet, column, mut row, x, area, flip } = self;
        let columns = area.columns_from(x);
        let pair = CellPair::under(x);
        for y in area.top..area.bottom {
            let mut pixels = canvas.cell_of(sheet, column, row);
            row += if flip[1] { -1 } else { 1 };
            if flip[0] {
                pixels = (pixels << 4 & 0xf0f0_f0f0 | pixels >> 4 & 0x0f0f_0f0f).swap_bytes();
            }
            let Texels { colours, mask } = recolour(pixels);
            put(canvas, pair, y, pair.place(colours), pair.place(mask & columns));
        }
    }
}

#[inline(never)]
fn filtered_strip(mut canvas: Canvas, pairs: Option<&[u64; 256]>, strip: Strip) {
    let put = |canvas: &mut Canvas, CellPair { column, .. }, y, colours: u64, mask: u64| {
        for (column, shift) in [(column, 0), (column + 1, 32)] {
            let (colours, mask) = ((colours >> shift) as u32, (mask >> shift) as u32);
            put_filtered(canvas, column, y, Texels { colours, mask });
        }
    };
    strip.draw(&mut canvas, |pixels| recolour(pairs, pixels), put);
}

#[inline(always)]
fn recolour(pairs: Option<&[u64; 256]>, pixels: u32) -> Texels {
    pairs.map_or_else(|| by_default_palette(pixels), |pairs| by_table(pairs, pixels))
}

#[inline(always)]
fn by_default_palette(pixels: u32) -> Texels {
    Texels { colours: pixels, mask: not_zero(pixels) }
}

/// The mask of the pixels that are not colour 0.
#[inline(always)]
fn not_zero(pixels: u32) -> u32 {
    let any_bit = pixels | pixels >> 2;
    let flags = (any_bit | any_bit >> 1) & EVERY_CELL_PIXEL;
    (flags << 4).wrapping_sub(flags)
}

#[inline(always)]
fn by_table(pairs: &[u64; 256], pixels: u32) -> Texels {
    let pair = |shift: u32| pairs[(pixels >> shift & 255) as usize] << shift;
    let both = pair(0) | pair(8) | pair(16) | pair(24);
    Texels { colours: both as u32, mask: (both >> 32) as u32 }
}

/// Draws a cell through the fill pattern, if sprites take it, and the bit planes.
#[inline(always)]
fn put_filtered(canvas: &mut Canvas, column: i32, y: i32, texels: Texels) {
    if texels.mask != 0 {
        let Texels { colours, mask } = filter(canvas.ram, texels, y);
        canvas.blend_cell(column, y, colours, mask);
    }
}

#[inline(never)]
fn filter(ram: &[u8; RAM_SIZE], Texels { mut colours, mut mask }: Texels, y: i32) -> Texels {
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
