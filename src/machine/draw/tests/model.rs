//! Drawing as the manual tells it, a pixel at a time and with no thought for speed.

use super::calls::Call;
use crate::machine::{Fixed, Machine};

pub struct Model {
    pub ram: Vec<u8>,
    screen: usize,
    sheet: usize,
}

type Point = [i32; 2];

impl Model {
    pub fn of(machine: &Machine) -> Self {
        let (screen, sheet) = (machine.ram.physical(0x6000), machine.ram.physical(0));
        Self { ram: machine.ram.bytes.to_vec(), screen, sheet }
    }

    pub fn apply(&mut self, call: &Call) {
        let camera = [0x5f28, 0x5f2a]
            .map(|at| i32::from(i16::from_le_bytes([self.ram[at], self.ram[at + 1]])));
        let place = |[x, y]: Point| [x - camera[0], y - camera[1]];
        let corners = |a: Point, b: Point| {
            let (a, b) = (place(a), place(b));
            ([a[0].min(b[0]), a[1].min(b[1])], [a[0].max(b[0]), a[1].max(b[1])])
        };
        match *call {
            Call::Pset(at, colour) => self.shape(colour, None, |point| point == place(at)),
            Call::Line(from, to, colour) => {
                let points = line(place(from), place(to));
                let points: Vec<_> = points.into_iter().filter(|&p| on_picture(p)).collect();
                self.shape(colour, None, |point| points.contains(&point));
                for (at, end) in [0x5f3c, 0x5f3e].into_iter().zip(to) {
                    self.ram[at..at + 2].copy_from_slice(&(end as i16).to_le_bytes());
                }
                self.ram[0x5f35] = 0;
            }
            Call::Rect(a, b, filled, colour) => {
                let (low, high) = corners(a, b);
                self.shape(colour, Some(filled), |point| in_round(point, low, high, [0, 0]));
            }
            Call::Oval(a, b, filled, colour) => {
                let (low, high) = corners(a, b);
                let radii = [0, 1].map(|axis| (high[axis] - low[axis]) / 2);
                self.shape(colour, Some(filled), |point| in_round(point, low, high, radii));
            }
            Call::Circle(centre, radius, filled, colour) => {
                let [x, y] = place(centre);
                let (low, high) = ([x - radius, y - radius], [x + radius, y + radius]);
                self.shape(colour, Some(filled), |point| in_round(point, low, high, [radius; 2]));
            }
            Call::Rounded(at, [width, height], radius, filled, colour) => {
                let low = place(at);
                let high = [low[0] + width - 1, low[1] + height - 1];
                let radius = radius.min((width.min(height) - 1) / 2);
                let radii = [if radius > 0 { radius + 1 } else { 0 }; 2];
                self.shape(colour, Some(filled), |point| in_round(point, low, high, radii));
            }
            Call::Sprite(sprite, at, size, flip) if (0..256).contains(&sprite) => {
                self.stretch([sprite % 16 * 8, sprite / 16 * 8], size, place(at), size, flip);
            }
            Call::Stretch(source, size, at, drawn, flip) if size[0].max(size[1]) <= 128 => {
                let at = [0, 1].map(|axis| place(at)[axis] + drawn[axis].min(0));
                let flip = [0, 1].map(|axis| flip[axis] != (drawn[axis] < 0));
                self.stretch(source, size, at, drawn.map(i32::abs), flip);
            }
            Call::Sprite(..) | Call::Stretch(..) => {}
            Call::Map(tile, at, size, layers) => {
                for point in every_pixel() {
                    let inside = [0, 1].map(|axis| point[axis] - place(at)[axis]);
                    if (0..2).all(|axis| (0..size[axis] * 8).contains(&inside[axis])) {
                        self.map_pixel(point, [0, 1].map(|a| tile[a] * 8 + inside[a]), layers);
                    }
                }
            }
            Call::Tline(from, to, start, step, layers) => {
                for (count, point) in (0..).zip(line(place(from), place(to))) {
                    let on_map = [0, 1].map(|axis| {
                        let pixel = start[axis].wrapping_add(step[axis].wrapping_mul(count)) >> 13;
                        let tiles = i32::from(self.ram[0x5f38 + axis].wrapping_sub(1));
                        (pixel & (tiles * 8 + 7)) + i32::from(self.ram[0x5f3a + axis]) * 8
                    });
                    self.map_pixel(point, on_map, layers);
                }
            }
        }
    }

    /// `filled` is absent for points and lines, which have no outline and cannot be inverted.
    fn shape(&mut self, colour: Fixed, filled: Option<bool>, covers: impl Fn(Point) -> bool) {
        let [low, high, pen, extras] = colour.bits().to_le_bytes();
        self.ram[0x5f25] = pen;
        if self.ram[0x5f34] & 1 != 0 && extras & 0x10 != 0 {
            self.ram[0x5f31..0x5f34].copy_from_slice(&[low, high, extras & 7]);
        }
        let inverted = self.ram[0x5f34] & 2 != 0 && extras & 0x18 == 0x18;
        let mapped = |colour: u8| self.ram[0x5f00 + usize::from(colour & 15)] & 15;
        let pair = match self.ram[0x5f33] & 4 {
            0 => mapped(pen) + 16 * mapped(pen >> 4),
            _ => self.ram[0x5f60 + usize::from(mapped(pen))],
        };
        for point @ [x, y] in every_pixel() {
            let around = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
            let painted = match filled {
                None => covers(point),
                Some(true) => covers(point) != inverted,
                Some(false) => covers(point) && !around.into_iter().all(&covers),
            };
            if painted {
                self.patterned(point, pair);
            }
        }
    }

