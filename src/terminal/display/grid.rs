//! The picture as terminal cells.

use ratatui::symbols::pixel::{OCTANTS, QUADRANTS, SEXTANTS};

use super::text;
use super::tone::Tone;

/// A bit for each cell of a row.
pub type Mask = u128;

/// The most cells in a row, so that a [`Mask`] holds one.
pub const WIDEST: usize = Mask::BITS as usize;

pub type Row = [Cell; WIDEST];

/// The blocks that fill a cell from below, by the eighths that they leave empty, and then those that
/// fill it from the left, by the eighths that they fill. Each run is from one to seven.
const EIGHTHS: [char; 14] = ['▇', '▆', '▅', '▄', '▃', '▂', '▁', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

/// The bits from `start` up to `end`.
pub fn span(start: usize, end: usize) -> Mask {
    let below = |bit: usize| if bit < WIDEST { (1 << bit) - 1 } else { Mask::MAX };
    below(end) & !below(start)
}

/// A mask moved towards its high bits, or its low ones if `by` is negative.
pub fn shifted(mask: Mask, by: isize) -> Mask {
    if by < 0 { mask >> -by } else { mask << by }
}

/// The positions of a mask's bits, lowest first.
pub fn bits(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}

/// The first and last bit of each run of them.
pub fn runs(mask: Mask) -> impl Iterator<Item = (usize, usize)> {
    bits(mask & !(mask << 1)).zip(bits(mask & !(mask >> 1)))
}

/// Where two rows differ.
pub fn differences<T: PartialEq>(first: &[T; WIDEST], second: &[T; WIDEST]) -> Mask {
    let mut flags = [0; WIDEST];
    for (flag, (first, second)) in flags.iter_mut().zip(first.iter().zip(second)) {
        *flag = u8::from(first != second);
    }
    gather(&flags)
}

/// A bit for each flag, which is 0 or 1.
fn gather(flags: &[u8; WIDEST]) -> Mask {
    // The product gathers the low bit of eight bytes in its top byte.
    let gather =
        |eight| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    let (eights, _) = flags.as_chunks();
    Mask::from_le_bytes(std::array::from_fn(|index| gather(eights[index])))
}

/// Moves items towards the end, or the start if `by` is negative, and fills in behind them.
pub fn move_within<T: Copy>(items: &mut [T], by: isize, fill: T) {
    let (distance, kept) = (by.unsigned_abs(), items.len() - by.unsigned_abs());
    if by > 0 {
        items.copy_within(..kept, distance);
        items[..distance].fill(fill);
    } else {
        items.copy_within(distance.., 0);
        items[kept..].fill(fill);
    }
}

/// A family of block characters, each of which cuts a cell into dots of two colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    Halves,
    Quadrants,
    Sextants,
    Octants,
}

impl Blocks {
    /// The dots across and down a cell.
    pub fn dots(self) -> (usize, usize) {
        match self {
            Self::Halves => (1, 2),
            Self::Quadrants => (2, 2),
            Self::Sextants => (2, 3),
            Self::Octants => (2, 4),
        }
    }

    /// The characters, by the pattern of their foreground dots in reading order.
    pub fn characters(self) -> &'static [char] {
        match self {
            Self::Halves => &[' ', '▀', '▄', '█'],
            Self::Quadrants => &QUADRANTS,
            Self::Sextants => &SEXTANTS,
            Self::Octants => &OCTANTS,
        }
    }
}

/// A shape and two colours. Cells that look the same are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u32);

impl Cell {
    /// What the terminal shows here is no part of the picture.
    pub const UNKNOWN: Self = Self(u32::MAX);
    /// The overlay is here, and must be left alone.
    pub const COVERED: Self = Self(u32::MAX - 1);
    /// Shapes below this are patterns of dots. Then come P8SCII's characters, and [`EIGHTHS`].
    const TEXT: usize = 256;
    const EIGHTH: usize = 512;

    fn new(shape: usize, foreground: Tone, background: Tone) -> Self {
        Self(((shape << Tone::BITS | foreground.index()) << Tone::BITS | background.index()) as u32)
    }

