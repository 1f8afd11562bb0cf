//! The map: where its tiles are in RAM, and drawing them as a grid or along a line.

use super::canvas::{Area, pixel_at};
use super::cost;
use super::line::Walk;
use super::registers::{DRAW_TILE_ZERO, OUTSIDE_MAP, TLINE_LOOP, TLINE_OFFSET};
use crate::machine::memory::{FLAGS, MAP, MAP_PAGE, MAP_WIDTH, RAM_SIZE, SHARED};
use crate::machine::{Fixed, Machine};

/// With 13 bits for the fraction of a pixel, whole numbers count tiles.
pub(super) const TILE_PRECISION: u32 = 13;
/// A map that starts at [`MAP`] goes on at [`SHARED`], which pages up to here stand for.
const LOW_MAP_END: usize = FLAGS + (MAP - SHARED);

#[derive(Clone, Copy)]
struct Layout {
    start: usize,
    /// In bytes.
    size: usize,
    width: usize,
}

impl Layout {
    #[inline]
    fn of(ram: &[u8; RAM_SIZE]) -> Self {
        let (start, end) = match usize::from(ram[MAP_PAGE]) << 8 {
            start @ MAP..LOW_MAP_END => (start, LOW_MAP_END),
            start @ SHARED..MAP => (start, FLAGS),
            start @ 0x8000.. => (start, RAM_SIZE),
            _ => (MAP, LOW_MAP_END),
        };
        Self { start, size: end - start, width: usize::from(ram[MAP_WIDTH].wrapping_sub(1)) + 1 }
    }

    #[inline]
    fn address(self, x: i32, y: i32) -> Option<usize> {
        let (x, row) = (x as u32 as usize, (y as u32 as usize).saturating_mul(self.width));
        if x >= self.width || row > self.size - self.width {
            return None;
        }
        let address = self.start + row + x;
        let shared = (FLAGS..LOW_MAP_END).contains(&address);
        Some(if shared { address - (FLAGS - SHARED) } else { address } % RAM_SIZE)
    }
}

/// Decides which sprite, if any, a place on the map shows.
#[derive(Clone, Copy)]
struct Tiles {
    layout: Layout,
    outside: Option<u8>,
    draws_zero: bool,
    layers: u8,
}

impl Tiles {
    /// The sprite's column and row on the sheet, in tiles.
    #[inline(always)]
    fn sprite(self, ram: &[u8; RAM_SIZE], x: i32, y: i32) -> Option<[i32; 2]> {
        let tile = self.layout.address(x, y).map(|address| ram[address]).or(self.outside)?;
        let in_layer = self.layers == 0 || ram[FLAGS + usize::from(tile)] & self.layers != 0;
        (in_layer && (tile != 0 || self.draws_zero))
            .then(|| [(tile % 16).into(), (tile / 16).into()])
    }
}

impl Machine {
    #[inline]
    pub fn mget(&self, x: Fixed, y: Fixed) -> Fixed {
        let tile = match Layout::of(&self.ram.bytes).address(x.int(), y.int()) {
            Some(address) => self.ram.bytes[address],
            None => self.outside_value(OUTSIDE_MAP).unwrap_or(0),
        };
        Fixed::from_int(tile.into())
    }

    #[inline]
    pub fn mset(&mut self, x: Fixed, y: Fixed, tile: Fixed) {
        if let Some(address) = Layout::of(&self.ram.bytes).address(x.int(), y.int()) {
            self.ram.bytes[address] = tile.int() as u8;
        }
    }

