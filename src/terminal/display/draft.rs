//! Stand-ins for a frame that would take a slow link too long.
//!
//! A picture that has only moved, as in a screen shake, is shown a few pixels out of place, where
//! it lines up with what the terminal has. A new picture is shown in coarse squares. Either is then
//! put right from the top down, as fast as the link allows.

use crate::machine::palette::COLOUR_COUNT;
use crate::machine::{Frame, SCREEN_SIZE};

/// Right and down, in pixels.
type Offset = (i16, i16);

const IN_PLACE: Offset = (0, 0);
/// Half blocks can scroll by whole cells only, so an odd move is cheap one pixel lower.
const LOWERED: Offset = (0, 1);
const FARTHEST: i16 = 4;
/// The sides of the coarse squares, finest first.
const GRAINS: [usize; 4] = [2, 4, 8, 16];
/// The rows to try putting right in one frame.
const STRIDES: [usize; 5] = [64, 32, 16, 8, 4];
/// After this many drafts that are coarse or get no nearer, a cart is taken to be too busy for
/// the link. It is then better exact at a low rate than rough for good.
const PATIENCE: u8 = 30;
/// A draft that is both counts as this many.
const COARSE_SETBACK: u8 = 6;
/// The frames that must fit in a row before such a cart is given drafts again.
const RECOVERY: u8 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Draft {
    /// Where the rows above `seam` lie, and where the rest do.
    upper: Offset,
    seam: usize,
    offset: Offset,
    /// The rows from this one down are in squares of `grain` pixels.
    sharp: usize,
    grain: usize,
}

impl Draft {
    const EXACT: Self =
        Self { upper: IN_PLACE, seam: 0, offset: IN_PLACE, sharp: SCREEN_SIZE, grain: 1 };

    fn is_coarse(self) -> bool {
        self.sharp < SCREEN_SIZE
    }

    fn offset_at(self, y: i16) -> Offset {
        if y.max(0) < self.seam as i16 { self.upper } else { self.offset }
    }

    /// The draft that keeps the picture still although it has moved, unless that is too far out.
    fn steadied(self, motion: Offset) -> Option<Self> {
        let add = |(right, down): Offset| {
            Some((right + motion.0, down + motion.1))
                .filter(|(right, down)| right.abs().max(down.abs()) <= FARTHEST)
        };
        let upper = if self.seam > 0 { add(self.upper)? } else { IN_PLACE };
        Some(Self { upper, offset: add(self.offset)?, ..self })
    }

    fn of(self, frame: &Frame) -> Frame {
        let mut picture = frame.clone();
        let (rows, _) = picture.pixels.as_chunks_mut::<SCREEN_SIZE>();
        let source =
            |at: usize, by: i16| at.saturating_add_signed((-by).into()).min(SCREEN_SIZE - 1);
        for (y, row) in rows.iter_mut().enumerate() {
            let (right, down) = self.offset_at(y as i16);
            let from = &frame.pixels[source(y, down) * SCREEN_SIZE..];
            *row = std::array::from_fn(|x| from[source(x, right)]);
        }
        for top in (0..SCREEN_SIZE).step_by(self.grain).filter(|top| top + self.grain > self.sharp)
        {
            let band = &mut rows[top..top + self.grain];
            let squares = squares(band);
            band[self.sharp.saturating_sub(top)..].fill(squares);
        }
        for glyph in &mut picture.glyphs {
            let (right, down) = self.offset_at(glyph.y);
            (glyph.x, glyph.y) = (glyph.x.saturating_add(right), glyph.y.saturating_add(down));
        }
        picture
    }
}

/// A row in which each square of these rows has its commonest colour.
fn squares(rows: &[[u8; SCREEN_SIZE]]) -> [u8; SCREEN_SIZE] {
    let (side, mut squares) = (rows.len(), [0; SCREEN_SIZE]);
    for left in (0..SCREEN_SIZE).step_by(side) {
        let (mut counts, mut commonest) = ([0; COLOUR_COUNT], 0);
        for &pixel in rows.iter().flat_map(|row| &row[left..left + side]) {
            let colour = usize::from(pixel) % COLOUR_COUNT;
            counts[colour] += 1;
            if counts[colour] > counts[commonest] {
                commonest = colour;
            }
        }
        squares[left..left + side].fill(commonest as u8);
    }
    squares
}

