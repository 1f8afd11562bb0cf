//! Keeps long replays from slowing the games beside them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A game that is woken this late is close to losing frames.
const LATE: Duration = Duration::from_millis(8);
/// How long replays then hold back.
const HOLD_BACK: Duration = Duration::from_millis(250);
/// A turn seems far longer than this if the process was stopped in it.
const LONGEST_COUNTED: Duration = Duration::from_millis(50);

#[derive(Debug, Default)]
struct Bookings {
    free_from: Option<Instant>,
    crowded_until: Option<Instant>,
}

/// Games that share one of these take turns at long replays. Together they use half of one core,
/// or a sixteenth while other games are late.
#[derive(Clone, Debug, Default)]
pub struct ReplayTurns(Arc<Mutex<Bookings>>);

impl ReplayTurns {
    pub(super) const SLICE: Duration = Duration::from_millis(1);

    /// Takes how late a game that is being played has been woken.
    pub fn note_delay(&self, delay: Duration, now: Instant) {
        if delay >= LATE {
            self.bookings().crowded_until = Some(now + HOLD_BACK);
        }
    }

    /// Books the next free turn, after one that took `used`. One tick may far outlast a slice.
    pub(super) fn book(&self, used: Duration, now: Instant) -> Instant {
        let mut bookings = self.bookings();
        let is_crowded = bookings.crowded_until.is_some_and(|until| now < until);
        let used = used.min(LONGEST_COUNTED);
        let rest = used * if is_crowded { 15 } else { 1 };
        let start = bookings.free_from.map_or(now, |free| free.max(now)) + rest;
        bookings.free_from = Some(start + used);
        start
    }

    fn bookings(&self) -> MutexGuard<'_, Bookings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// The milliseconds of one second that some replays get, if each turn takes `used`.
    fn share(replays: usize, used: Duration, delay: Duration) -> u128 {
        let (turns, start) = (ReplayTurns::default(), Instant::now());
        let (mut due, mut total) = (vec![start; replays], Duration::ZERO);
        while let Some(next) = due.iter_mut().min().filter(|next| **next < start + MS * 1000) {
            turns.note_delay(delay, *next);
            *next = turns.book(used, *next + used);
            total += used;
        }
        total.as_millis()
    }

    #[test]
    fn replays_share_half_of_a_core_and_give_way_to_games_that_are_late() {
        for (replays, used) in [(1, MS), (4, MS), (1, MS * 5)] {
            assert!((495..=505).contains(&share(replays, used, MS)));
            assert!((60..=70).contains(&share(replays, used, LATE)));
        }
    }
}
