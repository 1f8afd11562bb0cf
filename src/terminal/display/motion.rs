//! Finds what has scrolled between two pictures. Costs here are [estimates](super::estimate).

use std::ops::Range;

use super::estimate::{Line, REACH, Target, likeness, sum};
use super::grid::{Row, WIDEST};
use super::jolt::Jolt;

/// The farthest that a band of rows is looked for, up, down and sideways.
const BAND_REACH: isize = 8;

/// The costs of moving a whole row, part of one, and a band.
const ROW_MOVE: i32 = 10;
const PART_MOVE: i32 = 44;
const BAND_MOVE: i32 = 60;

/// Cells of a row that move sideways.
pub struct Slide {
    pub row: usize,
    pub cells: Range<usize>,
    pub right: isize,
    gain: i32,
}

/// Rows that move up or down together.
pub struct Band {
    pub rows: Range<usize>,
    pub down: isize,
    gain: i32,
}

impl Slide {
    /// One that is made for the sake of the whole picture.
    pub fn along(row: usize, width: usize, right: isize) -> Self {
        Self { row, cells: 0..width, right, gain: 0 }
    }
}

/// The cells that had best move right, if moving only those could gain more than `enough`.
fn moving_part(
    target: &Target,
    shown: &Line,
    right: isize,
    width: usize,
    enough: i32,
) -> Option<Range<usize>> {
    let (in_place, moved) = (target.costs(shown, 0), target.costs(shown, right));
    let mut savings = [0; WIDEST];
    for x in 0..WIDEST {
        savings[x] = in_place[x].saturating_sub(moved[x]);
    }
    if sum(&savings) - PART_MOVE / 2 <= enough {
        return None;
    }
    let gains = (0..width).map(|x| i32::from(in_place[x]) - i32::from(moved[x]));
    let (_, landed) = best_stretch(gains);
    let distance = right.unsigned_abs();
    let cells = if right > 0 {
        landed.start.saturating_sub(distance)..landed.end
    } else {
        landed.start..width.min(landed.end + distance)
    };
    (cells.len() > distance).then_some(cells)
}

/// The stretch with the greatest sum, and that sum.
fn best_stretch(gains: impl Iterator<Item = i32>) -> (i32, Range<usize>) {
    // A sum carries its end and start below it, negated so that ties go to the first. Choosing is
    // then a `max`, with no branch to mispredict.
    const LAST: i64 = u16::MAX as i64;
    let (mut running, mut best) = (LAST, 0);
    for (end, gain) in (1..).zip(gains) {
        running = (running + (i64::from(gain) << 32)).max(LAST - end);
        best = best.max(running + ((LAST - end) << 16));
    }
    let (total, place) = ((best >> 32) as i32, |shift: u32| usize::from(!(best >> shift) as u16));
    (total, if total > 0 { place(0)..place(16) } else { 0..0 })
}

/// Two pictures, ready to be compared. Rows that are not `free` must stay where they are.
pub struct Motion<'a> {
    targets: Vec<Target>,
    lines: &'a [Line],
    /// The cost of painting each row over what is there now.
    in_place: Vec<i32>,
    free: &'a [bool],
    width: usize,
}

impl<'a> Motion<'a> {
    pub fn new(wanted: &[Row], lines: &'a [Line], free: &'a [bool], width: usize) -> Self {
        let targets: Vec<_> = wanted.iter().map(|row| Target::new(&row[..width])).collect();
        let in_place =
            targets.iter().zip(lines).map(|(target, line)| target.cost(line, 0)).collect();
        Self { targets, lines, in_place, free, width }
    }

    /// The best sideways move of each row that has one.
    pub fn slides(&self) -> Vec<Slide> {
        let mut slides = Vec::new();
        for row in (0..self.lines.len()).filter(|&row| self.free[row]) {
            if self.in_place[row] > 2 * ROW_MOVE {
                slides.extend(self.slide(row, slides.last()));
            }
        }
        slides
    }

    /// What the painting would cost, after these moves and with them.
    pub fn cost(&self, slides: &[Slide], band: Option<&Band>) -> i32 {
        let in_place: i32 = self.in_place.iter().sum();
        let gains = slides.iter().map(|slide| slide.gain).chain(band.map(|band| band.gain));
        in_place - gains.sum::<i32>()
    }

    /// What it would cost after a move of the whole picture.
    pub fn cost_after(&self, jolt: Jolt) -> i32 {
        let in_row = |(row, target): (usize, &Target)| {
            target.cost(Line::source(self.lines, row, jolt.down), jolt.right)
        };
        self.targets.iter().enumerate().map(in_row).sum()
    }