/// The offset that would lay most of `frame` on `earlier`. The smallest wins a tie.
fn alignment(frame: &Frame, earlier: &Frame) -> Offset {
    const MARGIN: usize = FARTHEST as usize;
    const WIDTH: usize = SCREEN_SIZE - 2 * MARGIN;
    let matches = |(right, down): Offset| -> usize {
        let by = isize::from(down) * SCREEN_SIZE as isize + isize::from(right);
        let in_row = |y: usize| {
            let start = y * SCREEN_SIZE + MARGIN;
            let pairs = frame.pixels[start..][..WIDTH]
                .iter()
                .zip(&earlier.pixels[start.wrapping_add_signed(by)..]);
            usize::from(pairs.map(|(pixel, old)| u8::from(pixel == old)).sum::<u8>())
        };
        (MARGIN..SCREEN_SIZE - MARGIN).step_by(3).map(in_row).sum()
    };
    let moves = || -FARTHEST..=FARTHEST;
    let offsets = moves().flat_map(|right| moves().map(move |down| (right, down)));
    offsets.max_by_key(|&(x, y)| (matches((x, y)), -x.abs() - y.abs())).unwrap_or(IN_PLACE)
}

pub struct Drafter {
    /// The last frame, and how it was shown.
    frame: Frame,
    draft: Draft,
    /// The frames for which the picture has not moved.
    rest: u8,
    setbacks: u8,
    /// The frames that have yet to fit before there are drafts again.
    holding_off: u8,
}

impl Default for Drafter {
    fn default() -> Self {
        Self { frame: Frame::default(), draft: Draft::EXACT, rest: 0, setbacks: 0, holding_off: 0 }
    }
}

impl Drafter {
    /// Whether the last picture offered was less than the frame itself.
    pub fn is_rough(&self) -> bool {
        self.draft != Draft::EXACT
    }

    /// Offers ever cheaper pictures of `frame`, until one fits. The last offered is the one shown.
    pub fn offer(&mut self, frame: &Frame, mut fits: impl FnMut(&Frame) -> bool) {
        let last = std::mem::replace(&mut self.draft, Draft::EXACT);
        if fits(frame) {
            (self.rest, self.setbacks) = (0, 0);
            self.holding_off = self.holding_off.saturating_sub(1);
        } else if self.holding_off > 0 || self.setbacks >= PATIENCE {
            (self.setbacks, self.holding_off) = (0, RECOVERY);
        } else {
            let motion = alignment(frame, &self.frame);
            self.rest = if motion == IN_PLACE { self.rest.saturating_add(1) } else { 0 };
            for draft in self.drafts(last, motion) {
                self.draft = draft;
                if fits(&draft.of(frame)) {
                    break;
                }
            }
            self.setbacks = match self.draft {
                draft if draft.is_coarse() && draft.sharp > last.sharp => self.setbacks + 1,
                draft if draft.is_coarse() => self.setbacks + COARSE_SETBACK,
                draft if draft == last && self.rest > 0 => self.setbacks + 1,
                _ => 0,
            };
        }
        self.frame.clone_from(frame);
    }

    /// Best first.
    fn drafts(&self, last: Draft, motion: Offset) -> Vec<Draft> {
        let steady = last.steadied(motion);
        let further = |rows: usize| {
            let ends = STRIDES.map(|stride| rows + stride).into_iter();
            ends.filter(|&end| end < SCREEN_SIZE).chain([rows])
        };
        let mut drafts = Vec::new();
        if last.is_coarse() {
            let steady = steady.unwrap_or(Draft { offset: IN_PLACE, ..last });
            drafts.push(Draft { offset: steady.offset, ..Draft::EXACT });
            drafts.extend(further(last.sharp).map(|sharp| Draft { sharp, ..steady }));
        } else if last != Draft::EXACT && self.rest >= 2 {
            let placed = if last.upper == IN_PLACE { last.seam } else { 0 };
            drafts.extend(further(placed).map(|seam| Draft { upper: IN_PLACE, seam, ..last }));
        } else {
            let lowered = Draft { offset: LOWERED, ..Draft::EXACT };
            drafts.extend((motion != IN_PLACE).then_some(lowered).into_iter().chain(steady));
        }
        drafts.retain(|&draft| draft != Draft::EXACT);
        drafts.extend(GRAINS.map(|grain| Draft { sharp: 0, grain, ..Draft::EXACT }));
        drafts
    }
}
