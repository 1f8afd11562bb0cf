//! Tells when the server has fallen behind, so that rooms can leave out frames until it catches up.
//! Otherwise every key would wait behind everybody's frames.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::line::lock;
use crate::player::TICK;

/// A key waits up to 33 ms for a cart's next frame, and with this it still shows within 50.
const LONGEST_WAIT: Duration = Duration::from_millis(12);

/// Times how long work waits for the network's thread. The frames themselves cannot tell, as they
/// also wait for a client that is not reading.
#[derive(Default)]
pub struct Strain {
    /// When the probe that is still unanswered was sent.
    probed: Mutex<Option<Instant>>,
    probe: Notify,
}

impl Strain {
    /// Rooms call this after sending a frame, when the network's thread has to wake anyway.
    pub fn probe(&self, now: Instant) {
        if *lock(&self.probed).get_or_insert(now) == now {
            self.probe.notify_one();
        }
    }

    /// For a room that asked to be woken at `due`.
    pub fn is_behind(&self, due: Instant, now: Instant) -> bool {
        let probed = lock(&self.probed).unwrap_or(now);
        now.duration_since(due) + now.duration_since(probed) > LONGEST_WAIT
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

/// Picks the frames that one member goes without: never two running, or the one after a key.
#[derive(Default)]
pub struct Thinning {
    has_skipped: bool,
}

impl Thinning {
    pub fn skips(&mut self, is_behind: bool, last_key: Option<Instant>, now: Instant) -> bool {
        let awaits_answer = last_key.is_some_and(|pressed| now < pressed + 2 * TICK);
        self.has_skipped = is_behind && !self.has_skipped && !awaits_answer;
        self.has_skipped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    #[tokio::test]
    async fn a_late_room_and_a_late_network_add_up_until_the_probe_is_answered() {
        let (strain, start) = (Strain::default(), Instant::now());
        let at = |elapsed| start + MS * elapsed;
        assert!(!strain.is_behind(at(90), at(100)) && strain.is_behind(at(80), at(100)));
        strain.probe(at(90));
        strain.probe(at(99));
        assert!(strain.is_behind(at(90), at(100)) && !strain.is_behind(at(120), at(100)));
        let answered = async {
            while strain.is_behind(at(900), at(900)) {
                tokio::task::yield_now().await;
            }
        };
        let outcome = tokio::time::timeout(MS * 10_000, async {
            tokio::select! { () = strain.answer_probes() => {}, () = answered => {} }
        });
        assert!(outcome.await.is_ok());
    }

    #[test]
    fn a_player_keeps_every_other_frame_and_each_answer_to_a_key() {
        let (mut thinning, key) = (Thinning::default(), Instant::now());
        let frames = [(true, 0), (true, 33), (true, 66), (true, 99), (true, 132), (false, 165)];
        let skips =
            frames.map(|(is_behind, at)| thinning.skips(is_behind, Some(key), key + MS * at));
        assert_eq!(skips, [false, false, true, false, true, false]);
        assert!(!thinning.skips(false, None, key) && thinning.skips(true, None, key));
    }
}
