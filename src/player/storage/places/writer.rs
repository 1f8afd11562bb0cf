//! Keeps a cart's latest place up to date, in the background.
//!
//! The file only ever has its end replaced, and is read up to its last whole check, so a kill at
//! any moment leaves a place that opens.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::{HEADING, Places, Slot};
use crate::files::{printable_path, write_atomically};

/// A game shorter than this does not push a longer one out of [`Slot::Earlier`].
const BRIEF_TICKS: u64 = 60 * 60;

/// What becomes of the place that is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Former {
    /// This game goes on from it.
    Continued,
    /// It becomes the earlier game, unless it is brief.
    SetAside,
    /// It becomes the earlier game.
    Kept,
}

/// Bytes that take the place of all from an offset on.
type Change = (usize, Vec<u8>);

/// Touches nothing until the first write. Dropping it waits for the last.
pub struct PlaceWriter {
    pub places: Places,
    pub key: String,
    pub former: Former,
    running: Option<(Sender<Change>, Receiver<String>, JoinHandle<()>)>,
}

impl PlaceWriter {
    pub fn new(places: Places, key: String, former: Former) -> Self {
        Self { places, key, former, running: None }
    }

    pub fn has_begun(&self) -> bool {
        self.running.is_some()
    }

    /// Until it has begun, a change must be the whole history.
    pub fn write(&mut self, change: Change) {
        if self.running.is_none() {
            let ((changes, inbox), (outbox, problems)) = (mpsc::channel(), mpsc::channel());
            let (places, key, former) = (self.places.clone(), self.key.clone(), self.former);
            let file = PlaceFile { places, key, former, file: None, unwritten: (0, Vec::new()) };
            let thread = thread::Builder::new()
                .name("place".into())
                .spawn(move || file.follow(&inbox, outbox));
            self.running = thread.ok().map(|thread| (changes, problems, thread));
        }
        self.running.as_ref().map(|(changes, ..)| changes.send(change));
    }

    /// The first write that failed, once.
    pub fn take_problem(&self) -> Option<String> {
        self.running.as_ref()?.1.try_recv().ok()
    }

    /// Waits for the last write. The next one starts a new file.
    pub fn finish(&mut self) {
        if let Some((changes, _, thread)) = self.running.take() {
            drop(changes);
            _ = thread.join();
        }
    }
}

impl Drop for PlaceWriter {
    fn drop(&mut self) {
        self.finish();
    }
}

struct PlaceFile {
    places: Places,
    key: String,
    former: Former,
    /// It stays open, so that another copy of the game, which makes a new file, gets none of this one's.
    file: Option<File>,
    /// What the disk has refused waits here for the next change.
    unwritten: Change,
}

impl PlaceFile {
    fn follow(mut self, changes: &Receiver<Change>, problems: Sender<String>) {
        let mut problems = Some(problems);
        for (offset, bytes) in changes {
            let (start, unwritten) = &mut self.unwritten;
            *start = offset.min(*start);
            unwritten.truncate(offset - *start);
            unwritten.extend(bytes);
            if let Err(why) = self.write() {
                let path = printable_path(&self.places.path(&self.key, Slot::Latest));
                problems
                    .take()
                    .map(|problems| problems.send(format!("cannot write {path}: {why}")));
            }
        }
    }

    fn write(&mut self) -> io::Result<()> {
        let (start, bytes) = &self.unwritten;
        let end = start + bytes.len();
        match self.file.as_ref() {
            Some(mut file) => {
                let offset = (HEADING.len() + start) as u64;
                file.set_len(offset)?;
                file.seek(SeekFrom::Start(offset))?;
                file.write_all(bytes)?;
            }
            None => self.create()?,
        }
        self.unwritten = (end, Vec::new());
        Ok(())
    }

    fn create(&mut self) -> io::Result<()> {
        let [latest, earlier] =
            [Slot::Latest, Slot::Earlier].map(|slot| self.places.path(&self.key, slot));
        let length = |slot| Some(self.places.summary(&self.key, slot)?.ticks.unwrap_or(u64::MAX));
        let is_kept = length(Slot::Latest).is_some_and(|ticks| match self.former {
            Former::Continued => false,
            Former::SetAside => ticks >= BRIEF_TICKS || Some(ticks) >= length(Slot::Earlier),
            Former::Kept => true,
        });
        if is_kept {
            fs::rename(&latest, earlier)?;
        }
        self.former = Former::Continued;
        self.places.make_room(&self.key, 0, &latest)?;
        write_atomically(&latest, &[HEADING.as_bytes(), &self.unwritten.1].concat())?;
        self.file = Some(File::options().write(true).open(latest)?);
        Ok(())
    }
}
