//! Keeps a slow link from filling with old frames.
//!
//! A status query follows each frame. The answers give the link's round trip and its speed, and a
//! frame is sent only when the ones before it should have left the link's narrowest part. So several
//! frames can be on their way at once, and none waits in a queue.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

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
/// Bytes a second, until the link has been measured.
const ASSUMED_SPEED: f64 = 32_000.0;
/// The estimate of speed forgets half of what it knows over about this many bytes.
const MEMORY: f64 = 16_000.0;
/// A frame this small measures the round trip alone.
const SMALL_FRAME: usize = 512;
/// A terminal may take this long just to draw, so a shorter time says nothing of the link.
const DRAWING_TIME: Duration = Duration::from_millis(12);
/// The longest that a frame should take to pass. A picture is on show until the next has arrived,
/// so it gets two of these older, besides its time in flight.
const LONGEST_PASSAGE: Duration = Duration::from_millis(75);

/// The link's speed, as a least-squares fit of frames' times to their sizes. Large frames count for
/// most, since jitter and the round trip hide much of a small one's time.
struct Bandwidth {
    /// Decaying sums of bytes squared, and of bytes times seconds.
    squares: f64,
    products: f64,
}

impl Bandwidth {
    fn new() -> Self {
        let squares = (SMALL_FRAME as f64).powi(2);
        Self { squares, products: squares / ASSUMED_SPEED }
    }

    fn record(&mut self, bytes: usize, passage: Duration) {
        let bytes = bytes as f64;
        let kept = MEMORY / (MEMORY + bytes);
        self.squares = self.squares * kept + bytes * bytes;
        self.products = self.products * kept + bytes * passage.as_secs_f64();
    }

    fn seconds_a_byte(&self) -> f64 {
        self.products / self.squares
    }
}

struct Sent {
    at: Instant,
    bytes: usize,
    alone: bool,
}

pub struct Pacer {
    opened: Instant,
    unanswered: VecDeque<Sent>,
    last_answer: Option<Instant>,
    round_trip: Option<Duration>,
    bandwidth: Bandwidth,
    barriers: u32,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self {
            opened: now,
            unanswered: VecDeque::new(),
            last_answer: None,
            round_trip: None,
            bandwidth: Bandwidth::new(),
            barriers: 0,
        }
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip
    }

    /// The bytes that a frame can have without making the picture late, if the terminal is far away.
    pub fn allowance(&self) -> Option<usize> {
        let bytes = LONGEST_PASSAGE.as_secs_f64() / self.bandwidth.seconds_a_byte();
        (self.round_trip? > DRAWING_TIME).then_some(bytes as usize)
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

    /// Ends the bytes in `out` with a status query, and notes that they are being sent.
    pub fn mark(&mut self, out: &mut Vec<u8>, now: Instant) {
        if !self.is_silent(now) {
            out.extend_from_slice(STATUS_QUERY);
            let alone = self.unanswered.is_empty();
            self.unanswered.push_back(Sent { at: now, bytes: out.len(), alone });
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
            self.bandwidth.record(sent.bytes, passage);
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
        let seconds_a_byte = self.bandwidth.seconds_a_byte();
        let round_trip = self.round_trip.unwrap_or_default();
        // Reckoned in the times of answers, each a round trip after its frame cleared the link.
        let last_due = self.unanswered.iter().fold(self.last_answer.unwrap_or(self.opened), {
            |due, sent| {
                let passage = Duration::from_secs_f64(sent.bytes as f64 * seconds_a_byte);
                due.max(sent.at + round_trip) + passage
            }
        });
        let clear = now + last_due.saturating_duration_since(now + round_trip);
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
        let mut pacer = Pacer::new(start);
        pacer.mark(&mut Vec::new(), start);
        let mut answers = VecDeque::from([start + MS * round_trip]);
        let (mut free, mut owed, mut sent, mut longest_wait) = (start, false, 0, 0);
        for elapsed in 0..10_000 {
            let now = start + MS * elapsed;
            while answers.pop_front_if(|due| *due <= now).is_some() {
                pacer.hear_status(now);
            }
            owed |= elapsed % 33 == 0;
            if owed && pacer.is_ready(now) {
                pacer.mark(&mut vec![0; frame_bytes], now);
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

    /// The allowance after frames of these sizes, each answered this much later than a round trip.
    fn allowance(round_trip: u32, frames: &[(usize, u32)]) -> Option<usize> {
        let mut now = Instant::now();
        let mut pacer = Pacer::new(now);
        for &(bytes, passage) in [(0, 0)].iter().chain(frames) {
            pacer.mark(&mut vec![0; bytes], now);
            now += MS * (round_trip + passage);
            pacer.hear_status(now);
        }
        pacer.allowance()
    }

    #[test]
    fn a_narrow_link_is_allowed_what_passes_in_time_however_quick_its_small_frames() {
        let allowed = allowance(150, &[(3200, 100), (100, 0), (100, 0), (100, 0)].repeat(5));
        assert!((2300..2500).contains(&allowed.unwrap()), "{allowed:?}");
    }

    #[test]
    fn neither_jitter_nor_a_slow_terminal_nearby_passes_for_a_narrow_link() {
        let jittery = [(3200, 60), (200, 35), (3200, 2), (200, 80), (3200, 9), (3200, 20)];
        assert!(allowance(150, &jittery.repeat(3)) > Some(3 * 3200));
        assert_eq!(allowance(1, &[(3200, 100); 12]), None);
    }

    #[test]
    fn a_link_that_widens_is_allowed_more() {
        assert!(allowance(150, &[[(3200, 100); 12], [(3200, 1); 12]].concat()) > Some(3 * 2400));
    }

    #[test]
    fn a_stalled_terminal_is_sent_nothing_until_it_proves_itself_alive() {
        let (start, mut out) = (Instant::now(), Vec::new());
        let mut pacer = Pacer::new(start);
        pacer.mark(&mut out, start);
        pacer.hear_status(start + MS);
        for now in (1..60_000).step_by(16).map(|elapsed| start + MS * elapsed) {
            if pacer.is_ready(now) {
                pacer.mark(&mut out, now);
            }
            pacer.nudge(&mut out, now);
        }
        assert!(out.len() <= MOST_FRAMES * STATUS_QUERY.len() + 5 * BARRIER_QUERY.len());
        pacer.hear_barrier();
        assert!(pacer.is_ready(start + MS * 60_000));
    }

    #[test]
    fn a_terminal_that_never_answers_still_gets_frames() {
        let (start, mut out) = (Instant::now(), Vec::new());
        let mut pacer = Pacer::new(start);
        pacer.mark(&mut vec![0; 1 << 20], start);
        assert_eq!(pacer.ready_at(start), start + SILENCE);
        pacer.mark(&mut out, start + SILENCE);
        assert!(pacer.is_ready(start + SILENCE) && out.is_empty());
    }
}
