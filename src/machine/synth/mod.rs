//! Sound effects and music.

/// Samples a second, mono.
pub const SAMPLE_RATE: u32 = 22_050;

#[derive(Default)]
pub struct Synth {}
