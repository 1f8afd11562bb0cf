//! Finding earlier text that a copy could repeat.

use super::{DISTANCE_WIDTHS, SHORTEST_COPY};

pub const LONGEST_COPY: usize = 1000;
/// A copy this long is taken without weighing others, which keeps repetitive code quick.
const CERTAIN_COPY: usize = 200;
/// Looking further back than this many candidates saves only a byte or two.
const MOST_CANDIDATES: usize = 512;
/// Code that is far too long for a cart gets fewer, so that measuring it stays quick.
const CANDIDATES_IN_ALL: usize = MOST_CANDIDATES << 16;
const HASH_BITS: u32 = 16;

#[derive(Clone, Copy, Default)]
pub struct Match {
    pub distance: u16,
    pub length: u16,
}

/// For each width of distance, the longest match, if it is longer than every nearer one.
pub type Choices = [Match; DISTANCE_WIDTHS.len()];

/// Every position at which an item might start, with the copies that could start there.
pub fn find(code: &[u8]) -> Vec<(usize, Choices)> {
    let (matches, mut found, mut position) = (Matches::new(code), Vec::new(), 0);
    while position < code.len() {
        let choices = matches.at(position);
        found.push((position, choices));
        let longest = choices.iter().map(|choice| usize::from(choice.length)).max();
        position += longest.filter(|&length| length >= CERTAIN_COPY).unwrap_or(1);
    }
    found
}

struct Matches<'a> {
    code: &'a [u8],
    /// For each position, the last before it that may start with the same three characters.
    earlier: Vec<Option<u32>>,
}

impl<'a> Matches<'a> {
    fn new(code: &'a [u8]) -> Self {
        let mut latest = vec![None; 1 << HASH_BITS];
        let link = |(start, position): (&[u8], u32)| {
            let key = u32::from_le_bytes([start[0], start[1], start[2], 0]);
            latest[(key.wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS)) as usize].replace(position)
        };
        Self { code, earlier: code.windows(SHORTEST_COPY).zip(0..).map(link).collect() }
    }

    fn at(&self, position: usize) -> Choices {
        let ahead = &self.code[position..self.code.len().min(position + LONGEST_COPY)];
        let earlier = |&from: &usize| Some((*self.earlier.get(from)?)? as usize);
        let mut found = Choices::default();
        let candidates = MOST_CANDIDATES.min(CANDIDATES_IN_ALL / self.code.len());
        let mut longest = SHORTEST_COPY - 1;
        for start in std::iter::successors(earlier(&position), earlier).take(candidates) {
            let distance = position - start;
            let reach = DISTANCE_WIDTHS.iter().position(|width| distance <= 1 << width);
            let (Some(reach), Some(&next)) = (reach, ahead.get(longest)) else { break };
            if self.code[start + longest] != next {
                continue;
            }
            let length = ahead.iter().zip(&self.code[start..]).take_while(|(a, b)| a == b).count();
            if length > longest {
                longest = length;
                found[reach] = Match { distance: distance as u16, length: length as u16 };
            }
        }
        found
    }
}
