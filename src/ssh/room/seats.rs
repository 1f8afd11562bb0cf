//! Who is in a room: arrivals, pads, departures, and the seats kept for dropped links.

use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};
use std::time::Instant;

use tokio::sync::OwnedSemaphorePermit;

use super::{Member, Parting, Room};
use crate::machine::PLAYERS;
use crate::player::{Invitation, Seat};
use crate::ssh::arcade::Arcade;
use crate::ssh::line::{Farewell, lock};
use crate::ssh::locker::PlayerKey;
use crate::ssh::log;

/// Every one is drawn for by the room's one thread.
const MOST_SPECTATORS: usize = 32;
const ROOM_CLOSED: &str = "That room has closed.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    Play,
    Watch,
    /// To a kept seat, with no code.
    Return,
}

type Arrival = (Box<Member>, Errand);

/// The way into a room from other threads. Each game has a new one.
pub struct Door {
    /// Nothing, once it is shut.
    arrivals: Mutex<Option<Vec<Arrival>>>,
    room: Thread,
}

impl Door {
    pub(super) fn new() -> Arc<Self> {
        Arc::new(Self { arrivals: Mutex::new(Some(Vec::new())), room: thread::current() })
    }

    pub(super) fn send_in(&self, arcade: &Arc<Arcade>, member: Box<Member>, errand: Errand) {
        match &mut *lock(&self.arrivals) {
            Some(arrivals) => arrivals.push((member, errand)),
            None => to_launcher(arcade, member, Some(ROOM_CLOSED)),
        }
        self.room.unpark();
    }

    pub(super) fn shut(&self, arcade: &Arc<Arcade>) {
        let too_late = lock(&self.arrivals).take().unwrap_or_default();
        too_late.into_iter().for_each(|(member, _)| to_launcher(arcade, member, Some(ROOM_CLOSED)));
    }
}

/// Gives a member a room of their own again.
pub(super) fn to_launcher(arcade: &Arc<Arcade>, mut member: Box<Member>, news: Option<&str>) {
    news.inspect(|news| member.viewer.tell(news, Instant::now()));
    arcade.spawn(move |arcade| Room::run(arcade, member, None));
}

/// A pad that is kept for a player whose link has dropped.
pub(super) struct Absence {
    pub pad: usize,
    pub key: Option<PlayerKey>,
    pub until: Instant,
    /// The game stands still for them, unless the others choose to play on.
    pub is_awaited: bool,
    _place: OwnedSemaphorePermit,
}

impl Room {
    pub(super) fn admit(&mut self, now: Instant) {
        let arrivals = self
            .table
            .as_ref()
            .and_then(|table| lock(&table.door.arrivals).as_mut().map(std::mem::take));
        for (member, errand) in arrivals.into_iter().flatten() {
            self.seat(member, errand, now);
        }
    }

    fn seat(&mut self, mut member: Box<Member>, errand: Errand, now: Instant) {
        let key = member.caller.key;
        // A link can drop without a word, and then its owner may be back before we have noticed.
        let is_ghost = |other: &Member| {
            errand == Errand::Play
                && key.is_some()
                && other.caller.key == key
                && other.link.is_unresponsive(now)
        };
        if let Some(ghost) = self.members.iter().position(|other| is_ghost(other)) {
            self.part(ghost, Parting::Dropped, now);
        }
        let kept = self.absences.iter().position(|absence| absence.key == key);
        let kept = kept.filter(|_| errand != Errand::Watch).map(|index| self.end_absence(index));
        let is_taken = |pad: &usize| {
            self.members.iter().any(|other| other.pad == Some(*pad))
                || self.absences.iter().any(|absence| absence.pad == *pad)
        };
        let free = (0..PLAYERS).find(|pad| !is_taken(pad)).filter(|_| errand == Errand::Play);
        let spectators = self.members.iter().filter(|other| other.pad.is_none()).count();
        let is_open = self.table.as_ref().is_some_and(|table| table.code.is_some());
        member.pad = kept.or(free);
        if kept.is_none() && (errand == Errand::Return || !is_open) {
            return to_launcher(&self.arcade, member, Some(ROOM_CLOSED));
        } else if member.pad.is_none() && spectators >= MOST_SPECTATORS {
            return to_launcher(&self.arcade, member, Some("That room is full."));
        }

        let (greeting, news) = match member.pad.map(|pad| pad + 1) {
            Some(player) if kept.is_some() => {
                ("Welcome back.".into(), format!("Player {player} is back."))
            }
            Some(player) => {
                (format!("You are player {player}."), format!("Player {player} has joined."))
            }
            None if errand == Errand::Play => {
                ("Every pad is taken, so you are watching.".into(), "Somebody is watching.".into())
            }
            None => ("You are watching.".into(), "Somebody is watching.".into()),
        };
        log(format_args!("{} enters a room: {greeting}", member.caller));
        self.announce(&news, now);
        member.viewer.enter(now);
        member.viewer.tell(&greeting, now);
        if let Some(table) = self.table.as_mut().filter(|_| kept.is_some()) {
            // They get a moment to find their keys.
            member.viewer.open_menu(&mut table.game);
        }
        self.members.push(member);
    }

