//! Chooses the block character and the two colours that differ least from a cell's pixels.
//!
//! An error is a share of the cell, times the distance between the colour shown and the true one.

use super::super::grid::{Blocks, Cell};
use super::super::tone::Tone;
use super::detail::{Kind, Sample};
use super::regions::{Axis, DOTS, LEFTS, Regions, Share, Shares, Strip, TOPS, WHOLE};
use super::samples::Samples;
use super::{distance, vividness};
use crate::machine::SCREEN_SIZE;

/// A shape must beat a flat cell by this much, and an eighth block must beat dots in a cell with
/// small details. Smaller gains would flicker as the picture moves, and cost bytes.
const LEAST_GAIN: f32 = 0.02;
const LEAST_EIGHTH_GAIN: f32 = 0.035;
/// A sprite's colours count as this much nearer to each other, so that it keeps its silhouette.
const WITHIN_SPRITE: f32 = 0.7;
/// A colour that covers less of its dots than these is mixed with a half or a quarter of another.
/// Mixes take a fifth of the bytes in 24-bit colour, and would take more if these were higher.
const HALF_TONE_BELOW: f32 = 0.4;
const QUARTER_TONE_BELOW: f32 = 0.48;

/// The pixels of one colour in a cell.
struct Part {
    tone: Tone,
    /// How much of the cell they cover, in all and by [`Kind`].
    area: f32,
    areas: [f32; Kind::COUNT],
    /// And how much of that is in each dot.
    in_dots: [f32; DOTS.end],
    /// How much of each region they cover, with details counting for more.
    weights: Regions,
    /// The error of each region, if it were all of this colour.
    errors: Regions,
}

impl Part {
    fn has(&self, kind: Kind) -> bool {
        self.areas[kind as usize] > 0.0
    }

    fn is_mostly(&self, kind: Kind) -> bool {
        is_less(self.area, 2.0 * self.areas[kind as usize])
    }

    fn distance_to(&self, other: &Self) -> f32 {
        let is_background = self.is_mostly(Kind::Area) || other.is_mostly(Kind::Area);
        distance(self.tone, other.tone) * if is_background { 1.0 } else { WITHIN_SPRITE }
    }
}

/// A cell's best shape, and the one that keeps to the dots if that will do too.
#[derive(Clone, Copy)]
pub struct Fit {
    pub best: Cell,
    pub dots: Cell,
}

impl From<Cell> for Fit {
    fn from(cell: Cell) -> Self {
        Self { best: cell, dots: cell }
    }
}

pub struct Fitter {
    blocks: Blocks,
    /// The pixels down a cell.
    cell_height: f32,
    /// Whether cells are [toned](Self::toned). In half blocks that would cost a fifth more bytes.
    tones_details: bool,
    /// What a pixel counts for, by [`Kind`].
    weights: [f32; Kind::COUNT],
    across: Shares,
    down: Shares,
    parts: Vec<Part>,
}

impl Fitter {
    pub fn new(blocks: Blocks, columns: usize, rows: usize) -> Self {
        let cell_height = SCREEN_SIZE as f32 / rows as f32;
        let dot_height = cell_height / blocks.dots().1 as f32;
        let dot_width = SCREEN_SIZE as f32 / (columns * blocks.dots().0) as f32;
        let (wider, taller) = ((dot_width - 1.0).max(0.0), (dot_height - 1.0).max(0.0));
        // Cells are so small that steep lines show at their true size.
        let is_fine = wider == 0.0 && blocks != Blocks::Halves;
        // Lines and specks fill their dots, and need only outweigh the background there.
        let mut weights = [2.5; _];
        weights[Kind::Area as usize] = 1.0;
        weights[Kind::Bar as usize] = 1.0 + 0.25 * (wider + taller);
        weights[Kind::Small as usize] = 1.0 + 0.9 * wider + 0.15 * taller;
        weights[Kind::Outline as usize] = 1.0;
        // In a tall dot, a shade would win for being between the colours around it.
        weights[Kind::Shade as usize] = (1.4 - 0.6 * taller).max(0.4);
        if is_fine {
            weights[Kind::Steep as usize] = 1.6;
        }
        let across = Shares::new(Axis::Across, columns, blocks);
        let down = Shares::new(Axis::Down, rows, blocks);
        let tones_details = !is_fine && blocks != Blocks::Halves;
        Self { blocks, cell_height, tones_details, weights, across, down, parts: Vec::new() }
    }

