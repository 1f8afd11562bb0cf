//! The console as a process to measure from outside, and a cart that shows when a key arrives.
//!
//! The benchmark stands in for the console's own binary.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use fantasy_console::cart::{Cart, Location, Source, bundled};
use fantasy_console::machine::Button;
use fantasy_console::player::recording::Step;
use fantasy_console::runtime::{Console, MemoryHost, Options};

use crate::rewind::random_steps;

/// With this in its environment, the benchmark is the console.
pub const AS_CONSOLE: &str = "BENCH_AS_CONSOLE";

/// What a terminal with every feature but images answers to the first queries.
pub const ANSWERS: &str = "\x1b[1;3R\x1b[?31u\x1bP>|foot(1)\x1b\\\x1b[?62c\x1b[?2026;2$y";
pub const STATUS_QUERY: &str = "\x1b[5n";
pub const STATUS: &str = "\x1b[0n";

/// The second player's X, which lights the corner in a colour that carts hardly use.
pub const MARKER_DOWN: &str = "\x1b[113u";
pub const MARKER_UP: &str = "\x1b[113;1:3u";
pub const MARKER_COLOUR: &str = "168;231;46";
pub const UNLIT_COLOUR: &str = "255;204;170";
/// The lit colour's number in a frame.
const MARKER_INDEX: u8 = 26;
/// Goes before the cart's code, which may take any of these names for itself. A dot that moves along
/// the corner makes every frame differ, even if some are left out, so that frames can be counted.
const MARKER_START: &str = "do
 local btn,memset,poke,unmarked,dot=btn,memset,poke,flip,0
 function bench_mark()
  dot=(dot+1)%7
  memset(0x6000,0,7)
  poke(0x6000+dot,0x0f)
  poke(0x5f1f,btn(5,1) and 138 or 15)
 end
 function flip() bench_mark() unmarked() end
end";
/// Goes after it. A cart may compare or replace its callbacks, so it has its own while it runs.
const MARKER_END: &str = "do
 local init,update,update60,draw,wrap=_init
 local function call(own)
  _update,_update60,_draw=update,update60,draw
  if (own) own()
  wrap()
 end
 local function on_update() call(update) end
 local function on_update60() call(update60) end
 local function on_draw() call(draw) bench_mark() end
 function wrap()
  update,update60,draw=_update,_update60,_draw
  _update,_update60=update and on_update,update60 and on_update60
  _draw=(update or update60 or draw) and on_draw
 end
 function _init() _init=init call(init) end
 wrap()
end";
const TRIAL_TICKS: usize = 600;

/// This program, unless `CONSOLE` names another build to measure.
pub fn console() -> PathBuf {
    std::env::var_os("CONSOLE").map_or_else(|| std::env::current_exe().unwrap(), PathBuf::from)
}

/// The cart named after the benchmark on the command line, or else the demo.
pub fn cart() -> Cart {
    Cart::open(std::env::args().nth(2).as_deref().unwrap_or("demo").as_ref()).unwrap()
}

/// Those in the folder that `BENCH_CARTS` names, or else the bundled ones.
pub fn carts() -> Vec<Cart> {
    let mut paths: Vec<PathBuf> = match std::env::var_os("BENCH_CARTS") {
        Some(folder) => {
            let entries = fs::read_dir(folder).expect("BENCH_CARTS should name a folder");
            entries.flatten().map(|entry| entry.path()).collect()
        }
        None => bundled::names().into_iter().map(Into::into).collect(),
    };
    paths.sort();
    paths.iter().filter_map(|path| Cart::open(path).ok()).collect()
}

fn marked(mut cart: Cart) -> Cart {
    let own = std::mem::replace(&mut cart.code, Source::new("marker", MARKER_START.into()));
    cart.code.append(Location { file: "cart", line: 1 }, &own.text);
    cart.code.append(Location { file: "marker", line: 1 }, MARKER_END.as_bytes());
    cart
}

