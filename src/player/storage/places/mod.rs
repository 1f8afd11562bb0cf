//! The places that a player has kept, and their favourite carts. docs/rewind.md gives the format.

mod writer;

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
pub use writer::{Former, PlaceWriter};

use crate::cart::{CartPath, picture};
use crate::files::{printable_path, write_atomically};
use crate::machine::Frame;
use crate::player::history::{History, Limits};
use crate::runtime::Host;

const HEADING: &str = "fantasy-console place 1\n";
/// Ends the place of a player who chose to go.
pub const LEFT: &str = "left\n";
const PICTURE: &str = "picture ";
/// More than a heading and a picture, or than all that can follow the last check.
const ENDS_BYTES: u64 = 64 << 10;
const LONGEST_NAME: usize = 40;
const SLOTS: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// Where the cart was last left.
    Latest,
    /// The game that the latest one took the place of.
    Earlier,
    /// A quick save, from 1.
    Numbered(u8),
}

impl Slot {
    pub fn numbered() -> impl Iterator<Item = Self> {
        (1..=SLOTS).map(Self::Numbered)
    }
}

impl std::fmt::Display for Slot {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Latest => out.write_str("Last game"),
            Self::Earlier => out.write_str("Earlier game"),
            Self::Numbered(number) => write!(out, "Slot {number}"),
        }
    }
}

/// What can be told of a place from the two ends of its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Nothing, if the file is damaged.
    pub ticks: Option<u64>,
    pub saved: SystemTime,
    pub picture: Option<Frame>,
    /// The player chose to go, and was not cut off.
    pub was_left: bool,
}

/// The carts that a player has a use for, by [`Places::key`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remembered {
    pub played: HashMap<String, SystemTime>,
    pub favourites: HashSet<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Places {
    folder: PathBuf,
    /// For one file, and for them all.
    most_bytes: (u64, u64),
}

impl Places {
    pub fn local(data_folder: &Path) -> Self {
        Self::new(data_folder, Limits::LOCAL, 256 << 20)
    }

    pub fn in_arcade(player_folder: &Path) -> Self {
        Self::new(player_folder, Limits::ARCADE, 8 << 20)
    }

    fn new(parent: &Path, limits: Limits, most_bytes: u64) -> Self {
        Self { folder: parent.join("places"), most_bytes: (limits.history as u64, most_bytes) }
    }

    /// What a cart's files are named by. The checksum keeps apart different carts of one name.
    pub fn key(cart: &CartPath) -> String {
        format!("{}-{:08x}", Self::key_start(&cart.name()), cart.checksum().unwrap_or(0))
    }

    /// The part of a key that can be had without asking the disk.
    pub fn key_start(name: &str) -> String {
        let safe = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' };
        name.chars().take(LONGEST_NAME).map(safe).collect()
    }

    fn path(&self, key: &str, slot: Slot) -> PathBuf {
        self.folder.join(match slot {
            Slot::Latest => format!("{key}.place"),
            Slot::Earlier => format!("{key}.earlier.place"),
            Slot::Numbered(number) => format!("{key}.{number}.slot"),
        })
    }

    /// Nothing, if there is no such place.
    pub fn summary(&self, key: &str, slot: Slot) -> Option<Summary> {
        let file = open_file(&self.path(key, slot)).ok()?;
        let found = file.metadata().ok()?;
        let part = |start| {
            let mut bytes = Vec::new();
            _ = (&file)
                .seek(SeekFrom::Start(start))
                .and_then(|_| (&file).take(ENDS_BYTES).read_to_end(&mut bytes));
            String::from_utf8_lossy(&bytes).into_owned()
        };
        let (start, end) = (part(0), part(found.len().saturating_sub(ENDS_BYTES)));
        let png =
            start.lines().nth(1).and_then(|line| BASE64.decode(line.strip_prefix(PICTURE)?).ok());
        Some(Summary {
            ticks: end.lines().rev().find_map(|line| line.split_once(" check ")?.0.parse().ok()),
            saved: found.modified().ok()?,
            picture: png.and_then(|png| picture::read_frame(&png).ok()),
            was_left: end.ends_with(LEFT),
        })
    }