    pub fn fit(&mut self, samples: &Samples, column: &Strip, row: &Strip) -> Fit {
        let mut tones = row.pixels().flat_map(|y| column.pixels().map(move |x| samples[y][x].tone));
        let first = tones.next().unwrap_or_default();
        if tones.all(|tone| tone == first) {
            return Cell::flat(first).into();
        }
        let mut parts = std::mem::take(&mut self.parts);
        parts.clear();
        for (y, down) in self.down.of(row) {
            for (x, across) in self.across.of(column) {
                self.add(&mut parts, samples[y][x], across, down);
            }
        }
        self.parts = parts;
        for index in 0..self.parts.len() {
            let mut errors: Regions = [0.0; _];
            for part in &self.parts {
                let distance = part.distance_to(&self.parts[index]);
                for (error, weight) in errors.iter_mut().zip(&part.weights) {
                    *error += distance * weight;
                }
            }
            self.parts[index].errors = errors;
        }
        let top = &samples[row.pixels().next().unwrap_or(0)];
        let Fit { best, dots } = self.choose(
            row.pixels().all(|y| column.pixels().all(|x| samples[y][x].tone == top[x].tone)),
        );
        let toned = self.toned(dots).unwrap_or(dots);
        Fit { best: if best == dots { toned } else { best }, dots: toned }
    }

    /// Details grow to fill their dots, and a busy texture would be louder than the sprites on it.
    /// So among three colours or more, each is mixed with the one that it hides.
    fn toned(&self, cell: Cell) -> Option<Cell> {
        let pattern = u8::try_from(cell.shape()).ok()?;
        if !self.tones_details || self.parts.len() < 3 || cell.is_flat() {
            return None;
        }
        let mixed = |tone: Tone, pattern: u8| {
            let area = |part: &Part| -> f32 {
                DOTS.filter(|dot| pattern >> dot & 1 == 1).map(|dot| part.in_dots[dot]).sum()
            };
            let shown = self.parts.iter().find(|part| part.tone == tone)?;
            let share = area(shown) / self.parts.iter().map(area).sum::<f32>();
            let is_long = [Kind::Horizontal, Kind::Bar].into_iter().any(|kind| shown.has(kind));
            if is_long
                || shown.is_mostly(Kind::Area)
                || tone.is_mixed()
                || !is_less(share, QUARTER_TONE_BELOW)
            {
                return None;
            }
            let others = self.parts.iter().filter(|part| part.tone != tone);
            let hidden = others.reduce(|a, b| if is_less(area(a), area(b)) { b } else { a })?.tone;
            let third = if is_less(share, HALF_TONE_BELOW) { hidden } else { tone };
            Tone::mix(&[tone, tone, third, hidden])
        };
        let [first, second] = [(cell.foreground(), pattern), (cell.background(), !pattern)]
            .map(|(tone, pattern)| mixed(tone, pattern).unwrap_or(tone));
        // Two mixes that met would lose the shape.
        (first != second).then(|| Cell::dots(pattern, first, second, self.blocks))
    }

    fn add(
        &self,
        parts: &mut Vec<Part>,
        Sample { tone, kind }: Sample,
        across: &Share,
        down: &Share,
    ) {
        let index = parts.iter().position(|part| part.tone == tone).unwrap_or_else(|| {
            let (areas, in_dots, weights, errors) = ([0.0; _], [0.0; _], [0.0; _], [0.0; _]);
            parts.push(Part { tone, area: 0.0, areas, in_dots, weights, errors });
            parts.len() - 1
        });
        if self.tones_details {
            for dot in DOTS {
                parts[index].in_dots[dot] += across.exact[dot] * down.exact[dot];
            }
        }
        let (across, down) = match kind {
            Kind::Horizontal => (&across.exact, &down.snapped),
            Kind::Vertical => (&across.snapped, &down.exact),
            Kind::Joint => (&across.snapped, &down.snapped),
            Kind::Shallow => (&across.exact, &down.at_least_a_dot),
            Kind::Steep => (&across.at_least_a_dot, &down.exact),
            Kind::Speck => (&across.at_least_a_dot, &down.at_least_a_dot),
            _ => (&across.exact, &down.exact),
        };
        let (part, area) = (&mut parts[index], across[WHOLE] * down[WHOLE]);
        part.area += area;
        part.areas[kind as usize] += area;
        // Games give what matters a vivid colour.
        let is_sprite = matches!(kind, Kind::Small | Kind::Bar);
        let weight =
            self.weights[kind as usize] + if is_sprite { 0.7 * vividness(tone) } else { 0.0 };
        for region in 0..part.weights.len() {
            part.weights[region] += weight * across[region] * down[region];
        }
    }

