//! The draw target, and the few ways of writing to it that every primitive shares.

use crate::machine::memory::{BANK_SIZE, RAM_SIZE};

pub const ROW_BYTES: usize = 64;
/// A cell is an aligned run of eight pixels, which is one `u32` and one row of a tile.
pub const ROW_CELLS: usize = 16;
/// Multiplying a colour by this repeats it in every pixel of a word.
pub const EVERY_PIXEL: u64 = 0x1111_1111_1111_1111;

/// For each 8 bits, the mask of the pixels that they stand for, the lowest bit on the left.
pub static BITS_TO_PIXELS: [u32; 256] = {
    let mut masks = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        masks[bits] = (masks[bits >> 1] << 4) + (bits as u32 & 1) * 15;
        bits += 1;
    }
    masks
};

/// A window into one of these masks a row from an even or odd pixel on.
static STEPS: [[u8; 2 * ROW_BYTES]; 2] = {
    let mut steps = [[0; 2 * ROW_BYTES]; 2];
    let mut byte = ROW_BYTES;
    while byte < 2 * ROW_BYTES {
        (steps[0][byte], steps[1][byte]) = (0xff, 0xff);
        byte += 1;
    }
    steps[1][ROW_BYTES] = 0xf0;
    steps
};

/// A rectangle of pixels. `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub const SCREEN: Self = Self::sized(0, 0, 128, 128);

    #[inline]
    pub const fn sized(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// The smallest that holds both pixels.
    #[inline]
    pub fn between([x0, y0]: [i32; 2], [x1, y1]: [i32; 2]) -> Self {
        Self { left: x0.min(x1), top: y0.min(y1), right: x0.max(x1) + 1, bottom: y0.max(y1) + 1 }
    }

    #[inline]
    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline]
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    #[inline]
    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    /// Its number of pixels, for an area that has been clipped.
    #[inline]
    pub fn size(self) -> i32 {
        self.width().max(0) * self.height().max(0)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        x >= self.left && x < self.right && y >= self.top && y < self.bottom
    }

    /// The mask of those of the eight pixels from `x` on that lie between its sides.
    #[inline]
    pub fn columns_from(self, x: i32) -> u32 {
        let from = |edge: i32| (u64::from(u32::MAX) << ((edge - x).clamp(0, 8) * 4)) as u32;
        from(self.left) & !from(self.right)
    }
}

/// A 4x4 tile of colours, 16 bits to a row, and the mask of the bits that it replaces.
#[derive(Clone, Copy)]
pub struct Paint {
    colours: u64,
    mask: u64,
}

impl Paint {
    #[inline]
    pub fn solid(colour: u8) -> Self {
        Self { colours: u64::from(colour & 15) * EVERY_PIXEL, mask: u64::MAX }
    }

    /// Set bits of the pattern take the pair's high colour, or are left alone as holes.
    pub fn patterned(pair: u8, pattern: u16, holes: bool) -> Self {
        let second = pattern_tile(pattern);
        Self {
            colours: Self::solid(pair).colours & !second | Self::solid(pair >> 4).colours & second,
            mask: if holes { !second } else { u64::MAX },
        }
    }

    #[inline]
    pub fn on_planes(self, planes: u8) -> Self {
        Self {
            colours: self.colours & Self::solid(planes >> 4).colours,
            mask: self.mask & Self::solid(planes).colours,
        }
    }

    #[inline]
    pub fn is_one_colour(self) -> bool {
        self.colours == self.colours.rotate_left(4) && self.mask == self.mask.rotate_left(4)
    }

    /// Colours and mask for any aligned 16 pixels of a row.
    #[inline]
    fn row(self, y: i32) -> (u64, u64) {
        (tile_row(self.colours, y), tile_row(self.mask, y))
    }
}

/// The mask of a fill pattern's set bits, as a 4x4 tile. Its highest bit is the top left.
pub fn pattern_tile(pattern: u16) -> u64 {
    let [top, bottom] = pattern.reverse_bits().to_le_bytes();
    u64::from(BITS_TO_PIXELS[usize::from(top)])
        | u64::from(BITS_TO_PIXELS[usize::from(bottom)]) << 32
}

/// A row of a 4x4 tile, repeated across a word.
#[inline]
pub fn tile_row(tile: u64, y: i32) -> u64 {
    (tile >> ((y & 3) * 16) & 0xffff) * 0x0001_0001_0001_0001
}

/// Two cells side by side on the screen, which hold all that shows of eight pixels of a row.
#[derive(Clone, Copy)]
pub struct CellPair {
    pub column: i32,
    shift: u32,
}