    /// An error names the file, and says what is wrong with it.
    pub fn load(&self, key: &str, slot: Slot) -> Result<History, String> {
        let path = self.path(key, slot);
        let (name, mut bytes) = (printable_path(&path), Vec::new());
        let read = open_file(&path)
            .and_then(|file| file.take(2 * self.most_bytes.0).read_to_end(&mut bytes));
        read.map_err(|why| format!("cannot read {name}: {why}"))?;
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        let Some(rest) = text.trim_start_matches('\u{feff}').strip_prefix(HEADING) else {
            return Err(format!("{name}:1: this is not a place, or a later release wrote it"));
        };
        let after_picture =
            rest.strip_prefix(PICTURE).and_then(|rest| Some(rest.split_once('\n')?.1));
        History::parse(after_picture.unwrap_or(rest)).map_err(|index| {
            let line = index + 2 + usize::from(after_picture.is_some());
            format!("{name}:{line}: this place is damaged")
        })
    }

    /// Writes a quick save, from the text of a history that ends in a check.
    pub fn save(&self, key: &str, slot: Slot, history: &str, frame: &Frame) -> Result<(), String> {
        let png = BASE64.encode(picture::write_frame(frame));
        let (path, text) = (self.path(key, slot), format!("{HEADING}{PICTURE}{png}\n{history}"));
        let written = self
            .make_room(key, text.len() as u64, &path)
            .and_then(|()| write_atomically(&path, text.as_bytes()));
        written.map_err(|why| format!("cannot write {}: {why}", printable_path(&path)))
    }

    /// Removes other carts' places, the oldest first, until there is room to write `bytes` to
    /// `path` and for the running game to grow. Quick saves are never removed.
    fn make_room(&self, key: &str, bytes: u64, path: &Path) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let latest = self.path(key, Slot::Latest);
        let is_counted =
            |(name, _): &(String, _)| ![path, &latest].contains(&&*self.folder.join(name));
        let mut files: Vec<_> = self.files().filter(is_counted).collect();
        files.sort_by_key(|(_, found)| found.modified().ok());
        // A file takes at least a block.
        let size = |found: &fs::Metadata| found.len().next_multiple_of(4096);
        let needed =
            files.iter().map(|(_, found)| size(found)).sum::<u64>() + bytes + self.most_bytes.0;
        let mut excess = needed.saturating_sub(self.most_bytes.1);
        files.retain(|(name, _)| name.ends_with(".place") && !name.starts_with(key));
        if bytes > 0 && files.iter().map(|(_, found)| size(found)).sum::<u64>() < excess {
            let limit = self.most_bytes.1 >> 20;
            return Err(io::Error::other(format!("places may take {limit} MiB in all")));
        }
        for (name, found) in files {
            if excess > 0 {
                fs::remove_file(self.folder.join(name))?;
                excess = excess.saturating_sub(size(&found));
            }
        }
        Ok(())
    }

    fn files(&self) -> impl Iterator<Item = (String, fs::Metadata)> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        files.filter_map(|file| Some((file.file_name().into_string().ok()?, file.metadata().ok()?)))
    }

    pub fn remembered(&self) -> Remembered {
        let mut remembered = Remembered::default();
        for (name, found) in self.files() {
            match (name.split_once('.'), found.modified()) {
                (Some((key, "place")), Ok(time)) => _ = remembered.played.insert(key.into(), time),
                (Some((key, "favourite")), _) => _ = remembered.favourites.insert(key.into()),
                _ => {}
            }
        }
        remembered
    }

    pub fn set_favourite(&self, key: &str, is_favourite: bool) -> io::Result<()> {
        let path = self.folder.join(format!("{key}.favourite"));
        fs::create_dir_all(&self.folder)?;
        if is_favourite { fs::write(path, "") } else { fs::remove_file(path) }
    }
}

/// Whether each save that a game has read is the same in `host`, given the text of its history.
pub fn has_same_saves(history: &str, host: &mut dyn Host) -> bool {
    let data = |word: &str| BASE64.decode(word.strip_prefix('+')?).ok();
    let mut is_same = |read: &str| {
        let (question, answer) = read.split_once(' ')?;
        let (kind, name) = question.split_once(':')?;
        let name = String::from_utf8(data(name)?).ok()?;
        let own = match kind {
            "save" => host.load_save(&name).map(Vec::from),
            _ => host.load_rom(&name).map(|rom| rom.to_vec()),
        };
        Some(own == data(answer))
    };
    let mut reads = history.lines().filter_map(|line| line.strip_prefix("first "));
    reads.all(|read| is_same(read) == Some(true))
}

/// Opening a pipe would never return.
fn open_file(path: &Path) -> io::Result<File> {
    match fs::metadata(path)?.is_file() {
        true => File::open(path),
        false => Err(io::Error::other("it is not a regular file")),
    }
}
