//! One thread, which runs one [`Room`] for its visitors.
//!
//! Somebody at the launcher is alone in a room with no game. Joining another room moves their seat
//! to its thread.

mod party;
mod seats;

use std::sync::Arc;
use std::thread;
use std::time::Instant;

use super::handle::{JoinAs, RoomHandle};
use super::log::log;
use super::mailbox::{Farewell, lock};
use super::player_folder::PlayerKey;
use super::state::{Arcade, LIBRARY_AGE};
use super::visitor::{Departure, Membership, Visitor};
use crate::cart::CartPath;
use crate::player::history::Limits;
use crate::player::places::Places;
use crate::player::{
    Client, DiskHost, Game, Hosts, Intent, Notice, PartyAction, Room, Seat, Setup,
};
use seats::Absence;

const ROOM_CLOSED: &str = "That room has closed.";

struct HostedRoom {
    arcade: Arc<Arcade>,
    room: Room<Visitor>,
    handle: Arc<RoomHandle>,
    /// Nothing, while the room is private.
    code: Option<String>,
    is_listed: bool,
    absences: Vec<Absence>,
    /// Those whom a host has removed.
    expelled: Vec<PlayerKey>,
    has_logged_error: bool,
}

/// A game is its host's, saves and all.
fn setup_for(host: &Visitor, arcade: &Arcade) -> Setup {
    let folder = Arc::clone(&host.folder);
    let hosts: Hosts = Box::new(move |cart| {
        let (host, notices) = DiskHost::new(folder.path(), Some(cart.clone()));
        (Box::new(host), notices)
    });
    Setup {
        places: Some(Places::in_arcade(host.folder.path())),
        limits: Limits::ARCADE,
        replay_turns: Some(arcade.replay_turns.clone()),
        ..Setup::new(hosts)
    }
}

/// Makes this thread a room for its host, and returns when nobody is left in it.
pub fn host(arcade: &Arc<Arcade>, mut host: Seat<Visitor>, cart: Option<CartPath>) {
    let mut hosted = HostedRoom {
        arcade: Arc::clone(arcade),
        room: Room::new(setup_for(&host.client, arcade)),
        handle: RoomHandle::new(),
        code: None,
        is_listed: false,
        absences: Vec::new(),
        expelled: Vec::new(),
        has_logged_error: false,
    };
    arcade.directory.add_room(&hosted.handle);
    let place = &mut host.client.place;
    (place.number, place.pad, place.is_host) = (0, Some(0), true);
    host.viewer.enter();
    hosted.room.seats.push(host);
    hosted.list_mailboxes();
    hosted.update_seat_info();
    let mut due = Instant::now();
    if let Some(cart) = cart {
        // Somebody who was cut off asks for the cart in order to get their game back.
        let was_cut_off = hosted.room.latest_place(&cart).is_some_and(|place| !place.was_left);
        hosted.start(cart, was_cut_off, due);
    }
    while let Some(deadline) = hosted.take_turn(due) {
        // Time that the room's own cart took says nothing of the server.
        due = deadline.max(Instant::now());
        thread::park_timeout(deadline.duration_since(Instant::now()));
    }
}

/// Moves a seat to another room's thread.
pub fn join(arcade: &Arc<Arcade>, room: &RoomHandle, seat: Seat<Visitor>, role: JoinAs) {
    if let Some(refused) = room.send_in(seat, role) {
        to_launcher(arcade, refused, Some(ROOM_CLOSED));
    }
}

/// Lets nobody else find a room, and leaves nobody waiting to be let in.
pub fn close_handle(arcade: &Arc<Arcade>, room: &Arc<RoomHandle>) {
    arcade.directory.remove_room(room);
    room.shut().into_iter().for_each(|(seat, _)| to_launcher(arcade, seat, Some(ROOM_CLOSED)));
}

/// Gives a visitor a room of their own again.
fn to_launcher(arcade: &Arc<Arcade>, mut seat: Seat<Visitor>, news: Option<&str>) {
    news.inspect(|news| seat.viewer.tell(news, Instant::now()));
    arcade.spawn(move |arcade| host(arcade, seat, None));
}

impl HostedRoom {
    /// Gives the time of the next turn, if there is to be one.
    fn take_turn(&mut self, due: Instant) -> Option<Instant> {
        let now = Instant::now();
        let delay = self.arcade.overload.delay(due, now);
        self.admit(now);
        self.see_to_departures(now);
        while let Some((index, intent)) = self.running_cart(|room| room.listen(now)) {
            self.carry_out(index, intent, now);
        }
        self.give_up_on_absences(now);
        self.advance(Instant::now());
        self.update_seat_info();

        let now = Instant::now();
        let is_ticking = self.room.next_tick().is_some();
        if is_ticking && self.room.game.as_ref().is_some_and(|game| !game.is_catching_up()) {
            self.arcade.replay_turns.note_delay(delay, now);
        }
        let library = self.room.game.is_none().then(|| self.arcade.library(now));
        for Seat { client, viewer } in &mut self.room.seats {
            client.server_delay = is_ticking.then_some(delay);
            if let Some(library) = library.as_ref().filter(|_| client.place.is_host) {
                let mut parties = self.arcade.directory.listed_parties();
                parties.retain(|party| Some(&party.code) != self.code.as_ref());
                viewer.offer(library);
                viewer.offer_parties(parties);
            }
        }
        self.room.present(now);

        let now = Instant::now();
        for Seat { client, viewer } in &mut self.room.seats {
            client.end_turn(&viewer.settings, now);
            let mailbox = &client.caller.mailbox;
            mailbox.let_input_wait(is_ticking && client.status(now).deadline.is_none());
            if mailbox.is_busy() {
                self.arcade.overload.probe(now);
            }
        }
        // Once a second is often enough for the cart folders, idle players and kept seats.
        let deadline = self.room.deadline(now).into_iter().fold(now + LIBRARY_AGE, Instant::min);
        (!self.room.seats.is_empty() || !self.absences.is_empty()).then_some(deadline)
    }