    /// `above` is the last slide found. The cursor drops from that one's ends for next to nothing.
    fn slide(&self, row: usize, above: Option<&Slide>) -> Option<Slide> {
        let (target, line, width) = (&self.targets[row], &self.lines[row], self.width);
        let worths = target.worths();
        let reach = REACH.min(width / 2) as isize;
        let moves = (1..=reach).rev().flat_map(|distance| [distance, -distance]);
        let likeness = |&right: &isize| likeness(target.line.moved(0), &worths, line.moved(right));
        let right = moves.max_by_key(likeness)?;
        let above = above.filter(|above| row - above.row <= 3 && above.cells.len() < width);
        let slide = |cells: Range<usize>, right: isize, cost: i32| {
            let gain = self.in_place[row] - target.cost(&line.slid(cells.clone(), right), 0) - cost;
            Slide { row, cells, right, gain }
        };
        let whole = slide(0..width, right, ROW_MOVE);
        let same = above.map(|above| slide(above.cells.clone(), above.right, 2 * ROW_MOVE));
        let part = moving_part(target, line, right, width, whole.gain.max(0));
        let part =
            part.map(|cells| slide(cells, right, PART_MOVE - 8 * i32::from(above.is_some())));
        let slides = [part, same, Some(whole)].into_iter().flatten();
        slides.filter(|slide| slide.gain > 0).max_by_key(|slide| slide.gain)
    }

    /// The rows that had best move up or down together, rather than make these slides.
    pub fn band(&self, slides: &[Slide]) -> Option<Band> {
        let mut costs = self.in_place.clone();
        slides.iter().for_each(|slide| costs[slide.row] -= slide.gain);
        if costs.iter().sum::<i32>() < 10 * BAND_MOVE {
            return None;
        }
        let (down, right) = self.likeliest_move(&costs)?;
        let gain = |row: usize, line: &Line| {
            let target = &self.targets[row];
            costs[row] - target.cost(line, 0).min(target.cost(line, right) + ROW_MOVE)
        };
        let gains = (0..costs.len()).map(|row| match self.source(row, down) {
            Some(line) if self.free[row] => gain(row, line),
            _ => i32::MIN / 2,
        });
        let (total, landed) = best_stretch(gains);
        let distance = down.unsigned_abs();
        let (rows, vacated) = if down > 0 {
            let top = landed.start.checked_sub(distance)?;
            (top..landed.end, top..landed.start)
        } else {
            (landed.start..landed.end + distance, landed.end..landed.end + distance)
        };
        if total <= 0 || self.free[rows.clone()].contains(&false) {
            return None;
        }
        let gain = total + vacated.map(|row| gain(row, &Line::BLANK)).sum::<i32>() - BAND_MOVE;
        (gain > 0).then_some(Band { rows, down, gain })
    }

    /// The move down and right that best explains a sample of the costliest rows.
    fn likeliest_move(&self, costs: &[i32]) -> Option<(isize, isize)> {
        const SAMPLES: usize = 8;
        const SIDE: usize = 2 * BAND_REACH as usize + 1;
        let moves = || (-BAND_REACH..=BAND_REACH).enumerate();
        let mut scores = [[0; SIDE]; SIDE];
        let stride = costs.len().div_ceil(SAMPLES);
        for start in (0..costs.len()).step_by(stride) {
            let row = (start..costs.len().min(start + stride)).max_by_key(|&row| costs[row])?;
            if costs[row] < 2 * BAND_MOVE {
                continue;
            }
            let (wanted, joined) = (self.targets[row].line.moved(0), &self.targets[row].joined);
            let in_place = likeness(wanted, joined, self.lines[row].moved(0));
            for (y, down) in moves().filter(|&(_, down)| down != 0) {
                let Some(line) = self.source(row, down) else { continue };
                for (x, right) in moves() {
                    scores[y][x] += (likeness(wanted, joined, line.moved(right)) - in_place).max(0);
                }
            }
        }
        let all = moves()
            .flat_map(|(y, down)| moves().map(move |(x, right)| (scores[y][x], down, right)));
        let (score, down, right) =
            all.max_by_key(|&(score, down, right)| (score, -down.abs() - right.abs()))?;
        (score > 0).then_some((down, right))
    }

    fn source(&self, row: usize, down: isize) -> Option<&Line> {
        self.lines.get(row.wrapping_add_signed(-down))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_stretch_is_the_first_with_the_greatest_sum() {
        let best = |gains: &[i32]| best_stretch(gains.iter().copied());
        assert_eq!(best(&[1, -2, 3, -1, 2, -9, 4]), (4, 2..5));
        assert_eq!(best(&[5, i32::MIN / 2, i32::MIN / 2, 6]), (6, 3..4));
        assert_eq!(best(&[15; 1000]), (15_000, 0..1000));
        assert_eq!(best(&[-1, 0, -1]), (0, 0..0));
    }
}