impl CellPair {
    /// For the pixels from `x` on.
    #[inline]
    pub fn under(x: i32) -> Self {
        let column = (x >> 3).clamp(0, ROW_CELLS as i32 - 2);
        Self { column, shift: ((x - column * 8) * 4) as u32 }
    }

    /// Moves those pixels to their place in it. Any that are off the screen wrap round.
    #[inline]
    pub fn place(self, pixels: u32) -> u64 {
        u64::from(pixels).rotate_left(self.shift)
    }
}

/// The colour at a point of the 128x128 picture that starts at `base`.
#[inline]
pub fn pixel_at(ram: &[u8; RAM_SIZE], base: usize, x: i32, y: i32) -> u8 {
    ram[byte_at(base, x, y)] >> ((x & 1) * 4) & 15
}

// Here and below, wrapping an index that is already in range spares its bounds check.
#[inline]
fn byte_at(base: usize, x: i32, y: i32) -> usize {
    base.wrapping_add(((y << 6) + (x >> 1)) as usize) % RAM_SIZE
}

#[inline]
fn cell_at(base: usize, column: i32, y: i32) -> usize {
    (base / 4).wrapping_add(((y << 4) + column) as usize) % (RAM_SIZE / 4)
}

#[inline]
pub fn blend(cell: &mut [u8; 4], colours: u32, mask: u32) {
    let old = u32::from_le_bytes(*cell);
    *cell = (old ^ (old ^ colours) & mask).to_le_bytes();
}

#[inline]
fn blend_word(word: &mut [u8; 8], colours: u64, mask: u64) {
    let old = u64::from_le_bytes(*word);
    *word = (old ^ (old ^ colours) & mask).to_le_bytes();
}

/// A 128x128 picture in RAM.
pub struct Canvas<'a> {
    pub ram: &'a mut [u8; RAM_SIZE],
    pub base: usize,
    /// Never reaches outside the picture, but may be inside out.
    pub clip: Area,
}

impl<'a> Canvas<'a> {
    #[inline]
    pub fn new(ram: &'a mut [u8; RAM_SIZE], base: usize, clip: Area) -> Self {
        Self { ram, base, clip }
    }