    pub fn flat(colour: Tone) -> Self {
        Self::new(0, colour, colour)
    }

    pub fn halves(top: Tone, bottom: Tone) -> Self {
        Self::new(usize::from(top != bottom), top, bottom)
    }

    /// `pattern` has a bit for each dot of `first`, in reading order.
    pub fn dots(pattern: u8, first: Tone, second: Tone, blocks: Blocks) -> Self {
        let (pattern, all) = (usize::from(pattern), blocks.characters().len() - 1);
        // The first dot is always in the foreground.
        let (pattern, foreground, background) = if pattern & 1 == 1 {
            (pattern, first, second)
        } else {
            (all ^ pattern, second, first)
        };
        if pattern == all || first == second {
            return Self::flat(foreground);
        }
        Self::new(pattern, foreground, background)
    }

    /// From one to seven eighths of `top`, over `bottom`.
    pub fn split(eighths: u8, top: Tone, bottom: Tone, blocks: Blocks) -> Self {
        let ((wide, tall), eighths) = (blocks.dots(), usize::from(eighths));
        if top == bottom {
            Self::flat(top)
        } else if (eighths * tall).is_multiple_of(8) {
            Self::dots((1 << (eighths * tall / 8 * wide)) - 1, top, bottom, blocks)
        } else {
            Self::new(Self::EIGHTH + eighths - 1, bottom, top)
        }
    }

    /// From one to seven eighths of `left`, beside `right`.
    pub fn side_by_side(eighths: u8, left: Tone, right: Tone, blocks: Blocks) -> Self {
        if eighths == 4 || left == right {
            Self::dots(0b0101_0101 & (blocks.characters().len() - 1) as u8, left, right, blocks)
        } else {
            Self::new(Self::EIGHTH + 6 + usize::from(eighths), left, right)
        }
    }

    pub fn text(code: u8, foreground: Tone, background: Tone) -> Self {
        if code == b' ' || foreground == background {
            return Self::flat(background);
        }
        Self::new(Self::TEXT + usize::from(code), foreground, background)
    }

    pub fn shape(self) -> usize {
        (self.0 >> (2 * Tone::BITS)) as usize
    }

    pub fn foreground(self) -> Tone {
        Tone::from_index((self.0 >> Tone::BITS) as usize)
    }

    pub fn background(self) -> Tone {
        Tone::from_index(self.0 as usize)
    }

    pub fn is_flat(self) -> bool {
        self.shape() == 0
    }

    /// Whether it is an eighth block with an upright edge.
    pub fn is_side_by_side(self) -> bool {
        self.shape() >= Self::EIGHTH + 7
    }

    /// The colour of most of these dots. Of an eighth block, it is the larger part's.
    pub fn main_colour(self, dots: u8, blocks: Blocks) -> Tone {
        let dots = usize::from(dots) & (blocks.characters().len() - 1);
        let is_foreground = match self.shape().checked_sub(Self::EIGHTH) {
            Some(eighth) => !(4..10).contains(&eighth),
            None => 2 * (dots & self.shape()).count_ones() > dots.count_ones(),
        };
        if is_foreground { self.foreground() } else { self.background() }
    }

    /// Whether it has an [`opposite`](Self::opposite). Text and eighths have none.
    pub fn is_reversible(self) -> bool {
        self.shape() < Self::TEXT
    }

    pub fn character(self, blocks: Blocks) -> char {
        match self.shape() {
            shape @ ..Self::TEXT => blocks.characters()[shape],
            shape @ Self::TEXT..Self::EIGHTH => text::character(shape as u8),
            shape => EIGHTHS[shape - Self::EIGHTH],
        }
    }

    /// The block that looks the same as this one once the colours are swapped.
    pub fn opposite(self, blocks: Blocks) -> char {
        let characters = blocks.characters();
        characters[characters.len() - 1 - self.shape()]
    }

    /// A byte that seldom matches another cell's, so that searches compare 16 cells at a time.
    pub const fn digest(self) -> u8 {
        (self.0.wrapping_mul(0x9e37_79b1) >> 24) as u8
    }
}
