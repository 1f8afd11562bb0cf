//! One thread, with at most one game and everybody who is looking at it.
//!
//! Somebody at the launcher is alone in a room with no game. Joining another room moves them, with
//! their link and their viewer, to its thread.

mod member;
mod seats;
mod welcome;

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

pub use member::Caller;
use member::{Member, Parting};
pub use seats::Door;
use seats::{Absence, Errand, to_launcher};
pub use welcome::{Wish, welcome};

use super::arcade::{Arcade, LIBRARY_AGE};
use super::line::Farewell;
use super::locker::Locker;
use super::log;
use crate::cart::CartPath;
use crate::files::printable;
use crate::player::{DiskHost, Game, Intent, Notice};
use crate::runtime::{Options, Request};
use crate::terminal::{Event, Wire};

/// A cart that asks for the pause menu this soon after the pause key is answering that key.
const PAUSE_ANSWER: Duration = Duration::from_secs(1);

/// A game, and what goes with it.
struct Table {
    game: Game,
    cart: CartPath,
    door: Arc<Door>,
    /// Nothing, while the room is private.
    code: Option<String>,
    notices: Receiver<Notice>,
    /// The host's. It is dropped after the game, which may still have a save to write.
    locker: Arc<Locker>,
    has_logged_error: bool,
}

struct Room {
    arcade: Arc<Arcade>,
    #[expect(clippy::vec_box, reason = "a member is large, and moves between threads")]
    members: Vec<Box<Member>>,
    absences: Vec<Absence>,
    table: Option<Table>,
    /// Something has happened that may change who is shown what.
    has_changed: bool,
}

impl Room {
    /// Returns when nobody is left.
    fn run(arcade: &Arc<Arcade>, mut host: Box<Member>, cart: Option<CartPath>) {
        host.pad = Some(0);
        host.viewer.enter(Instant::now());
        let (arcade, members) = (Arc::clone(arcade), vec![host]);
        let mut room =
            Self { arcade, members, absences: Vec::new(), table: None, has_changed: true };
        if let Some(cart) = cart {
            room.start(cart);
        }
        let mut due = Instant::now();
        while let Some(deadline) = room.take_turn(due) {
            // Time that the room's own cart took says nothing of the server.
            due = deadline.max(Instant::now());
            thread::park_timeout(deadline.duration_since(Instant::now()));
        }
    }

    /// Gives the time of the next turn, if there is to be one.
    fn take_turn(&mut self, due: Instant) -> Option<Instant> {
        let now = Instant::now();
        let wait = self.arcade.strain.wait(due, now);
        self.admit(now);
        for index in (0..self.members.len()).rev() {
            self.hear(index, now);
        }
        self.give_up_on_absences(now);
        self.advance(Instant::now());
        if std::mem::take(&mut self.has_changed) {
            self.update_situations();
        }
        let now = Instant::now();
        let library = self.table.is_none().then(|| self.arcade.library(now));
        let next_tick = self.table.as_ref().and_then(|table| table.game.deadline());
        for member in &mut self.members {
            if member.skips_frame(next_tick.map_or(Duration::ZERO, |_| wait), now) {
                continue;
            }
            let Member { viewer, link, .. } = &mut **member;
            library.as_ref().inspect(|library| viewer.offer(library));
            viewer.present(link, self.table.as_mut().map(|table| &mut table.game), now);
        }

        let now = Instant::now();
        if self.members.iter().any(|member| member.caller.line.is_busy()) {
            self.arcade.strain.probe(now);
        }
        // Once a second is often enough for the cart folders, idle players and kept seats.
        let mut deadline = next_tick.unwrap_or(now + LIBRARY_AGE);
        for Member { caller, viewer, link, .. } in self.members.iter().map(|member| &**member) {
            // Wires are busy when the server is, and looking at them again would make that worse.
            let link_deadline =
                if next_tick.is_some() { link.deadline_in_play(now) } else { link.deadline(now) };
            caller.line.set_ticking(
                next_tick.is_some() && link_deadline.is_none(),
                link.probe().key_releases,
            );
            deadline =
                viewer.deadline().into_iter().chain(link_deadline).fold(deadline, Instant::min);
        }
        (!self.members.is_empty() || !self.absences.is_empty()).then_some(deadline)
    }

