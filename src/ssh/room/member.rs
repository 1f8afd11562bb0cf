//! One connected person, who goes from room to room.

use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::player::ui::Launcher;
use crate::player::{Front, Library, Viewer};
use crate::ssh::line::{Farewell, Line};
use crate::ssh::locker::{Locker, PlayerKey};
use crate::ssh::log;
use crate::ssh::strain::Thinning;
use crate::terminal::{Identity, Link, Size};

pub struct Caller {
    pub line: Arc<Line>,
    pub peer: SocketAddr,
    /// Nothing, for a guest.
    pub key: Option<PlayerKey>,
    /// The `-p PORT HOST` that leads here from where they are.
    pub destination: String,
}

/// However a caller is lost, even in a panic, their connection ends.
impl Drop for Caller {
    fn drop(&mut self) {
        self.line.end(Farewell::refusal("Sorry: something went wrong in the arcade."));
    }
}

impl fmt::Display for Caller {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.key {
            Some(key) => write!(out, "{} {:.12}", self.peer, key.to_string()),
            None => write!(out, "{} guest", self.peer),
        }
    }
}

/// Why a member can stay no longer.
pub enum Parting {
    Dropped,
    Sent(Farewell),
}

pub struct Member {
    pub caller: Caller,
    pub link: Link,
    pub viewer: Viewer,
    pub locker: Arc<Locker>,
    /// Nothing, for a spectator.
    pub pad: Option<usize>,
    /// When they last pressed or clicked anything.
    pub active: Instant,
    thinning: Thinning,
}

impl Member {
    pub fn new(
        caller: Caller,
        identity: Identity,
        size: Size,
        locker: Locker,
        library: Library,
    ) -> Box<Self> {
        let now = Instant::now();
        let (settings, problems) = locker.settings();
        problems.iter().for_each(|problem| log(format_args!("{caller}: {problem}")));
        Box::new(Self {
            link: Link::open(Box::new(Arc::clone(&caller.line)), size, identity, now),
            viewer: Viewer::new(settings, Front::Ssh, Some(Launcher::new(library, true)), now),
            caller,
            locker: Arc::new(locker),
            pad: None,
            active: now,
            thinning: Thinning::default(),
        })
    }

    pub fn skips_frame(&mut self, wait: Duration, now: Instant) -> bool {
        self.thinning.skips(wait, self.pad.map(|_| self.active), now)
    }

    /// Passes what has come from the connection to the link.
    pub fn listen(&mut self) -> Option<Parting> {
        let inbox = self.caller.line.collect();
        if let Some((size, pixels)) = inbox.size {
            self.link.resize(size, pixels);
        }
        inbox.bytes.iter().for_each(|(bytes, at)| self.link.receive(bytes, *at));
        inbox.dismissal.map(Parting::Sent).or(inbox.has_dropped.then_some(Parting::Dropped))
    }

    /// Restores their terminal, waits for its last answers, and ends the connection.
    pub fn see_off(&mut self, farewell: Farewell) {
        log(format_args!("{} leaves: {}", self.caller, farewell.text));
        self.caller.line.set_ticking(false, false);
        self.link.close(Instant::now());
        while !matches!(self.listen(), Some(Parting::Dropped))
            && let Some(until) = self.link.drain_until(Instant::now())
        {
            std::thread::park_timeout(until.duration_since(Instant::now()));
        }
        self.caller.line.end(farewell);
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        self.link.close(Instant::now());
    }
}
