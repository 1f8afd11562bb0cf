//! Rewinding and resuming: `bench rewind [MINUTES [CART]...]`. It also checks that both are exact.

use std::time::{Duration, Instant};

use fantasy_console::cart::{Cart, CartPath, bundled};
use fantasy_console::files::checksum;
use fantasy_console::player::history::{History, Limits, Start, Timeline};
use fantasy_console::player::recording::Step;
use fantasy_console::runtime::{CartError, MemoryHost};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub const MINUTE: usize = 3600;
/// The frames and samples of this many ticks at the end are compared.
const COMPARED: usize = 300;
const COLUMNS: [&str; 7] = [
    "µs a tick",
    "More with copies, % of a core",
    "MiB",
    "A step back, ms",
    "Back by up to 10 minutes, ms",
    "Resume, s",
    "Resume with no sound, s",
];

pub fn run() {
    let mut words = std::env::args().skip(2);
    let minutes = words.next().map_or(1, |word| word.parse().expect("a number of minutes"));
    let named: Vec<_> = words.map(|word| CartPath::find(word.as_ref())).collect();
    let steps: Vec<_> = random_steps().take(minutes * MINUTE).collect();
    println!("| Cart | {} |\n| --- |{}", COLUMNS.join(" | "), " ---: |".repeat(COLUMNS.len()));
    let print = |name: &str, row: [f64; 7]| {
        println!("| {name} | {} |", row.map(|figure| format!("{figure:.2}")).join(" | "));
    };
    let mut rows = Vec::new();
    for path in if named.is_empty() { bundled::all() } else { named } {
        match path.load().map(|cart| measure(&cart, &path, &steps)) {
            Ok(Ok(row)) => print(&path.name(), *rows.push_mut(row)),
            _ => eprintln!("{} fails under these buttons", path.name()),
        }
    }
    for (name, place) in [("Median", rows.len() / 2), ("Worst", rows.len().saturating_sub(1))] {
        let of_column = |column: usize| {
            rows.sort_by(|a, b| a[column].total_cmp(&b[column]));
            rows.get(place).map_or(f64::NAN, |row| row[column])
        };
        print(name, std::array::from_fn(of_column));
    }
}

/// The buttons change about four times a second.
pub fn random_steps() -> impl Iterator<Item = Step> {
    let (mut random, mut step) = (Xoshiro256PlusPlus::seed_from_u64(1), Step::default());
    std::iter::repeat_with(move || {
        if random.random_ratio(1, 15) {
            step.input.pads[0].held = random.random::<u8>() & random.random::<u8>() & 0b11_1111;
        }
        step.clone()
    })
}

fn output(timeline: &mut Timeline) -> (u32, Vec<i16>) {
    let console = timeline.console_mut();
    (checksum(&console.frame().pixels[..]), console.samples().to_vec())
}

fn outputs(timeline: &mut Timeline, steps: &[Step]) -> Result<Vec<(u32, Vec<i16>)>, CartError> {
    steps.iter().map(|step| timeline.tick(step).map(|_| output(timeline))).collect()
}

fn catch_up(timeline: &mut Timeline) {
    let goal = timeline.history().ticks();
    while timeline.is_behind() {
        timeline.replay_tick(goal);
    }
}

fn timed(work: impl FnOnce() -> Result<(), CartError>) -> Result<Duration, CartError> {
    let started = Instant::now();
    work().map(|()| started.elapsed())
}

fn measure(cart: &Cart, path: &CartPath, steps: &[Step]) -> Result<[f64; 7], CartError> {
    let start = |limits, makes_sound| {
        let host = Box::new(MemoryHost::beside(path.clone()));
        let mut timeline = Timeline::new(cart, host, History::new(Start::default()), limits)?;
        timeline.set_outputs(makes_sound, false);
        Ok::<_, CartError>(timeline)
    };
    let (early, late) = steps.split_at(steps.len() - COMPARED);
    let mut straight = start(Limits::NONE, true)?;
    let plain = timed(|| early.iter().try_for_each(|step| straight.tick(step).map(drop)))?;
    let expected = outputs(&mut straight, late)?;

    let mut timeline = start(Limits::LOCAL, true)?;
    let kept = timed(|| {
        early.chunks(180).try_for_each(|steps| {
            steps.iter().try_for_each(|step| timeline.tick(step).map(drop))?;
            timeline.add_check();
            Ok(())
        })
    })?;
    let (size, place) = (timeline.size(), History::parse(timeline.history().text()).unwrap());
    let go_back = |timeline: &mut Timeline, ticks: usize| {
        let goal = timeline.position().saturating_sub(ticks as u64);
        timed(|| timeline.rewind_to(goal).map(|()| catch_up(timeline)))
    };
    // Other buttons, so that something is left behind if going back is not whole.
    outputs(&mut timeline, &steps[..120])?;
    let steps_back = (0..20).map(|_| go_back(&mut timeline, 6)).sum::<Result<Duration, _>>()?;
    assert!(outputs(&mut timeline, late)? == expected, "{} differs after a rewind", cart.name);
    let far_back = go_back(&mut timeline, 10 * MINUTE.min(steps.len() / 20))?;

    let resume = |makes_sound| {
        let mut resumed = start(Limits::LOCAL, makes_sound)?;
        let time = timed(|| resumed.open(place.clone()).map(|()| catch_up(&mut resumed)))?;
        let is_same = resumed.mismatch().is_none()
            && (!makes_sound || outputs(&mut resumed, late)? == expected);
        assert!(is_same, "{} differs after a resume", cart.name);
        Ok::<_, CartError>(time.as_secs_f64())
    };
    let each_tick = |time: Duration| time.as_secs_f64() / early.len() as f64;
    Ok([
        each_tick(plain) * 1e6,
        (each_tick(kept) - each_tick(plain)) * 60.0 * 100.0,
        size as f64 / f64::from(1 << 20),
        steps_back.as_secs_f64() * 1e3 / 20.0,
        far_back.as_secs_f64() * 1e3,
        resume(true)?,
        resume(false)?,
    ])
}
