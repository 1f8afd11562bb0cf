//! Whether keeping a history costs frames: `bench pauses [SECONDS]`, over `BENCH_CARTS`. It times
//! the ticks in which the console is copied, in CPU time, so other programs do not count.

use std::time::Duration;

use fantasy_console::cart::Cart;
use fantasy_console::player::history::{History, Limits, Start, Timeline};
use fantasy_console::player::recording::Step;
use fantasy_console::runtime::{CartError, MemoryHost};

use crate::rewind::random_steps;
use crate::subject::{carts, spread};
use crate::timing::thread_time;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// A cart's own start may take any time.
const STARTING_TICKS: usize = 10;

pub fn run() {
    let seconds = std::env::args().nth(2).map_or(20, |word| word.parse().expect("seconds"));
    let steps: Vec<_> = random_steps().take(seconds * 60).collect();
    let (mut all, mut played) = (Vec::new(), 0);
    for cart in carts() {
        let Ok((times, frame_ticks)) = copying_ticks(&cart, &steps) else {
            eprintln!("{} fails under these buttons", cart.name);
            continue;
        };
        let longest = times.iter().max().copied().unwrap_or_default();
        if longest > TICK / 2 {
            let late = times.iter().filter(|&&time| time > TICK * frame_ticks).count();
            println!("{}: up to {longest:.1?}, and {late} longer than a frame", cart.name);
        }
        all.extend(times);
        played += 1;
    }
    println!("{} ticks with a copy, in {played} carts: {}", all.len(), spread(all));
}

/// Also gives the ticks in one of the cart's frames.
fn copying_ticks(cart: &Cart, steps: &[Step]) -> Result<(Vec<Duration>, u32), CartError> {
    let (host, history) = (Box::new(MemoryHost::default()), History::new(Start::default()));
    let (mut timeline, mut times) = (Timeline::new(cart, host, history, Limits::LOCAL)?, vec![]);
    timeline.set_outputs(true, false);
    for (tick, step) in steps.iter().enumerate() {
        let (size, started) = (timeline.size(), thread_time());
        timeline.tick(step)?;
        let time = thread_time() - started;
        times.extend((tick > STARTING_TICKS && timeline.size() != size).then_some(time));
    }
    Ok((times, timeline.console().frame_ticks()))
}
