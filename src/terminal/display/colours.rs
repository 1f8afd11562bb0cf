//! The palette as a terminal shows it.

use ratatui::style::Color;

use super::Features;
use super::tone::{Tone, average};
use crate::machine::palette::{self, COLOUR_COUNT};

/// The palette among xterm's 256 colours. The nearest entries would turn dark blue grey and merge
/// several pairs, so these are picked to keep each hue, and all differ.
#[rustfmt::skip]
const INDEXED: [u8; COLOUR_COUNT] = [
    16, 17, 89, 29, 130, 240, 251, 231, 197, 214, 226, 40, 39, 103, 211, 223,
    233, 234, 53, 23, 52, 237, 138, 228, 161, 202, 154, 34, 25, 96, 203, 216,
];

/// The colour that stands for a palette index on this terminal.
pub fn colour(index: u8, features: &Features) -> Color {
    if features.truecolor {
        let [red, green, blue] = palette::rgb(index);
        Color::Rgb(red, green, blue)
    } else {
        Color::Indexed(INDEXED[usize::from(index) % COLOUR_COUNT])
    }
}

/// The same for a tone. In 256 colours it is a mix of the entries that stand for its own.
pub fn tone_colour(tone: Tone, features: &Features) -> Color {
    let quarters = tone.quarters();
    if features.truecolor {
        let [red, green, blue] = tone.rgb();
        Color::Rgb(red, green, blue)
    } else if tone.is_mixed() {
        let entries = quarters.map(|index| indexed_rgb(INDEXED[usize::from(index)]));
        Color::Indexed(nearest_indexed(average(entries)))
    } else {
        colour(quarters[0], features)
    }
}

/// A colour that this terminal has, for one that may be beyond it.
pub fn within_reach(wanted: Color, features: &Features) -> Color {
    let Color::Rgb(red, green, blue) = wanted else { return wanted };
    if features.truecolor {
        return wanted;
    }
    let rgb = [red, green, blue];
    if let Some(index) = (0..COLOUR_COUNT as u8).find(|&index| palette::rgb(index) == rgb) {
        return colour(index, features);
    }
    Color::Indexed(nearest_indexed(rgb))
}

/// One of xterm's colours from 16 on: a cube whose levels are 0, then 95 to 255 in steps of 40, and
/// 24 greys.
fn indexed_rgb(index: u8) -> [u8; 3] {
    if index >= 232 {
        return [8 + 10 * (index - 232); 3];
    }
    [36, 6, 1].map(|step| (index - 16) / step % 6).map(|level| level.min(1) * 55 + level * 40)
}

fn nearest_indexed(rgb: [u8; 3]) -> u8 {
    let [red, green, blue] =
        rgb.map(|value| if value < 48 { 0 } else { (value.max(75) - 35) / 40 });
    let cube = 16 + 36 * red + 6 * green + blue;
    let grey = 232 + (lightness(rgb).saturating_sub(3) / 10).min(23) as u8;
    if distance(indexed_rgb(grey), rgb) < distance(indexed_rgb(cube), rgb) { grey } else { cube }
}

/// The SGR parameter that makes one of the 16 named colours, or the default, the foreground.
pub fn named_parameter(named: Color) -> u8 {
    use Color::*;
    let dark = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
    let light =
        [DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White];
    let mut all = dark.into_iter().zip(30..).chain(light.into_iter().zip(90..));
    all.find(|&(colour, _)| colour == named).map_or(39, |(_, parameter)| parameter)
}

/// How different two colours look, from 0 to about 255.
pub const fn distance(first: [u8; 3], second: [u8; 3]) -> u32 {
    let red = first[0].abs_diff(second[0]) as u32;
    let green = first[1].abs_diff(second[1]) as u32;
    let blue = first[2].abs_diff(second[2]) as u32;
    (5 * red + 8 * green + 3 * blue) / 16
}

fn lightness(rgb: [u8; 3]) -> u32 {
    distance(rgb, [0; 3])
}

/// How far apart two palette indices are in lightness alone, from 0 to 255.
pub fn lightness_gap(first: u8, second: u8) -> u32 {
    lightness(palette::rgb(first)).abs_diff(lightness(palette::rgb(second)))
}

/// [`distance`] for two palette indices.
pub fn contrast(first: u8, second: u8) -> u32 {
    static CONTRASTS: [[u8; COLOUR_COUNT]; COLOUR_COUNT] = {
        let mut contrasts = [[0; COLOUR_COUNT]; COLOUR_COUNT];
        let mut pair = 0;
        while pair < COLOUR_COUNT * COLOUR_COUNT {
            let (first, second) = (pair / COLOUR_COUNT, pair % COLOUR_COUNT);
            contrasts[first][second] =
                distance(palette::rgb(first as u8), palette::rgb(second as u8)) as u8;
            pair += 1;
        }
        contrasts
    };
    CONTRASTS[usize::from(first) % COLOUR_COUNT][usize::from(second) % COLOUR_COUNT].into()
}
