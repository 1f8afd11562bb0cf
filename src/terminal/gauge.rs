//! Tells a slow link from a fast one, by the time that large frames take to pass.

use std::collections::VecDeque;
use std::time::Duration;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

/// The longest that a frame should take to pass. A picture is on show until the next has arrived,
/// so it gets two of these older, besides its time in flight.
const LONGEST_PASSAGE: Duration = Duration::from_millis(75);
/// A frame this large shows how fast the link can go, and this many of them are remembered.
pub const LARGE_FRAME: usize = 2048;
const LARGE_FRAMES: usize = 12;
/// The part of a frame's passage that the round trip may hide, having been timed with a small one.
const HIDDEN_PASSAGE: Duration = Duration::from_millis(4);
/// A terminal may take this long just to draw, so a shorter time says nothing of the link.
pub const UNNOTICED: Duration = Duration::from_millis(12);

#[derive(Default)]
pub struct Gauge {
    /// The bytes a second at which the last large frames passed, newest first.
    speeds: VecDeque<f64>,
    speed: Option<f64>,
    has_sounded: bool,
}

impl Gauge {
    /// Bytes a second, if the link is slow.
    pub fn speed(&self) -> Option<f64> {
        self.speed
    }

    /// The bytes that a frame can have without making the picture late, if the link is slow.
    pub fn allowance(&self) -> Option<usize> {
        Some((self.speed? * LONGEST_PASSAGE.as_secs_f64()) as usize)
    }

    /// Once for a far terminal, makes a small frame large, so that the link is known before a game
    /// gets busy. Cursor moves draw nothing, stop at the screen's edges, and compress as badly as a
    /// busy picture. Tells whether it did.
    pub fn sound(&mut self, frame: &mut Vec<u8>, round_trip: Duration) -> bool {
        if self.has_sounded || round_trip <= UNNOTICED || frame.len() >= LARGE_FRAME {
            return false;
        }
        let mut random = SmallRng::seed_from_u64(0);
        frame.extend_from_slice(b"\x1b7");
        while frame.len() < LARGE_FRAME {
            let (row, column) = (random.random_range(1..9999), random.random_range(1..9999));
            frame.extend_from_slice(format!("\x1b[{row};{column}H").as_bytes());
        }
        frame.extend_from_slice(b"\x1b8");
        self.has_sounded = true;
        true
    }

    /// `passage` is the time that a frame added to its answer. A sounding outweighs a few plain title
    /// screens, which a compressed link makes light of.
    pub fn note(
        &mut self,
        bytes: usize,
        passage: Duration,
        round_trip: Duration,
        is_sounding: bool,
    ) {
        if bytes < self.allowance().map_or(LARGE_FRAME, |most| LARGE_FRAME.min(most / 2)) {
            return;
        }
        let speed = if passage.min(round_trip) > UNNOTICED {
            bytes as f64 / (passage + HIDDEN_PASSAGE).as_secs_f64()
        } else {
            f64::INFINITY
        };
        let weight = if is_sounding { LARGE_FRAMES / 2 } else { 1 };
        (0..weight).for_each(|_| self.speeds.push_front(speed));
        self.speeds.truncate(LARGE_FRAMES);

        let mut speeds = Vec::from(self.speeds.clone());
        speeds.sort_by(f64::total_cmp);
        // If a third were quick, the rest were late for some other reason. If not, the slower ones
        // count, as some frames compress worse than others.
        let third = speeds.len() / 3;
        self.speed = speeds[speeds.len() - 1 - third].is_finite().then(|| speeds[third / 2]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    fn allowance(round_trip: u32, passages: &[u32]) -> Option<usize> {
        let mut gauge = Gauge::default();
        for passage in passages {
            gauge.note(3200, MS * *passage, MS * round_trip, false);
        }
        gauge.allowance()
    }

    #[test]
    fn a_narrow_link_gets_what_passes_in_time() {
        assert_eq!(allowance(150, &[96, 96, 3, 96]), Some(2400));
    }

    #[test]
    fn neither_jitter_nor_a_slow_terminal_nearby_passes_for_a_narrow_link() {
        assert_eq!(allowance(150, &[60, 2, 35, 9, 80, 0, 20]), None);
        assert_eq!(allowance(1, &[96; 12]), None);
    }

    #[test]
    fn a_link_that_widens_loses_its_limit() {
        assert_eq!(allowance(150, &[[96; 12], [1; 12]].concat()[..17]), None);
    }

    #[test]
    fn only_a_far_terminal_is_sounded_and_only_once() {
        let (mut gauge, mut frame) = (Gauge::default(), Vec::new());
        assert!(!gauge.sound(&mut frame, MS) && frame.is_empty());
        assert!(gauge.sound(&mut frame, MS * 150) && frame.len() >= LARGE_FRAME);
        assert!(!gauge.sound(&mut Vec::new(), MS * 150));
    }
}
