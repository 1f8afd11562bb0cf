//! Keeping a game's place, and opening another.

use std::time::{Duration, Instant};

use super::Game;
use crate::machine::Frame;
use crate::player::history::{History, Timeline};
use crate::player::room::KEEPS_PLACES;
use crate::player::storage::Notice;
use crate::player::storage::places::{Former, LEFT, PlaceWriter, Slot, Summary};

/// A kill loses at most this much play, and the time that the write takes.
const KEEP_PERIOD: Duration = Duration::from_secs(3);
const TOO_LONG: &str = "This game is too long to rewind, or to keep its place any further.";

impl Game {
    /// From now on the game keeps its place.
    pub(in crate::player) fn keep_place(&mut self, writer: PlaceWriter) {
        self.place = Some(writer);
    }

    /// Writes its place for the last time, unless it is given another.
    pub(in crate::player) fn give_up_place(&mut self) {
        self.keep();
        (self.place, self.is_left) = (None, false);
    }

    pub fn keeps_place(&self) -> bool {
        self.place.is_some() && self.timeline.is_ok()
    }

    /// Notes in its place that the player has chosen to go.
    pub fn leave(&mut self) {
        self.is_left = true;
    }

    pub(super) fn keep_former_place(&mut self) {
        let is_latest = |writer: &&mut PlaceWriter| writer.former == Former::Continued;
        self.place.iter_mut().filter(is_latest).for_each(|writer| writer.former = Former::Kept);
    }

    /// Writes the place if it has been out of date for a while, or if the clock has stopped.
    pub(super) fn keep_if_due(&mut self, now: Instant) {
        let Some(since) =
            self.unkept_since.filter(|_| self.reel.is_none() && !self.is_catching_up())
        else {
            return;
        };
        if now >= since + KEEP_PERIOD || self.deadline().is_none() {
            self.keep();
        }
    }

    fn keep(&mut self) {
        self.unkept_since = None;
        let Some(timeline) = self.timeline.as_mut().ok() else { return };
        if timeline.is_full()
            && self.place.is_some()
            && !std::mem::replace(&mut self.told_of_limit, true)
        {
            self.news = Some(TOO_LONG.into());
        }
        // A place that is still being opened stays as it is.
        let is_ready =
            !timeline.is_full() && !timeline.is_opening() && timeline.history().ticks() > 0;
        if let Some(writer) = self.place.as_mut().filter(|_| is_ready && KEEPS_PLACES) {
            timeline.add_check();
            let changes = timeline.take_changes();
            let (offset, mut bytes) =
                if writer.has_begun() { changes } else { (0, timeline.history().text().into()) };
            bytes.extend(LEFT.bytes().filter(|_| self.is_left));
            writer.write((offset, bytes));
        }
    }

    /// What the player should be told, if anything.
    pub(in crate::player) fn take_news(&mut self) -> Option<String> {
        self.news.take().or_else(|| self.timeline.as_mut().ok()?.take_news())
    }

    pub(in crate::player) fn take_problem(&self) -> Option<Notice> {
        self.place.as_ref()?.take_problem().map(Notice::Problem)
    }

    /// The quick saves, empty or not, and the earlier game if there is one.
    pub(in crate::player) fn slots(&self) -> Vec<(Slot, Option<Summary>)> {
        let Some(PlaceWriter { places, key, .. }) = &self.place else { return Vec::new() };
        let slots =
            Slot::numbered().chain([Slot::Earlier]).map(|slot| (slot, places.summary(key, slot)));
        slots.filter(|(slot, found)| *slot != Slot::Earlier || found.is_some()).collect()
    }

    /// With no slot given, it takes an empty one or else the oldest.
    pub(in crate::player) fn save_slot(&mut self, slot: Option<Slot>) -> Result<Slot, String> {
        let numbered = self.slots().into_iter().filter(|(slot, _)| *slot != Slot::Earlier);
        let spare = numbered.min_by_key(|(_, found)| found.as_ref().map(|found| found.saved));
        let is_busy = self.travel().is_some() || self.is_catching_up();
        let (Some(slot), Some(writer), Ok(timeline), false) =
            (slot.or(spare.map(|(slot, _)| slot)), &self.place, &mut self.timeline, is_busy)
        else {
            return Err("This game cannot be saved just now.".into());
        };
        if timeline.is_full() {
            return Err(TOO_LONG.into());
        }
        timeline.add_check();
        let frame = timeline.console_mut().frame().clone();
        writer.places.save(&writer.key, slot, timeline.history().text(), &frame).map(|()| slot)
    }

    /// Starts to replay a stored place, with its picture or else `cover` on show meanwhile.
    pub(in crate::player) fn open_slot(
        &mut self,
        slot: Slot,
        cover: Option<Frame>,
    ) -> Result<(), String> {
        let writer = self.place.as_ref().ok_or("This game keeps no places.")?;
        let history: History = writer.places.load(&writer.key, slot)?;
        let picture = writer.places.summary(&writer.key, slot).and_then(|found| found.picture);
        self.set_rewinding(false);
        self.keep();
        if let Some(writer) = &mut self.place {
            writer.finish();
            writer.former = match slot {
                Slot::Latest => Former::Continued,
                Slot::Earlier => Former::Kept,
                Slot::Numbered(_) => Former::SetAside,
            };
        }
        self.change_timeline(|timeline: &mut Timeline| timeline.open(history));
        self.still = Some(picture.or(cover).unwrap_or_default());
        Ok(())
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        self.keep();
    }
}
