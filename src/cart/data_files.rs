//! The files that hold a cart's art and sound, and what they become when only that changes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::sprite_files::{combine, is_used};
use super::store::Store;
use super::{
    ASSETS_FILE, CartPath, DataItem, Document, Format, LoadError, MAX_FILE_BYTES, Problem,
    SPRITES_FILE, SharedUse, SpriteFile, blank_rom, picture, png_cart,
};
use crate::machine::memory::{MAP, SHARED};
use crate::machine::{ROM_SIZE, Rom};

/// A file's path, and its contents if it exists.
type DataFile = (PathBuf, Option<Vec<u8>>);

/// A reading of those files. It leaves the code alone, so that broken code is no obstacle.
#[derive(Clone)]
pub struct DataFiles {
    format: Format,
    main: DataFile,
    /// A folder's `sprites.png`.
    sheet: Option<DataFile>,
    rom: Box<Rom>,
    /// What `main` held before it was renamed or deleted.
    lost_main: Option<Vec<u8>>,
    hidden: BTreeSet<DataItem>,
}

impl DataFiles {
    /// A `.p8` file or a folder's `assets.p8` that is not there yet reads as blank.
    pub fn read(path: &Path) -> Result<Self, LoadError> {
        Self::read_keeping(path, None)
    }

    /// Where a folder's two files have different drawings of a sprite, that of `keep` is read.
    pub fn read_keeping(path: &Path, keep: Option<SpriteFile>) -> Result<Self, LoadError> {
        let format = CartPath::on_disk(path).format().map_err(|why| why.in_file(path))?;
        let (main, sheet) = if format == Format::Folder {
            let within = |name: &str| read(&Store::Disk.join_any_case(path, name.as_ref()));
            (within(ASSETS_FILE)?, Some(within(SPRITES_FILE)?))
        } else {
            (read(path)?, None)
        };
        let (rom, hidden) = (blank_rom(), BTreeSet::new());
        let mut files = Self { format, main, sheet, rom, lost_main: None, hidden };
        files.rom = match format {
            Format::P8 | Format::Folder => files.document()?.rom()?,
            Format::Lua => return Err(Problem::HoldsNoData.in_file(path)),
            Format::Png | Format::Rom => {
                let mut rom = blank_rom();
                rom.copy_from_slice(&files.image().map_err(|why| why.in_file(path))?[..ROM_SIZE]);
                rom
            }
        };
        if let Some((path, Some(png))) = &files.sheet {
            let document = files.document()?;
            files.hidden = picture::read_sprites(png)
                .and_then(|sheet| combine(&mut files.rom, &sheet, &document, keep))
                .map_err(|why| why.in_file(path))?;
        }
        Ok(files)
    }

    pub fn rom(&self) -> &Rom {
        &self.rom
    }

    /// The sprites of `assets.p8` that `sprites.png` hides, where nothing tells which is newer.
    pub fn hidden(&self) -> &BTreeSet<DataItem> {
        &self.hidden
    }

    /// Whether the `.p8`, or the folder's `assets.p8`, is there.
    pub fn exist(&self) -> bool {
        self.main.1.is_some()
    }

    /// If the main file has gone since an `earlier` reading, a save will make it again with the
    /// code, label and other sections that it had.
    pub fn remember(&mut self, earlier: &Self) {
        if !self.exist() && earlier.format == self.format {
            self.lost_main = earlier.main.1.clone().or_else(|| earlier.lost_main.clone());
        }
    }

    /// Every file that holds data, or would if it were there.
    pub fn paths(&self) -> Vec<PathBuf> {
        [&self.main].into_iter().chain(&self.sheet).map(|(path, _)| path.clone()).collect()
    }

