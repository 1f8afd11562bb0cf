//! Whether time or memory grows with the length of play: `bench long [CART]...`, for an hour each.

use std::process;

use fantasy_console::cart::{CartPath, bundled};
use fantasy_console::player::history::{History, Limits, Start, Timeline};
use fantasy_console::runtime::MemoryHost;

use crate::rewind::{MINUTE, random_steps};
use crate::subject::{cpu_time, status};

const PART: usize = 10 * MINUTE;

pub fn run() {
    let named: Vec<_> =
        std::env::args().skip(2).map(|word| CartPath::find(word.as_ref())).collect();
    println!("| Cart | µs a tick, by ten minutes | MB after each | Errors |");
    println!("| --- | --- | --- | ---: |");
    for path in if named.is_empty() { bundled::all() } else { named } {
        play(&path);
    }
}

/// As in a terminal, with sound and with rewinding on. A cart that fails is started again.
fn play(path: &CartPath) {
    let host = Box::new(MemoryHost::beside(path.clone()));
    let history = History::new(Start::default());
    let mut timeline = Timeline::new(&path.load().unwrap(), host, history, Limits::LOCAL).unwrap();
    timeline.set_outputs(true, false);
    let (mut times, mut sizes, mut errors) = (Vec::new(), Vec::new(), 0);
    let mut steps = random_steps();
    for _ in 0..6 {
        let before = cpu_time(process::id());
        for step in steps.by_ref().take(PART) {
            if timeline.tick(&step).is_err() {
                errors += 1;
                timeline.edit(|console| console.restart()).unwrap();
            }
            timeline.console_mut().take_requests();
        }
        times.push(((cpu_time(process::id()) - before) / PART as u32).as_micros().to_string());
        sizes.push((status(process::id(), "RssAnon") / 1000).to_string());
    }
    println!("| {} | {} | {} | {errors} |", path.name(), times.join(", "), sizes.join(", "));
}
