//! Takes letters, with their outlines and shadows, out of the picture.

use super::super::grid::{Mask, bits, runs, span};
use super::super::scale::Pixels;
use super::line::{Letter, TextLine};
use crate::machine::SCREEN_SIZE;
use crate::machine::palette::COLOUR_COUNT;

/// Marks a letter's own pixels, and its outline's if asked.
pub fn mark(letter: &Letter, with_outline: bool, pixels: &Pixels, marks: &mut [Mask; SCREEN_SIZE]) {
    let outline = if with_outline { letter.outline } else { Default::default() };
    let colours = outline.colours | 1 << letter.colour;
    let (across, down) = letter.pixels(outline.width.into());
    for y in down {
        for x in across.clone() {
            marks[y] |= Mask::from(colours >> pixels[y][x] & 1) << x;
        }
    }
}

/// Carries a dither on through marked pixels, or gives them the colour that is on both sides, or else
/// that of the nearest in their column.
pub fn fill_marked(marks: &mut [Mask; SCREEN_SIZE], pixels: &mut Pixels) {
    for (marks, row) in marks.iter_mut().zip(pixels.iter_mut()) {
        for (first, last) in runs(*marks) {
            let after = row.get(last + 1).copied();
            match row[..first] {
                [.., a, b, c, d] if a != b && (a, b) == (c, d) => {
                    (first..=last).for_each(|x| row[x] = row[x - 2]);
                }
                [.., before] if after == Some(before) => row[first..=last].fill(before),
                _ => continue,
            }
            *marks &= !span(first, last + 1);
        }
    }
    for (top, &row) in marks.iter().enumerate() {
        let above = top.checked_sub(1);
        for x in bits(row & !above.map_or(0, |y| marks[y])) {
            let below = (top..SCREEN_SIZE).find(|&y| marks[y] >> x & 1 == 0);
            let end = below.unwrap_or(SCREEN_SIZE);
            for y in top..end {
                let nearest = if 2 * y < top + end { above.or(below) } else { below.or(above) };
                pixels[y][x] = pixels[nearest.unwrap_or(y)][x];
            }
        }
    }
}

/// Notes the colour behind each letter.
pub fn find_backgrounds(line: &mut TextLine, pixels: &Pixels, is_erased: bool) {
    let commonest = |counts: &[u32; COLOUR_COUNT]| {
        (0..COLOUR_COUNT).rev().max_by_key(|&colour| counts[colour]).unwrap_or(0)
    };
    let count = |letter: &Letter| {
        let (across, down) = letter.pixels(0);
        let mut counts = [0; COLOUR_COUNT];
        for &pixel in pixels[down].iter().flat_map(|row| &row[across.clone()]) {
            counts[usize::from(pixel)] += u32::from(is_erased || pixel != letter.colour);
        }
        counts
    };
    let counts: Vec<_> = line.0.iter().map(count).collect();
    let usual = commonest(&std::array::from_fn(|colour| counts.iter().map(|c| c[colour]).sum()));
    for (letter, counts) in line.0.iter_mut().zip(&counts) {
        // One colour behind the whole line reads best, unless the letter is clearly on another.
        let own = commonest(counts);
        let is_usual = is_erased || 3 * counts[usual] >= counts[own].max(1);
        letter.background = if is_usual { usual } else { own } as u8;
    }
}

/// Fills each letter's box with the colour behind it.
pub fn fill_boxes(line: &TextLine, pixels: &mut Pixels) {
    for letter in &line.0 {
        let (across, down) = letter.pixels(0);
        pixels[down].iter_mut().for_each(|row| row[across.clone()].fill(letter.background));
    }
}
