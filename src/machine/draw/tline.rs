//! Textured lines. Picking the colours and drawing them are two loops, each small enough to
//! stay in the processor's registers.

use super::blitter::Blitter;
use super::canvas::{ROW_CELLS, pixel_at};
use super::cost;
use super::line::Walk;
use super::map::Tiles;
use super::registers::{TLINE_LOOP, TLINE_OFFSET};
use crate::machine::{Fixed, Machine};

/// With 13 bits for the fraction of a pixel, whole numbers count tiles.
pub(super) const TILE_PRECISION: u32 = 13;
/// Stands for a colour where the map has no tile to draw.
const NO_TILE: u8 = 0xf0;

/// The way that a line takes across the map.
struct Path {
    start: [i32; 2],
    step: [i32; 2],
    precision: u32,
    /// The sizes at which it loops, and what is added then, in tiles.
    loops: [u8; 2],
    offset: [u8; 2],
    tiles: Tiles,
}

impl Path {
    #[inline(never)]
    fn pick(&self, blitter: &Blitter, colours: &mut [u8]) {
        let ram = &*blitter.canvas.ram;
        let sprite_at = |pixel: [i32; 2]| {
            let [x, y] = [0, 1].map(|axis| {
                let looped = (pixel[axis] >> 3) as u8 & self.loops[axis].wrapping_sub(1);
                i32::from(looped) + i32::from(self.offset[axis])
            });
            Some(blitter.sheet + self.tiles.sprite(ram, x, y)?)
        };
        let [mut x, mut y] = self.start;
        let mut looked_up = self.start.map(|place| place >> self.precision);
        let mut sprite = sprite_at(looked_up);
        for colour in colours {
            let pixel = [x >> self.precision, y >> self.precision];
            if (pixel[0] ^ looked_up[0] | pixel[1] ^ looked_up[1]) >> 3 != 0 {
                (looked_up, sprite) = (pixel, sprite_at(pixel));
            }
            *colour = sprite.map_or(NO_TILE, |at| pixel_at(ram, at, pixel[0] & 7, pixel[1] & 7));
            (x, y) = (x.wrapping_add(self.step[0]), y.wrapping_add(self.step[1]));
        }
    }
}

impl Machine {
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
        self.charge(cost::texture(walk.length));
        let start = [map_x.bits(), map_y.bits()];
        let step = [step_x.map_or(1 << TILE_PRECISION, Fixed::bits), step_y.map_or(0, Fixed::bits)];
        let path = Path {
            start: [0, 1].map(|axis| start[axis].wrapping_add(step[axis].wrapping_mul(walk.first))),
            step: step.map(|step| step.wrapping_mul(walk.direction)),
            precision: self.drawing.tline_precision,
            loops: self.registers(TLINE_LOOP),
            offset: self.registers(TLINE_OFFSET),
            tiles: self.tiles(layers),
        };
        let mut blitter = self.blitter();
        let mut cells = [[NO_TILE; 8]; ROW_CELLS];
        if let Some([left, y]) = walk.level_start() {
            let right = left + walk.length;
            path.pick(&blitter, &mut cells.as_flattened_mut()[left as usize..right as usize]);
            for column in left >> 3..(right + 7) >> 3 {
                let bytes = u64::from_le_bytes(cells[column as usize % ROW_CELLS]);
                let mut texels = blitter.recolour(low_halves(bytes));
                texels.mask &= !low_halves(bytes >> 4);
                blitter.put(column, y, texels);
            }
        } else {
            let colours = &mut cells.as_flattened_mut()[..walk.length as usize];
            path.pick(&blitter, colours);
            let mut colours = colours.iter();
            walk.for_each(|x, y| match colours.next() {
                None | Some(&NO_TILE) => {}
                Some(&colour) => blitter.put_pixel(x, y, colour),
            });
        }
    }

    /// Sets how many bits of `tline`'s map coordinates are a fraction of a pixel.
    pub fn tline_precision(&mut self, bits: Fixed) {
        self.drawing.tline_precision = bits.int().clamp(0, 31) as u32;
    }
}

/// Packs the low halves of eight bytes into a cell.
#[inline]
fn low_halves(bytes: u64) -> u32 {
    let halves = bytes & 0x0f0f_0f0f_0f0f_0f0f;
    let pairs = (halves | halves >> 4) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs | pairs >> 8) & 0x0000_ffff_0000_ffff;
    (fours | fours >> 16) as u32
}
