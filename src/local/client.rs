//! A terminal or a window, with this machine's speakers and gamepads added.

use std::env;
use std::time::{Duration, Instant};

use super::gamepads::{self, Gamepads};
use super::speaker::Speaker;
use crate::player::{Client, Command, Event, GamepadState, Screen, Status, View};

/// How often gamepads are read while no cart is running here.
const GAMEPAD_POLL: Duration = Duration::from_millis(50);
/// The same while one is plugged in and the cart is elsewhere, which no tick of ours keeps up with.
const REMOTE_GAMEPAD_POLL: Duration = Duration::from_millis(4);

pub struct LocalClient<C> {
    pub display: C,
    /// Nothing is waiting for a gamepad, so none is worth waking for.
    pub is_idle: bool,
    is_remote: bool,
    speaker: Speaker,
    gamepads: Option<Gamepads>,
    last_poll: GamepadState,
}

impl<C: Client> LocalClient<C> {
    /// Inside an SSH login the devices are in another room, so they are left alone, unless a
    /// variable says where to find the player's own.
    pub fn new(display: C) -> Self {
        let is_far = crate::platform::is_ssh_login();
        let has_sound = !is_far || env::var_os("PULSE_SERVER").is_some();
        let has_gamepads = !is_far || env::var_os(gamepads::ROOT_VARIABLE).is_some();
        Self {
            display,
            is_idle: false,
            is_remote: false,
            speaker: if has_sound { Speaker::open() } else { Speaker::default() },
            gamepads: has_gamepads.then(Gamepads::open),
            last_poll: GamepadState::default(),
        }
    }

    /// While this is so, what is written to standard error is lost.
    pub fn mutes_stderr(&self) -> bool {
        self.speaker.is_opening()
    }

    /// For a room that is across a network.
    pub fn play_remotely(&mut self) {
        self.is_remote = true;
        self.speaker.expect_jitter();
    }

    fn poll_gamepads(&mut self) -> Option<GamepadState> {
        let state = self.gamepads.as_mut()?.poll();
        let before = std::mem::replace(&mut self.last_poll, state);
        (state.raw != before.raw).then_some(state)
    }
}

impl<C: Client> Client for LocalClient<C> {
    fn next_event(&mut self, now: Instant) -> Option<(Event, Instant)> {
        self.display.next_event(now).or_else(|| Some((Event::Gamepads(self.poll_gamepads()?), now)))
    }

    fn status(&self, now: Instant) -> Status {
        let is_plugged_in = self.last_poll.raw.iter().any(|gamepad| gamepad.model != 0);
        let period =
            if self.is_remote && is_plugged_in { REMOTE_GAMEPAD_POLL } else { GAMEPAD_POLL };
        let next_poll = self.gamepads.as_ref().filter(|_| !self.is_idle).map(|_| now + period);
        Status {
            deadline: self.display.status(now).deadline.into_iter().chain(next_poll).min(),
            is_listening: self.speaker.is_listening(),
            // Its player is still there, even if the terminal stalls.
            is_unresponsive: false,
        }
    }

    fn screen(&self) -> &dyn Screen {
        self.display.screen()
    }

    fn is_ready(&mut self, now: Instant) -> bool {
        self.display.is_ready(now)
    }

    fn show(&mut self, view: &View, now: Instant) {
        self.display.show(view, now);
    }

    fn play(&mut self, samples: &[i16], volume: f32) {
        self.speaker.play(samples, volume);
    }

    fn obey(&mut self, command: Command) {
        self.display.obey(command);
    }
}
