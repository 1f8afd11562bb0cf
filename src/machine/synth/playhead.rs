//! A position in a sound effect, and the tone that sounds there.
//!
//! Notes are read from RAM at every step, so that a cart can change them as they play.

use super::data::{Effect, Filters, NOTES, Note, PITCH_C2, Sfx};

/// The amplitude of a note at volume 7.
pub const FULL_AMPLITUDE: i32 = 7 << 8;
/// Pitches between notes have 16 bits of fraction.
pub const SEMITONE: i32 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    BuiltIn(u8),
    Drawn(Sfx),
}

/// What a channel plays for one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub wave: Wave,
    pub pitch: i32,
    /// Multiplies the frequency, for vibrato and drop.
    pub bend: f32,
    pub amplitude: i32,
    pub filters: Filters,
}

impl Tone {
    pub const SILENCE: Self = Self {
        wave: Wave::BuiltIn(0),
        pitch: 0,
        bend: 1.0,
        amplitude: 0,
        filters: Filters { noiz: false, buzz: false, detune: 0, reverb: 0, dampen: 0 },
    };
}

#[derive(Clone, Copy, Debug, Default)]
struct Position {
    /// Steps from the start of the first row.
    step: u32,
    /// The note that played before this one, which a slide starts from.
    previous: Note,
}

impl Position {
    fn row(self, sfx: &Sfx) -> usize {
        (self.step / sfx.speed()) as usize
    }

    fn starts_row(self, sfx: &Sfx) -> bool {
        self.step.is_multiple_of(sfx.speed())
    }

    fn advance(&mut self, sfx: &Sfx, may_loop: bool) {
        let playing = sfx.note(self.row(sfx));
        self.step = self.step.saturating_add(1);
        if self.starts_row(sfx) {
            self.previous = playing;
        }
        if let Some(rows) = sfx.looped()
            && may_loop
            && self.step >= rows.end * sfx.speed()
        {
            self.step = rows.start * sfx.speed();
        }
    }

