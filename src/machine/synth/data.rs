//! Notes, sound effects and music patterns, as they lie in RAM and in a cart.

use std::ops::Range;

use crate::machine::memory::{MUSIC, SFX};

pub const CHANNELS: usize = 4;
pub const SFX_COUNT: u8 = 64;
pub const PATTERN_COUNT: u8 = 64;
/// The notes in a sound effect.
pub const NOTES: usize = 32;
pub const SFX_SIZE: usize = 2 * NOTES + 4;
/// The pitch at which an instrument plays as written, and from which a first note slides.
pub const PITCH_C2: u8 = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effect {
    #[default]
    None,
    Slide,
    Vibrato,
    Drop,
    FadeIn,
    FadeOut,
    FastArpeggio,
    SlowArpeggio,
}

impl Effect {
    /// The effect with this number, modulo 8.
    pub fn from_number(number: u8) -> Self {
        use Effect::*;
        [None, Slide, Vibrato, Drop, FadeIn, FadeOut, FastArpeggio, SlowArpeggio]
            [usize::from(number % 8)]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// Semitones above C0, to 63.
    pub pitch: u8,
    /// 0 to 7 are the waveforms, and 8 to 15 play sound effects 0 to 7 as instruments.
    pub instrument: u8,
    /// 0 to 7.
    pub volume: u8,
    pub effect: Effect,
}

impl Note {
    pub fn from_bits(bits: u16) -> Self {
        let field = |shift: u16, mask: u16| (bits >> shift & mask) as u8;
        Self {
            pitch: field(0, 63),
            instrument: field(6, 7) | field(15, 1) << 3,
            volume: field(9, 7),
            effect: Effect::from_number(field(12, 7)),
        }
    }

    pub fn bits(self) -> u16 {
        let field = |value: u8, shift: u16, mask: u16| (u16::from(value) & mask) << shift;
        field(self.pitch, 0, 63)
            | field(self.instrument, 6, 7)
            | field(self.instrument >> 3, 15, 1)
            | field(self.volume, 9, 7)
            | field(self.effect as u8, 12, 7)
    }

    /// The sound effect that is this note's instrument.
    pub fn custom_instrument(self) -> Option<u8> {
        self.instrument.checked_sub(8)
    }
}

/// A sound effect's switches. Those with levels run from 0 to 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filters {
    pub noiz: bool,
    pub buzz: bool,
    pub detune: u8,
    pub reverb: u8,
    pub dampen: u8,
}

impl Filters {
    /// What is on in either.
    pub fn union(self, other: Self) -> Self {
        Self {
            noiz: self.noiz || other.noiz,
            buzz: self.buzz || other.buzz,
            detune: self.detune.max(other.detune),
            reverb: self.reverb.max(other.reverb),
            dampen: self.dampen.max(other.dampen),
        }
    }
}

/// A copy of one sound effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sfx(pub [u8; SFX_SIZE]);

impl Sfx {
    const FILTERS: usize = 2 * NOTES;
    pub const SPEED: usize = Self::FILTERS + 1;
    pub const LOOP_START: usize = Self::FILTERS + 2;
    pub const LOOP_END: usize = Self::FILTERS + 3;
    /// In the loop's start, marks a drawn waveform.
    pub const DRAWN: u8 = 0x80;

    pub fn silent(speed: u8) -> Self {
        let mut sfx = Self([0; SFX_SIZE]);
        sfx.0[Self::SPEED] = speed;
        sfx
    }

    fn range(index: u8) -> Range<usize> {
        let start = SFX + usize::from(index % SFX_COUNT) * SFX_SIZE;
        start..start + SFX_SIZE
    }

    /// `memory` is RAM or a cart's data.
    pub fn read(memory: &[u8], index: u8) -> Self {
        let mut sfx = Self::silent(0);
        sfx.0.copy_from_slice(&memory[Self::range(index)]);
        sfx
    }

    pub fn write(&self, memory: &mut [u8], index: u8) {
        memory[Self::range(index)].copy_from_slice(&self.0);
    }

    /// Past the last note there are only rests.
    pub fn note(&self, row: usize) -> Note {
        let pairs = self.0[..2 * NOTES].as_chunks().0;
        pairs.get(row).map_or_else(Note::default, |&pair| Note::from_bits(u16::from_le_bytes(pair)))
    }

