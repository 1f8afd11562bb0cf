//! A cart played at random through a slow link. The game, the viewer, the encoder and the pacing are
//! the real ones; the link and the clock are simulated, so the figures are the same on any machine.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use fantasy_console::cart::Cart;
use fantasy_console::player::settings::Settings;
use fantasy_console::player::{Front, Game, Viewer};
use fantasy_console::runtime::{MemoryHost, Options};
use fantasy_console::terminal::{Identity, Link, Size, Wire};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::subject::*;

const BYTES_A_SECOND: f64 = 256_000.0 / 8.0;
const ONE_WAY: Duration = Duration::from_millis(75);
/// SSH's framing for a message, and TCP's and IP's for each segment of it.
const MESSAGE_OVERHEAD: usize = 40;
const SEGMENT: (usize, usize) = (1448, 52);
const SECONDS: u32 = 60;
/// The first frames, and their repainting once the terminal has answered, are not counted.
const SETTLING: Duration = Duration::from_secs(2);

struct Outlet(Sender<Vec<u8>>);

impl Wire for Outlet {
    fn send(&mut self, bytes: Vec<u8>) {
        self.0.send(bytes).unwrap();
    }

    fn is_busy(&self) -> bool {
        false
    }
}

pub fn run() {
    let cart = cart();
    println!("{}, 256 kbit/s, 150 ms round trips, {SECONDS} s", cart.name);
    for size in [Size::EXACT, Size { columns: 80, rows: 24 }] {
        for is_compressed in [true, false] {
            let coding = if is_compressed { "zlib" } else { "plain" };
            println!(
                "{}x{} {coding}: {}",
                size.columns,
                size.rows,
                simulate(&cart, size, is_compressed)
            );
        }
    }
}

fn simulate(cart: &Cart, size: Size, is_compressed: bool) -> String {
    let (start, (outlet, sent)) = (Instant::now(), mpsc::channel());
    let mut link = Link::open(Box::new(Outlet(outlet)), size, Identity::default(), start);
    let mut viewer = Viewer::new(Settings::default(), Front::Ssh, None, start);
    let mut game = Game::new(cart, Box::new(MemoryHost::default()), Options::default());
    game.console().unwrap().note_text(true);
    game.set_running(true, start);
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    let (mut random, mut held) = (StdRng::seed_from_u64(1), 0);
    // Each with the time at which it arrives: answers, and the times at which pictures were made.
    let (mut answers, mut pictures) = (VecDeque::<(Instant, String)>::new(), VecDeque::new());
    let (mut free, mut made, mut shown) = (start, start, start);
    let (mut ticks, mut frames, mut ages) = (0, 0, Vec::new());

    for elapsed in 0..SECONDS * 1000 {
        let now = start + Duration::from_millis(elapsed.into());
        while let Some((_, answer)) = answers.pop_front_if(|(due, _)| *due <= now) {
            link.receive(answer.as_bytes(), now);
        }
        if elapsed % 150 == 0 && elapsed > 500 {
            link.receive(random_key(&mut held, &mut random).as_bytes(), now);
        }
        while let Some(event) = link.next_event(now) {
            viewer.handle(&event, Some(&mut game), &link, now);
        }
        let revision = game.revision();
        game.advance(now, |game| {
            let mut input = game.idle_input();
            viewer.add_input(&mut input, game, now);
            game.tick(input);
            ticks += 1;
        });
        if game.revision() != revision {
            made = now;
        }
        let was_stale = viewer.is_stale(Some(&game), now);
        viewer.present(&mut link, Some(&mut game), now);
        for bytes in sent.try_iter() {
            zlib.write_all(&bytes).and_then(|()| zlib.flush()).unwrap();
            let packed = std::mem::take(zlib.get_mut()).len();
            let length = MESSAGE_OVERHEAD + if is_compressed { packed } else { bytes.len() };
            let length = length + length.div_ceil(SEGMENT.0) * SEGMENT.1;
            free = free.max(now) + Duration::from_secs_f64(length as f64 / BYTES_A_SECOND);
            let answer = ANSWERS.repeat(count(&bytes, "\x1b[c"))
                + &STATUS.repeat(count(&bytes, STATUS_QUERY));
            answers.push_back((free + ONE_WAY * 2, answer));
        }
        if was_stale && !viewer.is_stale(Some(&game), now) {
            pictures.push_back((free.max(now) + ONE_WAY, made));
            frames += 1;
        }
        while let Some((_, made)) = pictures.pop_front_if(|(due, _)| *due <= now) {
            shown = made;
        }
        ages.extend((now > start + SETTLING).then(|| now - shown));
    }
    let a_second = |count: u32| f64::from(count) / f64::from(SECONDS);
    format!(
        "{:.1} ticks and {:.1} frames a second; picture's age {}",
        a_second(ticks),
        a_second(frames),
        spread(ages)
    )
}
