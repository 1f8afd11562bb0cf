//! Times whole processes on the same replay of each public cart.

use std::fs;
use std::path::Path;
use std::time::Duration;

use fantasy_console::cart::{Cart, Source};

use crate::Result;
use crate::clones::Clones;
use crate::program::Program;

const REPLAY: &str = include_str!("replay.lua");
const CART_GOES_HERE: &str = "-- The cart's code goes here.";
const MARK: &str = "replay ";
const LAST_LINE: &str = "replay finished";
const ROUNDS: usize = 2;
/// Far more than a replay takes. A cart that never flips is given up after these.
const TICKS: u32 = 30_000;

/// One program's checksums of the screen, and its time.
pub struct Replay {
    screens: Vec<String>,
    time: Duration,
}

pub fn run(clones: &Clones, console: &Program, peers: &[Program]) -> Result<()> {
    let (file, mut ratios) = (clones.scratch("replay.p8"), Vec::new());
    for cart in clones.carts() {
        let (name, cart) = cart?;
        fs::write(&file, scripted(Cart::load(&cart)?)?)?;
        match best_times(&file, console, peers)? {
            Ok([ours, theirs]) => {
                let ratio = theirs.div_duration_f64(ours);
                println!("{ratio:6.2} {:8.1} ms  {name}", ours.as_secs_f64() * 1e3);
                ratios.push(ratio);
            }
            Err(reason) => println!("{:19} {name}: {reason}", "not timed"),
        }
    }
    crate::summarise(&ratios, "times as fast")
}

pub fn scripted(cart: Cart) -> Result<Vec<u8>> {
    let (before, after) =
        REPLAY.split_once(CART_GOES_HERE).ok_or("replay.lua has no place for a cart")?;
    let code = [before.as_bytes(), &cart.code.text, after.as_bytes()].concat();
    Ok(Cart { code: Source::new("replay", code), ..cart }.to_p8()?)
}

/// Ours, and that of the fastest peer which draws the same. The programs take turns.
fn best_times(
    cart: &Path,
    console: &Program,
    peers: &[Program],
) -> Result<std::result::Result<[Duration; 2], &'static str>> {
    let mut best = [Duration::MAX; 2];
    for _ in 0..ROUNDS {
        let Some(ours) = replay(console, cart)? else {
            return Ok(Err("its replay does not finish"));
        };
        best[0] = best[0].min(ours.time);
        for peer in peers {
            let theirs = replay(peer, cart)?.filter(|theirs| theirs.screens == ours.screens);
            best[1] = theirs.map_or(best[1], |theirs| best[1].min(theirs.time));
        }
        if best[1] == Duration::MAX {
            return Ok(Err("no peer draws the same"));
        }
    }
    Ok(Ok(best))
}

/// Gives nothing if it does not get to its end.
pub fn replay(program: &Program, cart: &Path) -> Result<Option<Replay>> {
    let outcome = program.play(cart, TICKS, Some(LAST_LINE))?;
    let screens: Vec<_> = outcome.lines.into_iter().filter(|line| line.starts_with(MARK)).collect();
    let is_whole = screens.last().is_some_and(|line| line == LAST_LINE);
    Ok(is_whole.then_some(Replay { screens, time: outcome.time }))
}