    fn stretch(&mut self, source: Point, size: Point, at: Point, drawn: Point, flip: [bool; 2]) {
        for point in every_pixel() {
            let sample = |axis: usize| {
                let inside = i64::from(point[axis] - at[axis]);
                ((0..drawn[axis].into()).contains(&inside) && size[axis] > 0).then(|| {
                    let step = (i64::from(size[axis]) << 16) / i64::from(drawn[axis]);
                    let offset = ((step / 2 + inside * step) >> 16) as i32;
                    source[axis] + if flip[axis] { size[axis] - 1 - offset } else { offset }
                })
            };
            if let (Some(x), Some(y)) = (sample(0), sample(1)) {
                self.sheet_pixel(point, [x, y]);
            }
        }
    }

    fn map_pixel(&mut self, point: Point, [x, y]: Point, layers: u8) {
        let width = if self.ram[0x5f57] == 0 { 256 } else { i32::from(self.ram[0x5f57]) };
        let start = i32::from(self.ram[0x5f56]) * 256;
        let height = if start == 0x2000 { 0x2000 } else { 0x10000 - start } / width;
        let tile = if (0..width * 8).contains(&x) && (0..height * 8).contains(&y) {
            let address = (start + y / 8 * width + x / 8) as usize;
            self.ram[if address >> 12 == 3 { address - 0x2000 } else { address }]
        } else if self.ram[0x5f36] & 0x10 != 0 {
            self.ram[0x5f5a]
        } else {
            return;
        };
        let in_layer = layers == 0 || self.ram[0x3000 + usize::from(tile)] & layers != 0;
        if in_layer && (tile != 0 || self.ram[0x5f36] & 8 != 0) {
            let tile = i32::from(tile);
            self.sheet_pixel(point, [tile % 16 * 8 + (x & 7), tile / 16 * 8 + (y & 7)]);
        }
    }

    fn sheet_pixel(&mut self, point: Point, source @ [x, y]: Point) {
        if !on_picture(source) {
            return;
        }
        let colour = self.ram[self.sheet + (y * 64 + x / 2) as usize] >> (x % 2 * 4) & 15;
        match self.ram[0x5f00 + usize::from(colour)] {
            16.. => {}
            colour if self.ram[0x5f33] & 2 == 0 => self.write(point, colour),
            colour => self.patterned(point, self.ram[0x5f60 + usize::from(colour)]),
        }
    }

    fn patterned(&mut self, point @ [x, y]: Point, pair: u8) {
        let pattern = u16::from_le_bytes([self.ram[0x5f31], self.ram[0x5f32]]);
        if pattern & 0x8000 >> ((y & 3) * 4 + (x & 3)) == 0 {
            self.write(point, pair & 15);
        } else if self.ram[0x5f33] & 1 == 0 {
            self.write(point, pair >> 4);
        }
    }

    fn write(&mut self, point @ [x, y]: Point, colour: u8) {
        let edge = |index: usize| i32::from(self.ram[0x5f20 + index]);
        if on_picture(point) && (edge(0)..edge(2)).contains(&x) && (edge(1)..edge(3)).contains(&y) {
            let (written, read) = (self.ram[0x5f5e] & 15, self.ram[0x5f5e] >> 4);
            let byte = &mut self.ram[self.screen + (y * 64 + x / 2) as usize];
            *byte = *byte & !(written << (x % 2 * 4)) | (colour & written & read) << (x % 2 * 4);
        }
    }
}

fn every_pixel() -> impl Iterator<Item = Point> {
    (0..128 * 128).map(|index| [index % 128, index / 128])
}

fn on_picture(point: Point) -> bool {
    point.iter().all(|place| (0..128).contains(place))
}

/// Every pixel, in order from `from`.
fn line(from: Point, to: Point) -> Vec<Point> {
    if from[1] > to[1] {
        return line(to, from).into_iter().rev().collect();
    }
    let steps = i64::from((to[0] - from[0]).abs().max(to[1] - from[1]));
    let slope = [0, 1].map(|axis| (i64::from(to[axis] - from[axis]) << 16) / steps.max(1));
    (0..=steps)
        .map(|step| [0, 1].map(|axis| from[axis] + ((slope[axis] * step + 0x8000) >> 16) as i32))
        .collect()
}

/// Whether a pixel is in the box from `low` to `high` whose corners have these radii.
fn in_round(point: Point, low: Point, high: Point, radii: Point) -> bool {
    if !(0..2).all(|axis| (low[axis]..=high[axis]).contains(&point[axis])) {
        return false;
    }
    // In half pixels, from the centre of the nearest corner.
    let [x, y] = [0, 1].map(|axis| {
        let to_edge = (point[axis] - low[axis]).min(high[axis] - point[axis]);
        2 * i128::from((radii[axis] - to_edge).max(0))
    });
    let [a, b] = radii.map(|radius| 2 * i128::from(radius));
    let in_ellipse = |x: i128, y: i128| (b * x).pow(2) + (a * y).pow(2) <= (a * b).pow(2);
    in_ellipse((x - 1).max(0), y) || in_ellipse(x, (y - 1).max(0))
}
