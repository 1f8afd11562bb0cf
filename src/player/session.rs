//! Playing on this machine: one viewer and their game, with sound, gamepads and files.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use super::album::Album;

use super::recording::Recording;
use super::ui::Step;
use super::workshop::{FirstSaves, Workshop};
use super::{DiskHost, Game, Gamepads, Intent, Notice, Screen, Speaker, Viewer};
use crate::cart::{Cart, CartPath};
use crate::machine::{Button, Rom};
use crate::runtime::{CartError, Host, MemoryHost, Options, Request};
use crate::terminal::{Event, Tty};

/// How often gamepads are read while no cart is running.
const GAMEPAD_POLL: Duration = Duration::from_millis(50);
/// Older lines are dropped from the log.
const MOST_LOG_LINES: usize = 1000;

/// A front end calls [`Self::handle`] with each event and [`Self::advance`] at each
/// [`Self::deadline`], then draws. [`Self::run_in`] does all that on a terminal.
pub struct Session<'a> {
    pub viewer: Viewer,
    pub game: Option<Game>,
    /// What every start of the cart is seeded with. Otherwise each start differs.
    pub seed: Option<u32>,
    /// Carts get a fixed date and no saves, as when headless, so that a recording replays exactly.
    pub is_repeatable: bool,
    /// Whether each game keeps its [`Game::recording`].
    pub records: bool,
    /// Art and sound to play in place of the cart's own, as the editor has them.
    pub unsaved_data: Option<Box<Rom>>,
    /// Lines from `printh`, and problems with files, for standard error once the screen allows.
    pub log: VecDeque<String>,
    pub(super) workshop: Option<Workshop>,
    pub(super) first_saves: Option<FirstSaves>,
    cart: Option<(Cart, Option<CartPath>)>,
    speaker: &'a Speaker,
    gamepads: Gamepads,
    notices: Option<Receiver<Notice>>,
    data_folder: Option<PathBuf>,
    album: Album,
    is_over: bool,
}

impl<'a> Session<'a> {
    pub fn new(viewer: Viewer, speaker: &'a Speaker) -> Self {
        let data_folder = DiskHost::usual_folder();
        Self {
            viewer,
            game: None,
            seed: None,
            is_repeatable: false,
            records: false,
            unsaved_data: None,
            log: VecDeque::new(),
            workshop: None,
            first_saves: None,
            cart: None,
            speaker,
            gamepads: Gamepads::open(),
            notices: None,
            album: Album::new(data_folder.as_deref()),
            data_folder,
            is_over: false,
        }
    }

    /// Starts a cart in place of any other. `path` is where its siblings are.
    pub fn play(&mut self, mut cart: Cart, path: Option<CartPath>, now: Instant) {
        self.stop(now);
        cart.rom = self.unsaved_data.clone().unwrap_or(cart.rom);
        let host: Box<dyn Host> = match &self.data_folder {
            _ if self.is_repeatable => {
                let (log, notices) = mpsc::sync_channel(MOST_LOG_LINES);
                self.notices = Some(notices);
                let host = path.clone().map(MemoryHost::beside).unwrap_or_default();
                Box::new(host.logging(move |line| _ = log.try_send(Notice::Log(line.into()))))
            }
            Some(folder) => {
                let (host, notices) = DiskHost::new(folder, path.clone());
                self.notices = Some(notices);
                Box::new(host)
            }
            None => {
                self.report("there is no home folder, so nothing will be saved".into(), now);
                Box::new(MemoryHost::default())
            }
        };
        let host = self.first_saves.iter().fold(host, |host, first| first.over(host));
        let seed = self.seed.unwrap_or_else(rand::random);
        let lift_cpu_limit = self.viewer.settings.lift_cpu_limit;
        let options = Options { seed, lift_cpu_limit, ..Options::default() };
        let game = self.game.insert(Game::new(&cart, host, options));
        game.recording = self.records.then(|| Recording::new(seed));
        self.cart = Some((cart, path));
    }

    /// Ends the game, once its saves are on disk.
    pub fn stop(&mut self, now: Instant) {
        (self.game, self.cart) = (None, None);
        self.read_notices(now);
        self.album.clear();
        self.viewer.enter(now);
    }

