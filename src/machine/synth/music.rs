//! The way through a song's patterns, and its fades.

use super::data::{PATTERN_COUNT, Pattern, PatternFlag};
use super::playhead::Playhead;
use super::{SAMPLE_RATE, STEP_SAMPLES};

/// One channel's part in the song. Each keeps its own place, as one may run at half speed.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub pattern: u8,
    pub patterns_played: u32,
    /// Steps played of this pattern.
    pub step: u32,
    steps: u32,
    pub playhead: Option<Playhead>,
}

impl Part {
    /// `None` where the song has run out.
    pub fn start(ram: &[u8], channel: usize, pattern: u8) -> Option<Self> {
        let data = Pattern::read(ram, pattern);
        (pattern < PATTERN_COUNT && !data.is_empty()).then(|| Self {
            pattern,
            patterns_played: 0,
            step: 0,
            steps: data.steps(ram),
            playhead: data.sfx(channel).map(|sfx| Playhead::new(ram, sfx, 0, None)),
        })
    }

    /// The part a step later.
    pub fn advanced(mut self, ram: &[u8], channel: usize) -> Option<Self> {
        self.step += 1;
        if self.step < self.steps {
            self.playhead.take_if(|playhead| !playhead.advance(ram, true));
            return Some(self);
        }
        let next = Self::start(ram, channel, pattern_after(ram, self.pattern)?)?;
        Some(Self { patterns_played: self.patterns_played.wrapping_add(1), ..next })
    }
}

fn pattern_after(ram: &[u8], pattern: u8) -> Option<u8> {
    let has = |pattern, flag| Pattern::read(ram, pattern).has(flag);
    if has(pattern, PatternFlag::Stop) {
        None
    } else if has(pattern, PatternFlag::LoopEnd) {
        Some((0..=pattern).rfind(|&earlier| has(earlier, PatternFlag::LoopStart)).unwrap_or(0))
    } else {
        Some(pattern + 1)
    }
}

/// The music's volume, from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fade {
    pub volume: f32,
    change: f32,
}

impl Fade {
    pub fn rising(milliseconds: i32) -> Self {
        let volume = if milliseconds > 0 { 0.0 } else { 1.0 };
        Self { volume, change: share_of_step(milliseconds) }
    }

    pub fn falling(self, milliseconds: i32) -> Self {
        // The floor ends music that had not yet begun to fade in.
        Self { change: -self.volume.max(f32::EPSILON) * share_of_step(milliseconds), ..self }
    }

    /// Moves on a step, and says whether the music goes on.
    pub fn advance(&mut self) -> bool {
        self.volume = (self.volume + self.change).clamp(0.0, 1.0);
        self.volume > 0.0
    }
}

fn share_of_step(milliseconds: i32) -> f32 {
    (1000 * STEP_SAMPLES) as f32 / SAMPLE_RATE as f32 / milliseconds.max(1) as f32
}
