//! Sprites, at their own size or stretched, and their flags.

use super::blitter::Blitter;
use super::canvas::{Area, ROW_BYTES, ROW_CELLS, pixel_at};
use super::cost;
use crate::machine::memory::{FLAGS, SCREEN, SPRITES};
use crate::machine::{Fixed, Machine};

/// How one axis of a rectangle of the sheet is stretched.
#[derive(Clone, Copy)]
struct Axis {
    /// The pixel of the sheet that is drawn first, and the way to go from there.
    origin: i32,
    direction: i32,
    /// Where it is drawn.
    start: i32,
    /// Pixels of the sheet for each of the screen, in 16.16.
    step: i32,
}

impl Axis {
    fn new(source: i32, size: i32, start: i32, drawn_size: i32, flip: bool) -> Self {
        let (origin, direction) = if flip { (source + size - 1, -1) } else { (source, 1) };
        Self { origin, direction, start, step: (size << 16) / drawn_size }
    }

    /// The pixel of the sheet under the centre of one of the screen.
    #[inline]
    fn sample(self, position: i32) -> i32 {
        self.origin + self.direction * ((self.step / 2 + (position - self.start) * self.step) >> 16)
    }

    /// Narrows `from..until` on the screen to the part whose samples are on the sheet.
    #[inline]
    fn on_sheet(self, mut from: i32, mut until: i32) -> (i32, i32) {
        let misses = |position| !(0..128).contains(&self.sample(position));
        while from < until && misses(from) {
            from += 1;
        }
        while from < until && misses(until - 1) {
            until -= 1;
        }
        (from, until)
    }
}

impl Blitter<'_> {
    /// Copies `source` to a `target` of its size, whose clipped part is `visible`.
    #[inline(always)]
    fn copy(&mut self, source: Area, target: Area, visible: Area, flip: [bool; 2]) {
        // Where the whole sheet would lie on the screen.
        let left = target.left - if flip[0] { 128 - source.right } else { source.left };
        let top = target.top - if flip[1] { 128 - source.bottom } else { source.top };
        let area = visible.within(Area::sized(left, top, 128, 128));
        if area.is_empty() {
            return;
        }
        let row = if flip[1] { 127 - (area.top - top) } else { area.top - top };
        for strip in (area.left - left) >> 3..(area.right - left + 7) >> 3 {
            let column = if flip[0] { 15 - strip } else { strip };
            self.strip(column, row, left + strip * 8, area, flip);
        }
    }

    /// Reads each row whole before it writes any of it, so the sheet may be the screen.
    #[inline(always)]
    fn stretch(&mut self, source: Area, target: Area, visible: Area, flip: [bool; 2]) {
        let across = Axis::new(source.left, source.width(), target.left, target.width(), flip[0]);
        let down = Axis::new(source.top, source.height(), target.top, target.height(), flip[1]);
        let (left, right) = across.on_sheet(visible.left, visible.right);
        let (top, bottom) = down.on_sheet(visible.top, visible.bottom);
        let area = Area { left, top, right, bottom };
        if area.is_empty() {
            return;
        }
        if area.width() == 1 {
            // Ray casters draw their walls this way, and have no use for cells.
            let column = across.sample(left);
            for y in top..bottom {
                self.put_pixel(
                    left,
                    y,
                    pixel_at(self.canvas.ram, self.sheet, column, down.sample(y)),
                );
            }
            return;
        }
        let columns = left as usize / 8..(right as usize).div_ceil(8).min(ROW_CELLS);
        let (mut samples, mut inside) = ([[0; 8]; ROW_CELLS], [0; ROW_CELLS]);
        for cell in columns.clone() {
            let x = cell as i32 * 8;
            samples[cell] =
                std::array::from_fn(|pixel| across.sample(x + pixel as i32) as u8 % 128);
            inside[cell] = area.columns_from(x);
        }
        let (mut cells, mut masks, mut colours) = ([0; ROW_CELLS], [0; ROW_CELLS], [0; 256]);
        let mut gathered = None;
        for y in top..bottom {
            let row = down.sample(y);
            if gathered.replace(row) != Some(row) {
                let bytes = &self.canvas.ram[self.sheet + row as usize * ROW_BYTES..][..ROW_BYTES];
                for (pair, byte) in colours.as_chunks_mut().0.iter_mut().zip(bytes) {
                    *pair = [byte & 15, byte >> 4];
                }
                for cell in columns.clone() {
                    let append = |pixels, &x: &u8| pixels << 4 | u32::from(colours[usize::from(x)]);
                    let texels = self.recolour(samples[cell].iter().rfold(0, append));
                    (cells[cell], masks[cell]) = (texels.colours, texels.mask & inside[cell]);
                }
            }
            self.put_cells(left / 8, y, &cells[columns.clone()], &masks[columns.clone()]);
        }
    }
}

