//! One connected person, who goes from room to room.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fmt, io};

use unicode_width::UnicodeWidthChar;

use super::log::log;
use super::mailbox::{Farewell, Mailbox, WindowSize};
use super::overload::FrameSkipper;
use super::player_folder::{PlayerFolder, PlayerKey};
use crate::machine::PLAYERS;
use crate::player::settings::Settings;
use crate::player::ui::LONGEST_NAME;
use crate::player::{Client, Command, Event, Screen, Status, View};

/// A client at the far end of a byte stream, which writes to the caller's mailbox.
pub trait StreamClient: Client + Send {
    fn receive(&mut self, bytes: &[u8], at: Instant) -> Result<(), Farewell>;

    fn resize(&mut self, _size: WindowSize) {}

    /// Called after each of its room's turns, with its viewer's settings.
    fn end_turn(&mut self, _settings: &Settings, _now: Instant) {}

    /// Gives the player their screen back.
    fn close(&mut self, _now: Instant) {}

    /// After closing, how long bytes may still be on their way that must be swallowed.
    fn drain_until(&self, _now: Instant) -> Option<Instant> {
        None
    }
}

/// Who is on a connection.
pub struct Caller {
    pub mailbox: Arc<Mailbox>,
    pub peer: SocketAddr,
    /// Nothing, for a guest.
    pub key: Option<PlayerKey>,
    /// What the arcade's host wrote beside that key.
    pub key_comment: String,
    /// The secret that `connect` brings, which plain ssh lacks.
    pub token: Option<PlayerKey>,
    /// Their last connection dropped, so they want its game, whatever they first asked for.
    pub is_returning: bool,
    /// The connection carries sound beside its bytes.
    pub wants_sound: bool,
    /// The `-p PORT HOST` that leads here from where they are.
    pub destination: String,
}

impl Caller {
    /// What they are known by after a drop.
    pub fn identity(&self) -> Option<PlayerKey> {
        // A guest who knew a key's hash must not be able to pass for its owner.
        self.key.or(self.token.map(PlayerKey::of_token))
    }
}

/// However a caller is lost, even in a panic, their connection ends.
impl Drop for Caller {
    fn drop(&mut self) {
        self.mailbox.end(Farewell::refusal("Sorry: something went wrong in the arcade."));
        self.mailbox.note_released();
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

/// Why a visitor can stay no longer.
pub enum Departure {
    Dropped,
    Sent(Farewell),
}

/// Somebody's place in a party.
#[derive(Clone, Debug, Default)]
pub struct Membership {
    /// Those who came to play have the first eight.
    pub number: usize,
    pub name: Option<String>,
    pub pad: Option<usize>,
    pub is_host: bool,
}

impl Membership {
    pub fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| match self.number.checked_sub(PLAYERS) {
            None => format!("Player {}", self.number + 1),
            Some(number) => format!("Spectator {}", number + 1),
        })
    }
}

/// Only characters that show as themselves: no controls, and nothing that turns or hides the rest.
fn plain_name(text: &str) -> Option<String> {
    let shown = text.trim().chars().filter(|letter| letter.width().is_some_and(|width| width > 0));
    Some(shown.take(LONGEST_NAME).collect::<String>()).filter(|name| !name.trim().is_empty())
}

pub struct Visitor {
    pub caller: Caller,
    pub folder: Arc<PlayerFolder>,
    pub place: Membership,
    /// When they last pressed or clicked anything.
    pub active: Instant,
    /// While their game is running, how far behind the server is.
    pub server_delay: Option<Duration>,
    client: Box<dyn StreamClient>,
    skipper: FrameSkipper,
    /// This turn's, for a connection that carries sound.
    samples: Vec<i16>,
}

impl Visitor {
    pub fn new(caller: Caller, client: Box<dyn StreamClient>, folder: PlayerFolder) -> Self {
        // A comment is usually USER@MACHINE.
        let user = caller.key_comment.split('@').next().unwrap_or_default();
        let name = plain_name(&folder.name()).or_else(|| plain_name(user));
        Self {
            caller,
            folder: Arc::new(folder),
            place: Membership { name, ..Membership::default() },
            active: Instant::now(),
            server_delay: None,
            client,
            skipper: FrameSkipper::default(),
            samples: Vec::new(),
        }
    }

    pub fn rename(&mut self, name: &str) -> io::Result<()> {
        self.place.name = plain_name(name);
        self.folder.set_name(self.place.name.as_deref().unwrap_or_default())
    }

    pub fn end_turn(&mut self, settings: &Settings, now: Instant) {
        self.client.end_turn(settings, now);
        if !self.samples.is_empty() {
            self.caller.mailbox.play(std::mem::take(&mut self.samples));
        }
    }

    /// Passes what has come from the connection to the client.
    pub fn collect(&mut self) -> Option<Departure> {
        let inbox = self.caller.mailbox.collect();
        inbox.size.into_iter().for_each(|size| self.client.resize(size));
        let heard = inbox.bytes.iter().try_for_each(|(bytes, at)| self.client.receive(bytes, *at));
        inbox
            .dismissal
            .or(heard.err())
            .map(Departure::Sent)
            .or(inbox.has_dropped.then_some(Departure::Dropped))
    }

    /// Restores their screen, waits for its last answers, and ends the connection.
    pub fn see_off(mut self, farewell: Farewell) {
        log(format_args!("{} leaves: {}", self.caller, farewell.text));
        self.caller.mailbox.let_input_wait(false);
        self.client.close(Instant::now());
        while !matches!(self.collect(), Some(Departure::Dropped))
            && let Some(until) = self.client.drain_until(Instant::now())
        {
            std::thread::park_timeout(until.duration_since(Instant::now()));
        }
        self.caller.mailbox.end(farewell);
    }
}

impl Client for Visitor {
    fn next_event(&mut self, now: Instant) -> Option<(Event, Instant)> {
        let (event, at) = self.client.next_event(now)?;
        if matches!(event, Event::Key(_) | Event::Mouse(_) | Event::Gamepads(_)) {
            self.active = now;
        }
        Some((event, at))
    }

    fn status(&self, now: Instant) -> Status {
        let status = self.client.status(now);
        // Connections are busy when the server is, and looking again before the next tick would
        // make that worse.
        let awaits_tick = self.server_delay.is_some() && self.caller.mailbox.is_busy();
        Status {
            deadline: status.deadline.filter(|_| !awaits_tick),
            is_listening: status.is_listening || self.caller.wants_sound,
            ..status
        }
    }

    fn screen(&self) -> &dyn Screen {
        self.client.screen()
    }

    fn is_ready(&mut self, now: Instant) -> bool {
        let (delay, last_key) =
            (self.server_delay.unwrap_or_default(), self.place.pad.map(|_| self.active));
        !self.skipper.skips(delay, last_key, now) && self.client.is_ready(now)
    }

    fn show(&mut self, view: &View, now: Instant) {
        self.client.show(view, now);
    }

    fn play(&mut self, samples: &[i16], volume: f32) {
        if self.caller.wants_sound {
            let scaled = samples.iter().map(|&sample| (f32::from(sample) * volume.powi(2)) as i16);
            self.samples.extend(scaled);
        }
        self.client.play(samples, volume);
    }

    fn obey(&mut self, command: Command) {
        self.client.obey(command);
    }
}

impl Drop for Visitor {
    fn drop(&mut self) {
        self.client.close(Instant::now());
    }
}
