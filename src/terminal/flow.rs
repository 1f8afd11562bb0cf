//! Keeps a slow link from filling with old frames.
//!
//! A status query follows each frame, or every few on a quick link. The answers give the link's
//! round trip and its speed, and a frame is sent only when the ones before it should have left the
//! link's narrowest part. So several frames can be on their way at once, and none waits in a queue.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::gauge::{Gauge, LARGE_FRAME, UNNOTICED};

const STATUS_QUERY: &[u8] = b"\x1b[5n";
/// DA1, whose answer shows that all before it has arrived, even if status answers were lost.
const BARRIER_QUERY: &[u8] = b"\x1b[c";
const MOST_FRAMES: usize = 32;
/// Nothing more is sent while an answer is this much later than a round trip.
const OVERDUE: Duration = Duration::from_millis(400);
/// A terminal that has answered nothing for this long is taken to answer nothing.
const SILENCE: Duration = Duration::from_secs(1);
const UNRESPONSIVE: Duration = Duration::from_secs(2);
const FIRST_BARRIER: Duration = Duration::from_secs(3);
/// A frame may go this early, so that the link is never left idle.
const HEAD_START: Duration = Duration::from_millis(4);
/// Bytes a second, until the link has been measured.
const ASSUMED_SPEED: f64 = 32_000.0;
/// How much of the estimate of speed survives each new answer.
const MEMORY: f64 = 0.9;
/// A frame this small measures the round trip alone.
const SMALL_FRAME: usize = 512;
/// On a quick link, frames too small for the gauge go without a query for this long after one with.
/// Each answer costs a server nearly as much to hear as a frame does to send.
const UNASKED: Duration = Duration::from_millis(120);

struct Sent {
    at: Instant,
    bytes: usize,
    alone: bool,
    is_sounding: bool,
}

pub struct Flow {
    opened: Instant,
    unanswered: VecDeque<Sent>,
    last_answer: Option<Instant>,
    round_trip: Option<Duration>,
    /// Decaying totals of the bytes answered for and the seconds that they took.
    carried: (f64, f64),
    gauge: Gauge,
    /// The last frame to be answered for took no time worth noticing.
    is_quick: bool,
    asked_at: Instant,
    barriers: u32,
}

impl Flow {
    pub fn new(now: Instant) -> Self {
        Self {
            opened: now,
            unanswered: VecDeque::new(),
            last_answer: None,
            round_trip: None,
            carried: (ASSUMED_SPEED * 0.01, 0.01),
            gauge: Gauge::default(),
            is_quick: false,
            asked_at: now,
            barriers: 0,
        }
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip
    }

    pub fn allowance(&self) -> Option<usize> {
        self.gauge.allowance()
    }

    /// Whether the terminal has answered for everything, or never answers.
    pub fn is_drained(&self, now: Instant) -> bool {
        self.unanswered.is_empty() || self.is_silent(now)
    }

    /// Whether a terminal that used to answer has stopped.
    pub fn is_unresponsive(&self, now: Instant) -> bool {
        let is_late = |oldest: &Sent| now > self.turn_of(oldest) + UNRESPONSIVE;
        self.last_answer.is_some() && self.unanswered.front().is_some_and(is_late)
    }

    /// Whether a frame should be [marked](Self::mark).
    pub fn would_ask(&self, bytes: usize, now: Instant) -> bool {
        !(self.is_quick && bytes < LARGE_FRAME && now < self.asked_at + UNASKED)
    }

    /// Ends the bytes in `out` with a status query, and notes that they are being sent.
    pub fn mark(&mut self, out: &mut Vec<u8>, now: Instant) {
        if !self.is_silent(now) {
            let is_sounding = self.gauge.sound(out, self.round_trip.unwrap_or_default());
            out.extend_from_slice(STATUS_QUERY);
            self.asked_at = now;
            let alone = self.unanswered.is_empty();
            self.unanswered.push_back(Sent { at: now, bytes: out.len(), alone, is_sounding });
        }
    }