    /// To pass to a function that is not inlined, so that this one can stay in registers.
    #[inline]
    pub fn reborrow(&mut self) -> Canvas<'_> {
        Canvas::new(self.ram, self.base, self.clip)
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        &mut self.ram[self.base..self.base + BANK_SIZE]
    }

    #[inline]
    pub fn plot(&mut self, x: i32, y: i32, paint: Paint) {
        if self.clip.contains(x, y) {
            self.plot_unclipped(x, y, paint);
        }
    }

    #[inline]
    pub fn plot_unclipped(&mut self, x: i32, y: i32, paint: Paint) {
        let shift = (y & 3) * 16 + (x & 2) * 4;
        self.blend_pixel(x, y, (paint.colours >> shift) as u8, (paint.mask >> shift) as u8);
    }

    /// Takes the half of `colours` and `mask` that the pixel lies in. Does not clip.
    #[inline]
    pub fn blend_pixel(&mut self, x: i32, y: i32, colours: u8, mask: u8) {
        let byte = &mut self.ram[byte_at(self.base, x, y)];
        *byte ^= (*byte ^ colours) & mask & 15 << ((x & 1) * 4);
    }

    /// Does not clip: a cell outside the picture must have an empty mask.
    #[inline]
    pub fn blend_cell(&mut self, column: i32, y: i32, colours: u32, mask: u32) {
        blend(&mut self.ram.as_chunks_mut().0[cell_at(self.base, column, y)], colours, mask);
    }

    /// Does not clip.
    #[inline]
    pub fn blend_pair(&mut self, pair: CellPair, y: i32, colours: u64, mask: u64) {
        let bytes = &mut self.row(y)[(pair.column as usize).min(ROW_CELLS - 2) * 4..];
        blend_word(&mut bytes.as_chunks_mut().0[0], colours, mask);
    }

    /// A cell of another picture in the same RAM.
    #[inline]
    pub fn cell_of(&self, base: usize, column: i32, y: i32) -> u32 {
        u32::from_le_bytes(self.ram.as_chunks().0[cell_at(base, column, y)])
    }

    /// Paints the set bits of `rows`, the lowest on the left. The paint must be one colour.
    #[inline(always)]
    pub fn stamp(&mut self, x: i32, y: i32, rows: [u8; 8], height: i32, paint: Paint) {
        let (pair, columns) = (CellPair::under(x), self.clip.columns_from(x) & paint.mask as u32);
        for row in y.max(self.clip.top)..self.clip.bottom.min(y + height) {
            let mask = BITS_TO_PIXELS[usize::from(rows[(row - y) as usize % 8])] & columns;
            self.blend_pair(pair, row, paint.colours, pair.place(mask));
        }
    }

    /// Paints some rows of the `word`th 16 pixels, each under its mask. The paint must be one colour.
    #[inline(always)]
    pub fn stamp_word<const N: usize>(&mut self, word: i32, y: i32, rows: [u64; N], paint: Paint) {
        let [left, right] = [0, 8].map(|x| u64::from(self.clip.columns_from(word * 16 + x)));
        let columns = (left | right << 32) & paint.mask;
        let is_whole = y >= self.clip.top && y + N as i32 <= self.clip.bottom;
        for (y, mask) in (y..).zip(rows) {
            if is_whole || (self.clip.top..self.clip.bottom).contains(&y) {
                let pixels = &mut self.row(y).as_chunks_mut().0[word as usize % 8];
                blend_word(pixels, paint.colours, mask & columns);
            }
        }
    }

    /// Paints `left..right` of some rows.
    #[inline(always)]
    pub fn spans<const N: usize>(&mut self, left: i32, right: i32, rows: [i32; N], paint: Paint) {
        let Area { top, bottom, .. } = self.clip;
        let rows = rows.into_iter().filter(|y| (top..bottom).contains(y));
        self.blend_rows(left.max(self.clip.left), right.min(self.clip.right), rows, |y| {
            paint.row(y)
        });
    }

    /// Returns the part that was not clipped.
    #[inline(always)]
    pub fn fill(&mut self, area: Area, paint: Paint) -> Area {
        let area @ Area { left, top, right, bottom } = area.within(self.clip);
        if area.is_empty() {
            return area;
        }
        if paint.is_one_colour() {
            self.blend_rows(left, right, top..bottom, |_| (paint.colours, paint.mask));
        } else {
            self.blend_rows(left, right, top..bottom, |y| paint.row(y));
        }
        area
    }

    /// Does not clip. `paint` gives a row's colours and mask.
    #[inline(always)]
    fn blend_rows(
        &mut self,
        left: i32,
        right: i32,
        rows: impl Iterator<Item = i32>,
        paint: impl Fn(i32) -> (u64, u64),
    ) {
        if left >= right {
            return;
        }
        let word = left as usize / 16;
        if word == (right - 1) as usize / 16 {
            let columns = u64::MAX << ((left & 15) * 4) & u64::MAX >> ((-right & 15) * 4);
            for y in rows {
                let (colours, mask) = paint(y);
                blend_word(&mut self.row(y).as_chunks_mut().0[word % 8], colours, mask & columns);
            }
        } else {
            // A whole row is four vector operations, which is quicker than choosing among them.
            let (from, until) = (row_mask_from(left), row_mask_from(right));
            let columns: [u64; 8] = std::array::from_fn(|word| {
                u64::from_le_bytes(from[word]) & !u64::from_le_bytes(until[word])
            });
            for y in rows {
                let (colours, mask) = paint(y);
                for (word, columns) in self.row(y).as_chunks_mut().0.iter_mut().zip(columns) {
                    blend_word(word, colours, mask & columns);
                }
            }
        }
    }

    /// Paints everything but `hole`.
    pub fn fill_around(&mut self, hole: Area, paint: Paint) {
        let all = Area::SCREEN;
        let sides = [
            Area { bottom: hole.top, ..all },
            Area { top: hole.bottom, ..all },
            Area { left: 0, right: hole.left, ..hole },
            Area { left: hole.right, right: all.right, ..hole },
        ];
        for side in sides {
            self.fill(side, paint);
        }
    }

    #[inline]
    pub fn row(&mut self, y: i32) -> &mut [u8; ROW_BYTES] {
        let row = (self.base / ROW_BYTES).wrapping_add(y as usize) % (RAM_SIZE / ROW_BYTES);
        &mut self.ram.as_chunks_mut().0[row]
    }
}

/// The mask of a row's pixels from `x`, 0 to 128, on.
#[inline]
fn row_mask_from(x: i32) -> &'static [[u8; 8]] {
    let start = ROW_BYTES - (x as usize / 2).min(ROW_BYTES);
    STEPS[x as usize & 1][start..start + ROW_BYTES].as_chunks().0
}
