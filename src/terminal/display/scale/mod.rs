//! Shrinks a picture to block characters, and keeps its shapes.
//!
//! [`dither`] turns dithers into tones, and [`detail`] finds the lines and lone pixels that must not
//! be lost. Then each cell takes the character and the two colours that [`fit`] its pixels best.
//! Short [`edges`] keep to the dots, and scenery whose [`motion`] can be found gets a [`layer`] of
//! cells that move with it.

mod detail;
mod dither;
mod edges;
mod fit;
mod layer;
mod motion;
mod regions;
mod samples;

use std::sync::LazyLock;

use super::grid::{Blocks, Cell, Mask, Row, bits, differences};
use super::tone::Tone;
use crate::machine::SCREEN_SIZE;
use detail::Faint;
use fit::{Fit, Fitter};
use layer::{Layer, Layers, touching};
use motion::{Motion, likely_steps};
use samples::Sampler;

/// Rows of palette indices.
pub type Pixels = [[u8; SCREEN_SIZE]; SCREEN_SIZE];
type Tones = [[Tone; SCREEN_SIZE]; SCREEN_SIZE];
/// A bit for each pixel.
type Masks = [Mask; SCREEN_SIZE];

/// Remembers the last picture, so as to follow its scrolling and redo only what has changed.
pub struct Scaler {
    pixels: Box<Pixels>,
    tones: Box<Tones>,
    sampler: Sampler,
    layers: Layers,
    fitter: Fitter,
    fits: Vec<Vec<Fit>>,
}

impl Scaler {
    pub fn new(blocks: Blocks, columns: usize, rows: usize) -> Self {
        Self {
            pixels: Box::new([[0; _]; _]),
            tones: Box::new([[Tone::default(); _]; _]),
            sampler: Sampler::new(Faint::among(columns * blocks.dots().0, rows * blocks.dots().1)),
            layers: Layers::new(columns, rows),
            fitter: Fitter::new(blocks, columns, rows),
            fits: vec![vec![Cell::flat(Tone::default()).into(); columns]; rows],
        }
    }

    pub fn scale(&mut self, pixels: &Pixels, picture: &mut [Row]) {
        let motions = self.find_motions(pixels);
        let changes = self.sampler.update(&self.tones, &motions);
        self.layers.follow(&motions, &changes[0]);
        let has_moved = self.layers.all().iter().any(|layer| layer.moved != [0; 2]);
        let old = if has_moved { self.fits.clone() } else { Vec::new() };
        for Layer { columns, rows, cells, motion, moved, carried, .. } in self.layers.all() {
            for (y, row) in rows.iter().enumerate().filter(|&(y, _)| cells[y] != 0) {
                let kept = cells[y] & carried[y] & !touching(columns, row, &changes[*motion]);
                for x in bits(if *moved == [0; 2] { 0 } else { kept }) {
                    self.fits[y][x] =
                        old[y.wrapping_add_signed(-moved[1])][x.wrapping_add_signed(-moved[0])];
                }
                for x in bits(cells[y] & !kept) {
                    self.fits[y][x] = self.fitter.fit(&self.sampler.samples, &columns[x], row);
                }
            }
        }
        edges::straighten(&self.fits, picture);
    }

    /// Whether the picture is as it would be had nothing scrolled.
    pub fn is_settled(&self) -> bool {
        self.layers.all().len() == 1
    }

    /// Makes it so in the next frame.
    pub fn settle(&mut self) {
        self.layers.settle();
    }

    /// Takes the next picture. The first of its motions is none at all.
    fn find_motions(&mut self, pixels: &Pixels) -> Vec<Motion> {
        let [mut drawn, mut tones]: [Tones; 2] = [[[Tone::default(); _]; _]; _];
        for (tone, &pixel) in drawn.as_flattened_mut().iter_mut().zip(pixels.as_flattened()) {
            *tone = Tone::of(pixel);
        }
        dither::smooth(&drawn, &mut tones);
        let mut motions = vec![Motion::new(&self.tones, &tones, [0; 2])];
        let expected = self.layers.last_steps();
        let steps = likely_steps(&self.pixels, pixels, &motions[0].unexplained, &expected);
        motions.extend(steps.into_iter().map(|step| Motion::new(&self.tones, &tones, step)));
        (*self.pixels, *self.tones) = (*pixels, tones);
        motions
    }
}

/// How a tone looks.
#[derive(Clone, Copy)]
struct Look {
    /// Red, green and blue, each scaled by how much the eye makes of it.
    coordinates: [f32; 3],
    vividness: f32,
}

fn look(tone: Tone) -> Look {
    static LOOKS: LazyLock<[Look; Tone::COUNT]> = LazyLock::new(|| {
        std::array::from_fn(|index| {
            let [red, green, blue] = Tone::from_index(index).rgb().map(|v| f32::from(v) / 255.0);
            Look {
                coordinates: [red * 0.56, green * 0.7, blue * 0.44],
                vividness: (red.max(green).max(blue) - red.min(green).min(blue)).powi(2),
            }
        })
    });
    LOOKS[tone.index()]
}

/// Black and white are about 1 apart.
fn distance(first: Tone, second: Tone) -> f32 {
    let (first, second) = (look(first).coordinates, look(second).coordinates);
    (0..3).map(|channel| (first[channel] - second[channel]).powi(2)).sum::<f32>().sqrt()
}

/// From 0 to about 1.
fn brightness(tone: Tone) -> f32 {
    let [red, green, blue] = look(tone).coordinates;
    0.53 * red + 0.84 * green + 0.26 * blue
}

/// From 0 for a grey to 1.
fn vividness(tone: Tone) -> f32 {
    look(tone).vividness
}

/// Where a row has what it has again `DISTANCE` further on.
fn repeats<const DISTANCE: usize>(row: &[Tone; SCREEN_SIZE]) -> Mask {
    let mut further = *row;
    further[..SCREEN_SIZE - DISTANCE].copy_from_slice(&row[DISTANCE..]);
    !differences(row, &further) & Mask::MAX >> DISTANCE
}

/// The bits that are the first of `length` in a row.
fn stretches(mask: Mask, length: usize) -> Mask {
    (1..length).fold(mask, |starts, _| starts & starts >> 1)
}
