//! The pieces of a cart's data that two people can change without getting in each other's way.

use std::collections::BTreeSet;
use std::fmt;

use crate::machine::memory::{FLAGS, MAP, MUSIC, SFX, SHARED};
use crate::machine::synth::{CHANNELS, SFX_SIZE};
use crate::machine::{ROM_SIZE, Rom};

/// The tiles in map rows 0 to 31, which share no memory with sprites.
const UPPER_TILES: usize = FLAGS - MAP;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DataItem {
    Sprite(usize),
    Tile(usize),
    Flags(usize),
    Pattern(usize),
    Sfx(usize),
    /// It has no address.
    Label,
}

impl DataItem {
    pub fn at(address: usize) -> Self {
        match address {
            ..MAP => Self::Sprite(address / 512 * 16 + address % 64 / 4),
            MAP..FLAGS => Self::Tile(address - MAP),
            FLAGS..MUSIC => Self::Flags(address - FLAGS),
            MUSIC..SFX => Self::Pattern((address - MUSIC) / CHANNELS),
            SFX.. => Self::Sfx((address - SFX) / SFX_SIZE),
        }
    }

    /// The same, but the memory that sprites share with the map counts as tiles.
    pub fn smallest_at(address: usize) -> Self {
        match address {
            SHARED..MAP => Self::Tile(UPPER_TILES + address - SHARED),
            _ => Self::at(address),
        }
    }

    /// The sprite that a tile of the lower map is also part of.
    pub fn shared_sprite(self) -> Option<Self> {
        let Self::Tile(index @ UPPER_TILES..) = self else { return None };
        Some(Self::at(SHARED + index - UPPER_TILES))
    }

    pub fn differing(one: &Rom, other: &Rom) -> BTreeSet<Self> {
        (0..ROM_SIZE).filter(|&address| one[address] != other[address]).map(Self::at).collect()
    }

    pub fn smallest_differing(one: &Rom, other: &Rom) -> BTreeSet<Self> {
        (0..ROM_SIZE).filter(|&at| one[at] != other[at]).map(Self::smallest_at).collect()
    }

    pub fn copy(items: &BTreeSet<Self>, from: &Rom, to: &mut Rom) {
        let is_wanted =
            |&at: &usize| items.contains(&Self::at(at)) || items.contains(&Self::smallest_at(at));
        (0..ROM_SIZE).filter(is_wanted).for_each(|address| to[address] = from[address]);
    }

    /// The groups of bits in a byte that are edited apart. Unless its sprite `is_drawn`, a shared
    /// byte may be one tile, and half of each of two tiles would make a third.
    pub fn masks_at(address: usize, is_drawn: impl Fn(Self) -> bool) -> &'static [u8] {
        match address {
            ..MAP if address < SHARED || is_drawn(Self::at(address)) => &[0x0f, 0xf0],
            FLAGS..MUSIC => &[1, 2, 4, 8, 16, 32, 64, 128],
            _ => &[0xff],
        }
    }

    /// Brings together two sets of changes to `base`: by pixel, tile, flag, sound and pattern.
    /// Also gives the items that both changed in different ways, which stay as `ours` has them.
    pub fn merge(
        [base, ours, theirs]: [&Rom; 3],
        is_drawn: impl Fn(Self) -> bool,
    ) -> (Box<Rom>, BTreeSet<Self>) {
        let news = &Self::differing(base, theirs) & &Self::differing(ours, theirs);
        let mut conflicts = &news & &Self::differing(base, ours);
        conflicts.retain(|item| matches!(item, Self::Pattern(_) | Self::Sfx(_)));
        let mut merged = Box::new(*ours);
        for at in (0..ROM_SIZE).filter(|&at| theirs[at] != base[at]) {
            for mask in Self::masks_at(at, &is_drawn) {
                let [base, ours, theirs] = [base, ours, theirs].map(|rom| rom[at] & mask);
                if ours == base {
                    merged[at] = merged[at] & !mask | theirs;
                } else if theirs != base && theirs != ours {
                    conflicts.insert(Self::smallest_at(at));
                }
            }
        }
        Self::copy(&conflicts, ours, &mut merged);
        (merged, conflicts)
    }
}

impl fmt::Display for DataItem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Sprite(number @ 128..) => write!(out, "sprite {number} (the lower map)"),
            Self::Sprite(number) => write!(out, "sprite {number}"),
            Self::Tile(index) => write!(out, "map ({},{})", index % 128, index / 128),
            Self::Flags(number) => write!(out, "flags {number}"),
            Self::Pattern(number) => write!(out, "pattern {number}"),
            Self::Sfx(number) => write!(out, "sfx {number}"),
            Self::Label => out.write_str("label"),
        }
    }
}

/// The first few by name, and how many more.
pub fn describe(items: &BTreeSet<DataItem>) -> String {
    const NAMED: usize = 3;
    let names: Vec<_> = items.iter().take(NAMED).map(DataItem::to_string).collect();
    match items.len() - names.len() {
        0 => names.join(", "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}
