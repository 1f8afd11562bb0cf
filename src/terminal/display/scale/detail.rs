//! Finds the small sprites, thin lines and lone pixels, which would lose to their background by
//! area alone.

use super::super::grid::{Mask, differences};
use super::super::tone::Tone;
use super::{Masks, Tones, brightness, distance, repeats, stretches};
use crate::machine::SCREEN_SIZE;

/// This many pixels of one colour in a row or a column are no part of a small sprite.
const LONG_RUN: usize = 8;
/// A lone pixel is kept if it is this much brighter than all around it, or this far from the one
/// colour there. Any other would turn a faint texture into coarse noise.
const SPECK_BRIGHTNESS: f32 = 0.25;
const SPECK_DISTANCE: f32 = 0.55;
/// A spot of a few pixels is kept at this distance.
const SPOT_DISTANCE: f32 = 0.3;
/// Colours this far apart need no dark outline between them.
const CLEAR_EDGE: f32 = 0.25;

/// A pixel, and what it is part of.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Sample {
    pub tone: Tone,
    pub kind: Kind,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    /// A background, or a large shape.
    #[default]
    Area,
    /// A long line that is two pixels thick.
    Bar,
    /// A sprite, or a texture.
    Small,
    /// A thin dark line between two colours. If it stood out, sprites would be all outline.
    Outline,
    /// A level line that only softens the edge between two colours.
    Shade,
    /// A long line along a row, one pixel thick.
    Horizontal,
    /// The same along a column.
    Vertical,
    /// Where two long thin lines meet.
    Joint,
    /// A thin line that is short or slanted, and nearer level than upright.
    Shallow,
    /// A thin line that is nearer upright.
    Steep,
    /// A pixel on its own, or in a diagonal.
    Speck,
}

impl Kind {
    pub const COUNT: usize = Self::Speck as usize + 1;
}

/// What becomes of a lone pixel that does not stand out. It must not be louder for filling a dot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Faint {
    Dropped,
    Halved,
    Kept,
}

impl Faint {
    /// For a picture with this many dots across and down.
    pub fn among(across: usize, down: usize) -> Self {
        if across < SCREEN_SIZE {
            Self::Dropped
        } else if 2 * down <= SCREEN_SIZE {
            Self::Halved
        } else {
            Self::Kept
        }
    }
}

/// What can be told of every pixel at once.
pub struct Runs {
    /// The pixels that are in a [`LONG_RUN`].
    pub long: Masks,
    /// Those of them that are within three by three of their colour, and so are [`Kind::Area`].
    pub inner: Masks,
}

impl Runs {
    pub fn of(picture: &Tones) -> Self {
        let right = picture.each_ref().map(repeats::<1>);
        let below: Vec<_> = picture.windows(2).map(|two| !differences(&two[0], &two[1])).collect();
        let mut long = right
            .map(|same| (1..LONG_RUN).fold(stretches(same, LONG_RUN - 1), |run, _| run | run << 1));
        for (y, rows) in below.windows(LONG_RUN - 1).enumerate() {
            let starts = rows.iter().fold(Mask::MAX, |starts, row| starts & row);
            long[y..y + LONG_RUN].iter_mut().for_each(|row| *row |= starts);
        }
        let mut inner = [0; SCREEN_SIZE];
        for (y, two) in below.windows(2).enumerate() {
            let corners = stretches(right[y], 2) & stretches(two[0] & two[1], 3);
            let squares = corners | corners << 1 | corners << 2;
            (y..y + 3).for_each(|y| inner[y] |= squares & long[y]);
        }
        Self { long, inner }
    }
}

/// A pixel and those up to two away, which are all that its [`Kind`] depends on. Pairs are across
/// and then down.
struct Neighbourhood {
    tone: Tone,
    sides: [[Tone; 2]; 2],
    beyond: [[Tone; 2]; 2],
    diagonals: [[Tone; 2]; 2],
    is_long: bool,
    /// A run of its colour ends here, and goes on in the next row, or in the next column.
    is_step: [bool; 2],
    /// Whether its colour is next to each of `beyond`, a knight's move from it.
    knights: [[bool; 2]; 2],
}

