//! The three-way merge of one `.p8` or `sprites.png`.

use std::collections::BTreeSet;
use std::path::Path;

use super::GitError;
use super::repository::{Versions, merge_lines};
use crate::cart::{
    DataItem, Document, Format, LoadError, SPRITES_FILE, SharedUse, SharedUses, picture,
};
use crate::machine::memory::{MAP, SHARED};
use crate::machine::{Frame, ROM_SIZE, Rom};

pub fn is_cart_file(path: &Path) -> bool {
    is_sheet(path) || Format::of(path) == Some(Format::P8)
}

fn is_sheet(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(SPRITES_FILE))
}

/// One version of a file.
pub struct Version {
    pub rom: Box<Rom>,
    pub label: Option<Frame>,
    form: Form,
}

enum Form {
    Text(Document),
    Sheet { png: Vec<u8>, size: usize },
}

impl Version {
    /// A file that is not there reads as an empty one.
    pub fn read(path: &Path, bytes: &[u8]) -> Result<Self, LoadError> {
        if is_sheet(path) || bytes.starts_with(picture::SIGNATURE) {
            let blank = || picture::write_sprites(&[0; SHARED]);
            let png = if bytes.is_empty() { blank() } else { bytes.to_vec() };
            let sprites = picture::read_sprites(&png).map_err(|why| why.in_file(path))?;
            let form = Form::Sheet { png, size: sprites.len() };
            return Ok(Self { rom: as_rom(&sprites), label: None, form });
        }
        let document = if bytes.is_empty() {
            Document::default()
        } else {
            Document::parse_marked(path, bytes)?
        };
        Ok(Self { rom: document.rom()?, label: document.label()?, form: Form::Text(document) })
    }

    /// All that is merged by lines: a cart's header, code and other tools' sections.
    pub fn text(&self) -> Vec<u8> {
        self.document().map(Document::without_data).unwrap_or_default()
    }

    pub fn document(&self) -> Option<&Document> {
        if let Form::Text(document) = &self.form { Some(document) } else { None }
    }

    /// Sprites in the shared memory count as tiles.
    pub fn differing(&self, other: &Self) -> BTreeSet<DataItem> {
        let mut items = DataItem::smallest_differing(&self.rom, &other.rom);
        items.extend((self.label != other.label).then_some(DataItem::Label));
        items
    }

    /// How the shared sprites have been changed since `base`, where that is known.
    fn uses_since(&self, base: &Self) -> SharedUses {
        let changed = DataItem::differing(&base.rom, &self.rom);
        let Some(document) = self.document() else {
            return changed.into_iter().map(|sprite| (sprite, SharedUse::Drawn)).collect();
        };
        let mut uses = document.shared_uses(&self.rom);
        uses.retain(|sprite, _| changed.contains(sprite));
        uses
    }

    fn size(&self) -> usize {
        if let Form::Sheet { size, .. } = self.form { size } else { ROM_SIZE }
    }
}

fn as_rom(sprites: &[u8]) -> Box<Rom> {
    let mut rom = Box::new([0; ROM_SIZE]);
    rom[..sprites.len()].copy_from_slice(sprites);
    rom
}

/// Nothing, if the sides changed it in different ways.
fn either<T: PartialEq>([base, ours, theirs]: Versions<T>) -> Option<T> {
    if ours == base {
        return Some(theirs);
    }
    (theirs == base || theirs == ours).then_some(ours)
}

pub struct Merge<'a> {
    versions: Versions<&'a Version>,
    rom: Box<Rom>,
    label: Option<&'a Frame>,
    uses: SharedUses,
    /// These are as our side has them.
    pub conflicts: BTreeSet<DataItem>,
}

impl<'a> Merge<'a> {
    pub fn new(versions: Versions<&'a Version>) -> Self {
        let [base, ours, theirs] = versions;
        let mut uses = ours.uses_since(base);
        for (sprite, usage) in theirs.uses_since(base) {
            uses.entry(sprite).and_modify(|ours| *ours = usage.max(*ours)).or_insert(usage);
        }
        let is_drawn = |sprite| uses.get(&sprite) == Some(&SharedUse::Drawn);
        let their_rom = without_copied_conflicts(versions, is_drawn);
        let (rom, mut conflicts) = DataItem::merge([&base.rom, &ours.rom, &their_rom], is_drawn);
        let label = either(versions.map(|version| version.label.as_ref())).unwrap_or_else(|| {
            conflicts.insert(DataItem::Label);
            ours.label.as_ref()
        });
        Self { versions, rom, label, uses, conflicts }
    }

