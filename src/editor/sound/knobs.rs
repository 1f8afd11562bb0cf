//! The settings of the sound effect and music editors.

use crate::editor::command::Screen;
use crate::editor::command::SoundKnob::{self, *};
use crate::editor::state::Editor;
use crate::machine::synth::{self, CHANNELS, NOTES, Note, PATTERN_COUNT, PatternFlag, SFX_COUNT};

const BRUSH: [SoundKnob; 4] = [Instrument, Volume, Effect, Octave];

impl Editor {
    /// The settings that the keyboard can reach, in the order shown.
    pub(super) fn settings(&self) -> Vec<SoundKnob> {
        let mut knobs = Vec::new();
        if self.screen == Screen::Music {
            knobs.push(Pattern);
            knobs.extend(
                [PatternFlag::LoopStart, PatternFlag::LoopEnd, PatternFlag::Stop].map(Flow),
            );
            knobs.push(Speed);
            knobs.extend(BRUSH);
            knobs.extend(
                (0..CHANNELS).flat_map(|channel| [ChannelOn(channel), ChannelSfx(channel)]),
            );
            return knobs;
        }
        knobs.push(Sfx);
        if self.shows_wave() {
            knobs.extend([Bass, Octave]);
        } else {
            knobs.extend([Speed, LoopStart, LoopEnd]);
            knobs.extend(BRUSH);
        }
        knobs.extend([Noiz, Buzz, Detune, Reverb, Dampen]);
        knobs.extend(self.can_be_drawn().then_some(Drawn));
        knobs
    }

    /// Only the first eight sound effects can be instruments.
    pub(super) fn can_be_drawn(&self) -> bool {
        self.composer.place.sfx < 8 || self.shows_wave()
    }

    /// A knob's value and its highest.
    pub(in crate::editor) fn sound_knob(&self, knob: SoundKnob) -> (i32, i32) {
        let (composer, sfx, pattern) = (&self.composer, self.sfx(), self.pattern());
        let (place, filters) = (composer.place, sfx.filters());
        let switch = |is_on: bool| (is_on.into(), 1);
        let (value, most): (u8, u8) = match knob {
            Sfx => (place.sfx, SFX_COUNT - 1),
            Speed => (sfx.0[synth::Sfx::SPEED], u8::MAX),
            LoopStart => (sfx.0[synth::Sfx::LOOP_START], 2 * NOTES as u8 - 1),
            LoopEnd => (sfx.0[synth::Sfx::LOOP_END], 2 * NOTES as u8 - 1),
            Tracker => switch(composer.shows_tracker),
            Octave => (composer.octave, 4),
            Instrument => (composer.brush.instrument, 15),
            Volume => (composer.brush.volume, 7),
            Effect => (composer.brush.effect as u8, 7),
            Noiz => switch(filters.noiz),
            Buzz => switch(filters.buzz),
            Detune => (filters.detune, 2),
            Reverb => (filters.reverb, 2),
            Dampen => (filters.dampen, 2),
            Drawn => switch(sfx.is_drawn()),
            Bass => switch(sfx.is_bass()),
            Pattern => (place.pattern, PATTERN_COUNT - 1),
            Flow(flag) => switch(pattern.has(flag)),
            ChannelOn(channel) => switch(pattern.sfx(channel).is_some()),
            ChannelSfx(channel) => (pattern.0[channel] % SFX_COUNT, SFX_COUNT - 1),
            Part => return self.sound_knob(ChannelSfx(place.channel)),
            PartOn => return self.sound_knob(ChannelOn(place.channel)),
        };
        (value.into(), most.into())
    }

    pub(in crate::editor) fn set_sound_knob(&mut self, knob: SoundKnob, value: i32) {
        let (value, is_on) = (value as u8, value != 0);
        let (channel, mut filters) = (self.composer.place.channel, self.sfx().filters());
        match knob {
            Sfx => (self.composer.place.sfx, self.composer.anchor) = (value, None),
            Speed if self.sfx().is_drawn() => {}
            Speed => self.change_sfx(|sfx| sfx.0[synth::Sfx::SPEED] = value.max(1)),
            LoopStart => self.change_sfx(|sfx| sfx.0[synth::Sfx::LOOP_START] = value),
            LoopEnd => self.change_sfx(|sfx| sfx.0[synth::Sfx::LOOP_END] = value),
            Tracker => {
                self.composer.shows_tracker = is_on;
                self.composer.field = super::Field::Pitch;
            }
            Octave => self.composer.octave = value,
            Instrument => self.change_brush(|note| Note { instrument: value, ..note }),
            Volume => self.change_brush(|note| Note { volume: value, ..note }),
            Effect => {
                self.change_brush(|note| Note { effect: synth::Effect::from_number(value), ..note })
            }
            Noiz => filters.noiz = is_on,
            Buzz => filters.buzz = is_on,
            Detune => filters.detune = value,
            Reverb => filters.reverb = value,
            Dampen => filters.dampen = value,
            Drawn => self.change_sfx(|sfx| {
                set_bits(&mut sfx.0[synth::Sfx::LOOP_START], synth::Sfx::DRAWN, is_on)
            }),
            Bass => self.change_sfx(|sfx| set_bits(&mut sfx.0[synth::Sfx::SPEED], 1, is_on)),
            Pattern => self.go_to_pattern(value),
            Flow(flag) => self.change_pattern(|bytes| {
                set_bits(&mut bytes[flag as usize], synth::Pattern::FLAG, is_on)
            }),
            ChannelOn(channel) => self.change_pattern(|bytes| {
                set_bits(&mut bytes[channel], synth::Pattern::MUTED, !is_on)
            }),
            ChannelSfx(channel) => self.set_part(channel, value),
            Part => self.set_part(channel, value),
            PartOn => self.set_sound_knob(ChannelOn(channel), value.into()),
        }
        if matches!(knob, Noiz | Buzz | Detune | Reverb | Dampen) {
            self.change_sfx(|sfx| sfx.set_filters(filters));
        }
        if matches!(
            knob,
            Noiz | Buzz | Detune | Reverb | Dampen | Bass | Instrument | Volume | Effect
        ) {
            self.try_pitch(12 * self.composer.octave + 9);
        }
    }

    /// Selected notes change with it.
    fn change_brush(&mut self, change: impl Fn(Note) -> Note) {
        self.composer.brush = change(self.composer.brush);
        if self.composer.anchor.is_some() {
            self.change_notes(|note| if note.volume == 0 { note } else { change(note) });
        }
    }
}

fn set_bits(byte: &mut u8, bits: u8, is_on: bool) {
    *byte = if is_on { *byte | bits } else { *byte & !bits };
}
