//! The [`Host`] that keeps what carts save on disk. docs/saves.md gives the formats.

mod folder;
mod movable;
pub mod places;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};

use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use crate::cart::{Cart, CartPath};

use crate::machine::Rom;
use crate::runtime::{Host, SaveData};
use folder::{Entry, Folder, Kind};
pub use movable::MovableHost;
use writer::Writer;

/// Notices beyond this many unread are dropped.
const MOST_NOTICES: usize = 4096;
/// More than the folders can hold, and a bound on memory where no name at all can be read.
const MOST_UNREADABLE: usize = 8192;

/// Something for the player to see, when the screen allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A line from `printh`.
    Log(String),
    /// A file could not be read or written, or was set aside. Each is told once.
    Problem(String),
}

/// As a line of a log.
impl std::fmt::Display for Notice {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Log(line) => out.write_str(line),
            Self::Problem(problem) => write!(out, "warning: {}", crate::files::printable(problem)),
        }
    }
}

/// Writes on a thread of its own. Dropping it waits for the last write.
pub struct DiskHost {
    cart: Option<CartPath>,
    folder: Folder,
    writer: Writer,
    notices: SyncSender<Notice>,
    /// The cart has started without these, so what it saves must not replace them.
    unreadable: BTreeSet<Entry>,
}

impl DiskHost {
    /// The platform's usual place for our data.
    pub fn usual_folder() -> Option<PathBuf> {
        let folders = directories::ProjectDirs::from("", "", env!("CARGO_PKG_NAME"))?;
        Some(folders.data_dir().to_owned())
    }

    /// A host for `cart` that writes only inside `folder`, which it makes when it first must.
    pub fn new(folder: &Path, cart: Option<CartPath>) -> (Self, Receiver<Notice>) {
        let (notices, inbox) = mpsc::sync_channel(MOST_NOTICES);
        let folder = Folder::new(folder, notices.clone());
        let writer = Writer::new(folder.clone());
        (Self { cart, folder, writer, notices, unreadable: BTreeSet::new() }, inbox)
    }

    fn entry(&self, kind: Kind, name: &str) -> Entry {
        let mut entry = Entry::new(kind, name);
        entry.is_substitute = self.unreadable.contains(&entry);
        entry
    }

    fn read(&mut self, kind: Kind, name: &str) -> Option<Vec<u8>> {
        let entry = self.entry(kind, name);
        self.writer.unwritten(&entry).or_else(|| match self.folder.read(&entry) {
            Err(_) if !entry.is_substitute && self.unreadable.len() < MOST_UNREADABLE => {
                self.unreadable.insert(entry);
                self.read(kind, name)
            }
            found => found.ok()?,
        })
    }
}

impl Host for DiskHost {
    fn log(&mut self, line: &str) {
        _ = self.notices.try_send(Notice::Log(line.to_owned()));
    }

    fn log_to_file(&mut self, name: &str, line: &str, overwrite: bool) {
        let entry = Entry::new(Kind::Log, name.strip_suffix(".txt").unwrap_or(name));
        self.writer.write(entry, format!("{line}\n").as_bytes(), overwrite);
    }

    fn now(&mut self, utc: bool) -> DateTime {
        let zone = if utc { TimeZone::UTC } else { TimeZone::system() };
        zone.to_datetime(jiff::Timestamp::now())
    }

    fn load_save(&mut self, id: &str) -> Option<SaveData> {
        self.read(Kind::Save, id)?.try_into().ok()
    }

    fn store_save(&mut self, id: &str, data: &SaveData) {
        self.writer.write(self.entry(Kind::Save, id), data, true);
    }

    fn sibling(&mut self, name: &str) -> Option<Cart> {
        let loaded = self.cart.as_ref()?.sibling(name)?.load();
        let loaded = loaded.map_err(|error| error.to_string());
        loaded.inspect_err(|problem| self.folder.report(problem.clone(), problem)).ok()
    }

    fn sibling_names(&mut self, folder: &str) -> Vec<String> {
        self.cart.as_ref().map(|cart| cart.sibling_names(folder)).unwrap_or_default()
    }

    fn load_rom(&mut self, name: &str) -> Option<Box<Rom>> {
        self.read(Kind::Rom, name)?.try_into().ok()
    }

    fn store_rom(&mut self, name: &str, rom: &Rom) {
        self.writer.write(self.entry(Kind::Rom, name), rom, true);
    }
}
