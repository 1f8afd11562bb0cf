//! `run --watch` on a pty: from a save to its frame, F9, and how often it wakes while frozen.

use std::fs;
use std::time::{Duration, Instant};

use crate::play::Player;
use crate::subject::*;

const SAVES: usize = 9;
const PATIENCE: Duration = Duration::from_secs(60);
const IDLE_SECONDS: u64 = 5;
const F5: &str = "\x1b[15~";
const F9: &str = "\x1b[20~";

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    let path = write_marked(cart(), home.path(), "marked");
    let dark = fs::read_to_string(&path).unwrap();
    for seconds in [0, 600] {
        let step = |tick| format!("{tick} {}\n", to_and_fro(tick).join(" "));
        let script: String = (0..=seconds * 60).step_by(STEP_TICKS).map(step).collect();
        fs::write(home.path().join("keys.input"), script).unwrap();
        // A reload replays the run so far, and the marker waits for the end of that.
        let lit = dark.replace("btn(5,1)", &format!("time()>={seconds}"));
        let (mut waits, mut work) = (Vec::new(), Vec::new());
        let arguments = ["run", "marked.p8", "--watch", "--input", "keys.input"];
        let mut player = Player::start(home.path(), &arguments);
        for _ in 0..SAVES {
            player.answer_for(Duration::from_secs(1));
            let (saved, before) = (Instant::now(), cpu_time(player.id()));
            fs::write(&path, &lit).unwrap();
            waits.push(player.answer_until(MARKER_COLOUR, saved + PATIENCE).unwrap() - saved);
            work.push(cpu_time(player.id()).saturating_sub(before));
            fs::write(&path, &dark).unwrap();
        }
        println!("save to frame, after {seconds} s of play: {}", spread(waits));
        println!("  CPU: {}", spread(work));
    }

    let mut player = Player::start(home.path(), &["run", "marked.p8", "--watch"]);
    let mut held = 0;
    for tick in (0..9 * 60).step_by(STEP_TICKS) {
        player.send(&hold(&to_and_fro(tick), &mut held));
        player.answer_for(Duration::from_secs(STEP_TICKS as u64) / 60);
    }
    player.send(F5);
    player.answer_for(Duration::from_secs(5));
    let before = wake_ups(player.id());
    player.answer_for(Duration::from_secs(IDLE_SECONDS));
    println!("frozen: {} wake-ups a second", (wake_ups(player.id()) - before) / IDLE_SECONDS);

    let before = cpu_time(player.id());
    player.send(F9);
    player.answer_until(".gif", Instant::now() + PATIENCE).unwrap();
    println!("F9: {} ms of CPU", (cpu_time(player.id()) - before).as_millis());
}

fn wake_ups(pid: u32) -> u64 {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).unwrap().flatten();
    let ids = threads.filter_map(|thread| thread.file_name().to_str()?.parse().ok());
    ids.map(|id| status(id, "voluntary_ctxt_switches")).sum()
}