    fn hear(&mut self, index: usize, now: Instant) {
        // The host's going takes everybody else out too.
        let Some(member) = self.members.get_mut(index) else { return };
        let parting = member.listen();
        while let Some(event) = self.members[index].link.next_event(now) {
            let Member { viewer, link, active, .. } = &mut *self.members[index];
            if matches!(event, Event::Key(_) | Event::Mouse(_)) {
                (*active, self.has_changed) = (now, true);
            }
            let was_pausing = viewer.is_pausing();
            let intent =
                viewer.handle(&event, self.table.as_mut().map(|table| &mut table.game), link, now);
            if was_pausing && !viewer.is_pausing() {
                self.absences.iter_mut().for_each(|absence| absence.is_awaited = false);
            }
            if intent.is_some_and(|intent| !self.carry_out(index, intent, now)) {
                return;
            }
        }
        let (member, idle_time) = (&mut self.members[index], self.arcade.config.idle_time);
        if member.pad.is_none() {
            member.active = now;
        }
        let dismissal = if self.arcade.is_closing() {
            Some(Farewell::goodbye("The arcade is closing. Goodbye!"))
        } else {
            let idle = || {
                format!(
                    "No key was pressed for {} seconds, which is the limit.",
                    idle_time.as_secs()
                )
            };
            (now > member.active + idle_time).then(|| Farewell::refusal(idle()))
        };
        if let Some(parting) = parting.or(dismissal.map(Parting::Sent)) {
            self.part(index, parting, now);
        }
    }

    /// Tells whether the member is still in their place.
    fn carry_out(&mut self, index: usize, intent: Intent, now: Instant) -> bool {
        let (arcade, member) = (Arc::clone(&self.arcade), &mut self.members[index]);
        let is_host = member.pad == Some(0);
        let mut visit = |code: &str, errand| {
            let found = arcade.find_room(code, member.caller.peer.ip().into(), now);
            found.inspect_err(|why| member.viewer.tell(why, now)).ok().map(|door| (door, errand))
        };
        let journey = match (intent, &mut self.table) {
            (Intent::Join(code), _) => visit(&code, Errand::Play),
            (Intent::Watch(code), _) => visit(&code, Errand::Watch),
            (Intent::Play(cart), _) => {
                let waiting = arcade.waiting_room(member.caller.key, Some(&cart));
                if waiting.is_none() {
                    self.start(cart);
                }
                waiting.map(|door| (door, Errand::Return))
            }
            (Intent::Quit, _) => {
                self.part(index, Parting::Sent(Farewell::goodbye("Thanks for playing!")), now);
                return false;
            }
            (Intent::Leave, _) => {
                to_launcher(&arcade, self.remove(index, now), None);
                return false;
            }
            (intent, table) => {
                match (intent, table) {
                    (Intent::Refresh, _) => member.link.refresh(),
                    (Intent::Restart, Some(_)) if is_host => self.restart(now),
                    (Intent::OpenRoom, Some(table)) if is_host => {
                        table.code.get_or_insert_with(|| arcade.open_room(&table.door));
                    }
                    (Intent::CloseRoom, Some(table)) if is_host => {
                        table.code.take().inspect(|code| arcade.close_room(code));
                    }
                    _ => {}
                }
                None
            }
        };
        let Some((door, errand)) = journey else { return true };
        door.send_in(&arcade, self.remove(index, now), errand);
        false
    }

    /// Starts a cart for the one member at the launcher.
    fn start(&mut self, cart: CartPath) {
        let host = &mut self.members[0];
        log(format_args!("{} plays {}", host.caller, cart.name()));
        let locker = Arc::clone(&host.locker);
        let (game, notices) = load(&cart, &locker);
        host.viewer.enter(Instant::now());
        let door = Door::new();
        self.table =
            Some(Table { game, cart, door, code: None, notices, locker, has_logged_error: false });
    }

