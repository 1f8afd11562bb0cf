//! Lines, and the walk along one that `tline` shares.

use super::canvas::Area;
use super::cost;
use super::registers::{LINE_BROKEN, LINE_END};
use crate::machine::{Fixed, Machine};

/// The pixels of a line that lie in the clip rectangle.
///
/// PICO-8 does not use Bresenham's method. It goes from the upper end, adding a 16.16 slope
/// that is rounded toward zero, and so now and then steps a pixel later than the true line.
pub(super) struct Walk {
    position: [i32; 2],
    step: [i32; 2],
    pub length: i32,
    /// How many steps the first pixel is from the end that the cart gave first.
    pub first: i32,
    /// 1 if the walk leads away from that end, and -1 if toward it.
    pub direction: i32,
}

impl Walk {
    #[inline(always)]
    pub fn new(from: [i32; 2], to: [i32; 2], clip: Area) -> Option<Self> {
        let bounds = Area::between(from, to);
        let visible = bounds.within(clip);
        if visible.is_empty() {
            return None;
        }
        let backward = (from[1], from[0]) > (to[1], to[0]);
        let (start, end) = if backward { (to, from) } else { (from, to) };
        let (across, down) = (end[0] - start[0], end[1] - start[1]);
        let steps = across.abs().max(down);
        // The shorter side is below 2^16, so its 16.16 form fits 32 bits, where division is quick.
        let slope = (((across.abs().min(down) as u32) << 16) / steps.max(1) as u32) as i32;
        let step = if down > across.abs() { [slope, 1 << 16] } else { [1 << 16, slope] };
        let (mut enters, mut leaves) = (0, steps + 1);
        if visible != bounds {
            let sides = match across {
                0.. => [visible.left - start[0], visible.right - start[0]],
                _ => [start[0] + 1 - visible.right, start[0] + 1 - visible.left],
            };
            let ends = [visible.top - start[1], visible.bottom - start[1]];
            // Going left, a point on the very edge of a pixel has not yet left it.
            let margins = [0x8000 - i64::from(across < 0), 0x8000];
            for (([near, far], step), margin) in [sides, ends].into_iter().zip(step).zip(margins) {
                let steps_to = |pixels: i32| match ((i64::from(pixels) << 16) - margin, step) {
                    (..=0, _) => 0,
                    (_, 0) => i32::MAX,
                    (_, 0x10000) => pixels,
                    (distance, _) => (distance as u64).div_ceil(step as u64).min(1 << 20) as i32,
                };
                (enters, leaves) = (enters.max(steps_to(near)), leaves.min(steps_to(far)));
            }
        }
        let step = [step[0] * across.signum(), step[1]];
        // What overflows here comes back into range, as the sum is on the screen.
        let begin = |axis: usize| {
            (start[axis] << 16 | 0x8000).wrapping_add(step[axis].wrapping_mul(enters))
        };
        (enters < leaves).then(|| Self {
            position: [begin(0), begin(1)],
            step,
            length: leaves - enters,
            first: if backward { steps - enters } else { enters },
            direction: if backward { -1 } else { 1 },
        })
    }

    /// Its first pixel, if it runs along a row. It then leads to the right.
    pub fn level_start(&self) -> Option<[i32; 2]> {
        (self.step[1] == 0).then(|| self.position.map(|place| place >> 16))
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(i32, i32)) {
        let [mut x, mut y] = self.position;
        for _ in 0..self.length {
            visit(x >> 16, y >> 16);
            x += self.step[0];
            y += self.step[1];
        }
    }
}

impl Machine {
    /// Takes `([colour])`, which breaks the line, `(x, y, [colour])`, which goes on from its
    /// end, or `(x0, y0, x1, y1, [colour])`.
    pub fn line(
        &mut self,
        first: Option<Fixed>,
        second: Option<Fixed>,
        third: Option<Fixed>,
        fourth: Option<Fixed>,
        fifth: Option<Fixed>,
    ) {
        let (from, [x, y], colour) = match (first, second, third, fourth) {
            (Some(x0), Some(y0), Some(x1), Some(y1)) => (Some([x0, y0]), [x1, y1], fifth),
            (Some(x), Some(y), colour, _) => {
                let end = self.point_at(LINE_END).map(Fixed::from_int);
                ((self.ram.bytes[LINE_BROKEN] == 0).then_some(end), [x, y], colour)
            }
            (colour, ..) => {
                self.ram.bytes[LINE_BROKEN] = 1;
                return self.set_pen(colour);
            }
        };
        let paint = self.paint(colour);
        self.set_point_at(LINE_END, x, y);
        self.ram.bytes[LINE_BROKEN] = 0;
        let Some([x0, y0]) = from else { return };
        let (from, to) = (self.on_screen(x0, y0), self.on_screen(x, y));
        if from[0] == to[0] || from[1] == to[1] {
            return self.fill(Area::between(from, to), paint);
        }
        let mut canvas = self.canvas();
        let Some(walk) = Walk::new(from, to, canvas.clip) else { return };
        walk.for_each(|x, y| canvas.plot_unclipped(x, y, paint));
        self.charge(cost::line(walk.length));
    }
}
