//! The console on a pty: its start, how soon a key shows, and what it costs while nothing moves.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use fantasy_console::cart::Cart;
use portable_pty::{Child, CommandBuilder, PtySize, native_pty_system};

use crate::subject::*;

const STARTS: usize = 21;
const PRESSES: u64 = 200;
const IDLE_TIME: Duration = Duration::from_secs(10);
const CARTS: usize = 5000;

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    let marked = write_marked(cart(), home.path(), "marked");
    let play = ["run", marked.to_str().unwrap()];
    println!("first frame, silent terminal: {}", start_up(home.path(), &play));
    println!("key to frame, the cart's own rate: {}", key_latency(home.path(), &play));

    let mut paused = Player::start(home.path(), &play);
    paused.answer_for(Duration::from_secs(1));
    paused.send("\x1b[27u");
    println!("paused: {}", paused.load());
    write_marked(
        Cart::from_code("fast", "function _update60() end function _draw() cls(1) end"),
        home.path(),
        "marked",
    );
    println!("key to frame, 60 fps: {}", key_latency(home.path(), &play));
    fs::write(home.path().join("still.lua"), "function _draw() cls(1) print('still',8,8,7) end")
        .unwrap();
    println!("a still cart: {}", Player::start(home.path(), &["run", "still.lua"]).load());

    let packed = cart().to_png().unwrap();
    (0..CARTS)
        .for_each(|n| fs::write(home.path().join(format!("cart {n}.p8.png")), &packed).unwrap());
    println!("launcher with {CARTS} carts: {}", start_up(home.path(), &[]));
    println!("launcher left alone: {}", Player::start(home.path(), &[]).load());
}

/// From starting the process to the end of its first frame, on a terminal that answers nothing.
fn start_up(home: &Path, arguments: &[&str]) -> String {
    let time = |_| {
        let start = Instant::now();
        let (player, mut seen) = (Player::start(home, arguments), Vec::new());
        // One query follows the probe, and the next follows the frame.
        let shown = player.output.iter().find(|(bytes, _)| {
            seen.extend_from_slice(bytes);
            count(&seen, STATUS_QUERY) >= 2
        });
        shown.unwrap().1 - start
    };
    spread((0..STARTS).map(time).collect())
}

fn key_latency(home: &Path, arguments: &[&str]) -> String {
    let mut player = Player::start(home, arguments);
    player.answer_for(Duration::from_secs(1));
    let time = |press: u64| {
        // An uneven wait spreads the presses across the frame.
        player.answer_for(Duration::from_micros(80_000 + press * 7919 % 33_333));
        let pressed = Instant::now();
        player.send(MARKER_DOWN);
        let shown = player.answer_until(MARKER_COLOUR, pressed + IDLE_TIME).unwrap();
        player.send(MARKER_UP);
        shown - pressed
    };
    spread((0..PRESSES).map(time).collect())
}

/// The console in a 128x64 terminal.
pub struct Player {
    child: Box<dyn Child + Send + Sync>,
    input: Box<dyn Write + Send>,
    output: Receiver<(Vec<u8>, Instant)>,
}

impl Player {
    pub fn start(home: &Path, arguments: &[&str]) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize { rows: 64, cols: 128, ..PtySize::default() })
            .unwrap();
        let mut command = CommandBuilder::new(console());
        command.args(arguments);
        command.cwd(home);
        command.env_clear();
        command.env(AS_CONSOLE, "1");
        command.env("HOME", home);
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send((buffer[..length].to_vec(), Instant::now()));
            }
        });
        Self {
            child: pair.slave.spawn_command(command).unwrap(),
            input: pair.master.take_writer().unwrap(),
            output,
        }
    }

    pub fn id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn send(&mut self, text: &str) {
        self.input.write_all(text.as_bytes()).unwrap();
    }

    /// Plays the terminal's part until the deadline, or until this text comes.
    pub fn answer_until(&mut self, text: &str, deadline: Instant) -> Option<Instant> {
        while let Ok((bytes, at)) =
            self.output.recv_timeout(deadline.duration_since(Instant::now()))
        {
            self.send(&answers(ANSWERS, &bytes));
            if count(&bytes, text) > 0 {
                return Some(at);
            }
        }
        None
    }

    pub fn answer_for(&mut self, time: Duration) {
        self.answer_until("\0", Instant::now() + time);
    }

    /// Its share of a core, once the first hints have gone.
    fn load(mut self) -> String {
        self.answer_for(Duration::from_secs(5));
        let pid = self.id();
        let before = cpu_time(pid);
        sleep(IDLE_TIME);
        format!("{:.2}% of a core", (cpu_time(pid) - before).div_duration_f64(IDLE_TIME) * 100.0)
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.send("\x03");
        self.send(&STATUS.repeat(8));
        self.child.wait().unwrap();
    }
}