pub fn sample(picture: &Tones, (x, y): (usize, usize), is_long: bool, faint: Faint) -> Sample {
    // Beyond an edge is what lies two pixels within, so that a line at or next to the edge is thin.
    let around = |at: usize| -> [usize; 5] {
        let inward = if at < 2 { 2 } else { SCREEN_SIZE - 3 };
        std::array::from_fn(|step| {
            Some((at + step).wrapping_sub(2)).filter(|&at| at < SCREEN_SIZE).unwrap_or(inward)
        })
    };
    let (columns, rows) = (around(x), around(y));
    let at = |right: isize, down: isize| {
        picture[rows[(2 + down) as usize]][columns[(2 + right) as usize]]
    };
    let pair = |right: isize, down: isize| [at(-right, -down), at(right, down)];
    let tone = picture[y][x];
    let steps = |axis: usize| {
        let is_alike =
            |along, aside| tone == if axis == 0 { at(along, aside) } else { at(aside, along) };
        let goes_on =
            |side: isize, aside: isize| is_alike(side, aside) && is_alike(2 * side, aside);
        [-1, 1]
            .into_iter()
            .any(|side| !is_alike(side, 0) && (goes_on(side, -1) || goes_on(side, 1)))
    };
    let pixel = Neighbourhood {
        tone,
        sides: [pair(1, 0), pair(0, 1)],
        beyond: [pair(2, 0), pair(0, 2)],
        diagonals: [pair(1, 1), pair(1, -1)],
        is_long,
        is_step: [0, 1].map(|axis| is_long && steps(axis)),
        knights: [
            [-2, 2].map(|right| at(right, -1) == tone || at(right, 1) == tone),
            [-2, 2].map(|down| at(-1, down) == tone || at(1, down) == tone),
        ],
    };
    let Some(background) = pixel.lone_background() else {
        let kind = pixel.kind(faint);
        return Sample {
            tone: if faint == Faint::Kept { tone } else { pixel.softened(kind) },
            kind,
        };
    };
    // In the same cell as a level edge, a faint speck would make a notch in it.
    let is_edge =
        |down| at(0, down) != background && [at(-1, down), at(1, down)] == [at(0, down); 2];
    let faint = if is_edge(-2) || is_edge(2) { Faint::Dropped } else { faint };
    match if is_striking(tone, background) { Faint::Kept } else { faint } {
        Faint::Dropped => Sample { tone: background, kind: Kind::Area },
        Faint::Halved => {
            Sample { tone: Tone::mix(&[tone, background]).unwrap_or(tone), kind: Kind::Speck }
        }
        Faint::Kept => Sample { tone, kind: Kind::Speck },
    }
}

impl Neighbourhood {
    fn neighbours(&self) -> impl Iterator<Item = Tone> {
        self.sides.as_flattened().iter().chain(self.diagonals.as_flattened()).copied()
    }

    /// The one other colour that is all around it.
    fn lone_background(&self) -> Option<Tone> {
        let first = self.sides[0][0];
        (first != self.tone && self.neighbours().all(|other| other == first)).then_some(first)
    }

    fn kind(&self, faint: Faint) -> Kind {
        let Self { tone, sides, is_long, .. } = *self;
        // Where every speck shows, so does a spot two pixels tall, and it keeps its shape.
        let is_safe = faint == Faint::Kept && sides[1].contains(&tone);
        if !is_safe && self.is_spot() {
            return Kind::Speck;
        } else if self.is_joint() {
            return Kind::Joint;
        }
        // Beside a notch in its edge, a thick line is not a thin one.
        let [[up_left, down_right], [down_left, up_right]] =
            self.diagonals.map(|pair| pair.map(|other| other == tone));
        let is_notched = [
            (up_left & down_left) | (up_right & down_right),
            (up_left & up_right) | (down_left & down_right),
        ];
        let is_thin =
            [0, 1].map(|axis| !(sides[axis].contains(&tone) || is_long && is_notched[axis]));
        if (0..2).any(|axis| is_thin[axis] && is_outline(tone, sides[axis])) {
            return Kind::Outline;
        }
        match [0, 1].map(|axis| is_thin[axis] && self.is_line(axis)) {
            [_, true] if is_long && !self.is_step[0] => Kind::Horizontal,
            [true, false] if is_long && !self.is_step[1] => Kind::Vertical,
            [false, true] => Kind::Shallow,
            [true, false] => Kind::Steep,
            [true, true] => Kind::Speck,
            _ if !is_long => Kind::Small,
            _ if is_thin[1] => Kind::Shade,
            _ if self.is_thick(0) && self.is_thick(1) => Kind::Area,
            _ => Kind::Bar,
        }
    }

