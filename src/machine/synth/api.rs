//! The calls through which a cart makes sound and follows it.

use super::music::{Fade, Part};
use super::{CHANNELS, NOTES, PATTERN_COUNT, SFX_COUNT, pcm};
use crate::machine::{Fixed, Machine};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoundStat {
    Number(Fixed),
    Flag(bool),
}

/// In place of a sound effect's number.
const STOP: i32 = -1;
const RELEASE: i32 = -2;
/// In place of a channel's number: stop the sound effect, wherever it plays.
const NOWHERE: i32 = -2;

impl Machine {
    /// Gives the channel on which a sound effect began, or -1.
    pub fn sfx(
        &mut self,
        sfx: Fixed,
        channel: Option<Fixed>,
        offset: Fixed,
        length: Option<Fixed>,
    ) -> Fixed {
        let wanted = channel.map_or(-1, Fixed::int);
        let channel = usize::try_from(wanted).ok();
        let channels = self.synth.channels.iter_mut().enumerate();
        let effects = channels
            .filter(|&(number, _)| channel.is_none_or(|channel| channel == number))
            .map(|(_, channel)| &mut channel.effect);
        let mut started = None;
        match sfx.int() {
            STOP => effects.for_each(|effect| *effect = None),
            RELEASE => effects.flatten().for_each(|playhead| playhead.release()),
            sfx if !(0..SFX_COUNT.into()).contains(&sfx) || channel >= Some(CHANNELS) => {}
            sfx if wanted == NOWHERE => self.synth.stop(sfx as u8),
            sfx => {
                let row = offset.int().clamp(0, NOTES as i32 - 1) as usize;
                let rows = length.map(Fixed::int).filter(|&rows| rows > 0).map(|rows| rows as u32);
                started = self.synth.play(&self.ram.bytes, sfx as u8, channel, row, rows);
            }
        }
        Fixed::from_int(started.map_or(-1, |channel| channel as i32))
    }

    pub fn music(&mut self, pattern: Fixed, fade_milliseconds: Fixed, reserved: Fixed) {
        let (synth, fade) = (&mut self.synth, fade_milliseconds.int());
        match pattern.int() {
            ..0 if fade > 0 => synth.fade = synth.fade.falling(fade),
            ..0 => synth.stop_music(),
            pattern if pattern < PATTERN_COUNT.into() => {
                synth.fade = Fade::rising(fade);
                synth.reserved = reserved.int() as u8;
                for (number, channel) in synth.channels.iter_mut().enumerate() {
                    channel.part = Part::start(&self.ram.bytes, number, pattern as u8);
                }
            }
            _ => {}
        }
    }

    /// `stat(number)`, if that is about sound.
    pub fn sound_stat(&self, number: i32) -> Option<SoundStat> {
        let synth = &self.synth;
        let audible = |channel: i32| synth.channels[channel as usize].audible();
        let value = match number {
            // The older numbers differ in PICO-8 only by being less punctual.
            16..=26 => return self.sound_stat(number + 30),
            46..=49 => audible(number - 46).map(|playhead| playhead.sfx.into()),
            50..=53 => audible(number - 50).map(|playhead| playhead.row(&self.ram.bytes) as i32),
            54 => synth.song().map(|part| part.pattern.into()),
            55 => synth.song().map(|part| part.patterns_played as i32),
            56 => synth.song().map(|part| part.step as i32),
            57 => return Some(SoundStat::Flag(synth.song().is_some())),
            108 => Some(synth.pcm.waiting() as i32),
            109 | 111 => Some(pcm::TARGET as i32),
            _ => return None,
        };
        Some(SoundStat::Number(Fixed::from_int(value.unwrap_or(-1))))
    }

    /// `serial(0x808, address, length)`.
    pub fn queue_pcm(&mut self, address: u16, length: usize) {
        let samples = (0..length).map(|at| self.ram.peek(address.wrapping_add(at as u16)));
        self.synth.pcm.queue(samples);
    }

    /// Plays 1/60 s, and appends it to `samples`. Without them only time passes, which costs
    /// next to nothing and looks the same to a cart.
    pub fn advance_sound(&mut self, samples: Option<&mut Vec<i16>>) {
        self.synth.tick(&self.ram.bytes, samples);
    }
}
