//! What the rooms share: the carts, and the ways to find a room.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};

use super::line::lock;
use super::locker::PlayerKey;
use super::room::Door;
use super::strain::Strain;
use super::{Config, log};
use crate::cart::CartPath;
use crate::player::{Library, TICK};

/// No two of these look alike, and with no vowel they spell nothing.
const CODE_SYMBOLS: &[u8] = b"23456789bcdfghjkmnpqrstvwxz";
const CODE_LENGTH: usize = 9;
/// From one address, in [`GUESS_PERIOD`].
const MOST_WRONG_CODES: u32 = 10;
const GUESS_PERIOD: Duration = Duration::from_secs(60);
/// How old a listing of the cart folders may be.
pub const LIBRARY_AGE: Duration = Duration::from_secs(1);
/// Games tick on beats this far apart. A frame waits at most about this long for the others.
const BEAT: Duration = Duration::from_nanos(TICK.as_nanos() as u64 / 4);
/// As much as a main thread has, which the compiler's limits assume. Unused stack takes no memory.
const STACK_SIZE: usize = 8 << 20;

/// One customer's addresses: an IPv6 user has a whole /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin(IpAddr);

impl From<IpAddr> for Origin {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(long) => Ipv6Addr::from_bits(long.to_bits() >> 64 << 64).into(),
            short => short,
        })
    }
}

pub struct Arcade {
    pub config: Config,
    pub strain: Strain,
    opened: Instant,
    library: Mutex<Option<(Library, Instant)>>,
    /// The open rooms, by their codes without hyphens.
    rooms: Mutex<HashMap<String, Arc<Door>>>,
    /// The game that waits for each player whose link has dropped.
    waiting: Mutex<HashMap<PlayerKey, (Arc<Door>, CartPath)>>,
    /// Bounds the seats that are kept for absent players.
    kept_seats: Arc<Semaphore>,
    /// Each origin's wrong codes, and when the first was tried.
    guesses: Mutex<HashMap<Origin, (u32, Instant)>>,
    /// Each thread holds a receiver, so that the server can wait for them all.
    closing: watch::Sender<bool>,
}

impl Arcade {
    pub fn new(config: Config) -> Arc<Self> {
        Arc::new(Self {
            kept_seats: Arc::new(Semaphore::new(config.most_connections)),
            config,
            strain: Strain::default(),
            opened: Instant::now(),
            library: Mutex::default(),
            rooms: Mutex::default(),
            waiting: Mutex::default(),
            guesses: Mutex::default(),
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
        cached.take_if(|(_, read)| *read + LIBRARY_AGE <= now);
        cached.get_or_insert_with(|| (Library::scan(&self.config.cart_folders), now)).0.clone()
    }

    /// Lets a room be found, and gives its code, such as `k7m-q3x-fd9`.
    pub fn open_room(&self, door: &Arc<Door>) -> String {
        let symbols = CODE_SYMBOLS
            .choose_iter(&mut rand::rng())
            .into_iter()
            .flatten()
            .take(CODE_LENGTH)
            .map(|&symbol| char::from(symbol))
            .collect::<String>();
        let code = format!("{}-{}-{}", &symbols[..3], &symbols[3..6], &symbols[6..]);
        lock(&self.rooms).insert(symbols, Arc::clone(door));
        code
    }

    pub fn close_room(&self, code: &str) {
        lock(&self.rooms).remove(&bare(code));
    }

    /// An origin that has guessed too often is refused even the right code.
    pub fn find_room(
        &self,
        code: &str,
        origin: Origin,
        now: Instant,
    ) -> Result<Arc<Door>, &'static str> {
        let mut guesses = lock(&self.guesses);
        guesses.retain(|_, (_, first)| now < *first + GUESS_PERIOD);
        if guesses.get(&origin).is_some_and(|&(wrong, _)| wrong >= MOST_WRONG_CODES) {
            return Err("Too many wrong codes. Try again in a minute.");
        }
        lock(&self.rooms).get(&bare(code)).cloned().ok_or_else(|| {
            guesses.entry(origin).or_insert((0, now)).0 += 1;
            "No open room has that code."
        })
    }

    /// Keeps a seat for as long as the permit is held, unless too many are kept already.
    pub fn keep_seat(
        &self,
        key: Option<PlayerKey>,
        door: &Arc<Door>,
        cart: &CartPath,
    ) -> Option<OwnedSemaphorePermit> {
        let permit = Arc::clone(&self.kept_seats).try_acquire_owned().ok()?;
        lock(&self.waiting).extend(key.map(|key| (key, (Arc::clone(door), cart.clone()))));
        Some(permit)
    }

    pub fn free_seat(&self, key: PlayerKey, door: &Arc<Door>) {
        lock(&self.waiting).retain(|&other, (at, _)| other != key || !Arc::ptr_eq(at, door));
    }

    /// The room that waits for this player, if it has the cart that they want.
    pub fn waiting_room(
        &self,
        key: Option<PlayerKey>,
        cart: Option<&CartPath>,
    ) -> Option<Arc<Door>> {
        let (door, playing) = lock(&self.waiting).get(&key?)?.clone();
        cart.is_none_or(|cart| *cart == playing).then_some(door)
    }
}

fn last_beat(first: Instant, now: Instant) -> Instant {
    now - Duration::from_nanos_u128(now.duration_since(first).as_nanos() % BEAT.as_nanos())
}

fn bare(code: &str) -> String {
    code.to_lowercase().replace(['-', ' '], "")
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

    #[test]
    fn an_origin_is_an_ipv4_address_or_an_ipv6_network() {
        let origin = |text: &str| Origin::from(text.parse::<IpAddr>().unwrap());
        assert_eq!(origin("2001:db8::1"), origin("2001:db8::ffff:2"));
        assert_ne!(origin("2001:db8::1"), origin("2001:db8:0:1::1"));
        assert_eq!(origin("::ffff:192.0.2.1"), origin("192.0.2.1"));
        assert_ne!(origin("::ffff:192.0.2.1"), origin("::ffff:192.0.2.2"));
    }
}