    /// `is_upright` says that all the rows of pixels are alike.
    fn choose(&self, is_upright: bool) -> Fit {
        let flat = self.best_part(|errors| errors[WHOLE]);
        let limit = flat.errors[WHOLE] - LEAST_GAIN;
        let (error, dots) = self.best_dots(limit).unwrap_or((limit, Cell::flat(flat.tone)));
        // Half blocks are for fonts that may have nothing else.
        if self.blocks == Blocks::Halves {
            return dots.into();
        }
        // Lines that keep to the dots meet at their corners.
        let is_shown = |part: &&Part| [dots.foreground(), dots.background()].contains(&part.tone);
        let shows = |kind: Kind| self.parts.iter().filter(is_shown).any(|part| part.has(kind));
        if [Kind::Speck, Kind::Joint, Kind::Shallow].into_iter().any(shows) {
            return dots.into();
        } else if [Kind::Horizontal, Kind::Vertical, Kind::Steep].into_iter().any(shows) {
            return self.thinned_line(dots).unwrap_or(dots).into();
        }
        let is_plain = is_upright || !self.parts.iter().any(|part| part.has(Kind::Small));
        let least_gain = if is_plain { 0.0 } else { LEAST_EIGHTH_GAIN };
        let best = self.best_split(limit.min(error - least_gain), is_plain, is_upright);
        let best = best.unwrap_or(dots);
        // A gap that lies across two dots may win neither, and then only an eighth block shows it.
        let is_lost = dots.is_flat() && dots.foreground() != best.main_colour(!0, self.blocks);
        Fit { best, dots: if is_lost { best } else { dots } }
    }

    fn best_part(&self, error: impl Fn(&Regions) -> f32) -> &Part {
        let better = |best, next: &'_ Part| is_less(error(&next.errors), error(best));
        self.parts
            .iter()
            .fold(&self.parts[0], |best, next| if better(&best.errors, next) { next } else { best })
    }

    /// The best pattern of dots and its error, if that is below `limit`.
    fn best_dots(&self, mut limit: f32) -> Option<(f32, Cell)> {
        let mut best = None;
        for (index, first) in self.parts.iter().enumerate() {
            for second in &self.parts[..index] {
                let error = DOTS.map(|dot| least(first.errors[dot], second.errors[dot])).sum();
                if is_less(error, limit) {
                    (limit, best) = (error, Some((first, second)));
                }
            }
        }
        let (first, second) = best?;
        let is_first = |dot: usize| u8::from(is_less(first.errors[dot], second.errors[dot])) << dot;
        Some((limit, Cell::dots(DOTS.map(is_first).sum(), first.tone, second.tone, self.blocks)))
    }

    /// A horizontal line that fills half of a cell, at its true thickness. No block has a line in
    /// its middle, so it moves to the edge.
    fn thinned_line(&self, dots: Cell) -> Option<Cell> {
        let (top, bottom) = (dots.foreground(), dots.background());
        if self.blocks != Blocks::Quadrants
            || dots.is_flat()
            || dots != Cell::dots(0b11, top, bottom, self.blocks)
        {
            return None;
        }
        let is_line = |tone| {
            self.parts.iter().any(|part| part.tone == tone && part.is_mostly(Kind::Horizontal))
        };
        let thickness = ((8.0 / self.cell_height).ceil() as u8).min(4);
        let eighths = match (is_line(top), is_line(bottom)) {
            (true, false) => thickness,
            (false, true) => 8 - thickness,
            _ => return None,
        };
        Some(Cell::split(eighths, top, bottom, self.blocks))
    }

    /// The best straight edge through the cell, if its error is below `limit`. With `keeps_areas`,
    /// each colour then gets its true share, so that a bar stays as thick wherever it is.
    fn best_split(&self, mut limit: f32, keeps_areas: bool, is_upright: bool) -> Option<Cell> {
        // An upright block in any other cell would leave a spur at a corner.
        let regions = if is_upright { LEFTS } else { TOPS };
        let (mut inside, mut outside): (Regions, Regions) = ([f32::MAX; _], [f32::MAX; _]);
        for Part { errors, .. } in &self.parts {
            for region in regions.clone() {
                inside[region] = least(inside[region], errors[region]);
                outside[region] = least(outside[region], errors[WHOLE] - errors[region]);
            }
        }
        let mut best = None;
        for region in regions {
            if is_less(inside[region] + outside[region], limit) {
                (limit, best) = (inside[region] + outside[region], Some(region));
            }
        }
        let region = best?;
        let first = self.best_part(|errors| errors[region]);
        let second = self.best_part(|errors| errors[WHOLE] - errors[region]);
        let eighths = if keeps_areas {
            let is_first = |part: &&Part| part.distance_to(first) < part.distance_to(second);
            let area: f32 = self.parts.iter().filter(is_first).map(|part| part.area).sum();
            (8.0 * area + 0.51) as u8
        } else {
            region as u8 % 8 + 1
        };
        let split = if is_upright { Cell::side_by_side } else { Cell::split };
        Some(split(eighths.clamp(1, 7), first.tone, second.tone, self.blocks))
    }
}

/// Rounding errors must not settle a tie, or a straight band would change from cell to cell.
fn is_less(first: f32, second: f32) -> bool {
    first + 1e-4 < second
}

/// Unlike [`f32::min`], this is one instruction.
fn least(first: f32, second: f32) -> f32 {
    if first < second { first } else { second }
}
