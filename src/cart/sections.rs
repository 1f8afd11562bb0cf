//! The rows of digits in which a `.p8` file spells its data.

use std::ops::Range;

use super::Problem;
use crate::machine::memory::{FLAGS, MAP, MUSIC, SFX, SHARED, SPRITES};
use crate::machine::{ROM_SIZE, Rom, SCREEN_SIZE};

const DIGITS: &[u8; 32] = b"0123456789abcdefghijklmnopqrstuv";
const DIGIT_VALUES: [u8; 256] = {
    let mut values = [u8::MAX; 256];
    let mut value = 0;
    while value < DIGITS.len() {
        values[DIGITS[value] as usize] = value as u8;
        values[DIGITS[value].to_ascii_uppercase() as usize] = value as u8;
        value += 1;
    }
    values
};

const SFX_SIZE: usize = 68;
/// In RAM a sound's 32 notes come before its settings. In a file they come after.
const NOTES_SIZE: usize = 64;
const DIGITS_PER_NOTE: usize = 5;
const LONGEST_ROW: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Sprites,
    Label,
    Flags,
    Map,
    Sounds,
    Music,
}

/// The data of a new cart: no art, and sounds and patterns that are silent.
pub fn blank_rom() -> Box<Rom> {
    let mut rom = Box::new([0; ROM_SIZE]);
    for index in 0..64 {
        rom[Section::Sounds.row_range(index)][NOTES_SIZE + 1] = if index == 0 { 1 } else { 16 };
        rom[Section::Music.row_range(index)].copy_from_slice(&[0x41, 0x42, 0x43, 0x44]);
    }
    rom
}

impl Section {
    /// In the order in which PICO-8 writes them.
    pub const ALL: [Self; 6] =
        [Self::Sprites, Self::Label, Self::Flags, Self::Map, Self::Sounds, Self::Music];

    pub fn name(self) -> &'static str {
        ["gfx", "label", "gff", "map", "sfx", "music"][self as usize]
    }

    /// How many rows hold all of it.
    pub fn rows(self) -> usize {
        [128, 128, 2, 32, 64, 64][self as usize]
    }

    /// Early carts spell the map's lower half here as well as among the sprites.
    pub fn most_rows(self) -> usize {
        if self == Self::Map { 64 } else { self.rows() }
    }

    /// Where a row lies in the ROM or, for the label, in its pixels.
    pub fn row_range(self, row: usize) -> Range<usize> {
        let (start, size) = match self {
            Self::Sprites => (SPRITES, 64),
            Self::Label => (0, SCREEN_SIZE),
            Self::Flags => (FLAGS, 128),
            Self::Map if row < 32 => (MAP, 128),
            Self::Map => (SHARED - 32 * 128, 128),
            Self::Sounds => (SFX, SFX_SIZE),
            Self::Music => (MUSIC, 4),
        };
        start + row * size..start + (row + 1) * size
    }

    /// Fills `bytes` from a row. A short row ends as a blank one does, and a long one is cut.
    pub fn read_row(self, text: &[u8], bytes: &mut [u8]) -> Result<(), Problem> {
        let digits = self.digits(text)?;
        let byte = |at: usize| digits[at] << 4 | digits[at + 1];
        match self {
            Self::Label => bytes.copy_from_slice(&digits[..SCREEN_SIZE]),
            Self::Sprites => {
                for (pixels, pair) in bytes.iter_mut().zip(digits.as_chunks::<2>().0) {
                    *pixels = pair[1] << 4 | pair[0];
                }
            }
            Self::Flags | Self::Map => {
                for (value, pair) in bytes.iter_mut().zip(digits.as_chunks::<2>().0) {
                    *value = pair[0] << 4 | pair[1];
                }
            }
            Self::Sounds => {
                let (notes, settings) = bytes.split_at_mut(NOTES_SIZE);
                settings.copy_from_slice(&[0, 2, 4, 6].map(byte));
                let spelled = digits[8..].as_chunks::<DIGITS_PER_NOTE>().0;
                for (note, digits) in notes.as_chunks_mut().0.iter_mut().zip(spelled) {
                    let [octaves, pitch, wave, volume, effect] = digits.map(u16::from);
                    let low = (octaves & 3) << 4 | pitch | (wave & 7) << 6;
                    let high = (volume & 7) << 9 | (effect & 7) << 12 | (wave & 8) << 12;
                    *note = (low | high).to_le_bytes();
                }
            }
            Self::Music => {
                let channels = text.len().saturating_sub(2) / 2;
                for (channel, sound) in bytes.iter_mut().enumerate().take(channels) {
                    *sound = byte(3 + 2 * channel) | (byte(0) >> channel & 1) << 7;
                }
            }
        }
        Ok(())
    }

    fn digits(self, text: &[u8]) -> Result<[u8; LONGEST_ROW], Problem> {
        let mut digits = [0; LONGEST_ROW];
        for (digit, &character) in digits.iter_mut().zip(text) {
            *digit = DIGIT_VALUES[usize::from(character)];
        }
        if self == Self::Music && text.get(2) == Some(&b' ') {
            digits[2] = 0;
        }
        let base = if self == Self::Label { 32 } else { 16 };
        if digits.iter().fold(0, |all, digit| all | digit) < base {
            return Ok(digits);
        }
        let at = digits.iter().take_while(|&&digit| digit < base).count();
        let found = String::from_utf8_lossy(&text[at..]).chars().next().unwrap_or_default();
        Err(Problem::BadDigit { section: self.name(), column: at + 1, found })
    }

    pub fn write_row(self, bytes: &[u8], text: &mut Vec<u8>) {
        let digit = |value: u8| DIGITS[usize::from(value) % DIGITS.len()];
        let hex = |&byte: &u8| [digit(byte >> 4), digit(byte & 15)];
        match self {
            Self::Label => text.extend(bytes.iter().map(|&colour| digit(colour))),
            Self::Sprites => text.extend(bytes.iter().flat_map(|pair| hex(&pair.rotate_left(4)))),
            Self::Flags | Self::Map => text.extend(bytes.iter().flat_map(hex)),
            Self::Sounds => {
                let (notes, settings) = bytes.split_at(NOTES_SIZE);
                text.extend(settings.iter().flat_map(hex));
                for &note in notes.as_chunks().0 {
                    let note = u16::from_le_bytes(note);
                    let wave = note >> 6 & 7 | note >> 12 & 8;
                    let fields = [note >> 4 & 3, note & 15, wave, note >> 9 & 7, note >> 12 & 7];
                    text.extend(fields.map(|field| digit(field as u8)));
                }
            }
            Self::Music => {
                text.extend(hex(&bytes.iter().rfold(0, |flags, sound| flags << 1 | sound >> 7)));
                text.push(b' ');
                text.extend(bytes.iter().flat_map(|sound| hex(&(sound & 0x7f))));
            }
        }
    }
}