    pub fn set_note(&mut self, row: usize, note: Note) {
        if let Some(pair) = self.0[..2 * NOTES].as_chunks_mut().0.get_mut(row) {
            *pair = note.bits().to_le_bytes();
        }
    }

    pub fn filters(&self) -> Filters {
        let byte = self.0[Self::FILTERS];
        Filters {
            noiz: byte & 2 != 0,
            buzz: byte & 4 != 0,
            detune: byte / 8 % 3,
            reverb: byte / 24 % 3,
            dampen: byte / 72 % 3,
        }
    }

    pub fn set_filters(&mut self, filters: Filters) {
        let Filters { noiz, buzz, detune, reverb, dampen } = filters;
        // Bit 0 is the view that PICO-8's editor last showed.
        let switches = self.0[Self::FILTERS] & 1 | u8::from(noiz) << 1 | u8::from(buzz) << 2;
        self.set_filter_byte(switches + detune % 3 * 8 + reverb % 3 * 24 + dampen % 3 * 72);
    }

    pub fn set_filter_byte(&mut self, byte: u8) {
        self.0[Self::FILTERS] = byte;
    }

    /// The steps that each note lasts.
    pub fn speed(&self) -> u32 {
        self.0[Self::SPEED].max(1).into()
    }

    /// The rows that repeat.
    pub fn looped(&self) -> Option<Range<u32>> {
        let rows = self.0[Self::LOOP_START].into()..self.0[Self::LOOP_END].into();
        (!rows.is_empty() && !self.is_drawn()).then_some(rows)
    }

    /// The rows that it plays when it does not loop. A loop with no end gives a length.
    pub fn length(&self) -> u32 {
        match (self.0[Self::LOOP_START], self.0[Self::LOOP_END]) {
            _ if self.is_drawn() => 0,
            (length @ 1.., 0) => length.into(),
            _ => NOTES as u32,
        }
    }

    /// Whether its 64 bytes of notes are one period of a wave, as signed samples.
    pub fn is_drawn(&self) -> bool {
        self.0[Self::LOOP_START] & Self::DRAWN != 0
    }

    /// Whether a drawn wave plays an octave down.
    pub fn is_bass(&self) -> bool {
        self.0[Self::SPEED] & 1 != 0
    }

    /// Whether nothing can be heard from this row on. A rest that slides is the last note's tail.
    pub fn is_silent_from(&self, row: usize) -> bool {
        self.note(row).effect != Effect::Slide && (row..NOTES).all(|row| self.note(row).volume == 0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PatternFlag {
    LoopStart,
    LoopEnd,
    Stop,
}

/// A copy of one pattern: a byte for each channel, whose top bits are the [`PatternFlag`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(pub [u8; CHANNELS]);

impl Pattern {
    /// In a channel's byte, switches it off.
    pub const MUTED: u8 = 0x40;
    pub const FLAG: u8 = 0x80;

    fn start(index: u8) -> usize {
        MUSIC + usize::from(index % PATTERN_COUNT) * CHANNELS
    }

    pub fn read(memory: &[u8], index: u8) -> Self {
        Self(std::array::from_fn(|channel| memory[Self::start(index) + channel]))
    }

    pub fn write(self, memory: &mut [u8], index: u8) {
        memory[Self::start(index)..][..CHANNELS].copy_from_slice(&self.0);
    }

    pub fn sfx(self, channel: usize) -> Option<u8> {
        (self.0[channel] & Self::MUTED == 0).then_some(self.0[channel] % SFX_COUNT)
    }

    pub fn is_empty(self) -> bool {
        (0..CHANNELS).all(|channel| self.sfx(channel).is_none())
    }

    pub fn has(self, flag: PatternFlag) -> bool {
        self.0[flag as usize] & Self::FLAG != 0
    }

    /// How long it lasts: as the first channel that does not loop, or else as the slowest.
    pub fn steps(self, memory: &[u8]) -> u32 {
        let parts = (0..CHANNELS).filter_map(|channel| Some(Sfx::read(memory, self.sfx(channel)?)));
        let steps = |sfx: Sfx| sfx.length() * sfx.speed();
        let leader = parts.clone().find(|sfx| sfx.looped().is_none());
        leader.map(steps).or_else(|| parts.map(steps).max()).unwrap_or(0)
    }
}