impl Machine {
    /// `width` and `height` are in tiles, and may be fractions.
    #[expect(clippy::too_many_arguments, reason = "they are PICO-8's")]
    pub fn spr(
        &mut self,
        sprite: Fixed,
        x: Fixed,
        y: Fixed,
        width: Option<Fixed>,
        height: Option<Fixed>,
        flip_x: bool,
        flip_y: bool,
    ) {
        let Ok(sprite) = u8::try_from(sprite.int()).map(i32::from) else { return };
        let pixels = |tiles: Option<Fixed>| tiles.map_or(8, |tiles| tiles.bits() >> 13);
        let ([x, y], width, height) = (self.on_screen(x, y), pixels(width), pixels(height));
        let source = Area::sized(sprite % 16 * 8, sprite / 16 * 8, width, height);
        self.blit(source, Area::sized(x, y, width, height), [flip_x, flip_y]);
    }

    /// `source` is x, y, width and height. A negative size on the screen draws backward from
    /// `x` or `y`, mirrored.
    #[expect(clippy::too_many_arguments, reason = "they are PICO-8's")]
    pub fn sspr(
        &mut self,
        source: [Fixed; 4],
        x: Fixed,
        y: Fixed,
        width: Option<Fixed>,
        height: Option<Fixed>,
        flip_x: bool,
        flip_y: bool,
    ) {
        let (width, height) = (width.unwrap_or(source[2]).int(), height.unwrap_or(source[3]).int());
        let source =
            Area::sized(source[0].int(), source[1].int(), source[2].int(), source[3].int());
        // PICO-8 draws nothing of a source that is larger than the sheet.
        if source.is_empty() || source.width() > 128 || source.height() > 128 {
            return;
        }
        let [x, y] = self.on_screen(x, y);
        let target = Area::sized(x + width.min(0), y + height.min(0), width.abs(), height.abs());
        self.blit(source, target, [flip_x != (width < 0), flip_y != (height < 0)]);
    }

    #[inline(always)]
    fn blit(&mut self, source: Area, target: Area, flip: [bool; 2]) {
        let visible = target.within(self.clip_area());
        if visible.is_empty() {
            return;
        }
        self.charge(cost::texture(visible.size()));
        let scaled = source.width() != target.width() || source.height() != target.height();
        let in_place = self.ram.physical(SPRITES as u16) == self.ram.physical(SCREEN as u16);
        if scaled || in_place && source.width().max(source.height()) <= 128 {
            self.stretch(source, target, visible, flip);
        } else {
            self.blitter().copy(source, target, visible, flip);
        }
    }

    #[inline(never)]
    fn stretch(&mut self, source: Area, target: Area, visible: Area, flip: [bool; 2]) {
        self.blitter().stretch(source, target, visible, flip);
    }

    #[inline]
    pub fn fget(&self, sprite: Fixed) -> Fixed {
        Fixed::from_int(flags_address(sprite).map_or(0, |address| self.ram.bytes[address].into()))
    }

    #[inline]
    pub fn fget_bit(&self, sprite: Fixed, flag: Fixed) -> bool {
        self.fget(sprite).int() & flag_mask(flag) != 0
    }

    pub fn fset(&mut self, sprite: Fixed, flags: Fixed) {
        if let Some(address) = flags_address(sprite) {
            self.ram.bytes[address] = flags.int() as u8;
        }
    }

    pub fn fset_bit(&mut self, sprite: Fixed, flag: Fixed, set: bool) {
        let (flags, mask) = (self.fget(sprite).int(), flag_mask(flag));
        self.fset(sprite, Fixed::from_int(if set { flags | mask } else { flags & !mask }));
    }
}

#[inline]
fn flags_address(sprite: Fixed) -> Option<usize> {
    u8::try_from(sprite.int()).ok().map(|sprite| FLAGS + usize::from(sprite))
}

/// Empty for a flag that does not exist.
#[inline]
fn flag_mask(flag: Fixed) -> i32 {
    if (0..8).contains(&flag.int()) { 1 << flag.int() } else { 0 }
}
