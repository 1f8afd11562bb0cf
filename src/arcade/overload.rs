//! Tells when the server has fallen behind, so that rooms can leave out frames until it catches up.
//! Otherwise every key would wait behind everybody's frames.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::mailbox::lock;
use crate::player::TICK;

/// A key waits up to 33 ms for a cart's next frame, and with this it still shows within 50.
const LONGEST_WAIT: Duration = Duration::from_millis(12);

/// For this long after losing a frame, a player loses another only to a severe wait. Otherwise those
/// whose turns come last would lose them all.
const GRACE: Duration = Duration::from_secs(1);
const SEVERE_WAIT: Duration = Duration::from_millis(16);

/// Times how long work waits for the network's thread. The frames themselves cannot tell, as they
/// also wait for a client that is not reading.
#[derive(Default)]
pub struct Overload {
    /// When the probe that is still unanswered was sent.
    probed: Mutex<Option<Instant>>,
    probe: Notify,
}

impl Overload {
    /// Rooms call this after sending a frame, when the network's thread has to wake anyway.
    pub fn probe(&self, now: Instant) {
        if *lock(&self.probed).get_or_insert(now) == now {
            self.probe.notify_one();
        }
    }

    /// How far behind the server is, for a room that asked to be woken at `due`.
    pub fn delay(&self, due: Instant, now: Instant) -> Duration {
        let probed = lock(&self.probed).unwrap_or(now);
        now.duration_since(due) + now.duration_since(probed)
    }

    /// Runs on the network's thread, for ever.
    pub async fn answer_probes(&self) {
        loop {
            self.probe.notified().await;
            // A frame goes through two tasks.
            tokio::task::yield_now().await;
            *lock(&self.probed) = None;
        }
    }
}

/// Picks the frames that one visitor goes without: never two running, or the one after a key.
#[derive(Default)]
pub struct FrameSkipper {
    has_skipped: bool,
    skipped_at: Option<Instant>,
}

impl FrameSkipper {
    pub fn skips(&mut self, wait: Duration, last_key: Option<Instant>, now: Instant) -> bool {
        let awaits_answer = last_key.is_some_and(|pressed| now < pressed + 2 * TICK);
        let is_in_grace = self.skipped_at.is_some_and(|skipped| now < skipped + GRACE);
        let is_behind = wait > if is_in_grace { SEVERE_WAIT } else { LONGEST_WAIT };
        self.has_skipped = is_behind && !self.has_skipped && !awaits_answer;
        self.skipped_at = self.has_skipped.then_some(now).or(self.skipped_at);
        self.has_skipped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[tokio::test]
    async fn a_late_room_and_a_late_network_add_up_until_the_probe_is_answered() {
        let (overload, start) = (Overload::default(), Instant::now());
        let at = |elapsed| start + MS * elapsed;
        assert_eq!(overload.delay(at(80), at(100)), MS * 20);
        overload.probe(at(90));
        overload.probe(at(99));
        assert_eq!([90, 120].map(|due| overload.delay(at(due), at(100))), [MS * 20, MS * 10]);
        let answered = async {
            while !overload.delay(at(900), at(900)).is_zero() {
                tokio::task::yield_now().await;
            }
        };
        let outcome = tokio::time::timeout(MS * 10_000, async {
            tokio::select! { () = overload.answer_probes() => {}, () = answered => {} }
        });
        assert!(outcome.await.is_ok());
    }

    #[test]
    fn a_player_keeps_every_other_frame_and_each_answer_to_a_key() {
        let (mut skipper, key) = (FrameSkipper::default(), Instant::now());
        let frames = [(30, 0), (30, 33), (30, 66), (30, 99), (30, 132), (0, 165), (0, 198)];
        let skips = frames.map(|(wait, at)| skipper.skips(MS * wait, Some(key), key + MS * at));
        assert_eq!(skips, [false, false, true, false, true, false, false]);
    }

    #[test]
    fn a_slight_wait_costs_a_player_one_frame_a_second_at_most() {
        let (mut skipper, start) = (FrameSkipper::default(), Instant::now());
        let skipped =
            (0..90).filter(|&frame| skipper.skips(MS * 14, None, start + MS * 34 * frame));
        assert_eq!(skipped.collect::<Vec<_>>(), [0, 30, 60]);
    }
}
