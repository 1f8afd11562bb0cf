//! The controls and the status that the sound effect and music editors both show.

use super::{EFFECT_NAMES, WAVE_NAMES, instrument_colour, instrument_name, pitch_name};
use crate::editor::command::{Command, SoundKnob};
use crate::editor::state::Editor;
use crate::editor::ui::{Ink, PANEL, Ui};
use crate::machine::synth::{SAMPLE_RATE, STEP_SAMPLES};

/// A line this long has room for every waveform and effect by name.
const ROOM_FOR_NAMES: usize = 150;

pub fn seconds(steps: u32) -> String {
    format!("{:.2} s", f64::from(steps) * STEP_SAMPLES as f64 / f64::from(SAMPLE_RATE))
}

impl Editor {
    fn ink_of(&self, knob: SoundKnob, usual: Ink) -> Ink {
        let settings = self.settings();
        let focused = self.composer.focus.map(|focus| settings[focus % settings.len()]);
        if focused == Some(knob) { Ink::FOCUSED } else { usual }
    }

    pub(super) fn draw_spinner(&self, ui: &mut Ui, label: &str, knob: SoundKnob) {
        let (value, most) = self.sound_knob(knob);
        let text = format!("{value:0width$}", width = most.to_string().len());
        if !label.is_empty() {
            ui.label(label);
        }
        ui.spinner(&text, self.ink_of(knob, Ink(7, PANEL)), knob).gap(1);
    }

    pub(super) fn draw_switch(&self, ui: &mut Ui, label: &str, knob: SoundKnob) {
        let is_on = self.sound_knob(knob).0 == 1;
        let ink = self.ink_of(knob, if is_on { Ink(0, 11) } else { Ink::BUTTON });
        let text = format!("{} {label} ", if is_on { '■' } else { '□' });
        ui.button(&text, ink, Command::Cycle(knob.into())).gap(1);
    }

    pub(super) fn draw_play_button(&self, ui: &mut Ui) {
        let (text, ink) =
            if self.jukebox.is_playing() { (" stop ", Ink(7, 8)) } else { (" play ", Ink(0, 11)) };
        ui.right(text.len() + 1).button(text, ink, Command::Play);
    }

    /// What new notes are made with.
    pub(super) fn draw_brush(&self, ui: &mut Ui) {
        let (brush, has_names) = (self.composer.brush, ui.room() >= ROOM_FOR_NAMES);
        let ink =
            self.ink_of(SoundKnob::Instrument, Ink(instrument_colour(brush.instrument), PANEL));
        ui.label("wave").spinner(
            &format!("{:10}", instrument_name(brush.instrument)),
            ink,
            SoundKnob::Instrument,
        );
        ui.gap(1);
        for (wave, name) in (0..).zip(WAVE_NAMES) {
            let colour = instrument_colour(wave);
            let ink = if wave == brush.instrument { Ink::on(colour) } else { Ink(colour, PANEL) };
            let text = if has_names { format!(" {wave} {name} ") } else { format!("{wave} ") };
            ui.button(&text, ink, Command::Set(SoundKnob::Instrument.into(), wave.into()));
        }
        ui.gap(1);
        self.draw_spinner(ui, "volume", SoundKnob::Volume);
        let ink = self.ink_of(SoundKnob::Effect, Ink(7, PANEL));
        let effect = format!("{:8}", EFFECT_NAMES[brush.effect as usize]);
        ui.label("effect").spinner(&effect, ink, SoundKnob::Effect).gap(1);
        self.draw_spinner(ui, "octave", SoundKnob::Octave);
    }

    pub(in crate::editor) fn draw_sound_status(&self, ui: &mut Ui) {
        let (composer, sfx) = (&self.composer, self.sfx());
        let note = sfx.note(composer.place.row);
        let (status, ink) = if composer.focus.is_some() {
            ("left, right: choose   up, down: change   enter: back to the notes".into(), Ink::KEY)
        } else if self.shows_wave() {
            (
                format!("sample {}  level {}", composer.sample, sfx.0[composer.sample] as i8),
                Ink::TEXT,
            )
        } else if composer.anchor.is_some() {
            let count = composer.rows().count();
            (format!("{count} notes selected: wave, volume and effect apply to them"), Ink::TEXT)
        } else if note.volume == 0 {
            (format!("row {}  a rest: z to m and q to p play notes", composer.place.row), Ink::TEXT)
        } else {
            let (pitch, wave) =
                (pitch_name(note.pitch).replace(' ', ""), instrument_name(note.instrument));
            let (row, effect) = (composer.place.row, EFFECT_NAMES[note.effect as usize]);
            (
                format!("row {row}  {pitch}  {wave}  volume {}  effect {effect}", note.volume),
                Ink::TEXT,
            )
        };
        ui.text(&status, ink);
    }
}
