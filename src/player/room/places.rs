//! What a room does with its cart's kept places, and with a game that changes hands.

use std::time::Instant;

use super::{Room, Setup};
use crate::cart::CartPath;
use crate::player::client::Client;
use crate::player::game::{Game, Travel};
use crate::player::history::play_time;
use crate::player::intent::PlaceAction;
use crate::player::settings::{KeyAction, Shortcut};
use crate::player::storage::Notice;
use crate::player::storage::places::{Former, PlaceWriter, Places, Slot, Summary, has_same_saves};

/// What has become of a game whose room has a new owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handover {
    /// It would have gone the same way with the new owner's saves, so it is theirs.
    Whole,
    /// It goes on from the former owner's saves, so it stores nothing for either of them.
    Unsaved,
    /// There was no play to go on with.
    Stopped,
}

impl<C: Client> Room<C> {
    pub(super) fn keep_place(&mut self) {
        if let (Some(game), Some(cart), Some(places)) =
            (&mut self.game, &self.cart, self.setup.places.clone())
        {
            game.keep_place(PlaceWriter::new(places, Places::key(cart), Former::SetAside));
        }
    }

    /// Changes whose files the room uses. The former owner's are complete when this returns.
    pub fn hand_over(&mut self, mut setup: Setup, now: Instant) -> Handover {
        let handover = self.move_game(&mut setup, now).unwrap_or_else(|| {
            self.stop(now);
            Handover::Stopped
        });
        self.setup = setup;
        if handover == Handover::Whole {
            self.keep_place();
        }
        handover
    }

    fn move_game(&mut self, setup: &mut Setup, now: Instant) -> Option<Handover> {
        self.read_game_news(now);
        self.read_notices(now);
        let is_in_play = |game: &&mut Game| {
            game.error().is_none() && matches!(game.travel(), None | Some(Travel::Rewinding { .. }))
        };
        let game = self.game.as_mut().filter(is_in_play)?;
        game.set_rewinding(false);
        game.give_up_place();
        let ((mut host, from_host), timeline) =
            ((setup.hosts)(self.cart.as_ref()?), game.timeline()?);
        // A history that is full no longer tells what the cart has read.
        let is_whole = !timeline.is_full() && has_same_saves(timeline.history().text(), &mut *host);
        self.host.as_ref()?.move_to(host, is_whole);
        self.from_host = Some(from_host);
        Some(if is_whole { Handover::Whole } else { Handover::Unsaved })
    }

    /// Where a cart was last left, if its place is kept.
    pub fn latest_place(&self, cart: &CartPath) -> Option<Summary> {
        self.setup.places.as_ref()?.summary(&Places::key(cart), Slot::Latest)
    }

    /// Goes on from where a cart was left, or shows why it cannot. With no place, it starts afresh.
    pub fn resume(&mut self, path: CartPath, now: Instant) {
        self.open(path.clone(), now);
        if self.error().is_some() {
            return;
        } else if self.latest_place(&path).is_none() {
            return self.announce("This cart has no kept place, so it starts afresh.", now);
        }
        let label = path.preview().ok().and_then(|preview| preview.label);
        if let Some(Err(problem)) =
            self.game.as_mut().map(|game| game.open_slot(Slot::Latest, label))
        {
            // The problem names a file, which a server keeps to itself.
            let is_remote = self.viewers().any(|viewer| viewer.info.is_remote());
            let why =
                if is_remote { "Your place in this cart cannot be read.".into() } else { problem };
            self.fail(&std::io::Error::other(why), path, now);
        }
    }

    pub(super) fn obey_place(&mut self, index: usize, action: PlaceAction, now: Instant) {
        let (Some(game), viewer) = (&mut self.game, &mut self.seats[index].viewer) else { return };
        if !viewer.info.is_host {
            return viewer.tell("Only the host can do that.", now);
        }
        let outcome = match action {
            PlaceAction::AcceptMismatch => return game.accept_mismatch(),
            _ if !game.keeps_place() => return viewer.tell("This run keeps no places.", now),
            PlaceAction::Browse => return viewer.open_slots(game.slots()),
            PlaceAction::Save(slot) => game.save_slot(slot).map(|slot| {
                let key = viewer.settings.bindings.describe(KeyAction::Shortcut(Shortcut::Load), 1);
                viewer.close_menu();
                viewer.tell(
                    &format!("{slot} saved at {}. {key} loads.", play_time(game.position())),
                    now,
                );
            }),
            PlaceAction::Load(slot) => game.open_slot(slot, None).map(|()| _ = viewer.close_menu()),
        };
        if let Err(problem) = outcome {
            self.report(Notice::Problem(problem), now);
        }
    }

    pub(super) fn read_game_news(&mut self, now: Instant) {
        if let Some(problem) = self.game.as_ref().and_then(Game::take_problem) {
            self.report(problem, now);
        }
        if let Some(news) = self.game.as_mut().and_then(Game::take_news) {
            self.announce(&news, now);
            self.report(Notice::Log(news), now);
        }
    }
}