    /// Draws the tiles that have any flag in `layers`, or all of them if that is 0.
    #[expect(clippy::too_many_arguments, reason = "they are PICO-8's")]
    pub fn map(
        &mut self,
        tile_x: Fixed,
        tile_y: Fixed,
        x: Fixed,
        y: Fixed,
        width: Option<Fixed>,
        height: Option<Fixed>,
        layers: Fixed,
    ) {
        let tiles = self.tiles(layers);
        let width = width.map_or(tiles.layout.width as i32, Fixed::int);
        let height = height.map_or((tiles.layout.size / tiles.layout.width) as i32, Fixed::int);
        let [x, y] = self.on_screen(x, y);
        let visible = Area::sized(x, y, width * 8, height * 8).within(self.clip_area());
        if visible.is_empty() {
            return;
        }
        let mut blitter = self.blitter();
        let mut drawn = 0;
        for row in (visible.top - y) >> 3..(visible.bottom - y + 7) >> 3 {
            let top = y + row * 8;
            let band = visible.within(Area { top, bottom: top + 8, ..visible });
            for column in (visible.left - x) >> 3..(visible.right - x + 7) >> 3 {
                let (map_x, map_y) = (tile_x.int() + column, tile_y.int() + row);
                if let Some([across, down]) = tiles.sprite(blitter.canvas.ram, map_x, map_y) {
                    blitter.strip(
                        across,
                        down * 8 + band.top - top,
                        x + column * 8,
                        band,
                        [false; 2],
                    );
                    drawn += 1;
                }
            }
        }
        self.charge(cost::texture((drawn * 64).max(1)));
    }

    /// Draws a line, from `ends` x0, y0, x1 and y1, with colours picked along the map.
    pub fn tline(
        &mut self,
        ends: [Fixed; 4],
        map_x: Fixed,
        map_y: Fixed,
        step_x: Option<Fixed>,
        step_y: Option<Fixed>,
        layers: Fixed,
    ) {
        let (from, to) = (self.on_screen(ends[0], ends[1]), self.on_screen(ends[2], ends[3]));
        let Some(walk) = Walk::new(from, to, self.clip_area()) else { return };
        let (tiles, precision) = (self.tiles(layers), self.drawing.tline_precision);
        let sampler = |axis: usize, start: Fixed, step: i32| Sampler {
            position: start.bits().wrapping_add(step.wrapping_mul(walk.first)),
            step: step.wrapping_mul(walk.direction),
            precision,
            tile_mask: self.ram.bytes[TLINE_LOOP + axis].wrapping_sub(1).into(),
            tile_offset: self.ram.bytes[TLINE_OFFSET + axis].into(),
        };
        let mut across = sampler(0, map_x, step_x.map_or(1 << TILE_PRECISION, Fixed::bits));
        let mut down = sampler(1, map_y, step_y.map_or(0, Fixed::bits));
        let mut blitter = self.blitter();
        let (mut tile, mut sprite) = (None, None);
        walk.for_each(|x, y| {
            let (pixel_x, pixel_y) = (across.advance(), down.advance());
            let ram = &*blitter.canvas.ram;
            if tile.replace((pixel_x >> 3, pixel_y >> 3)) != tile {
                sprite = tiles.sprite(ram, across.tile(pixel_x), down.tile(pixel_y));
            }
            if let Some([column, row]) = sprite {
                let (across, down) = (column * 8 + (pixel_x & 7), row * 8 + (pixel_y & 7));
                blitter.put_pixel(x, y, pixel_at(ram, blitter.sheet, across, down));
            }
        });
        self.charge(cost::texture(walk.length));
    }

    /// Sets how many bits of `tline`'s map coordinates are a fraction of a pixel.
    pub fn tline_precision(&mut self, bits: Fixed) {
        self.drawing.tline_precision = bits.int().clamp(0, 31) as u32;
    }

    #[inline]
    fn tiles(&self, layers: Fixed) -> Tiles {
        Tiles {
            layout: Layout::of(&self.ram.bytes),
            outside: self.outside_value(OUTSIDE_MAP),
            draws_zero: self.has_option(DRAW_TILE_ZERO),
            layers: layers.int() as u8,
        }
    }
}

/// One coordinate of `tline`'s place on the map.
struct Sampler {
    position: i32,
    step: i32,
    precision: u32,
    tile_mask: i32,
    tile_offset: i32,
}

impl Sampler {
    /// Gives the pixel, then moves on.
    #[inline(always)]
    fn advance(&mut self) -> i32 {
        let pixel = self.position >> self.precision;
        self.position = self.position.wrapping_add(self.step);
        pixel
    }

    #[inline(always)]
    fn tile(&self, pixel: i32) -> i32 {
        (pixel >> 3 & self.tile_mask) + self.tile_offset
    }
}
