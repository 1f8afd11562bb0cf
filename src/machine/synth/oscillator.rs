//! A tone as samples.
//!
//! Every wave but noise is the sum of two copies, the second at half strength, which play in
//! unison until a filter detunes them. The levels and ratios are PICO-8's: see docs/sound.md.

use super::SAMPLE_RATE;
use super::data::{NOTES, Sfx};
use super::playhead::{FULL_AMPLITUDE, SEMITONE, Tone, Wave};

const TRIANGLE: u8 = 0;
const TILTED_SAW: u8 = 1;
const SAW: u8 = 2;
const SQUARE: u8 = 3;
const PULSE: u8 = 4;
const ORGAN: u8 = 5;
pub const NOISE: u8 = 6;
const PHASER: u8 = 7;

/// One period, in units of phase.
const PERIOD: u32 = 1 << 16;
/// The peak of the square waves and of noise. The other waves are given as multiples of it.
const LEVEL: f32 = 6144.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Oscillator {
    phases: [u32; 2],
    /// The last two values of the noise.
    noise: [f32; 2],
    noise_age: u32,
    random: u32,
}

/// How far the phase moves in a sample.
fn phase_rate(tone: &Tone) -> u32 {
    /// From C3 to C4. PICO-8 tunes to whole hertz in this octave.
    const HERTZ: [i32; 13] = [523, 554, 587, 622, 659, 698, 740, 784, 831, 880, 932, 984, 1046];
    let (octave, within) =
        (tone.pitch.div_euclid(12 * SEMITONE), tone.pitch.rem_euclid(12 * SEMITONE));
    let (note, fraction) = ((within / SEMITONE) as usize, within % SEMITONE);
    let hertz = HERTZ[note] * (SEMITONE - fraction) + HERTZ[note + 1] * fraction;
    let rate = (hertz / SAMPLE_RATE as i32) as f32 * 2f32.powi(octave - 3);
    (rate.floor().clamp(8.0, (PERIOD / 2) as f32) * tone.bend) as u32
}

/// The second copy's rate, in 256ths of the first's.
fn detuning(wave: Wave, detune: u8) -> u32 {
    let ratios = match wave {
        Wave::BuiltIn(TRIANGLE) => [256, 193, 384],
        Wave::BuiltIn(PHASER) => [254, 250, 508],
        _ => [256, 255, 510],
    };
    ratios[usize::from(detune)]
}

/// The fraction of a period.
fn turn(phase: u32) -> f32 {
    f32::from(phase as u16) / PERIOD as f32
}

/// Rises from -1 to 1 until `peak`, then falls.
fn slope(phase: u32, peak: f32) -> f32 {
    let turn = turn(phase);
    (turn * (2.0 / peak)).min((1.0 - turn) * (2.0 / (1.0 - peak))) - 1.0
}

fn pulse(phase: u32, edge: u16) -> f32 {
    if (phase as u16) < edge { -1.0 } else { 1.0 }
}

fn saw(phase: u32) -> f32 {
    (turn(phase) - 0.5) * (8.0 / 3.0)
}

/// Two peaks to a period, the second lower.
fn organ(phase: u32) -> f32 {
    let height = if (phase as u16) < 0x8000 { 4.0 / 3.0 } else { 8.0 / 9.0 };
    (slope(phase << 1, 0.5) + 1.0) * height - 4.0 / 3.0
}

fn drawn(sfx: &Sfx, phase: u32) -> f32 {
    const SAMPLES: u32 = 2 * NOTES as u32;
    let sample = |index: u32| f32::from(sfx.0[(index % SAMPLES) as usize] as i8);
    let index = phase / (PERIOD / SAMPLES);
    let between = sample(index) + (sample(index + 1) - sample(index)) * turn(phase << 6);
    between * (128.0 / LEVEL)
}

impl Oscillator {
    pub fn seeded(seed: u32) -> Self {
        Self { random: seed.wrapping_mul(0x9e37_79b9), ..Self::default() }
    }

