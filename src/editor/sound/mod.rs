//! The sound effect and music editors, which share the tracker.

mod actions;
mod controls;
mod graph;
mod jukebox;
mod knobs;
mod mouse;
mod music;
mod patterns;
mod sfx;
mod tracker;

use std::ops::RangeInclusive;

pub use jukebox::Jukebox;

use super::command::Screen;
use super::state::Editor;
use crate::machine::synth::{Note, Pattern, Sfx};

const HIGHEST_PITCH: i32 = 63;
/// The samples in a drawn waveform.
const SAMPLES: usize = 64;

const WAVE_NAMES: [&str; 8] =
    ["triangle", "tilted saw", "saw", "square", "pulse", "organ", "noise", "phaser"];
const EFFECT_NAMES: [&str; 8] =
    ["none", "slide", "vibrato", "drop", "fade in", "fade out", "fast arp", "slow arp"];

/// A note's columns in the tracker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Field {
    #[default]
    Pitch,
    Instrument,
    Volume,
    Effect,
}

const FIELDS: [Field; 4] = [Field::Pitch, Field::Instrument, Field::Volume, Field::Effect];

#[derive(Clone, Copy, Debug)]
pub enum SoundZone {
    Pitches,
    Volumes,
    Ruler,
    Wave,
    /// A column of the tracker, or one field of it, that starts at this row.
    Notes {
        channel: usize,
        first_row: usize,
        field: Field,
    },
}

#[derive(Clone, Copy, Default)]
pub struct SoundPlace {
    sfx: u8,
    pattern: u8,
    channel: usize,
    row: usize,
}

enum Clipboard {
    Notes(Vec<Note>),
    Sfx(Sfx),
    Pattern(Pattern),
}

pub struct Composer {
    pub place: SoundPlace,
    field: Field,
    /// The other end of the selected rows.
    anchor: Option<usize>,
    /// The cursor in a drawn waveform.
    sample: usize,
    /// What new notes are made with.
    brush: Note,
    octave: u8,
    shows_tracker: bool,
    /// Which of the settings has the keyboard.
    focus: Option<usize>,
    /// Whether the view goes with the music. Editing a note holds it still.
    follows: bool,
    /// The first row shown in the music editor.
    scroll: i32,
    /// The column and height that a drag in a graph last reached.
    last_touch: (i32, i32),
    clipboard: Option<Clipboard>,
}

impl Default for Composer {
    fn default() -> Self {
        Self {
            place: SoundPlace::default(),
            field: Field::Pitch,
            anchor: None,
            sample: 0,
            brush: Note { volume: 5, ..Note::default() },
            octave: 2,
            shows_tracker: false,
            focus: None,
            follows: false,
            scroll: 0,
            last_touch: (0, 0),
            clipboard: None,
        }
    }
}

impl Composer {
    /// Forgets what belongs to one visit to a screen.
    pub fn leave(&mut self) {
        (self.anchor, self.focus, self.field) = (None, None, Field::Pitch);
        self.place.row = 0;
    }

    /// The selection, or else the cursor's row.
    fn rows(&self) -> RangeInclusive<usize> {
        let (row, anchor) = (self.place.row, self.anchor.unwrap_or(self.place.row));
        row.min(anchor)..=row.max(anchor)
    }
}

impl Editor {
    fn pattern(&self) -> Pattern {
        Pattern::read(&self.rom[..], self.composer.place.pattern)
    }

    /// The sound effect that the cursor is in, unless that is a channel that is off.
    fn sfx_number(&self) -> Option<u8> {
        let place = self.composer.place;
        if self.screen == Screen::Music {
            self.pattern().sfx(place.channel)
        } else {
            Some(place.sfx)
        }
    }

    fn sfx(&self) -> Sfx {
        self.sfx_number().map_or(Sfx::silent(0), |number| Sfx::read(&self.rom[..], number))
    }

    fn change_sfx(&mut self, change: impl FnOnce(&mut Sfx)) {
        if let Some(number) = self.sfx_number() {
            let mut sfx = self.sfx();
            change(&mut sfx);
            sfx.write(&mut self.rom[..], number);
        }
    }

    fn change_notes(&mut self, change: impl Fn(Note) -> Note) {
        let rows = self.composer.rows();
        self.change_sfx(|sfx| rows.for_each(|row| sfx.set_note(row, change(sfx.note(row)))));
    }

    fn shows_wave(&self) -> bool {
        self.screen == Screen::Sfx && self.sfx().is_drawn()
    }

    fn shows_graph(&self) -> bool {
        self.screen == Screen::Sfx && !self.composer.shows_tracker
    }
}

fn pitch_name(pitch: u8) -> String {
    const NAMES: [&str; 12] =
        ["c ", "c#", "d ", "d#", "e ", "f ", "f#", "g ", "g#", "a ", "a#", "b "];
    format!("{}{}", NAMES[usize::from(pitch % 12)], pitch / 12)
}

fn instrument_name(instrument: u8) -> String {
    let name = WAVE_NAMES.get(usize::from(instrument));
    name.map_or_else(|| format!("sfx {}", instrument % 8), |&name| name.to_owned())
}

/// The waveforms have PICO-8's colours, and sound effects used as instruments are green.
fn instrument_colour(instrument: u8) -> u8 {
    if instrument < 8 { 8 + instrument } else { 26 }
}

fn is_blank(sfx: &Sfx) -> bool {
    sfx.0[..SAMPLES].iter().all(|&byte| byte == 0) && !sfx.is_drawn()
}
