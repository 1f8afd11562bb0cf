//! What passes between a connection and whichever room its player is in.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::Thread;
use std::time::Instant;

use tokio::sync::Notify;
use tokio::sync::mpsc::UnboundedSender;

use crate::terminal::{Size, Wire};

const STATUS_ANSWER: &[u8] = b"\x1b[0n";

/// A room that panicked has lost its own players, and must not take the others with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The last words to a player, once their terminal is back as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Farewell {
    pub text: String,
    pub status: u32,
}

impl Farewell {
    pub fn goodbye(text: &str) -> Self {
        Self { text: text.into(), status: 0 }
    }

    pub fn refusal(text: impl Into<String>) -> Self {
        Self { text: text.into(), status: 1 }
    }
}

/// A terminal's size in cells, and in pixels.
pub type Window = (Size, (u32, u32));

/// What has come from the player since the room last looked.
#[derive(Default)]
pub struct Inbox {
    pub bytes: Vec<(Vec<u8>, Instant)>,
    pub size: Option<Window>,
    pub has_dropped: bool,
    /// The connection wants the player sent away.
    pub dismissal: Option<Farewell>,
}

pub enum Outgoing {
    Bytes(Vec<u8>),
    End(Farewell),
}

pub struct Line {
    inbox: Mutex<(Inbox, Option<Thread>)>,
    outgoing: UnboundedSender<Outgoing>,
    /// Writes that the connection has yet to take. A link sends no frame while there are any.
    unwritten: AtomicUsize,
    /// The room will soon wake anyway, and is not waiting for an answer.
    is_ticking: AtomicBool,
    /// What is held is not inferred from the times of keys, so they too can wait for a tick.
    has_releases: AtomicBool,
    ended: Notify,
}

impl Line {
    pub fn new(outgoing: UnboundedSender<Outgoing>) -> Arc<Self> {
        Arc::new(Self {
            inbox: Mutex::default(),
            outgoing,
            unwritten: AtomicUsize::new(0),
            is_ticking: AtomicBool::new(false),
            has_releases: AtomicBool::new(false),
            ended: Notify::new(),
        })
    }

    /// Adds to the inbox, and wakes its reader.
    pub fn post(&self, add: impl FnOnce(&mut Inbox)) {
        let mut guard = lock(&self.inbox);
        add(&mut guard.0);
        let reader = guard.1.clone();
        // A reader that wakes at once must not find the inbox still locked.
        drop(guard);
        reader.inspect(Thread::unpark);
    }

    /// Waking for each answer and key would double a room's turns.
    pub fn post_bytes(&self, bytes: &[u8]) {
        let add = |inbox: &mut Inbox| inbox.bytes.push((bytes.to_vec(), Instant::now()));
        let can_wait = bytes == STATUS_ANSWER || self.has_releases.load(Ordering::Relaxed);
        if can_wait && self.is_ticking.load(Ordering::Relaxed) {
            add(&mut lock(&self.inbox).0);
        } else {
            self.post(add);
        }
    }

    pub fn set_ticking(&self, is_ticking: bool, has_releases: bool) {
        self.has_releases.store(has_releases, Ordering::Relaxed);
        self.is_ticking.store(is_ticking, Ordering::Relaxed);
    }

    /// Empties the inbox. This thread is the one that later posts wake.
    pub fn collect(&self) -> Inbox {
        let (inbox, reader) = &mut *lock(&self.inbox);
        *reader = Some(std::thread::current());
        let has_dropped = inbox.has_dropped;
        std::mem::replace(inbox, Inbox { has_dropped, ..Inbox::default() })
    }

    pub fn note_written(&self) {
        self.unwritten.fetch_sub(1, Ordering::Relaxed);
    }

    /// Only the first farewell is heard.
    pub fn end(&self, farewell: Farewell) {
        // The connection may have gone already.
        let _ = self.outgoing.send(Outgoing::End(farewell));
        self.ended.notify_one();
    }

    /// Waits for a farewell to be given, even if it is queued behind other bytes.
    pub async fn ended(&self) {
        self.ended.notified().await;
    }
}

impl Wire for Arc<Line> {
    fn send(&mut self, bytes: Vec<u8>) {
        self.unwritten.fetch_add(1, Ordering::Relaxed);
        let _ = self.outgoing.send(Outgoing::Bytes(bytes));
    }

    fn is_busy(&self) -> bool {
        self.unwritten.load(Ordering::Relaxed) > 0
    }
}
