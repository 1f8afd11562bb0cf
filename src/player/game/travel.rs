//! A game that is rewinding, or catching up with its history.

use std::time::{Duration, Instant};

use super::{Game, ReplayTurns};
use crate::player::history::{Reel, Timeline};

/// A replay stops this often, to show how far it has got and to hear keys.
const SLICE: Duration = Duration::from_millis(12);
/// A replay with more than this many ticks to go is long.
const LONG_TICKS: u64 = 600;
/// A place that ends in an error opens this long before it.
const TICKS_BEFORE_ERROR: u64 = 180;

/// Why a game is not simply going on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Travel {
    Rewinding {
        tick: u64,
    },
    /// A place is being opened.
    Opening {
        percent: u64,
    },
    /// Only the first `matched` of a place's `ticks` came out as they did before.
    Mismatch {
        matched: u64,
        ticks: u64,
        cart_has_changed: bool,
    },
}

impl Game {
    pub fn travel(&self) -> Option<Travel> {
        let timeline = self.timeline.as_ref().ok()?;
        let (position, ticks) = (timeline.position(), timeline.history().ticks());
        if let Some(matched) = timeline.mismatch() {
            Some(Travel::Mismatch { matched, ticks, cart_has_changed: timeline.cart_has_changed() })
        } else if timeline.is_opening() {
            Some(Travel::Opening { percent: position * 100 / ticks.max(1) })
        } else {
            self.reel.as_ref().map(|reel| Travel::Rewinding { tick: reel.tick })
        }
    }

    /// The ticks that have been played, less those that were undone.
    pub fn position(&self) -> u64 {
        let shown = self.reel.as_ref().map(|reel| reel.tick);
        shown.unwrap_or_else(|| self.timeline.as_ref().map_or(0, Timeline::position))
    }

    /// Whether the console is replaying its history, out of sight and as fast as it can.
    pub fn is_catching_up(&self) -> bool {
        self.reel.is_none() && self.timeline.as_ref().is_ok_and(Timeline::is_behind)
    }

    pub fn can_rewind(&self) -> bool {
        let is_free = |timeline: &Timeline| !timeline.is_full() && !timeline.is_opening();
        self.timeline.as_ref().is_ok_and(is_free) && self.script.is_none()
    }

    /// While it is rewinding, each tick goes back. Play then goes on from the picture on show.
    pub fn set_rewinding(&mut self, is_wanted: bool) {
        if is_wanted && self.reel.is_none() && self.can_rewind() && !self.is_catching_up() {
            self.reel = self.timeline.as_mut().ok().map(Reel::new);
            self.rewound_from = self.position();
            self.is_resting = false;
        } else if let Some(reel) = self.reel.take_if(|_| !is_wanted) {
            self.land(self.rewound_from, reel.tick);
            self.still = Some(reel.frame);
        }
    }

    /// Undoes the last ticks.
    pub fn go_back(&mut self, ticks: u64) {
        if self.can_rewind() && self.reel.is_none() && !self.is_catching_up() {
            let still = self.timeline.as_mut().ok().map(|at| at.console_mut().frame().clone());
            self.land(self.position(), self.position().saturating_sub(ticks));
            self.still = still;
        }
    }

    /// Goes on from the last tick at which a place matched.
    pub fn accept_mismatch(&mut self) {
        if let Some(Travel::Mismatch { matched, .. }) = self.travel() {
            self.keep_former_place();
            self.land(matched, matched);
        }
    }

    fn land(&mut self, from: u64, tick: u64) {
        self.unrecorded.choices.clear();
        self.unrecorded.rewind += (from - tick) as u32;
        self.change_timeline(|timeline| timeline.rewind_to(tick));
    }

    pub(super) fn rewind_tick(&mut self) {
        let Some(mut reel) = self.reel.take() else { return };
        let started = Instant::now();
        self.change_timeline(|timeline| reel.step(timeline, || started.elapsed() < SLICE));
        self.reel = self.timeline.is_ok().then_some(reel);
    }

    /// Replays for a moment, if there is need and it is this game's turn.
    pub fn catch_up(&mut self, now: Instant) {
        let (was, is_due) = (self.travel(), self.next_replay.is_none_or(|due| due <= now));
        let Some(timeline) = self.timeline.as_mut().ok().filter(|_| self.reel.is_none()) else {
            return;
        };
        let (goal, was_behind) = (timeline.history().ticks(), timeline.is_behind());
        if was_behind && is_due {
            let turns =
                self.replay_turns.as_ref().filter(|_| goal - timeline.position() > LONG_TICKS);
            let slice = if turns.is_some() { ReplayTurns::SLICE } else { SLICE };
            let started = Instant::now();
            while timeline.is_behind() && started.elapsed() < slice {
                timeline.replay_tick(goal);
            }
            self.next_replay =
                Some(turns.map_or(now, |turns| turns.book(started.elapsed(), Instant::now())));
        }
        if let Some(title) = timeline.replayed_title.take() {
            self.title = crate::files::printable(&title);
        }
        let has_arrived = !timeline.is_behind() && (self.still.is_some() || was_behind);
        if has_arrived && timeline.mismatch().is_none() {
            (self.still, self.next_replay) = (None, None);
            self.revision += 1;
            let was_opening = matches!(was, Some(Travel::Opening { .. }));
            if was_opening && timeline.console().failure().is_some() {
                self.land(goal, goal.saturating_sub(TICKS_BEFORE_ERROR));
                self.news =
                    Some("That game ended in an error, so this is a moment before it.".into());
            } else if was_opening && timeline.cart_has_changed() {
                self.news = Some("The cart has changed, but your place in it is the same.".into());
            }
        }
        self.revision += u64::from(was != self.travel());
    }
}