/// It shows only in a cart that goes on finishing frames. One with no callbacks may stop at any
/// time, and some wait for a button in a loop.
pub fn shows_marker(cart: &Cart) -> bool {
    let has_callback = ["_update", "_draw"].iter().any(|name| count(&cart.code.text, name) > 0);
    let cart = marked(cart.clone());
    let console = Console::new(&cart, Box::new(MemoryHost::default()), Options::default());
    let Some(mut console) = console.ok().filter(|_| has_callback && cart.to_p8().is_ok()) else {
        return false;
    };
    let mut shown_at = None;
    for (tick, Step { mut input, .. }) in random_steps().take(TRIAL_TICKS).enumerate() {
        input.pads[1].held = Button::X.mask();
        let flips = console.flips();
        if console.tick(&input).is_err() {
            // Its player will restart it.
            return shown_at.is_some();
        } else if console.flips() > flips && console.frame().pixels.contains(&MARKER_INDEX) {
            shown_at = Some(tick);
        }
    }
    shown_at.is_some_and(|tick| tick + 60 > TRIAL_TICKS)
}

/// Writes the cart, with the marker added, as `NAME.p8`.
pub fn write_marked(cart: Cart, folder: &Path, name: &str) -> PathBuf {
    let cart = marked(cart);
    let path = folder.join(format!("{name}.p8"));
    fs::write(&path, cart.to_p8().unwrap()).unwrap();
    path
}

/// Buttons as recordings name them, each with its key's number and letter in the kitty protocol.
const KEYS: [(&str, &str, char); 5] = [
    ("left", "1", 'D'),
    ("right", "1", 'C'),
    ("up", "1", 'A'),
    ("o", "122", 'u'),
    ("x", "120", 'u'),
];
/// How often [`to_and_fro`] changes.
pub const STEP_TICKS: usize = 15;

/// The buttons held by a player who runs to and fro, and now and then presses O or X.
pub fn to_and_fro(tick: usize) -> Vec<&'static str> {
    let direction = if tick % 360 < 240 { "right" } else { "left" };
    let button = |period, name| tick.is_multiple_of(period).then_some(name);
    [Some(direction), button(60, "o"), button(150, "x")].into_iter().flatten().collect()
}

/// Presses or releases a key. `held` has a bit for each.
fn toggle(index: usize, held: &mut u8) -> String {
    *held ^= 1 << index;
    let motion = if *held >> index & 1 == 1 { 1 } else { 3 };
    format!("\x1b[{};1:{motion}{}", KEYS[index].1, KEYS[index].2)
}

pub fn random_key(held: &mut u8, random: &mut impl rand::Rng) -> String {
    toggle(random.next_u32() as usize % KEYS.len(), held)
}

/// The presses and releases that leave just these buttons held.
pub fn hold(buttons: &[&str], held: &mut u8) -> String {
    let before = *held;
    let differs = |&index: &usize| buttons.contains(&KEYS[index].0) != (before >> index & 1 == 1);
    (0..KEYS.len()).filter(differs).map(|index| toggle(index, held)).collect()
}

/// What a terminal says to these bytes. `first` is its answer to the first queries.
pub fn answers(first: &str, bytes: &[u8]) -> String {
    first.repeat(count(bytes, "\x1b[c")) + &STATUS.repeat(count(bytes, STATUS_QUERY))
}

pub fn count(bytes: &[u8], text: &str) -> usize {
    String::from_utf8_lossy(bytes).matches(text).count()
}

/// The time that a process's living threads have spent on a core.
pub fn cpu_time(pid: u32) -> Duration {
    Duration::from_nanos(scheduling(pid, 0))
}

/// How many times they have been put on one.
pub fn turns(pid: u32) -> u64 {
    scheduling(pid, 2)
}

fn scheduling(pid: u32, field: usize) -> u64 {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).unwrap().flatten();
    let stats =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("schedstat")).ok());
    stats.filter_map(|stat| stat.split_whitespace().nth(field)?.parse::<u64>().ok()).sum()
}

/// A number from `/proc/PID/status`, such as `Threads`, or `VmRSS` in KiB.
pub fn status(pid: u32, name: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':')).unwrap();
    line.split_whitespace().next().unwrap().parse().unwrap()
}

/// The median, the 99th percentile and the longest.
pub fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let at = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    format!("median {:.1} ms, 99th percentile {:.1} ms, longest {:.1} ms", at(50), at(99), at(100))
}