    pub fn render(&mut self, tone: &Tone, out: &mut [f32]) {
        if tone.amplitude == 0 {
            self.phases = [0; 2];
            return out.fill(0.0);
        }
        let buzz = tone.filters.buzz;
        let built_in = match tone.wave {
            Wave::BuiltIn(number) => number,
            Wave::Drawn(sfx) => return self.same_pair(tone, out, |phase| drawn(&sfx, phase)),
        };
        match built_in {
            TRIANGLE if buzz => self
                .same_pair(tone, out, |phase| 1.5 * slope(phase, 0.5) + 0.5 * slope(phase, 0.875)),
            TRIANGLE | PHASER => self.same_pair(tone, out, |phase| 2.0 * slope(phase, 0.5)),
            TILTED_SAW => {
                let peak = if buzz { 0.9375 } else { 0.875 };
                self.same_pair(tone, out, |phase| 2.0 * slope(phase, peak));
            }
            SAW if buzz => self.pair(
                tone,
                out,
                |phase| 0.75 * saw(phase) - 1.0 / 3.0,
                |phase| 0.5 * (saw(phase) + saw(phase >> 1)),
            ),
            SAW => self.same_pair(tone, out, saw),
            SQUARE | PULSE => {
                let edge = if built_in == SQUARE { 0x8000 } else { 0xb000 };
                let edge = edge + if buzz { 0x1800 } else { 0 };
                self.same_pair(tone, out, |phase| pulse(phase, edge));
            }
            ORGAN if buzz => self.pair(tone, out, organ, |phase| pulse(phase, 0x8000)),
            ORGAN => self.same_pair(tone, out, organ),
            _ if tone.filters.noiz => self.white_noise(tone, out),
            _ => self.wandering_noise(tone, out),
        }
    }

    fn same_pair(&mut self, tone: &Tone, out: &mut [f32], shape: impl Fn(u32) -> f32) {
        self.pair(tone, out, &shape, &shape);
    }

    fn pair(
        &mut self,
        tone: &Tone,
        out: &mut [f32],
        first: impl Fn(u32) -> f32,
        second: impl Fn(u32) -> f32,
    ) {
        let rate = phase_rate(tone);
        let second_rate = rate * detuning(tone.wave, tone.filters.detune) / 256;
        let boosted =
            tone.filters.detune > 0 && matches!(tone.wave, Wave::BuiltIn(TRIANGLE..=ORGAN));
        let gain = LEVEL * tone.amplitude as f32 / 2048.0 * if boosted { 1.25 } else { 1.0 };
        let [mut phase, mut second_phase] = self.phases;
        if rate == second_rate {
            second_phase = phase;
        }
        for sample in out {
            *sample = (first(phase) + 0.5 * second(second_phase)) * gain;
            phase = phase.wrapping_add(rate);
            second_phase = second_phase.wrapping_add(second_rate);
        }
        self.phases = [phase, second_phase];
    }

    /// From -1 to 1. It has its own generator, so that sound never disturbs `rnd`.
    fn random(&mut self) -> f32 {
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.random as i32 as f32 / i32::MAX as f32
    }

    /// A random walk, whose strides grow with the pitch. Unless it buzzes, it also leaps.
    fn wandering_noise(&mut self, tone: &Tone, out: &mut [f32]) {
        let rate = phase_rate(tone) as f32;
        let stride = (30.0 * rate - 1494.0).clamp(0.0, 4.0 * rate + 560.0);
        let leap_chance = if tone.filters.buzz { 0.0 } else { (rate + 500.0) / 24576.0 };
        let leap = LEVEL * tone.amplitude as f32 / FULL_AMPLITUDE as f32;
        let brightness = 48 + (2048 / (16 + (tone.pitch / SEMITONE).max(48))).max(16);
        let gain = (tone.amplitude * brightness) as f32 * 1.5 / (64.0 * 2048.0);
        let mut value = self.noise[0];
        for sample in out {
            self.noise_age = self.noise_age.wrapping_add(1);
            if self.noise_age % 2 == 1 {
                value += self.random() * stride;
            }
            if self.random().abs() < leap_chance {
                value += self.random() * leap;
            }
            *sample = value * gain;
            value = value.clamp(-LEVEL, LEVEL);
        }
        self.noise[0] = value;
    }

    /// Random values, held longer at lower pitches. Full dampening glides between them.
    fn white_noise(&mut self, tone: &Tone, out: &mut [f32]) {
        let hold = (64 - tone.pitch / SEMITONE).max(1) as u32;
        let glide = if tone.filters.dampen == 2 { 1.0 / hold as f32 } else { 0.0 };
        let gain = tone.amplitude as f32 * 1.5 / 2048.0;
        for sample in out {
            if self.noise_age >= hold {
                self.noise = [self.noise[1], self.random() * LEVEL];
                self.noise_age = 0;
            }
            let [from, to] = self.noise;
            *sample = (from + (to - from) * glide * self.noise_age as f32) * gain;
            self.noise_age += 1;
        }
    }
}
