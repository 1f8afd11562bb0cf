//! Keeps each pixel's [`Sample`] up to date, working out afresh only those that it must.

use super::super::grid::{Mask, bits, shifted, span};
use super::detail::{self, Faint, Kind, Runs, Sample};
use super::motion::Motion;
use super::{Masks, Tones};
use crate::machine::SCREEN_SIZE;

pub type Samples = [[Sample; SCREEN_SIZE]; SCREEN_SIZE];

pub struct Sampler {
    pub samples: Box<Samples>,
    long_runs: Box<Masks>,
    faint: Faint,
}

impl Sampler {
    /// For a black picture.
    pub fn new(faint: Faint) -> Self {
        let samples = Box::new([[Sample::default(); _]; _]);
        Self { samples, long_runs: Box::new([Mask::MAX; _]), faint }
    }

    /// Gives, for each motion, the samples that may be other than it would make them. The first
    /// must be none at all.
    pub fn update(&mut self, tones: &Tones, motions: &[Motion]) -> Vec<Masks> {
        let runs = Runs::of(tones);
        let stale = |motion| std::array::from_fn(|y| self.stale(motion, runs.long[y], y));
        let mut stale: Vec<Masks> = motions.iter().map(stale).collect();
        let old = (motions.len() > 1).then(|| self.samples.clone());
        for y in 0..SCREEN_SIZE {
            let (row, mut open, mut changed) = (&mut self.samples[y], stale[0][y], 0);
            let mut set = |x: usize, sample| {
                changed |= Mask::from(std::mem::replace(&mut row[x], sample) != sample) << x;
            };
            if let Some(old) = &old {
                for (Motion { step: [right, down], .. }, stale) in
                    motions.iter().zip(&stale).skip(1)
                {
                    for x in bits(open & !stale[y]) {
                        set(x, old[y.wrapping_add_signed(-down)][x.wrapping_add_signed(-right)]);
                    }
                    open &= stale[y];
                }
            }
            for x in bits(open & runs.inner[y]) {
                set(x, Sample { tone: tones[y][x], kind: Kind::Area });
            }
            for x in bits(open & !runs.inner[y]) {
                set(x, detail::sample(tones, (x, y), runs.long[y] >> x & 1 == 1, self.faint));
            }
            stale[0][y] = changed;
        }
        *self.long_runs = runs.long;
        stale
    }

    /// The pixels of a row whose surroundings have not all made this motion.
    fn stale(&self, motion: &Motion, long_runs: Mask, y: usize) -> Mask {
        let ([right, down], inner) = (motion.step, 2..SCREEN_SIZE - 2);
        let from = y.wrapping_add_signed(-down);
        // Near an edge, a sample depends on where the edge is.
        if down != 0 && !(inner.contains(&y) && inner.contains(&from)) {
            return Mask::MAX;
        }
        let inner = if right == 0 { Mask::MAX } else { span(inner.start, inner.end) };
        let widened = |mask: Mask| mask | mask << 1 | mask >> 1;
        let rows = &motion.unexplained[y.saturating_sub(2)..SCREEN_SIZE.min(y + 3)];
        let near = widened(widened(rows.iter().fold(0, |all, row| all | row)));
        near | (long_runs ^ shifted(self.long_runs[from], right)) | !(inner & shifted(inner, right))
    }
}
