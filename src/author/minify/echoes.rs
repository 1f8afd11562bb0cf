//! Renaming locals so that more runs of tokens occur twice, which is what compression feeds on.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasherDefault, Hasher};

use super::facts::Name;
use super::printer::{Listing, Piece};
use crate::files::checksum;

/// Lengths of runs, each with the worth of one that occurs elsewhere. Against that, each
/// mention costs 1 for each place that its letter is down the list.
const RUNS: [(usize, i64); 3] = [(3, 8), (5, 16), (8, 8)];
const PASSES: usize = 2;

/// `letters` are the names to choose from, with the cheapest first.
pub fn improve<'a>(
    listing: &Listing<'a>,
    names: &mut HashMap<Name<'a>, Vec<u8>>,
    is_free: impl Fn(&Name<'a>) -> bool,
    letters: &[u8],
) {
    let (mut tokens, mut places) = (Vec::new(), BTreeMap::<_, Vec<usize>>::new());
    for piece in &listing.pieces {
        match piece {
            Piece::Text(text) if text.is_empty() => {}
            Piece::Text(text) => tokens.push(checksum(text)),
            Piece::Variable(name) => {
                places.entry(*name).or_default().push(tokens.len());
                tokens.push(checksum(&names[name]));
            }
        }
    }
    places.retain(|name, _| matches!(name, Name::Local(_)) && is_free(name));
    let mut seen = Seen::default();
    for run in RUNS.iter().flat_map(|&(length, _)| tokens.windows(length)) {
        *seen.entry(hash(run)).or_default() += 1;
    }
    for (name, places) in std::iter::repeat_n(&places, PASSES).flatten() {
        let mut runs = Vec::new();
        for (length, worth) in RUNS {
            let starts = places.iter().flat_map(|&at| (at + 1).saturating_sub(length)..=at);
            runs.extend(
                starts
                    .filter(|start| start + length <= tokens.len())
                    .map(|start| (start, length, worth)),
            );
        }
        runs.sort_unstable();
        runs.dedup();
        let count = |tokens: &[u32], seen: &mut Seen, by| {
            runs.iter().for_each(|&(start, length, _)| {
                *seen.entry(hash(&tokens[start..][..length])).or_default() += by
            });
        };
        count(&tokens, &mut seen, -1);
        let rename = |tokens: &mut [u32], new: &[u8]| {
            let token = checksum(new);
            places.iter().for_each(|&at| tokens[at] = token)
        };
        let taken: Vec<_> =
            listing.scopes.rivals(name).filter_map(|rival| Some(&names.get(rival)?[..])).collect();
        let choices =
            letters.chunks(1).filter(|letter| !taken.contains(letter)).chain([&names[name][..]]);
        let best = choices.max_by_key(|new| {
            rename(&mut tokens, new);
            let repeats = runs.iter().filter(|&&(start, length, _)| {
                seen.get(&hash(&tokens[start..][..length])) > Some(&0)
            });
            let rank =
                letters.iter().position(|letter| **new == [*letter]).unwrap_or(2 * letters.len());
            repeats.map(|(_, _, worth)| worth).sum::<i64>() - (rank * places.len()) as i64
        });
        let best = best.unwrap_or_default().to_vec();
        rename(&mut tokens, &best);
        count(&tokens, &mut seen, 1);
        names.insert(*name, best);
    }
}

/// How often each run occurs, by its [`hash`].
type Seen = HashMap<u64, i32, BuildHasherDefault<AlreadyHashed>>;

#[derive(Default)]
struct AlreadyHashed(u64);

impl Hasher for AlreadyHashed {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.first_chunk().map_or(0, |&key| u64::from_ne_bytes(key));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn hash(run: &[u32]) -> u64 {
    run.iter().fold(0, |hash, &token| {
        (hash ^ u64::from(token)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23)
    })
}
