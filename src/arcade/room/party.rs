//! What a host can do with a party, and what happens when the host goes.

use std::time::Instant;

use super::{HostedRoom, setup_for, to_launcher};
use crate::arcade::log::log;
use crate::arcade::visitor::Membership;
use crate::machine::PLAYERS;
use crate::player::{Handover, PartyAction};

impl HostedRoom {
    /// Those of everybody in the party, whether or not their link is up.
    fn places_mut(&mut self) -> impl Iterator<Item = &mut Membership> {
        let present = self.room.seats.iter_mut().map(|seat| &mut seat.client.place);
        present.chain(self.absences.iter_mut().map(|absence| &mut absence.place))
    }

    pub(super) fn has_company(&self) -> bool {
        self.code.is_some() || self.room.seats.len() + self.absences.len() > 1
    }

    pub(super) fn obey_party(&mut self, index: usize, action: PartyAction, now: Instant) {
        let visitor = &mut self.room.seats[index].client;
        match action {
            PartyAction::Rename(name) => {
                if let Err(why) = visitor.rename(&name) {
                    log(format_args!("{}: cannot keep a name: {why}", visitor.caller));
                }
            }
            _ if !visitor.place.is_host => {}
            PartyAction::Open => {
                self.code.get_or_insert_with(|| self.arcade.directory.open_room(&self.handle));
            }
            PartyAction::Close => {
                self.arcade.directory.close_room(&self.handle);
                (self.code, self.is_listed) = (None, false);
            }
            PartyAction::List(is_listed) => self.is_listed = is_listed,
            PartyAction::NextGame => self.stop_game(now),
            PartyAction::SetPad(number, pad) => {
                self.set_pads(now, |place| if place.number == number { pad } else { place.pad });
            }
            PartyAction::GiveFirstPad(number) => {
                let theirs =
                    self.places_mut().find(|place| place.number == number).map(|place| place.pad);
                let Some(former) = theirs else { return };
                self.set_pads(now, |place| match place.pad {
                    _ if place.number == number => Some(0),
                    Some(0) => former.filter(|&pad| pad != 0),
                    other => other,
                });
            }
            PartyAction::AllShare(is_shared) => self.set_pads(now, |place| match place.number {
                PLAYERS.. => place.pad,
                _ if is_shared => Some(0),
                number => Some(number),
            }),
            PartyAction::Remove(number) => self.expel(number, now),
        }
    }

    fn set_pads(&mut self, now: Instant, choose: impl Fn(&Membership) -> Option<usize>) {
        for seat in &mut self.room.seats {
            let pad = choose(&seat.client.place);
            if pad != seat.client.place.pad {
                let news = pad.map_or("You have no pad now.".into(), |pad| {
                    format!("You have pad {}.", pad + 1)
                });
                seat.viewer.tell(&news, now);
            }
        }
        self.places_mut().for_each(|place| place.pad = choose(place));
    }

    /// They cannot come back to this party under the same key.
    fn expel(&mut self, number: usize, now: Instant) {
        let is_them = |place: &Membership| place.number == number && !place.is_host;
        if let Some(index) = self.room.seats.iter().position(|seat| is_them(&seat.client.place)) {
            let seat = self.remove(index, now);
            self.expelled.extend(seat.client.caller.identity());
            to_launcher(&self.arcade, seat, Some("The host has removed you from the party."));
        } else if let Some(index) = self.absences.iter().position(|absence| is_them(&absence.place))
        {
            let absence = self.end_absence(index);
            self.expelled.extend(absence.identity);
        }
    }

    /// The host's Continue ends everybody's pause.
    pub(super) fn overrule_pauses(&mut self, now: Instant) {
        for viewer in self.room.viewers().filter(|viewer| viewer.is_pausing()) {
            viewer.close_menu();
            viewer.tell("The host plays on.", now);
        }
    }

    /// Makes the longest-standing player the host.
    pub(super) fn replace_host(&mut self, former: &Membership, now: Instant) {
        let players = self.room.seats.iter_mut().filter(|seat| seat.client.place.number < PLAYERS);
        let Some(heir) =
            players.min_by_key(|seat| seat.client.place.number).map(|seat| &mut seat.client)
        else {
            return self.close("The host has left.");
        };
        heir.place.is_host = true;
        let (setup, number) = (setup_for(heir, &self.arcade), heir.place.number);
        let mut news = format!("The host has left. {} is the host now.", heir.place.name());
        // Most carts heed only the first pad.
        if former.pad == Some(0) && self.places_mut().all(|place| place.pad != Some(0)) {
            self.places_mut()
                .filter(|place| place.number == number)
                .for_each(|place| place.pad = Some(0));
        }
        // Whether to be seen by strangers is the new host's choice.
        self.is_listed = false;
        if self.arcade.is_closing() {
            self.stop_game(now);
        }
        let cart = self.room.cart().cloned();
        match (self.running_cart(|room| room.hand_over(setup, now)), cart) {
            (Handover::Unsaved, _) => news += " This game saves nothing until they restart it.",
            (Handover::Stopped, Some(cart)) => {
                self.stop_game(now);
                self.start(cart, false, now);
            }
            _ => {}
        }
        self.room.announce(&news, now);
    }
}
