//! The bytes and time that the terminal's display takes for a frame.
//!
//! It plays the bundled carts, or those in the folder that `BENCH_CARTS` names.

use std::io::Write;
use std::time::{Duration, Instant};

use fantasy_console::cart::Cart;
use fantasy_console::machine::Frame;
use fantasy_console::player::Mode;
use fantasy_console::player::recording::Recording;
use fantasy_console::runtime::{Console, MemoryHost, Options};
use fantasy_console::terminal::{Display, Features, Size};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use rand::prelude::*;

use crate::subject::{STEP_TICKS, carts, to_and_fro};

pub const SECONDS: usize = 15;
const TICKS: usize = 60 * SECONDS;
const PLAIN: Features = Features {
    truecolor: false,
    repeat: false,
    synchronized: false,
    sextants: false,
    ..Features::ALL
};

pub const COMPRESSED: Features = Features { is_compressed: true, ..Features::ALL };

const fn size(columns: u16, rows: u16) -> Size {
    Size { columns, rows }
}

const TERMINALS: [(&str, Size, Features, Mode); 13] = [
    ("128x64, every feature", Size::EXACT, Features::ALL, Mode::HalfBlocks),
    ("128x64, for a compressed link", Size::EXACT, COMPRESSED, Mode::HalfBlocks),
    ("200x70, every feature", size(200, 70), Features::ALL, Mode::HalfBlocks),
    ("128x64, 256 colours, no REP", Size::EXACT, PLAIN, Mode::HalfBlocks),
    ("80x24, half blocks, 256 colours", size(80, 24), PLAIN, Mode::HalfBlocks),
    ("80x24, quadrants, 256 colours", size(80, 24), PLAIN, Mode::Quadrants),
    ("80x24, quadrants", size(80, 24), Features::ALL, Mode::Quadrants),
    ("120x30, quadrants", size(120, 30), Features::ALL, Mode::Quadrants),
    ("200x50, quadrants", size(200, 50), Features::ALL, Mode::Quadrants),
    ("120x50, sextants", size(120, 50), Features::ALL, Mode::Sextants),
    ("80x24, octants", size(80, 24), Features::ALL, Mode::Octants),
    ("80x24, kitty", size(80, 24), Features::ALL, Mode::Kitty),
    ("80x24, sixel", size(80, 24), Features::ALL, Mode::Sixel),
];

pub struct Cost {
    bytes: usize,
    pub compressed: usize,
    median: Duration,
}

pub fn run() {
    let mut costs = TERMINALS.map(|_| Vec::new());
    for (frames, _) in carts().iter().filter_map(play) {
        for (costs, &(_, size, features, mode)) in costs.iter_mut().zip(&TERMINALS) {
            costs.push(measure(&frames, size, features, mode));
        }
    }
    println!("{} carts.\n", costs[0].len());
    println!("| Terminal | kB/s | After zlib | Median frame, µs | Slowest cart, µs | Noise, µs |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for (mut costs, (name, size, features, mode)) in costs.into_iter().zip(TERMINALS) {
        let rate = |bytes: fn(&Cost) -> usize| {
            let logs = costs.iter().map(|cost| (bytes(cost) as f64 / SECONDS as f64 / 1e3).ln());
            (logs.sum::<f64>() / costs.len() as f64).exp()
        };
        let (raw, compressed) = (rate(|cost| cost.bytes), rate(|cost| cost.compressed));
        costs.sort_by_key(|cost| cost.median);
        let time = |cost: Option<&Cost>| cost.map_or(0, |cost| cost.median.as_micros());
        let (median, slowest) = (time(costs.get(costs.len() / 2)), time(costs.last()));
        let noise = measure(&noise(), size, features, mode).median.as_micros();
        println!("| {name} | {raw:.1} | {compressed:.1} | {median} | {slowest} | {noise} |");
    }
}

/// Each new picture, and the sound.
pub fn play(cart: &Cart) -> Option<(Vec<Frame>, Vec<i16>)> {
    let line = |tick: usize| format!("{tick} {}\n", to_and_fro(tick).join(" "));
    let script: String = (STEP_TICKS..TICKS).step_by(STEP_TICKS).map(line).collect();
    let mut console =
        Console::new(cart, Box::new(MemoryHost::default()), Options::default()).ok()?;
    console.note_text(true);
    console.make_sound(true);
    let (mut frames, mut samples) = (Vec::new(), Vec::new());
    for step in Recording::parse("script", &script).ok()?.into_steps().take(TICKS) {
        step.play(&mut console).ok()?;
        samples.extend_from_slice(console.samples());
        if frames.last() != Some(console.frame()) {
            frames.push(console.frame().clone());
        }
    }
    Some((frames, samples))
}

fn noise() -> Vec<Frame> {
    let mut random = SmallRng::seed_from_u64(1);
    let mut frames = vec![Frame::default(); 30];
    for pixel in frames.iter_mut().flat_map(|frame| frame.pixels.iter_mut()) {
        *pixel = random.random_range(0..16);
    }
    frames
}

pub fn measure(frames: &[Frame], size: Size, features: Features, mode: Mode) -> Cost {
    let mut display = Display::new(size, features, mode);
    // As the arcade does it: one stream, flushed after each write.
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    let (mut out, mut times) = (Vec::new(), Vec::new());
    for frame in frames {
        out.clear();
        let start = Instant::now();
        display.draw(frame, None, &mut out);
        times.push(start.elapsed());
        zlib.write_all(&out).and_then(|()| zlib.flush()).expect("a Vec takes any bytes");
    }
    times.sort();
    let (bytes, compressed) = (zlib.total_in() as usize, zlib.total_out() as usize);
    Cost { bytes, compressed, median: times[times.len() / 2] }
}