    /// Shows a problem now, and keeps it for standard error.
    pub fn report(&mut self, problem: String, now: Instant) {
        self.viewer.tell(&problem, now);
        self.note(format!("warning: {problem}"));
    }

    /// Whether the player has left, or the cart has asked to.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn error(&self) -> Option<&CartError> {
        self.game.as_ref()?.error()
    }

    /// Gives back what only the front end can do: suspending, refreshing and fullscreen.
    pub fn handle(&mut self, event: &Event, screen: &dyn Screen, now: Instant) -> Option<Intent> {
        if self.with_workshop(|workshop, session| workshop.handle(session, event, now))
            == Some(true)
        {
            return None;
        }
        let intent = self.viewer.handle(event, self.game.as_mut(), screen, now)?;
        self.carry_out(intent, now)
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let next_tick = self.game.as_ref().and_then(Game::deadline);
        let next_look = self.workshop.as_ref().map(|workshop| workshop.deadline(now));
        [next_tick.or(Some(now + GAMEPAD_POLL)), self.viewer.deadline(), next_look]
            .into_iter()
            .flatten()
            .min()
    }

    /// Runs the ticks that are due. It gives back what [`Self::handle`] does.
    pub fn advance(&mut self, screen: &dyn Screen, now: Instant) -> Option<Intent> {
        self.speaker.set_volume(self.viewer.settings.loudness());
        self.with_workshop(|workshop, session| workshop.advance(session, now));
        let is_held = self.workshop.as_ref().is_some_and(Workshop::is_holding);
        let mut game = self.game.take();
        if let Some(game) = &mut game {
            game.set_running(!self.viewer.is_pausing() && !is_held, now);
            game.advance(now, |game| self.tick(game, now));
        }
        self.game = game;
        self.read_notices(now);
        self.obey_cart(now);
        let is_running = self.game.as_ref().and_then(Game::deadline).is_some();
        if is_running { None } else { self.navigate_by_gamepad(screen, now) }
    }

    /// Plays until the player leaves. With no launcher to go back to, a cart's error ends it too.
    pub fn run_in(&mut self, tty: &mut Tty) {
        while !self.is_over && (self.error().is_none() || self.outlasts_errors()) {
            self.take_turn(tty);
        }
    }

    /// Whether there is a launcher to go back to, or a file to be mended.
    pub fn outlasts_errors(&self) -> bool {
        self.viewer.launcher.is_some() || self.workshop.is_some()
    }

    /// Runs one of the cart's frames, whatever the clock says.
    pub(super) fn run_frame(&mut self, now: Instant) {
        let Some(mut game) = self.game.take() else { return };
        (0..game.frame_ticks()).for_each(|_| self.tick(&mut game, now));
        self.game = Some(game);
    }

    fn with_workshop<T>(
        &mut self,
        action: impl FnOnce(&mut Workshop, &mut Self) -> T,
    ) -> Option<T> {
        let mut workshop = self.workshop.take()?;
        let outcome = action(&mut workshop, self);
        self.workshop = Some(workshop);
        Some(outcome)
    }

    /// Runs what is due, draws, and waits for one event, which it handles and gives back.
    pub fn take_turn(&mut self, tty: &mut Tty) -> Option<Event> {
        if let Some(console) = self.game.as_mut().and_then(Game::console) {
            // A cart that ends, or is paused, has no later frame to note its text for a resize.
            console.note_text(true);
        }
        self.advance(&tty.link, Instant::now());
        self.viewer.present(&mut tty.link, self.game.as_mut(), Instant::now());
        if !self.log.is_empty() && !io::stderr().is_terminal() {
            self.print_log();
        }
        let event = tty.next_event(self.deadline(Instant::now()))?;
        match self.handle(&event, &tty.link, Instant::now()) {
            Some(Intent::Suspend) => tty.suspend(),
            Some(Intent::Refresh) => tty.link.refresh(),
            _ => {}
        }
        Some(event)
    }

    /// Moves the log to standard error.
    pub fn print_log(&mut self) {
        if self.speaker.is_opening() {
            return;
        }
        // After a hang-up there is nobody left to tell.
        let _ = self.log.drain(..).try_for_each(|line| writeln!(io::stderr(), "{line}"));
    }

    fn tick(&mut self, game: &mut Game, now: Instant) {
        let mut input = game.idle_input();
        self.viewer.add_input(&mut input, game, now);
        let gamepads = self.gamepads.poll();
        for (pad, held) in input.pads.iter_mut().zip(gamepads.held) {
            (pad.held, pad.guessed) = (pad.held | held, pad.guessed & !held);
        }
        if gamepads.menu {
            self.viewer.open_menu(game);
        }
        let Some(console) = game.console() else { return };
        console.make_sound(self.speaker.is_listening() || self.album.wants_sound());
        game.tick(input);
        if let Some(console) = game.console() {
            self.speaker.play(console.samples());
            self.album.add_tick(console);
        }
    }

    fn navigate_by_gamepad(&mut self, screen: &dyn Screen, now: Instant) -> Option<Intent> {
        let gamepads = self.gamepads.poll();
        let is_pressed =
            |button: &Button| gamepads.pressed.iter().any(|pad| pad & button.mask() != 0);
        let start = if self.game.is_some() { Step::Back } else { Step::Choose };
        let pressed = Button::ALL.into_iter().find(is_pressed).map(Step::of_button);
        let step = pressed.or(gamepads.menu.then_some(start))?;
        let intent = self.viewer.step(step, self.game.as_mut(), &screen.features(), now)?;
        self.carry_out(intent, now)
    }

    fn obey_cart(&mut self, now: Instant) {
        let console = self.game.as_mut().and_then(Game::console);
        for request in console.map(|console| console.take_requests()).unwrap_or_default() {
            let Some(game) = &mut self.game else { return };
            match request {
                Request::Pause if game.is_replaying() => {}
                Request::Pause => self.viewer.open_menu(game),
                Request::Quit => _ = self.carry_out(Intent::Leave, now),
                Request::SetTitle(title) => game.title = crate::files::printable(&title),
                capture => self.capture(&capture, true, now),
            }
        }
    }

    fn carry_out(&mut self, intent: Intent, now: Instant) -> Option<Intent> {
        match intent {
            Intent::Play(path) => self.open(path, now),
            Intent::Restart if self.workshop.is_some() => {
                self.with_workshop(|workshop, session| workshop.start_afresh(session, None, now));
            }
            Intent::Restart => match self.cart.take() {
                Some((_, Some(path))) => self.open(path, now),
                Some((cart, None)) => self.play(cart, None, now),
                None => {}
            },
            Intent::Leave if self.viewer.launcher.is_some() => self.stop(now),
            Intent::Leave | Intent::Quit => self.is_over = true,
            Intent::Screenshot => self.capture(&Request::Screenshot, false, now),
            Intent::Gif => self.capture(&Request::SaveVideo, false, now),
            other => return Some(other),
        }
        None
    }

    /// Reads a cart and plays it, or shows why it cannot be read.
    pub fn open(&mut self, path: CartPath, now: Instant) {
        match path.load() {
            Ok(cart) => self.play(cart, Some(path), now),
            Err(why) => {
                self.stop(now);
                self.game = Some(Game::failed(path.name(), &why));
                self.cart = Some((Cart::from_code(&path.name(), ""), Some(path)));
            }
        }
    }

    fn capture(&mut self, request: &Request, is_from_cart: bool, now: Instant) {
        let console = self.game.as_mut().and_then(Game::console);
        let Some((console, (cart, _))) = console.zip(self.cart.as_ref()) else { return };
        match self.album.obey(request, console, &cart.name, is_from_cart) {
            Ok(Some(path)) => {
                let news = format!("Saved {}", path.display());
                self.viewer.tell(&news, now);
                self.note(news);
            }
            Ok(None) => {}
            Err(problem) => self.report(problem, now),
        }
    }

    fn read_notices(&mut self, now: Instant) {
        while let Some(notice) = self.notices.as_ref().and_then(|notices| notices.try_recv().ok()) {
            match notice {
                Notice::Log(line) => self.note(line),
                Notice::Problem(problem) => self.report(problem, now),
            }
        }
    }

    fn note(&mut self, line: String) {
        if let Some(panel) = &mut self.viewer.panel {
            panel.note(&line);
            self.viewer.touch();
        }
        if self.log.len() == MOST_LOG_LINES {
            self.log.pop_front();
        }
        self.log.push_back(line);
    }
}