    pub fn hear_status(&mut self, now: Instant) {
        let Some(sent) = self.unanswered.pop_front() else { return };
        let took = now.saturating_duration_since(sent.at);
        let round_trip = match self.round_trip {
            // A route can get longer as well as shorter.
            Some(known) if known < took && sent.alone && sent.bytes <= SMALL_FRAME => {
                known + (took - known) / 16
            }
            Some(known) => known.min(took),
            None => took,
        };
        if self.round_trip.is_some() {
            let passage = now.saturating_duration_since(self.turn_of(&sent));
            let seconds = passage.as_secs_f64();
            let (bytes_before, seconds_before) = self.carried;
            self.carried =
                (bytes_before * MEMORY + sent.bytes as f64, seconds_before * MEMORY + seconds);
            self.gauge.note(sent.bytes, passage, round_trip, sent.is_sounding);
            self.is_quick = passage < UNNOTICED && self.gauge.speed().is_none();
        }
        (self.round_trip, self.last_answer, self.barriers) = (Some(round_trip), Some(now), 0);
    }

    pub fn hear_barrier(&mut self) {
        if std::mem::take(&mut self.barriers) > 0 {
            self.unanswered.clear();
        }
    }

    /// When the next frame may go, or [`Self::nudge`] is due, unless an answer comes first.
    pub fn ready_at(&self, now: Instant) -> Instant {
        if self.is_drained(now) {
            return now;
        }
        let silence = self.opened + SILENCE;
        if self.is_stalled(now) {
            return if self.last_answer.is_some() { self.barrier_at(now) } else { silence };
        }
        // Small frames flatter a link, as the round trip hides much of their passage.
        let seconds_a_byte =
            (self.carried.1 / self.carried.0).max(self.gauge.speed().map_or(0.0, f64::recip));
        let round_trip = self.round_trip.unwrap_or_default();
        // Reckoned in the times of answers, each a round trip after its frame cleared the link.
        let last_due = self.unanswered.iter().fold(self.last_answer.unwrap_or(self.opened), {
            |due, sent| {
                let passage = Duration::from_secs_f64(sent.bytes as f64 * seconds_a_byte);
                due.max(sent.at + round_trip) + passage
            }
        });
        let clear = now + last_due.saturating_duration_since(now + round_trip + HEAD_START);
        if self.last_answer.is_some() { clear } else { clear.min(silence) }
    }

    pub fn is_ready(&self, now: Instant) -> bool {
        self.is_drained(now) || !self.is_stalled(now) && self.ready_at(now) <= now
    }

    /// Asks a stalled terminal, ever more rarely, whether it has merely lost an answer.
    pub fn nudge(&mut self, out: &mut Vec<u8>, now: Instant) {
        if self.last_answer.is_some() && self.is_stalled(now) && self.barrier_at(now) <= now {
            out.extend_from_slice(BARRIER_QUERY);
            self.barriers += 1;
        }
    }

    /// When a frame's answer would have come, had the frame been empty.
    fn turn_of(&self, sent: &Sent) -> Instant {
        let unqueued = sent.at + self.round_trip.unwrap_or_default();
        self.last_answer.map_or(unqueued, |last| last.max(unqueued))
    }

    fn barrier_at(&self, now: Instant) -> Instant {
        let since = self.unanswered.front().map_or(now, |oldest| self.turn_of(oldest));
        since + FIRST_BARRIER * (1 << self.barriers.min(16))
    }

    fn is_silent(&self, now: Instant) -> bool {
        self.last_answer.is_none() && now >= self.opened + SILENCE
    }

