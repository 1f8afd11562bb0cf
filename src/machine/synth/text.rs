//! Tunes in printed text: P8SCII's `\a`.

use super::data::{Effect, Note, SFX_COUNT, Sfx};
use crate::machine::Machine;

impl Machine {
    /// Plays the tune at the start of `text`, which follows a `\a`, and counts its bytes.
    ///
    /// The count passes the end of `text` where a command's parameter is missing. PICO-8
    /// then takes the line end that `print` adds as that parameter, and starts no new line.
    pub fn play_text(&mut self, text: &[u8]) -> usize {
        let mut reader = Reader { text, at: 0 };
        let named = reader.sfx_number();
        let tune = match (reader.at_end(), named) {
            (true, Some(_)) => None,
            (true, None) => Some(beep()),
            (false, _) => Some(reader.tune()),
        };
        let spare = || (60..SFX_COUNT).rfind(|&sfx| !self.synth.is_playing(sfx));
        let sfx = named.or_else(spare).unwrap_or(60);
        if let Some(tune) = tune {
            tune.write(&mut self.ram.bytes, sfx);
        }
        self.synth.play(&self.ram.bytes, sfx, None, 0, None);
        reader.take_if(|byte| byte == b' ');
        reader.at
    }
}

fn beep() -> Sfx {
    let mut sfx = Sfx::silent(16);
    sfx.set_note(0, Note { pitch: 46, volume: 5, ..Note::default() });
    sfx
}

struct Reader<'a> {
    text: &'a [u8],
    at: usize,
}

impl Reader<'_> {
    fn at_end(&self) -> bool {
        matches!(self.text.get(self.at), None | Some(b' ' | b'\n' | 0))
    }

    fn take_if(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let byte = self.text.get(self.at).copied().filter(|&byte| wanted(byte))?;
        self.at += 1;
        Some(byte)
    }

    fn digit(&mut self) -> Option<u8> {
        self.take_if(|byte| byte.is_ascii_digit()).map(|byte| byte - b'0')
    }

    /// One character: 0 to 9, then `a` for 10 and so on up the character set.
    fn parameter(&mut self) -> u8 {
        self.at += 1;
        match self.text.get(self.at - 1) {
            Some(byte @ b'0'..=b'9') => byte - b'0',
            Some(byte @ b'a'..) => byte - b'a' + 10,
            _ => 0,
        }
    }

    fn sfx_number(&mut self) -> Option<u8> {
        let first = self.digit()?;
        Some(self.digit().map_or(first, |second| first * 10 + second).min(SFX_COUNT - 1))
    }

    fn tune(&mut self) -> Sfx {
        let mut sfx = Sfx::silent(4);
        while let Some(command) = self.take_if(|byte| b"slz".contains(&byte)) {
            match command {
                b's' => sfx.0[Sfx::SPEED] = self.parameter(),
                b'l' => {
                    sfx.0[Sfx::LOOP_START] = self.parameter();
                    sfx.0[Sfx::LOOP_END] = self.parameter();
                }
                _ => sfx.set_filter_byte(self.parameter()),
            }
        }
        self.notes(&mut sfx);
        sfx
    }

    fn notes(&mut self, sfx: &mut Sfx) {
        let mut note = Note { instrument: 5, volume: 5, ..Note::default() };
        let (mut row, mut octave) = (0, 3);
        while !self.at_end() {
            self.at += 1;
            match self.text[self.at - 1] {
                b'i' => note.instrument = self.parameter() % 16,
                b'v' => note.volume = self.parameter() % 8,
                b'x' => note.effect = Effect::from_number(self.parameter()),
                b'>' => note.volume = (note.volume + 1).min(7),
                b'<' => note.volume = note.volume.saturating_sub(1),
                b'.' => row += 1,
                letter => {
                    let natural = b"c d ef g a b".iter().position(|&name| name == letter);
                    let accidental = match self.take_if(|byte| b"#-".contains(&byte)) {
                        Some(b'#') => 1,
                        Some(_) => -1,
                        None => 0,
                    };
                    octave = self.digit().map_or(octave, i32::from);
                    let pitch = 12 * octave + natural.unwrap_or(0) as i32 + accidental;
                    sfx.set_note(row, Note { pitch: pitch.clamp(0, 63) as u8, ..note });
                    row += 1;
                }
            }
        }
    }
}
