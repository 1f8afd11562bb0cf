//! One person at one screen: their keys, settings and menus. A game may have several.

mod drawing;
mod events;

use std::time::{Duration, Instant};

use super::controls::Controls;
use super::game::Game;
use super::library::Library;
use super::settings::Settings;
use super::ui::{Doctor, Launcher, Menu};
use super::workshop::Panel;
use crate::cart::CartPath;
use crate::machine::{Input, PLAYERS};
use crate::terminal::{Features, Link};

const TOAST_TIME: Duration = Duration::from_secs(4);
const KEY_TEST_FRAME: Duration = Duration::from_millis(30);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Front {
    Terminal,
    Window,
    Ssh,
}

/// Which pads a keyboard works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// Each of the keyboard's players has the pad of their number.
    Everyone,
    /// The keyboard's first player has this pad.
    Pad(usize),
    Watching,
}

/// How others can come into a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub code: String,
    /// The `ssh` command, up to the word `join`.
    pub command: String,
    /// Who is there already.
    pub company: String,
}

/// What decides which choices a viewer is offered.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    pub front: Front,
    pub seat: Seat,
    pub is_host: bool,
    pub has_launcher: bool,
    pub invitation: Option<Invitation>,
    /// Why the game is standing still for somebody else.
    pub hold_up: Option<String>,
}

/// Something that a viewer wants and cannot do alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Play(CartPath),
    Restart,
    /// From the cart, to the launcher if there is one.
    Leave,
    Quit,
    Suspend,
    /// Draw the whole screen afresh.
    Refresh,
    Screenshot,
    Gif,
    Fullscreen,
    OpenRoom,
    CloseRoom,
    Join(String),
    Watch(String),
    // The viewer carries out the rest itself.
    Resume,
    Doctor,
    CartItem {
        slot: u8,
        buttons: u8,
    },
}

/// What a viewer needs to know of its screen to make sense of an event.
pub trait Screen {
    fn features(&self) -> Features;

    /// The cart's pixel under a mouse event's column and row.
    fn to_pixel(&self, column: u16, row: u16) -> (i16, i16);
}

impl Screen for Link {
    fn features(&self) -> Features {
        Link::features(self)
    }

    fn to_pixel(&self, column: u16, row: u16) -> (i16, i16) {
        self.display().to_pixel(column, row)
    }
}

pub struct Viewer {
    pub settings: Settings,
    pub situation: Situation,
    /// Shown whenever there is no game.
    pub launcher: Option<Launcher>,
    /// When the pause key was last sent to the cart.
    pub pressed_pause: Option<Instant>,
    /// The author's tools, while a cart is being watched.
    pub(super) panel: Option<Panel>,
    controls: Controls,
    doctor: Option<Doctor>,
    menu: Option<Menu>,
    toast: Option<(String, Instant)>,
    /// The first hints are shown until then, unless there is other news.
    greeting: Option<Instant>,
    /// The game's revision when it was last drawn, or nothing if something else has changed.
    drawn: Option<u64>,
    drawn_at: Instant,
    told_of_end: bool,
}

impl Viewer {
    pub fn new(settings: Settings, front: Front, launcher: Option<Launcher>, now: Instant) -> Self {
        let (seat, has_launcher) = (Seat::Everyone, launcher.is_some());
        Self {
            settings,
            situation: Situation {
                front,
                seat,
                is_host: true,
                has_launcher,
                invitation: None,
                hold_up: None,
            },
            launcher,
            pressed_pause: None,
            panel: None,
            controls: Controls::default(),
            doctor: None,
            menu: None,
            toast: None,
            greeting: None,
            drawn: None,
            drawn_at: now,
            told_of_end: false,
        }
    }

    /// Starts afresh, on coming into a game or out of one.
    pub fn enter(&mut self, now: Instant) {
        self.controls.release_all();
        (self.menu, self.doctor, self.told_of_end) = (None, None, false);
        self.greeting =
            Some(now + TOAST_TIME).filter(|_| self.panel.as_ref().is_none_or(Panel::is_new));
        self.touch();
    }

    /// Shows a message for a few seconds.
    pub fn tell(&mut self, message: &str, now: Instant) {
        self.toast = Some((crate::files::printable(message), now + TOAST_TIME));
        self.touch();
    }

    /// Notes that the screen needs drawing again.
    pub fn touch(&mut self) {
        self.drawn = None;
    }

    /// Keeps the launcher up to date with the cart folders.
    pub fn offer(&mut self, library: &Library) {
        if self.launcher.as_mut().is_some_and(|launcher| launcher.set_library(library)) {
            self.touch();
        }
    }

    pub fn open_menu(&mut self, game: &mut Game) {
        if let Some(console) = game.console() {
            self.menu.get_or_insert_default().cart_items = console.menu_items();
            self.controls.release_all();
            self.touch();
        }
    }

    pub fn open_doctor(&mut self) {
        self.doctor = Some(Doctor::default());
        self.touch();
    }

    pub fn is_pausing(&self) -> bool {
        self.menu.is_some() && self.situation.seat != Seat::Watching
    }

    /// Adds this viewer's part of one tick's input.
    pub fn add_input(&mut self, input: &mut Input, game: &Game, now: Instant) {
        let seats = match self.situation.seat {
            Seat::Everyone => 0..PLAYERS,
            Seat::Pad(pad) => pad..pad + 1,
            Seat::Watching => return,
        };
        self.controls.sample(input, seats, game.frame_ticks(), now);
    }

    /// When the screen will change by itself.
    pub fn deadline(&self) -> Option<Instant> {
        let is_testing = self.doctor.as_ref().is_some_and(|doctor| doctor.is_live);
        let key_test = (is_testing && self.drawn.is_some()).then(|| self.drawn_at + KEY_TEST_FRAME);
        [self.toast.as_ref().map(|toast| toast.1), self.greeting, key_test]
            .into_iter()
            .flatten()
            .min()
    }

    /// Whether there may be something new to draw.
    pub fn is_stale(&mut self, game: Option<&Game>, now: Instant) -> bool {
        if self.deadline().is_some_and(|due| due <= now) {
            self.toast.take_if(|(_, until)| *until <= now);
            self.greeting.take_if(|until| *until <= now);
            self.touch();
        }
        self.drawn != Some(game.map_or(0, Game::revision))
    }
}
