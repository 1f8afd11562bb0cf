//! Replaces dithers with flat tones. Sampled as they are, they would come out as combs and moiré.
//!
//! Rows are smoothed, and then columns. A tone depends on nothing but the pixels around it, so it
//! moves with the picture.

use std::ops::Range;

use super::super::grid::{Mask, bits, differences, runs, span};
use super::super::tone::Tone;
use super::{Tones, repeats, stretches};
use crate::machine::SCREEN_SIZE;

type Row = [Tone; SCREEN_SIZE];

/// The fewest alternating stripes that make a tone, upright and level. Letters have shorter runs.
const FEWEST_STRIPES: [usize; 2] = [20, 8];

pub fn smooth(drawn: &Tones, picture: &mut Tones) {
    *picture = *drawn;
    for (y, row) in picture.iter_mut().enumerate() {
        smooth_row(drawn, y, FEWEST_STRIPES[0], |stretch, tone| row[stretch].fill(tone));
    }
    let mut columns: Tones = [[Tone::default(); _]; _];
    for (y, row) in picture.iter().enumerate() {
        columns.iter_mut().zip(row).for_each(|(column, &tone)| column[y] = tone);
    }
    let mut is_smoothed = [false; SCREEN_SIZE];
    for x in 0..SCREEN_SIZE {
        smooth_row(&columns, x, FEWEST_STRIPES[1], |stretch, tone| {
            is_smoothed[stretch.clone()].fill(true);
            picture[stretch].iter_mut().for_each(|row| row[x] = tone);
        });
    }
    for y in (1..SCREEN_SIZE - 1).filter(|&y| is_smoothed[y]) {
        extend_stripe([&drawn[y - 1], &drawn[y], &drawn[y + 1]], &mut picture[y]);
    }
}

/// Takes a level stripe's tone on to its ends. Where something hides the stripes around it, too few
/// are left to be taken for a dither.
fn extend_stripe([above, row, below]: [&Row; 3], smoothed: &mut Row) {
    let mixed = differences(row, smoothed);
    for (first, last) in runs(mixed) {
        for (end, step) in [(first, -1), (last, 1)] {
            let (tone, mut x) = (smoothed[end], end.wrapping_add_signed(step));
            let is_stripe = |x: usize| {
                let sides = [above[x], below[x]];
                !sides.contains(&row[x])
                    && sides.iter().any(|&side| Tone::mix(&[row[x], side]) == Some(tone))
            };
            while row.get(x) == Some(&row[end]) && mixed >> x & 1 == 0 && is_stripe(x) {
                (smoothed[x], x) = (tone, x.wrapping_add_signed(step));
            }
        }
    }
}

fn smooth_row(
    picture: &Tones,
    y: usize,
    fewest_stripes: usize,
    mut set: impl FnMut(Range<usize>, Tone),
) {
    let row = &picture[y];
    let edges = !repeats::<1>(row) & span(0, SCREEN_SIZE - 1);
    if edges & edges >> 1 == 0 {
        return;
    }
    let (twos, fours) = (repeats::<2>(row) & edges, repeats::<4>(row));
    if stretches(twos, 3) | (stretches(fours, 4) & (edges | edges >> 1 | edges >> 2 | edges >> 3))
        == 0
    {
        return;
    }
    let rows_at = |distance: usize| {
        [y.wrapping_sub(distance), y + distance].into_iter().filter_map(|y| picture.get(y))
    };
    let shared_with =
        |distance| rows_at(distance).fold(0, |all, other| all | !differences(row, other));
    // Unlike the strokes of letters and sprites, a dither's dots touch nothing of their colour.
    let dots = edges & (edges << 1 | 1) & !shared_with(1);
    // Rows that have become tones are the other half of a dither.
    let mixed = bits(edges).fold(0, |mixed, x| mixed | Mask::from(row[x].is_mixed()) << x);
    let mut fill = |starts: Mask, period: usize, length: usize| {
        for (first, last) in runs(starts) {
            if let Some(tone) = Tone::mix(&row[first..first + period]) {
                set(first..last + length, tone);
            }
        }
    };
    let in_period = |marks: Mask| marks | marks >> 1 | marks >> 2 | marks >> 3;
    let sparse = stretches(fours, 8) & in_period(dots & dots >> 4);
    if sparse != 0 {
        // A row of spikes or of pellets repeats only one way.
        fill(sparse & stretches(shared_with(4), 12), 4, 12);
    }
    fill(stretches(fours, 4) & in_period(mixed) & (edges | edges >> 1 | edges >> 2), 4, 8);
    let three_dots = dots & dots >> 2 & dots >> 4;
    fill(
        stretches(twos, 3) & (three_dots | three_dots << 1 | three_dots >> 1 | mixed | mixed >> 1),
        2,
        5,
    );
    fill(stretches(twos, fewest_stripes - 2), 2, fewest_stripes);
}
