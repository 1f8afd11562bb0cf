//! The driver of every game: one cart, and everybody who is looking at it.

mod places;

pub use places::Handover;

use std::sync::mpsc::Receiver;
use std::time::Instant;

use super::capture::Capturer;
use super::client::{Client, Command};
use super::game::{Game, ReplayTurns, Travel};
use super::history::{History, Limits, Start};
use super::intent::Intent;
use super::seat_info::Pads;
use super::storage::places::Places;
use super::storage::{MovableHost, Notice};
use super::viewer::Viewer;
use crate::cart::{Cart, CartPath};
use crate::files::printable;
use crate::machine::Rom;
use crate::runtime::{CartError, Host, Request};

/// A page has no files, and is smaller without the code for them.
pub(super) const KEEPS_PLACES: bool = !cfg!(target_os = "emscripten");

/// Makes the host for each start of a cart, with the channel on which it reports.
pub type Hosts = Box<dyn FnMut(&CartPath) -> (Box<dyn Host>, Receiver<Notice>)>;

/// How a room starts its carts.
pub struct Setup {
    pub hosts: Hosts,
    /// Where games keep their places, if they do.
    pub places: Option<Places>,
    pub limits: Limits,
    pub replay_turns: Option<ReplayTurns>,
    /// What every start is seeded with. Otherwise each start differs.
    pub seed: Option<u32>,
    /// What `stat(6)` gives.
    pub parameter: String,
    pub lift_cpu_limit: bool,
    /// Whether each game keeps its [`Game::recording`].
    pub records: bool,
    /// Art and sound to play in place of the cart's own, as the editor has them.
    pub unsaved_data: Option<Box<Rom>>,
}

impl Setup {
    pub fn new(hosts: Hosts) -> Self {
        Self {
            hosts,
            places: None,
            limits: Limits::LOCAL,
            replay_turns: None,
            seed: None,
            parameter: String::new(),
            lift_cpu_limit: false,
            records: false,
            unsaved_data: None,
        }
    }

    /// How a new game begins, whatever its cart.
    pub fn start(&self) -> Start {
        Start {
            cart: 0,
            seed: self.seed.unwrap_or_else(rand::random),
            lift_cpu_limit: self.lift_cpu_limit,
            parameter: self.parameter.clone(),
        }
    }
}

/// One person in a room.
pub struct Seat<C> {
    pub client: C,
    pub viewer: Viewer,
}

/// A local game is a room with one seat. Whoever runs a room calls [`Self::listen`],
/// [`Self::advance`] and [`Self::present`] in turn, and then waits for input or for
/// [`Self::deadline`].
pub struct Room<C> {
    pub seats: Vec<Seat<C>>,
    /// Nothing, while its seats are at the launcher. It and its host are dropped before `setup`,
    /// whose folder they may still have a save to write in.
    pub game: Option<Game>,
    host: Option<MovableHost>,
    pub setup: Setup,
    /// Keeps the clock still, whatever the seats want.
    pub is_held: bool,
    /// Nothing, where the players are on other machines.
    pub capturer: Option<Capturer>,
    cart: Option<CartPath>,
    cart_name: String,
    from_host: Option<Receiver<Notice>>,
    notices: Vec<Notice>,
    has_quit: bool,
}

impl<C: Client> Room<C> {
    pub fn new(setup: Setup) -> Self {
        Self {
            seats: Vec::new(),
            game: None,
            setup,
            is_held: false,
            capturer: None,
            cart: None,
            cart_name: String::new(),
            host: None,
            from_host: None,
            notices: Vec::new(),
            has_quit: false,
        }
    }

    /// Reads a cart and plays it, or shows why it cannot be read.
    pub fn open(&mut self, path: CartPath, now: Instant) {
        match path.load() {
            Ok(cart) => self.play(cart, path, now),
            Err(why) => self.fail(&why, path, now),
        }
    }

    /// Starts a cart in place of any other.
    pub fn play(&mut self, cart: Cart, path: CartPath, now: Instant) {
        let start = Start { cart: Start::checksum_of(&cart), ..self.setup.start() };
        self.play_from(cart, path, History::new(start), now);
    }

    /// The same, but the game first catches up with a history.
    pub fn play_from(&mut self, mut cart: Cart, path: CartPath, history: History, now: Instant) {
        // The old game's saves must be stored before the new one reads them.
        self.stop(now);
        let setup = &mut self.setup;
        cart.rom = setup.unsaved_data.clone().unwrap_or(cart.rom);
        let (host, from_host) = (setup.hosts)(&path);
        let host = Box::new(self.host.insert(MovableHost::new(host)).clone());
        let recording = setup.records.then(|| history.recording());
        let game = self.game.insert(Game::new(&cart, host, history, setup.limits));
        (game.recording, game.replay_turns) = (recording, setup.replay_turns.clone());
        (self.cart, self.cart_name, self.from_host) = (Some(path), cart.name, Some(from_host));
        if KEEPS_PLACES {
            self.keep_place();
        }
    }