    fn is_stalled(&self, now: Instant) -> bool {
        let is_overdue = |oldest: &Sent| now > self.turn_of(oldest) + OVERDUE;
        self.unanswered.len() >= MOST_FRAMES
            || self.last_answer.is_some() && self.unanswered.front().is_some_and(is_overdue)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MS: Duration = Duration::from_millis(1);

    /// Offers frames at 30 a second to a simulated link for 10 s. Gives how many were sent, and the
    /// longest time in milliseconds that one sent after the first two seconds waited in a queue.
    fn simulate(bytes_a_ms: usize, round_trip: u32, frame_bytes: usize) -> (u32, u128) {
        let start = Instant::now();
        let mut flow = Flow::new(start);
        flow.mark(&mut Vec::new(), start);
        let mut answers = VecDeque::from([start + MS * round_trip]);
        let (mut free, mut owed, mut sent, mut longest_wait) = (start, false, 0, 0);
        for elapsed in 0..10_000 {
            let now = start + MS * elapsed;
            while answers.pop_front_if(|due| *due <= now).is_some() {
                flow.hear_status(now);
            }
            owed |= elapsed % 33 == 0;
            if owed && flow.is_ready(now) {
                flow.mark(&mut vec![0; frame_bytes], now);
                if elapsed > 2000 {
                    longest_wait = longest_wait.max(free.duration_since(now).as_millis());
                }
                free = free.max(now) + MS * (frame_bytes / bytes_a_ms) as u32;
                answers.push_back(free + MS * round_trip);
                (owed, sent) = (false, sent + 1);
            }
        }
        (sent, longest_wait)
    }

    #[test]
    fn a_long_round_trip_does_not_cap_the_frame_rate() {
        assert!(simulate(1000, 300, 2000).0 >= 295);
    }

    #[test]
    fn a_narrow_link_is_kept_full_with_no_queue() {
        for bytes_a_ms in [8, 32, 64] {
            let (sent, longest_wait) = simulate(bytes_a_ms, 150, 3200);
            let capacity = 10_000 * bytes_a_ms as u32 / 3200;
            assert!(sent * 10 >= capacity * 9, "{sent} of {capacity}");
            assert!(longest_wait <= 60, "{longest_wait} ms at {bytes_a_ms} kB/s");
        }
    }

    #[test]
    fn a_stalled_terminal_is_sent_nothing_until_it_proves_itself_alive() {
        let (start, mut out) = (Instant::now(), Vec::new());
        let mut flow = Flow::new(start);
        flow.mark(&mut out, start);
        flow.hear_status(start + MS);
        for now in (1..60_000).step_by(16).map(|elapsed| start + MS * elapsed) {
            if flow.is_ready(now) {
                flow.mark(&mut out, now);
            }
            flow.nudge(&mut out, now);
        }
        assert!(out.len() <= MOST_FRAMES * STATUS_QUERY.len() + 5 * BARRIER_QUERY.len());
        flow.hear_barrier();
        assert!(flow.is_ready(start + MS * 60_000));
    }

    #[test]
    fn only_a_quick_link_is_spared_some_queries() {
        for (passage, is_spared) in [(1, true), (40, false)] {
            let start = Instant::now();
            let mut flow = Flow::new(start);
            flow.mark(&mut Vec::new(), start);
            flow.hear_status(start + MS);
            flow.mark(&mut vec![0; 1000], start + MS);
            flow.hear_status(start + MS * (2 + passage));
            assert_eq!(flow.would_ask(1000, start + MS * 50), !is_spared);
            assert!(
                flow.would_ask(5000, start + MS * 50) && flow.would_ask(1000, start + MS * 130)
            );
        }
    }

    #[test]
    fn a_terminal_that_never_answers_still_gets_frames() {
        let (start, mut out) = (Instant::now(), Vec::new());
        let mut flow = Flow::new(start);
        flow.mark(&mut vec![0; 1 << 20], start);
        assert_eq!(flow.ready_at(start), start + SILENCE);
        flow.mark(&mut out, start + SILENCE);
        assert!(flow.is_ready(start + SILENCE) && out.is_empty());
    }
}