    /// Does something that may run the cart's code, under the watchdog's eye.
    fn running_cart<T>(&mut self, work: impl FnOnce(&mut Room<Visitor>) -> T) -> T {
        let _running = self.handle.run_cart();
        work(&mut self.room)
    }

    fn carry_out(&mut self, index: usize, intent: Intent, now: Instant) {
        let (arcade, has_company) = (Arc::clone(&self.arcade), self.has_company());
        let visitor = &self.room.seats[index].client;
        let Membership { pad, is_host, .. } = visitor.place;
        let resumes = matches!(intent, Intent::Continue(_));
        if is_host
            && matches!(intent, Intent::Quit | Intent::Leave | Intent::Party(PartyAction::NextGame))
        {
            self.room.game.iter_mut().for_each(Game::leave);
        }
        match intent {
            Intent::Join(code) => self.visit(index, &code, JoinAs::Player, now),
            Intent::Spectate(code) => self.visit(index, &code, JoinAs::Spectator, now),
            Intent::Play(cart) | Intent::Continue(cart) if is_host => {
                let kept = arcade.directory.waiting_room(visitor.caller.identity(), Some(&cart));
                match kept.filter(|_| !has_company) {
                    Some(kept) => join(&arcade, &kept, self.remove(index, now), JoinAs::Returning),
                    None => self.start(cart, resumes, now),
                }
            }
            Intent::Quit => {
                self.depart(index, Departure::Sent(Farewell::goodbye("Thanks for playing!")), now);
            }
            // A cart that fails is no reason to break a party up.
            Intent::Leave if is_host && (!has_company || self.room.error().is_some()) => {
                self.stop_game(now)
            }
            Intent::Leave => to_launcher(&arcade, self.remove(index, now), None),
            Intent::Resume if is_host || pad.is_some() => {
                self.absences.iter_mut().for_each(|absence| absence.is_awaited = false);
                if is_host {
                    self.overrule_pauses(now);
                }
            }
            Intent::Party(action) => self.obey_party(index, action, now),
            _ => {}
        }
        self.update_seat_info();
    }

    fn visit(&mut self, index: usize, code: &str, role: JoinAs, now: Instant) {
        let (arcade, seat) = (Arc::clone(&self.arcade), &mut self.room.seats[index]);
        match arcade.directory.find_room(code, seat.client.caller.peer.ip().into(), now) {
            Ok(found) if Arc::ptr_eq(&found, &self.handle) => {
                seat.viewer.tell("You are in that party.", now)
            }
            Ok(found) => join(&arcade, &found, self.remove(index, now), role),
            Err(why) => seat.viewer.tell(why, now),
        }
    }

    fn start(&mut self, cart: CartPath, resumes: bool, now: Instant) {
        if self.arcade.is_off(&cart) {
            return self.room.announce("That cart hung the arcade, so it is turned off.", now);
        }
        for host in self.room.seats.iter().filter(|seat| seat.client.place.is_host) {
            log(format_args!("{} plays {}", host.client.caller, cart.name()));
        }
        *lock(&self.handle.cart) = Some(cart.clone());
        self.running_cart(
            |room| if resumes { room.resume(cart, now) } else { room.open(cart, now) },
        );
    }

    /// Takes the host to the launcher. The rest of the party wait for the next game.
    fn stop_game(&mut self, now: Instant) {
        self.room.stop(now);
        *lock(&self.handle.cart) = None;
    }

    /// Sends whoever is still here back to launchers of their own.
    fn close(&mut self, news: &str) {
        (self.absences, self.code) = (Vec::new(), None);
        close_handle(&self.arcade, &self.handle);
        self.stop_game(Instant::now());
        self.room.seats.drain(..).for_each(|seat| to_launcher(&self.arcade, seat, Some(news)));
    }

    fn advance(&mut self, now: Instant) {
        self.room.is_held = self.absences.iter().any(|absence| absence.is_awaited);
        let start = self.arcade.last_beat(now);
        self.running_cart(|room| room.advance_from(start, now));
        let name = || lock(&self.handle.cart).as_ref().map(CartPath::name).unwrap_or_default();
        for notice in self.room.take_notices() {
            if let Notice::Problem(problem) = notice {
                log(format_args!("{}: {problem}", name()));
            }
        }
        if let Some(error) = self.room.error().filter(|_| !self.has_logged_error) {
            let place = error.place.as_ref().map(|at| format!(" at {}:{}", at.file, at.line));
            log(format_args!("{} failed{}: {}", name(), place.unwrap_or_default(), error.message));
        }
        self.has_logged_error = self.room.error().is_some();
        if self.room.has_quit() {
            self.room.game.iter_mut().for_each(Game::leave);
            self.stop_game(now);
            self.room.announce("The cart has ended.", now);
        }
    }
}

/// Even after a panic, nobody is left waiting to be let in.
impl Drop for HostedRoom {
    fn drop(&mut self) {
        self.close(ROOM_CLOSED);
    }
}