    /// Shows why a cart cannot be played, in place of any other.
    pub fn fail(&mut self, why: &dyn std::error::Error, path: CartPath, now: Instant) {
        self.stop(now);
        (self.game, self.cart) = (Some(Game::failed(path.name(), why)), Some(path));
    }

    /// Ends the game, once its saves are stored.
    pub fn stop(&mut self, now: Instant) {
        (self.game, self.host) = (None, None);
        (self.cart, self.has_quit) = (None, false);
        self.read_notices(now);
        self.capturer.iter_mut().for_each(Capturer::clear);
        self.viewers().for_each(Viewer::enter);
    }

    pub fn cart(&self) -> Option<&CartPath> {
        self.cart.as_ref()
    }

    pub fn error(&self) -> Option<&CartError> {
        self.game.as_ref()?.error()
    }

    /// Whether the cart has asked to be shut down.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn viewers(&mut self) -> impl Iterator<Item = &mut Viewer> {
        self.seats.iter_mut().map(|seat| &mut seat.viewer)
    }

    /// Shows everybody a message for a few seconds.
    pub fn announce(&mut self, news: &str, now: Instant) {
        self.viewers().for_each(|viewer| viewer.tell(news, now));
    }

    /// Shows a notice to those whom it concerns, and keeps it for [`Self::take_notices`].
    pub fn report(&mut self, notice: Notice, now: Instant) {
        self.viewers().for_each(|viewer| viewer.notice(&notice, now));
        self.notices.push(notice);
    }

    /// What has been reported since the last call, for a log.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// Handles the clients' events, up to the first that asks for more than a room can do. It gives
    /// that back, with the number of the seat.
    pub fn listen(&mut self, now: Instant) -> Option<(usize, Intent)> {
        for index in 0..self.seats.len() {
            while let Some((event, at)) = self.seats[index].client.next_event(now) {
                let Seat { client, viewer } = &mut self.seats[index];
                let intent = viewer.handle(&event, self.game.as_ref(), client.screen(), at);
                if let Some(left) = intent.and_then(|intent| self.carry_out(index, intent, now)) {
                    return Some((index, left));
                }
            }
        }
        None
    }

    /// Runs the ticks that are due.
    pub fn advance(&mut self, now: Instant) {
        self.advance_from(now, now);
    }

    /// The same, but a clock that has been still starts from `start`. A page needs that.
    pub fn advance_from(&mut self, start: Instant, now: Instant) {
        let Self { seats, game: Some(game), capturer, is_held, .. } = self else { return };
        let is_paused = seats.iter().any(|seat| seat.viewer.is_pausing());
        // With nobody to hold back, a game can wait out a link that has gone quiet.
        let is_attended = seats.iter().any(|Seat { client, viewer }| {
            viewer.info.pads != Pads::None && !client.status(now).is_unresponsive
        });
        let is_running = is_attended && !is_paused && !*is_held;
        set_outputs(game, seats, capturer, now);
        game.set_rewinding(is_running && seats.iter().any(|seat| seat.viewer.is_rewinding(now)));
        game.catch_up(now);
        game.set_running(is_running, start);
        game.advance(now, |game| tick(game, seats, capturer, now));
        self.read_game_news(now);
        self.read_notices(now);
        self.obey_cart(now);
    }

    /// Runs one of the cart's frames, whatever the clock says.
    pub fn run_frame(&mut self, now: Instant) {
        let Self { seats, game: Some(game), capturer, .. } = self else { return };
        set_outputs(game, seats, capturer, now);
        (0..game.frame_ticks()).for_each(|_| tick(game, seats, capturer, now));
    }

    /// Gives a view to each client that has something new to show and is ready for it.
    pub fn present(&mut self, now: Instant) {
        for Seat { client, viewer } in &mut self.seats {
            if viewer.is_stale(self.game.as_ref(), now) && client.is_ready(now) {
                let view = viewer.view(self.game.as_mut(), client.screen(), now);
                client.show(&view, now);
            }
        }
    }

    /// When the next tick is due, if the game is running.
    pub fn next_tick(&self) -> Option<Instant> {
        self.game.as_ref()?.deadline()
    }

    /// When there is next something to do, unless input comes first.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let of_seat = |seat: &Seat<C>| [seat.viewer.deadline(), seat.client.status(now).deadline];
        self.seats.iter().flat_map(of_seat).chain([self.next_tick()]).flatten().min()
    }

    fn carry_out(&mut self, index: usize, intent: Intent, now: Instant) -> Option<Intent> {
        let Seat { client, viewer } = &mut self.seats[index];
        match intent {
            Intent::Restart => self.open(self.cart.clone()?, now),
            Intent::CartItem { slot, buttons } => {
                let game = self.game.as_mut()?;
                if !game.choose(slot, buttons) {
                    return Some(viewer.close_menu());
                }
                viewer.open_menu(game);
            }
            Intent::Screenshot if self.capturer.is_none() => client.obey(Command::Screenshot),
            Intent::Gif if self.capturer.is_none() => client.obey(Command::Gif),
            Intent::Screenshot => self.capture(&Request::Screenshot, false, now),
            Intent::Gif => self.capture(&Request::SaveVideo, false, now),
            Intent::Place(_) if !KEEPS_PLACES => {}
            Intent::Place(action) => self.obey_place(index, action, now),
            Intent::Command(command) => client.obey(command),
            other => return Some(other),
        }
        None
    }

    fn obey_cart(&mut self, now: Instant) {
        let console = self.game.as_mut().and_then(Game::console);
        for request in console.map(|console| console.take_requests()).unwrap_or_default() {
            let Some(game) = &mut self.game else { return };
            match request {
                Request::Pause { .. } if game.is_replaying() => {}
                Request::Pause { pad } => {
                    let pads = |seat: &Seat<C>| seat.viewer.info.pads.range();
                    let players = self.seats.iter_mut().filter(|seat| !pads(seat).is_empty());
                    // Several may share that pad.
                    let fit =
                        |seat: &Seat<C>| (pads(seat).contains(&pad), seat.viewer.awaits_menu());
                    if let Some(asker) = players.max_by_key(|seat| fit(seat)) {
                        asker.viewer.open_menu(game);
                    }
                }
                Request::Tell(news) => {
                    self.announce(&news, now);
                    self.report(Notice::Log(news), now);
                }
                Request::Quit => self.has_quit = true,
                Request::SetTitle(title) => game.title = printable(&title),
                capture => self.capture(&capture, true, now),
            }
        }
    }

    fn capture(&mut self, request: &Request, is_from_cart: bool, now: Instant) {
        let console = self.game.as_mut().and_then(Game::console);
        let Some((console, capturer)) = console.zip(self.capturer.as_mut()) else { return };
        match capturer.obey(request, console, &self.cart_name, is_from_cart) {
            Ok(Some(path)) => {
                let news = format!("Saved {}", path.display());
                self.announce(&news, now);
                self.report(Notice::Log(printable(&news)), now);
            }
            Ok(None) => {}
            Err(problem) => self.report(Notice::Problem(problem), now),
        }
    }

    fn read_notices(&mut self, now: Instant) {
        while let Some(notice) = self.from_host.as_ref().and_then(|host| host.try_recv().ok()) {
            self.report(notice, now);
        }
    }
}

