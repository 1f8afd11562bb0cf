//! The section of a `.p8` that keeps a team's work safe. docs/carts.md gives its format.

use std::collections::BTreeMap;
use std::path::Path;

use super::document::BOOKKEEPING;
use super::{DataItem, Document, picture, text};
use crate::files::checksum;
use crate::machine::Rom;
use crate::machine::memory::{MAP, SHARED};

const CHECKSUM: &str = "checksum ";
const SPRITES: &str = "sprites ";
const BYTES_PER_LINE: usize = 60;

/// How a sprite that shares its memory with the map was last changed. Of two, the greater stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SharedUse {
    Drawn,
    Tiled,
}

pub type SharedUses = BTreeMap<DataItem, SharedUse>;

const USES: [(SharedUse, &str); 2] = [(SharedUse::Drawn, "drawn "), (SharedUse::Tiled, "tiled ")];

/// Each shared sprite, with a name for it that holds only while it stays as it is.
fn shared_sprites(rom: &Rom) -> impl Iterator<Item = (DataItem, String)> {
    (128..256).map(|number| {
        let rows = (0..8).map(|row| &rom[(number / 16 * 8 + row) * 64 + number % 16 * 4..][..4]);
        let sum = checksum(&rows.flatten().copied().collect::<Vec<_>>());
        (DataItem::Sprite(number), format!("{number} {sum:08x}"))
    })
}

impl Document {
    /// Sprite memory as it was when this file and `sprites.png` last agreed.
    pub fn agreed_sprites(&self) -> Option<Vec<u8>> {
        let lines = self.values(SPRITES).map(from_hex);
        picture::read_sprites(&lines.collect::<Option<Vec<_>>>()?.concat()).ok()
    }

    pub fn set_agreed_sprites(&mut self, memory: Option<&[u8]>) {
        if memory != self.agreed_sprites().as_deref() {
            let png = memory.map(picture::write_sprites).unwrap_or_default();
            self.set_values(SPRITES, png.chunks(BYTES_PER_LINE).map(to_hex));
        }
    }

    /// For the shared sprites that nothing else has changed since, in this file's `rom`.
    pub(crate) fn shared_uses(&self, rom: &Rom) -> SharedUses {
        let lines = USES.map(|(usage, key)| self.values(key).map(move |name| (name, usage)));
        let noted: BTreeMap<_, _> = lines.into_iter().flatten().collect();
        let usage = |(sprite, name): (_, String)| Some((sprite, *noted.get(name.as_bytes())?));
        shared_sprites(rom).take_while(|_| !noted.is_empty()).filter_map(usage).collect()
    }

    pub(crate) fn add_shared_uses(&mut self, rom: &Rom, new: SharedUses) {
        let mut uses = self.shared_uses(rom);
        uses.extend(new);
        for (usage, key) in USES {
            let sprites = shared_sprites(rom).filter(|(it, _)| uses.get(it) == Some(&usage));
            self.set_values(key, sprites.map(|(_, name)| name));
        }
    }

    /// Whether all that is in the shared memory was drawn there as sprites.
    pub(super) fn shares_only_drawings(&self, rom: &Rom) -> bool {
        let uses = self.shared_uses(rom);
        (SHARED..MAP)
            .all(|at| rom[at] == 0 || uses.get(&DataItem::at(at)) == Some(&SharedUse::Drawn))
    }

    /// As it is written, which is out of date once another program has changed the data.
    pub fn checksum(&self) -> Option<&[u8]> {
        self.values(CHECKSUM).next()
    }

    pub fn has_true_checksum(&self) -> bool {
        self.checksum().is_some_and(|sum| sum == self.true_checksum().as_bytes())
    }

    /// Any two changes to the data then change one line, so a merge by lines stops there. It would
    /// otherwise mistake one row for another that looks the same.
    pub fn set_checksum(&mut self) {
        self.set_values(CHECKSUM, [self.true_checksum()]);
    }

    /// Whether this file needs its checksum and uses kept, when it is saved at `path`.
    pub(crate) fn may_be_merged(&self, path: &Path) -> bool {
        self.checksum().is_some() || is_in_git(path)
    }

    fn true_checksum(&self) -> String {
        let mut data = self.rom().map(|rom| rom.to_vec()).unwrap_or_default();
        data.extend(self.label().iter().flatten().flat_map(|label| label.pixels.iter()));
        format!("{:08x}", checksum(&data))
    }

    fn values(&self, key: &'static str) -> impl Iterator<Item = &[u8]> {
        text::lines(self.body(BOOKKEEPING))
            .filter_map(|line| line.text.strip_prefix(key.as_bytes()))
    }

    fn set_values(&mut self, key: &str, values: impl IntoIterator<Item = String>) {
        let others =
            text::lines(self.body(BOOKKEEPING)).map(|line| String::from_utf8_lossy(line.text));
        let others = others.filter(|line| !line.is_empty() && !line.starts_with(key));
        let ours = values.into_iter().map(|value| format!("{key}{value}"));
        let mut lines: Vec<String> = others.map(String::from).chain(ours).collect();
        lines.sort_by_key(|line| !line.starts_with(CHECKSUM));
        let body: String = lines.into_iter().map(|line| line + self.line_end()).collect();
        self.replace(BOOKKEEPING, body.as_bytes());
    }
}

pub fn is_in_git(path: &Path) -> bool {
    let path = crate::files::destination(path);
    path.ancestors().any(|folder| folder.join(".git").exists())
}

pub fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn from_hex(digits: &[u8]) -> Option<Vec<u8>> {
    let (pairs, []) = digits.as_chunks::<2>() else { return None };
    let digit = |digit: u8| char::from(digit).to_digit(16);
    pairs.iter().map(|&[high, low]| Some((digit(high)? << 4 | digit(low)?) as u8)).collect()
}
