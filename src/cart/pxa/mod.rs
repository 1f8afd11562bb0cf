//! PXA, PICO-8's compression since 0.2.0: a stream of bits, lowest first, made of three items.
//!
//! | Bits | Item |
//! | --- | --- |
//! | `1`, n ones, `0`, 4+n bits | a character, by its place in a move-to-front list |
//! | `011` and 5 bits, `010` and 10, or `00` and 15; then threes until one is not 7 | a copy: distance, length |
//! | `010`, 10 zeros, bytes up to a zero | characters as they are |

mod compress;
mod matches;

pub use compress::compress;

pub const SIGNATURE: &[u8] = b"\0pxa";
const SHORTEST_COPY: usize = 3;
/// The bits that a copy may spend on its distance.
const DISTANCE_WIDTHS: [usize; 3] = [5, 10, 15];

/// Every character, the most recently used first.
#[derive(Clone, Copy)]
struct Recent([u8; 256]);

impl Recent {
    fn new() -> Self {
        Self(std::array::from_fn(|code| code as u8))
    }

    fn place_of(&self, code: u8) -> usize {
        memchr::memchr(code, &self.0).unwrap_or_default()
    }

    fn take(&mut self, place: usize) -> Option<u8> {
        let code = *self.0.get(place)?;
        self.0.copy_within(..place, 1);
        self.0[0] = code;
        Some(code)
    }
}

struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl BitReader<'_> {
    /// Up to 16 bits.
    #[inline]
    fn take(&mut self, count: usize) -> Option<usize> {
        let (index, shift) = (self.position / 8, self.position % 8);
        self.position += count;
        let byte = |offset| self.bytes.get(index + offset).map_or(0, |&byte| usize::from(byte));
        let window = byte(0) | byte(1) << 8 | byte(2) << 16;
        (self.position <= self.bytes.len() * 8).then_some(window >> shift & ((1 << count) - 1))
    }
}

/// Adds at least `length` characters to `code`, unless the stream is damaged.
pub fn expand(stream: &[u8], length: usize, code: &mut Vec<u8>) -> Option<()> {
    let mut bits = BitReader { bytes: stream, position: 0 };
    let mut recent = Recent::new();
    while code.len() < length {
        if bits.take(1)? == 1 {
            let mut width = 4;
            while bits.take(1)? == 1 && width < 9 {
                width += 1;
            }
            code.push(recent.take(bits.take(width)? + (1 << width) - 16)?);
            continue;
        }
        let width = if bits.take(1)? == 0 { 15 } else { 10 - 5 * bits.take(1)? };
        let distance = bits.take(width)? + 1;
        if (width, distance) == (10, 1) {
            while let byte @ 1.. = bits.take(8)? {
                code.push(byte as u8);
            }
            continue;
        }
        let mut count = SHORTEST_COPY;
        loop {
            let more = bits.take(3)?;
            count += more;
            if more < 7 || count > length {
                break;
            }
        }
        repeat(code, distance, count)?;
    }
    Some(())
}

/// Copies `count` characters from `distance` back. The copy may overlap itself.
pub fn repeat(code: &mut Vec<u8>, distance: usize, mut count: usize) -> Option<()> {
    let start = code.len().checked_sub(distance).filter(|_| distance > 0)?;
    while count > 0 {
        let part = count.min(code.len() - start);
        code.extend_from_within(start..start + part);
        count -= part;
    }
    Some(())
}