/// Gathers everybody's input, runs one tick, and hands out its sound.
fn tick<C: Client>(
    game: &mut Game,
    seats: &mut [Seat<C>],
    capturer: &mut Option<Capturer>,
    now: Instant,
) {
    let mut input = game.idle_input();
    seats.iter_mut().for_each(|seat| seat.viewer.add_input(&mut input, game, now));
    game.tick(input);
    for Seat { client, viewer } in seats {
        client.play(game.samples(), viewer.settings.loudness());
    }
    let is_forward = !matches!(game.travel(), Some(Travel::Rewinding { .. }));
    if let Some((capturer, console)) = capturer.as_mut().zip(game.console()).filter(|_| is_forward)
    {
        capturer.add_tick(console);
    }
}

/// Spares the console from making what nobody would get.
fn set_outputs<C: Client>(
    game: &mut Game,
    seats: &[Seat<C>],
    capturer: &Option<Capturer>,
    now: Instant,
) {
    let is_heard = seats.iter().any(|seat| seat.client.status(now).is_listening)
        || capturer.as_ref().is_some_and(Capturer::wants_sound);
    // A window or a page has no display modes, and draws text as pixels.
    let is_terminal = |seat: &Seat<C>| !seat.client.screen().modes().is_empty();
    let wants_text = seats.iter().any(|seat| seat.viewer.wants_text() && is_terminal(seat));
    game.timeline().into_iter().for_each(|timeline| timeline.set_outputs(is_heard, wants_text));
}