    /// The note here, with its effect applied.
    fn tone(self, sfx: &Sfx) -> Tone {
        let (row, speed) = (self.row(sfx), sfx.speed() as i32);
        let note = sfx.note(row);
        let gone = (self.step % sfx.speed()) as i32;
        let ramp = |from: i32, to: i32| (from * (speed - gone) + to * gone) / speed;
        let pitch_of = |pitch: u8| i32::from(pitch) * SEMITONE;
        let amplitude_of = |note: Note| i32::from(note.volume) << 8;
        let arpeggio = |steps: u32| {
            let steps = if speed <= 8 { steps / 2 } else { steps };
            pitch_of(sfx.note(row / 4 * 4 + (self.step / steps % 4) as usize).pitch)
        };

        let (mut pitch, mut amplitude, mut bend) = (pitch_of(note.pitch), amplitude_of(note), 1.0);
        match note.effect {
            Effect::None => {}
            Effect::Slide => {
                let from = if row == 0 { Note { pitch: PITCH_C2, ..note } } else { self.previous };
                pitch = ramp(pitch_of(from.pitch), pitch);
                amplitude = ramp(amplitude_of(from), amplitude);
            }
            Effect::Vibrato => {
                const SWAY: [f32; 8] = [0.0, 1.0, 2.0, 1.0, 0.0, -1.0, -2.0, -1.0];
                bend += SWAY[(self.step / 2 % 8) as usize] / 128.0;
            }
            Effect::Drop => bend -= gone as f32 / speed as f32,
            Effect::FadeIn => amplitude = ramp(0, amplitude),
            Effect::FadeOut => amplitude = ramp(amplitude, 0),
            Effect::FastArpeggio => pitch = arpeggio(4),
            Effect::SlowArpeggio => pitch = arpeggio(8),
        }
        let wave = Wave::BuiltIn(note.instrument % 8);
        Tone { wave, pitch, bend, amplitude, filters: sfx.filters() }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Playhead {
    pub sfx: u8,
    position: Position,
    /// The position in the sound effect that is the note's instrument.
    instrument: Position,
    steps_left: Option<u32>,
    may_loop: bool,
}

impl Playhead {
    /// Plays from `row`, for `rows` rows or else to the end.
    pub fn new(ram: &[u8], sfx: u8, row: usize, rows: Option<u32>) -> Self {
        let data = Sfx::read(ram, sfx);
        let previous = data.note(row.saturating_sub(1));
        Self {
            sfx,
            position: Position { step: row as u32 * data.speed(), previous },
            instrument: Position::default(),
            steps_left: rows.map(|rows| rows * data.speed()),
            may_loop: true,
        }
    }

    pub fn row(&self, ram: &[u8]) -> usize {
        self.position.row(&Sfx::read(ram, self.sfx))
    }

    pub fn release(&mut self) {
        self.may_loop = false;
    }

    /// Moves on a step, and says whether there is more. Music plays its rests, and a
    /// length means nothing to it but how long the pattern lasts.
    pub fn advance(&mut self, ram: &[u8], is_music: bool) -> bool {
        let sfx = Sfx::read(ram, self.sfx);
        let playing = sfx.note(self.position.row(&sfx));
        if let Some(index) = playing.custom_instrument() {
            self.instrument.advance(&Sfx::read(ram, index), true);
        }
        self.position.advance(&sfx, self.may_loop);
        self.steps_left = self.steps_left.map(|steps| steps.saturating_sub(1));
        if self.steps_left == Some(0) {
            return false;
        }
        if !self.position.starts_row(&sfx) {
            return true;
        }
        let row = self.position.row(&sfx);
        if self.restarts_instrument(ram, playing, sfx.note(row), row) {
            self.instrument = Position::default();
        }
        if self.may_loop && sfx.looped().is_some() {
            true
        } else if is_music {
            row < NOTES
        } else {
            row < sfx.length() as usize && !sfx.is_silent_from(row)
        }
    }

    fn restarts_instrument(&self, ram: &[u8], before: Note, note: Note, row: usize) -> bool {
        let Some(index) = note.custom_instrument() else { return false };
        let instrument = Sfx::read(ram, index);
        let new_pitch = note.effect != Effect::Slide && (row == 0 || note.pitch != before.pitch);
        let restarts = new_pitch || before.volume == 0 || self.has_played_out(&instrument);
        // On a note with an instrument, effect 3 reverses the rule.
        note.instrument != before.instrument || restarts != (note.effect == Effect::Drop)
    }

    fn has_played_out(&self, instrument: &Sfx) -> bool {
        instrument.looped().is_none()
            && self.instrument.row(instrument) >= instrument.length() as usize
    }

    pub fn tone(&self, ram: &[u8]) -> Tone {
        let sfx = Sfx::read(ram, self.sfx);
        if sfx.is_drawn() {
            return Tone::SILENCE;
        }
        let note = sfx.note(self.position.row(&sfx));
        let mut tone = self.position.tone(&sfx);
        let Some(index) = note.custom_instrument() else { return tone };
        let instrument = Sfx::read(ram, index);
        if instrument.is_drawn() {
            return with_drawn_wave(tone, instrument);
        }

        let inner = self.instrument.tone(&instrument);
        if note.effect == Effect::Drop {
            tone.bend = 1.0;
        }
        let amplitude = if self.has_played_out(&instrument) { 0 } else { inner.amplitude };
        let tone = Tone {
            wave: inner.wave,
            pitch: tone.pitch + inner.pitch - i32::from(PITCH_C2) * SEMITONE,
            bend: tone.bend * inner.bend,
            amplitude: tone.amplitude * amplitude / FULL_AMPLITUDE,
            filters: tone.filters.union(inner.filters),
        };
        // An instrument may use a drawn wave, but no other instrument.
        let nested = instrument.note(self.instrument.row(&instrument)).custom_instrument();
        match nested.map(|index| Sfx::read(ram, index)) {
            Some(drawn) if drawn.is_drawn() => with_drawn_wave(tone, drawn),
            _ => tone,
        }
    }
}

fn with_drawn_wave(tone: Tone, drawn: Sfx) -> Tone {
    Tone {
        wave: Wave::Drawn(drawn),
        pitch: tone.pitch - if drawn.is_bass() { 12 * SEMITONE } else { 0 },
        filters: tone.filters.union(drawn.filters()),
        ..tone
    }
}