    /// Its tone. The dark flecks of a texture grow to whole dots, so they are made fainter to match.
    fn softened(&self, kind: Kind) -> Tone {
        if self.is_long || !matches!(kind, Kind::Shallow | Kind::Steep | Kind::Speck) {
            return self.tone;
        }
        let (tone, side) = (self.tone, self.sides[usize::from(kind == Kind::Shallow)][0]);
        let behind = if side == tone { self.beyond[0][0] } else { side };
        let is_fleck = brightness(tone) < brightness(behind) && !is_striking(tone, behind);
        is_fleck.then(|| Tone::mix(&[tone, behind])).flatten().unwrap_or(tone)
    }

    /// Whether its colour goes on for three pixels, but for a speck.
    fn is_thick(&self, axis: usize) -> bool {
        let is_near = self.sides[axis].map(|other| other == self.tone);
        let is_far = |side: usize| self.beyond[axis][side] == self.tone || self.knights[axis][side];
        is_near == [true; 2] || (0..2).any(|side| is_near[side] && is_far(side))
    }

    /// A short line counts only on a plain background. Within a sprite, lines that filled their dots
    /// would leave no room for the rest.
    fn is_line(&self, axis: usize) -> bool {
        let (tone, sides) = (self.tone, self.sides[axis]);
        let is_clear = || {
            let alike = self.neighbours().filter(|&other| other == tone).count();
            sides == self.beyond[axis] && (alike > 1 || is_striking(tone, sides[0]))
        };
        (self.is_long || is_clear()) && stands_out(tone, sides)
    }

    /// Whether it is the middle of a bullet or a spark, which could be lost among four dots.
    fn is_spot(&self) -> bool {
        let (tone, background) = (self.tone, self.beyond[0][0]);
        if self.is_long {
            return false;
        }
        let is_first = self.sides.iter().all(|&[before, after]| before != tone || after == tone);
        let is_darker =
            |other| other != tone && brightness(tone) - brightness(other) > SPECK_BRIGHTNESS;
        let is_alone = self.beyond == [[background; 2]; 2] && self.knights == [[false; 2]; 2];
        is_alone && is_first && distance(tone, background) > SPOT_DISTANCE
            || self.neighbours().all(is_darker)
    }

    /// Whether two thin lines meet here.
    fn is_joint(&self) -> bool {
        let (tone, diagonal) = (self.tone, self.diagonals[0]);
        self.is_long
            && !self.diagonals.as_flattened().contains(&tone)
            && self.sides.iter().all(|sides| sides.contains(&tone))
            && stands_out(tone, diagonal)
            && !is_outline(tone, diagonal)
    }
}

fn is_striking(tone: Tone, background: Tone) -> bool {
    brightness(tone) - brightness(background) > SPECK_BRIGHTNESS
        || distance(tone, background) > SPECK_DISTANCE
}

/// Whether a pixel is more than a shade between its two sides.
fn stands_out(tone: Tone, [first, second]: [Tone; 2]) -> bool {
    distance(tone, first).min(distance(tone, second)) > 0.8 * distance(first, second)
}

fn is_outline(tone: Tone, [first, second]: [Tone; 2]) -> bool {
    brightness(tone) < brightness(first).min(brightness(second))
        && distance(first, second) > CLEAR_EDGE
}
