//! Lines, and the walk along one that `tline` shares.

use super::canvas::Area;
use super::cost;
use super::registers::{LINE_BROKEN, LINE_END};
use crate::machine::{Fixed, Machine};

/// The pixels of a line, less those that its longer axis puts outside the clip rectangle.
///
/// PICO-8 does not use Bresenham's method. It goes from the upper end, adding a 16.16 slope
/// that is rounded toward zero, and so now and then steps a pixel later than the true line.
pub(super) struct Walk {
    position: [i64; 2],
    step: [i64; 2],
    pub length: i32,
    /// How many steps the first pixel is from the end that the cart gave first.
    pub first: i32,
    /// 1 if the walk leads away from that end, and -1 if toward it.
    pub direction: i32,
}

impl Walk {
    #[inline(always)]
    pub fn new(from: [i32; 2], to: [i32; 2], clip: Area) -> Self {
        let upward = from[1] > to[1];
        let (start, end) = if upward { (to, from) } else { (from, to) };
        let (across, down) = (end[0] - start[0], end[1] - start[1]);
        let steps = across.abs().max(down);
        // The shorter side is below 2^16, so its 16.16 form fits 32 bits, where division is quick.
        let slope = i64::from(((across.abs().min(down) as u32) << 16) / steps.max(1) as u32);
        let sign = i64::from(across.signum());
        let (step, enters, leaves) = if down > across.abs() {
            ([sign * slope, 1 << 16], clip.top - start[1], clip.bottom - start[1])
        } else if across >= 0 {
            ([1 << 16, slope], clip.left - start[0], clip.right - start[0])
        } else {
            ([-1 << 16, slope], start[0] + 1 - clip.right, start[0] + 1 - clip.left)
        };
        let skipped = enters.max(0);
        let begin =
            |axis: usize| (i64::from(start[axis]) << 16) + 0x8000 + step[axis] * i64::from(skipped);
        Self {
            position: [begin(0), begin(1)],
            step,
            length: (leaves.min(steps + 1) - skipped).max(0),
            first: if upward { steps - skipped } else { skipped },
            direction: if upward { -1 } else { 1 },
        }
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(i32, i32)) {
        let [mut x, mut y] = self.position;
        for _ in 0..self.length {
            visit((x >> 16) as i32, (y >> 16) as i32);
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
        if Area::between(from, to).within(canvas.clip).is_empty() {
            return;
        }
        let walk = Walk::new(from, to, canvas.clip);
        walk.for_each(|x, y| canvas.plot(x, y, paint));
        self.charge(cost::line(walk.length));
    }
}
