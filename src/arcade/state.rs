//! What the rooms share.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::config::Config;
use super::directory::Directory;
use super::log::log;
use super::mailbox::lock;
use super::overload::Overload;
use crate::cart::CartPath;
use crate::player::{Library, ReplayTurns, TICK};

/// How long a listing of the cart folders usually stands.
pub const LIBRARY_AGE: Duration = Duration::from_secs(1);
/// One of vast folders stands for this many times as long as it took, up to ten times the usual.
const LIBRARY_REST: u32 = 50;
/// Games tick on beats this far apart. A frame waits at most about this long for the others.
const BEAT: Duration = Duration::from_nanos(TICK.as_nanos() as u64 / 4);
/// As much as a main thread has, which the compiler's limits assume. Unused stack takes no memory.
const STACK_SIZE: usize = 8 << 20;

pub struct Arcade {
    pub config: Config,
    pub directory: Directory,
    pub overload: Overload,
    pub replay_turns: ReplayTurns,
    opened: Instant,
    /// With the time until which it stands.
    library: Mutex<Option<(Library, Instant)>>,
    /// Those that have hung a room.
    carts_off: Mutex<Vec<CartPath>>,
    /// Each thread holds a receiver, so that the server can wait for them all.
    closing: watch::Sender<bool>,
}

impl Arcade {
    pub fn new(config: Config) -> Arc<Self> {
        Arc::new(Self {
            directory: Directory::new(config.most_connections),
            config,
            overload: Overload::default(),
            replay_turns: ReplayTurns::default(),
            opened: Instant::now(),
            library: Mutex::default(),
            carts_off: Mutex::default(),
            closing: watch::Sender::new(false),
        })
    }

    /// If there is no thread to be had, `work` is dropped, and with it any player that it holds.
    pub fn spawn(self: &Arc<Self>, work: impl FnOnce(&Arc<Self>) + Send + 'static) {
        let (arcade, alive) = (Arc::clone(self), self.closing.subscribe());
        let thread = std::thread::Builder::new().name("room".into()).stack_size(STACK_SIZE);
        let spawned = thread.spawn(move || {
            work(&arcade);
            drop(alive);
        });
        if let Err(why) = spawned {
            log(format_args!("cannot start a room: {why}"));
        }
    }

    /// When to start a game's clock. Games on the same beat share one timer's interrupt, and the
    /// network's thread sends their frames in one turn.
    pub fn last_beat(&self, now: Instant) -> Instant {
        last_beat(self.opened, now)
    }

    pub fn is_closing(&self) -> bool {
        *self.closing.borrow()
    }

    /// The server waits for as long as this is held.
    pub fn watch_closing(&self) -> watch::Receiver<bool> {
        self.closing.subscribe()
    }

    /// Tells everybody to finish, and waits until they have.
    pub async fn close(&self) {
        self.closing.send_replace(true);
        self.closing.closed().await;
    }

    pub fn library(&self, now: Instant) -> Library {
        let mut cached = lock(&self.library);
        let old = cached.take_if(|(_, until)| *until <= now);
        let scan = || {
            let started = Instant::now();
            let new = Library::served(&self.config.cart_folders);
            let until =
                now + (started.elapsed() * LIBRARY_REST).clamp(LIBRARY_AGE, LIBRARY_AGE * 10);
            // The old one has the titles that have been read.
            (old.map(|(old, _)| old).filter(|old| *old == new).unwrap_or(new), until)
        };
        cached.get_or_insert_with(scan).0.clone()
    }

    pub fn turn_off(&self, cart: CartPath) {
        lock(&self.carts_off).push(cart);
    }

    pub fn is_off(&self, cart: &CartPath) -> bool {
        lock(&self.carts_off).contains(cart)
    }
}

fn last_beat(first: Instant, now: Instant) -> Instant {
    now - Duration::from_nanos_u128(now.duration_since(first).as_nanos() % BEAT.as_nanos())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_that_start_within_a_beat_share_it_and_none_waits() {
        let first = Instant::now();
        let beat = first + BEAT * 1_000_000;
        assert_eq!(last_beat(first, beat), beat);
        assert_eq!(last_beat(first, beat + BEAT / 2), beat);
        assert_eq!(last_beat(first, beat + BEAT * 3 / 2), beat + BEAT);
    }
}