    /// The files that must change for the cart to hold `rom`, with their new contents.
    /// `is_drawn` says of a changed sprite whether that was done to it as a picture.
    pub fn changed_to(
        &self,
        rom: &Rom,
        is_drawn: impl Fn(DataItem) -> bool,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>, LoadError> {
        let (path, mut changed) = (&self.main.0, Vec::new());
        let sheet = self.sheet.as_ref().and_then(|(path, png)| Some((path, png.as_ref()?)));
        if *rom == *self.rom && sheet.is_none() {
            return Ok(changed);
        }
        if matches!(self.format, Format::Png | Format::Rom) {
            let bytes = self.with_image(rom).map_err(|why| why.in_file(path))?;
            return Ok(vec![(path.clone(), bytes)]);
        }
        let mut document = self.document()?;
        let (old, mut new, mut agreed) = (document.rom()?, *rom, None);
        if let Some((path, png)) = sheet {
            let sheet = picture::read_sprites(png).map_err(|why| why.in_file(path))?;
            // A tall sheet is given the shared half only if the map did not have it first.
            let has_lower_half = sheet.len() == MAP
                && (is_used(&sheet[SHARED..]) || !is_used(&self.rom[SHARED..MAP]));
            let size = if has_lower_half { MAP } else { SHARED };
            let mut wanted = sheet.clone();
            wanted[..size].copy_from_slice(&rom[..size]);
            if wanted != sheet {
                let png = picture::edit_sprites(png, &wanted).map_err(|why| why.in_file(path))?;
                changed.push((path.clone(), png));
            }
            // Hidden drawings stay until somebody chooses.
            DataItem::copy(&self.hidden, &old, &mut new);
            let size = if is_used(&wanted[SHARED..]) { MAP } else { SHARED };
            agreed = self.hidden.is_empty().then(|| &rom[..size]);
        }
        if new != *old || agreed != document.agreed_sprites().as_deref() {
            if let Some(lost) = &self.lost_main {
                document = Document::parse(path, lost.clone())?;
            }
            document.set_rom(&new);
            document.set_agreed_sprites(agreed);
            if document.may_be_merged(path) {
                // What has not been edited comes from the sheet.
                let edited = DataItem::differing(&self.rom, rom);
                let usage = |item| match edited.contains(&item) && !is_drawn(item) {
                    true => (item, SharedUse::Tiled),
                    false => (item, SharedUse::Drawn),
                };
                let uses = DataItem::differing(&old, &new).into_iter().map(usage);
                document.add_shared_uses(&new, uses.collect());
                document.set_checksum();
            }
            changed.push((path.clone(), document.to_bytes()));
        }
        Ok(changed)
    }

    fn document(&self) -> Result<Document, LoadError> {
        let (path, bytes) = self.main.clone();
        bytes.map_or_else(|| Ok(Document::default()), |bytes| Document::parse(&path, bytes))
    }

    /// The 32 KiB of a `.p8.rom` or `.p8.png`, and anything after them.
    fn image(&self) -> Result<Vec<u8>, Problem> {
        let bytes = self.main.1.as_ref().ok_or(Problem::Missing)?;
        match self.format {
            Format::Png => Ok(png_cart::read(bytes)?.0),
            _ if bytes.len() < png_cart::IMAGE_SIZE => Err(Problem::WrongRomSize(bytes.len())),
            _ => Ok(bytes.clone()),
        }
    }

    fn with_image(&self, rom: &Rom) -> Result<Vec<u8>, Problem> {
        let mut image = self.image()?;
        image[..ROM_SIZE].copy_from_slice(rom);
        match (self.format, &self.main.1) {
            (Format::Png, Some(png)) => {
                Ok(png_cart::write(&image[..png_cart::IMAGE_SIZE], png_cart::pixels(png)?))
            }
            _ => Ok(image),
        }
    }
}

fn read(path: &Path) -> Result<DataFile, LoadError> {
    match Store::Disk.read(path, MAX_FILE_BYTES) {
        Ok(bytes) => Ok((path.to_owned(), Some(bytes))),
        Err(Problem::Missing) => Ok((path.to_owned(), None)),
        Err(why) => Err(why.in_file(path)),
    }
}
