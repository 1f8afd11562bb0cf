//! Whether keeping a history costs frames: `bench pauses [SECONDS]`, over `BENCH_CARTS`. Each tick
//! is timed with a history and without, in CPU time, so other programs do not count.

use std::time::Duration;

use fantasy_console::cart::Cart;
use fantasy_console::player::history::{History, Limits, Start, Timeline};
use fantasy_console::player::recording::Step;
use fantasy_console::runtime::{CartError, MemoryHost};

use crate::rewind::random_steps;
use crate::subject::{carts, spread};
use crate::timing::thread_time;

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// A place is written this often, with a check.
const CHECK_TICKS: usize = 180;

pub fn run() {
    let seconds = std::env::args().nth(2).map_or(20, |word| word.parse().expect("seconds"));
    let (steps, mut longest, mut late) =
        (random_steps().take(seconds * 60).collect::<Vec<_>>(), Vec::new(), 0);
    for cart in carts() {
        let [Ok(plain), Ok(kept)] =
            [Limits::NONE, Limits::LOCAL].map(|at| times(&cart, &steps, at))
        else {
            eprintln!("{} fails under these buttons", cart.name);
            continue;
        };
        let pairs = || plain.iter().zip(&kept);
        let most = pairs().map(|(plain, kept)| kept.saturating_sub(*plain)).max().unwrap();
        let made_late = pairs().filter(|&(plain, kept)| *plain <= TICK && *kept > TICK).count();
        if most > TICK / 4 {
            println!("{}: up to {most:.1?} more, and {made_late} ticks made late", cart.name);
        }
        longest.push(most);
        late += made_late;
    }
    println!("{} carts: history makes {late} ticks take longer than 1/60 s", longest.len());
    println!("the most that it adds to a cart's tick: {}", spread(longest));
}

fn times(cart: &Cart, steps: &[Step], limits: Limits) -> Result<Vec<Duration>, CartError> {
    let history = History::new(Start::default());
    let mut timeline = Timeline::new(cart, Box::new(MemoryHost::default()), history, limits)?;
    timeline.set_outputs(true, false);
    let time = |(tick, step): (usize, &Step)| {
        let started = thread_time();
        timeline.tick(step)?;
        if limits != Limits::NONE && tick.is_multiple_of(CHECK_TICKS) {
            timeline.add_check();
        }
        Ok(thread_time() - started)
    };
    steps.iter().enumerate().map(time).collect()
}