    /// Takes a member out. The game is its host's, saves and all, so it ends when they go.
    pub(super) fn remove(&mut self, index: usize, now: Instant) -> Box<Member> {
        let member = self.members.remove(index);
        self.free_pad(member.pad, now);
        member
    }

    fn free_pad(&mut self, pad: Option<usize>, now: Instant) {
        match pad {
            Some(0) => self.end_game("The host has left."),
            Some(pad) => self.announce(&format!("Player {} has left.", pad + 1), now),
            None => self.has_changed = true,
        }
    }

    pub(super) fn part(&mut self, index: usize, parting: Parting, now: Instant) {
        if let Parting::Sent(farewell) = parting {
            let mut member = self.remove(index, now);
            return self.arcade.spawn(move |_| member.see_off(farewell));
        }
        let (key, pad) = (self.members[index].caller.key, self.members[index].pad);
        // A guest can be known again only by the room's code.
        let table = self.table.as_ref().filter(|table| key.is_some() || table.code.is_some());
        let kept = table.zip(pad).and_then(|(table, pad)| {
            let _place = self.arcade.keep_seat(key, &table.door, &table.cart)?;
            Some(Absence {
                pad,
                key,
                until: now + self.arcade.config.rejoin_time,
                is_awaited: true,
                _place,
            })
        });
        let member = self.members.remove(index);
        member.caller.line.end(Farewell::refusal("Your link has dropped."));
        match kept {
            Some(absence) => self.absences.push(absence),
            None => self.free_pad(pad, now),
        }
        self.has_changed = true;
    }

    /// Gives the pad that was kept.
    pub(super) fn end_absence(&mut self, index: usize) -> usize {
        let absence = self.absences.remove(index);
        if let Some((key, table)) = absence.key.zip(self.table.as_ref()) {
            self.arcade.free_seat(key, &table.door);
        }
        absence.pad
    }

    pub(super) fn give_up_on_absences(&mut self, now: Instant) {
        let is_over =
            |absence: &Absence, arcade: &Arcade| absence.until <= now || arcade.is_closing();
        while let Some(index) =
            self.absences.iter().position(|absence| is_over(absence, &self.arcade))
        {
            let pad = self.end_absence(index);
            self.free_pad(Some(pad), now);
        }
    }

    fn announce(&mut self, news: &str, now: Instant) {
        self.members.iter_mut().for_each(|member| member.viewer.tell(news, now));
        self.has_changed = true;
    }

    /// Tells each viewer where they sit, and what the game is waiting for.
    pub(super) fn update_situations(&mut self) {
        let present = self.members.iter().filter(|member| member.pad.is_some()).count();
        let company = format!("{present} playing, {} watching", self.members.len() - present);
        let pausing = self.members.iter().find(|member| member.viewer.is_pausing());
        let pausing = pausing.and_then(|member| member.pad);
        let awaited =
            self.absences.iter().find(|absence| absence.is_awaited).map(|absence| absence.pad);
        let code = self.table.as_ref().and_then(|table| table.code.as_ref());
        for member in &mut self.members {
            let mut situation = member.viewer.situation.clone();
            situation.is_host = member.pad == Some(0);
            situation.seat = match member.pad {
                Some(0) if present + self.absences.len() == 1 => Seat::Everyone,
                Some(pad) => Seat::Pad(pad),
                None => Seat::Watching,
            };
            situation.invitation = code.map(|code| Invitation {
                code: code.clone(),
                command: format!("ssh -t {}", member.caller.destination),
                company: company.clone(),
            });
            situation.hold_up = match (awaited, pausing) {
                (Some(pad), _) if member.pad.is_some() => {
                    Some(format!("Waiting for player {}.\nEsc, then Continue, plays on.", pad + 1))
                }
                (Some(pad), _) => Some(format!("Waiting for player {}.", pad + 1)),
                (None, pausing) => pausing.map(|pad| format!("Player {} has paused.", pad + 1)),
            };
            if situation != member.viewer.situation {
                member.viewer.situation = situation;
                member.viewer.touch();
            }
        }
    }
}
