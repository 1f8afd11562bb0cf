//! Going back in time. A [`History`] is all that a cart has been told, and a [`Timeline`] is a
//! console that can move to any tick of it. docs/rewind.md describes both to their users.

mod copies;
mod journal;
mod log;
mod reel;
#[cfg(test)]
mod tests;
mod timeline;

pub use log::{History, Start};
pub(super) use reel::Reel;
pub use timeline::Timeline;

/// What one game may spend on going back, and on being looked into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Bytes of memory for copies of the console. With none, going back replays from the start.
    pub copies: usize,
    /// The fewest ticks between two copies.
    pub copy_period: u64,
    /// Bytes of history. A game that has more can no longer be rewound, nor its place kept.
    pub history: usize,
    /// See [`Options::is_debugged`](crate::runtime::Options::is_debugged).
    pub is_debugged: bool,
}

impl Limits {
    pub const LOCAL: Self =
        Self { copies: 40 << 20, copy_period: 60, history: 16 << 20, ..Self::NONE };
    pub const ARCADE: Self =
        Self { copies: 6 << 20, copy_period: 300, history: 2 << 20, ..Self::NONE };
    /// For a game that will never go back.
    pub const NONE: Self =
        Self { copies: 0, copy_period: u64::MAX, history: 0, is_debugged: false };
}

/// A length of play, such as `1:02:03` or `0:07`.
pub fn play_time(ticks: u64) -> String {
    let (hours, minutes, seconds) = (ticks / 216_000, ticks / 3600 % 60, ticks / 60 % 60);
    match hours {
        0 => format!("{minutes}:{seconds:02}"),
        _ => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