    pub fn take_theirs(&mut self, items: &BTreeSet<DataItem>) {
        let theirs = self.versions[2];
        DataItem::copy(items, &theirs.rom, &mut self.rom);
        if items.contains(&DataItem::Label) {
            self.label = theirs.label.as_ref();
        }
        self.conflicts = &self.conflicts - items;
    }

    /// Takes each for two pixels, and gives those that merge so.
    pub fn take_as_pixels(&mut self, tiles: &BTreeSet<DataItem>) -> BTreeSet<DataItem> {
        let (rom, conflicts) = DataItem::merge(self.versions.map(|it| &*it.rom), |_| true);
        let merged = &(tiles & &self.conflicts) - &conflicts;
        DataItem::copy(&merged, &rom, &mut self.rom);
        self.conflicts = &self.conflicts - &merged;
        merged
    }

    pub fn merged_text(&self) -> Result<Vec<u8>, GitError> {
        let texts = self.versions.map(Version::text);
        let texts = texts.each_ref().map(Vec::as_slice);
        either(texts).map_or_else(|| merge_lines(texts), |text| Ok(text.to_vec()))
    }

    /// The merged file, with `text` for what is not data.
    pub fn to_bytes(&self, path: &Path, text: &[u8]) -> Result<Vec<u8>, LoadError> {
        let Some(ours) = self.versions[1].document() else { return self.to_png(path) };
        let mut document = ours.with_text(text)?;
        document.set_rom(&self.rom);
        match self.label {
            Some(label) => document.set_label(label),
            None => document.remove_label(),
        }
        document.set_checksum();
        document.add_shared_uses(&self.rom, self.uses.clone());
        document.set_agreed_sprites(self.agreed_sprites().as_deref());
        Ok(document.to_bytes())
    }

    fn to_png(&self, path: &Path) -> Result<Vec<u8>, LoadError> {
        let is_tall = self.rom[SHARED..MAP].iter().any(|&byte| byte != 0);
        let size = either(self.versions.map(Version::size)).filter(|_| !is_tall).unwrap_or(MAP);
        let sprites = &self.rom[..size.min(MAP)];
        let fitting = self.versions[1..].iter().find_map(|version| match &version.form {
            Form::Sheet { png, size } if *size == sprites.len() => Some(png),
            _ => None,
        });
        let Some(png) = fitting else { return Ok(picture::write_sprites(sprites)) };
        picture::edit_sprites(png, sprites).map_err(|why| why.in_file(path))
    }

    /// The record of what `assets.p8` and `sprites.png` agreed on is merged as they are.
    fn agreed_sprites(&self) -> Option<Vec<u8>> {
        let records = self.versions.map(|version| version.document()?.agreed_sprites());
        let size = either(records.each_ref().map(|record| record.as_ref().map(Vec::len)));
        let size = size.unwrap_or(Some(SHARED))?;
        let [base, ours, theirs] = records;
        let over = |under: &Rom, record: Option<Vec<u8>>| {
            let (mut rom, record) = (*under, record.unwrap_or_default());
            rom[..record.len()].copy_from_slice(&record);
            rom
        };
        let base = over(&self.versions[0].rom, base);
        let (ours, theirs) = (over(&base, ours), over(&base, theirs));
        let byte = |at: usize| {
            let part = |mask: &u8| {
                either([base[at] & mask, ours[at] & mask, theirs[at] & mask])
                    .unwrap_or(self.rom[at] & mask)
            };
            DataItem::masks_at(at, |_| true).iter().map(part).sum()
        };
        Some((0..size).map(byte).collect())
    }
}

/// Their data, less conflicts in pixels that both sides only copied from `sprites.png`. That
/// file's own merge settles those, and its ancestor may be newer than the copy's.
fn without_copied_conflicts(
    [base, ours, theirs]: Versions<&Version>,
    is_drawn: impl Fn(DataItem) -> bool,
) -> Rom {
    let mut rom = *theirs.rom;
    let record = |version: &Version| version.document()?.agreed_sprites();
    let records = record(ours).into_iter().flatten().zip(record(theirs).into_iter().flatten());
    for (at, (our_record, their_record)) in records.enumerate() {
        // A tall sheet also has copies of tiles, which its merge would take for pixels.
        for mask in DataItem::masks_at(at, &is_drawn).iter().filter(|&&mask| mask != 0xff) {
            let are_copies = ((ours.rom[at] ^ our_record) | (rom[at] ^ their_record)) & mask == 0;
            if are_copies && (ours.rom[at] ^ base.rom[at]) & mask != 0 {
                rom[at] = rom[at] & !mask | base.rom[at] & mask;
            }
        }
    }
    rom
}