    fn restart(&mut self, now: Instant) {
        let Some(table) = &mut self.table else { return };
        // The old game's save must be on disk before the new one reads it.
        table.game.abandon();
        (table.game, table.notices) = load(&table.cart, &table.locker);
        table.has_logged_error = false;
        self.members.iter_mut().for_each(|member| member.viewer.enter(now));
    }

    /// Closes the room, and sends whoever is in it back to their launchers.
    fn end_game(&mut self, news: &str) {
        while !self.absences.is_empty() {
            self.end_absence(0);
        }
        if let Some(table) = self.table.take() {
            table.code.as_ref().inspect(|code| self.arcade.close_room(code));
            table.door.shut(&self.arcade);
        }
        for member in self.members.drain(..) {
            to_launcher(&self.arcade, member, Some(news));
        }
    }

    fn advance(&mut self, now: Instant) {
        let (Some(table), members) = (&mut self.table, &mut self.members) else { return };
        let is_paused = members.iter().any(|member| member.viewer.is_pausing())
            || self.absences.iter().any(|absence| absence.is_awaited);
        // With nobody to hold back, a game can wait out a link that has gone quiet.
        let is_attended =
            members.iter().any(|member| member.pad.is_some() && !member.link.is_unresponsive(now));
        table.game.set_running(is_attended && !is_paused, self.arcade.last_beat(now));
        if let Some(console) = table.game.console() {
            console.note_text(members.iter().any(|member| member.link.display().wants_text()));
        }
        table.game.advance(now, |game| {
            let mut input = game.idle_input();
            members.iter_mut().for_each(|member| member.viewer.add_input(&mut input, game, now));
            game.tick(input);
        });

        for notice in table.notices.try_iter() {
            if let Notice::Problem(problem) = notice {
                log(format_args!("{}: {problem}", table.cart.name()));
                members.iter_mut().for_each(|member| {
                    member.viewer.tell("The arcade had trouble with a save.", now)
                });
            }
        }
        if let Some(error) = table.game.error().filter(|_| !table.has_logged_error) {
            let place = error.place.as_ref().map(|at| format!(" at {}:{}", at.file, at.line));
            log(format_args!(
                "{} failed{}: {}",
                table.cart.name(),
                place.unwrap_or_default(),
                error.message
            ));
            table.has_logged_error = true;
        }
        for request in
            table.game.console().map(|console| console.take_requests()).unwrap_or_default()
        {
            self.obey_cart(request, now);
        }
    }

    /// A cart's captures would fill the server's disk with files that no player can fetch.
    fn obey_cart(&mut self, request: Request, now: Instant) {
        let Some(Table { game, .. }) = &mut self.table else { return };
        match request {
            Request::Pause => {
                let pressed = |member: &Member| {
                    member.viewer.pressed_pause.filter(|&at| now < at + PAUSE_ANSWER)
                };
                let asker = self
                    .members
                    .iter_mut()
                    .max_by_key(|member| (pressed(member), member.pad == Some(0)));
                asker.into_iter().for_each(|member| member.viewer.open_menu(game));
            }
            Request::Quit => self.end_game("The cart has ended."),
            Request::SetTitle(title) => game.title = printable(&title),
            _ => {}
        }
        self.has_changed = true;
    }
}

/// Even after a panic, nobody is left waiting at the door.
impl Drop for Room {
    fn drop(&mut self) {
        self.end_game("That room has closed.");
    }
}

fn load(cart: &CartPath, locker: &Locker) -> (Game, Receiver<Notice>) {
    let (host, notices) = DiskHost::new(locker.folder(), Some(cart.clone()));
    let options = Options { seed: rand::random(), ..Options::default() };
    let game = match cart.load() {
        Ok(loaded) => Game::new(&loaded, Box::new(host), options),
        Err(why) => Game::failed(cart.name(), &why),
    };
    (game, notices)
}
