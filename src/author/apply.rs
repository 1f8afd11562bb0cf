//! `apply`: putting into a cart's own files the data that it is played with.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::cart::{
    ASSETS_FILE, Cart, CartPath, DataFiles, DataItem, Format, LoadError, Problem, SPRITES_FILE,
    SpriteFile, describe,
};
use crate::files::{AtomicFile, printable_path};
use crate::machine::Rom;
use crate::runtime::{Host, StoredRom};

/// How far above a cart the tool that wrote to it may be.
const MOST_FOLDERS_UP: usize = 3;

#[derive(Debug, thiserror::Error)]
pub enum DataError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, io::Error),
}

/// What [`apply`] did.
pub struct Applied {
    /// What `cstore` had changed.
    pub stored: BTreeSet<DataItem>,
    pub written: Vec<PathBuf>,
}

/// Writes what `cstore` stored into the cart's files, and makes a folder's two files of sprites agree.
pub fn apply(
    path: &Path,
    keep: Option<SpriteFile>,
    host: &mut dyn Host,
) -> Result<Applied, DataError> {
    let cart_path = CartPath::on_disk(path);
    let path = cart_path.disk_path().unwrap_or(path);
    let files = DataFiles::read_keeping(path, keep)?;
    let cart = data_of(&cart_path, &files);
    let stored = if path.exists() {
        stored_for(&cart, path, host)
    } else {
        let made = StoredRom::of_missing_cart(host, &cart.name);
        let made = made.exists.then(|| Cart { rom: made.rom, ..cart.clone() });
        Some(made.ok_or_else(|| Problem::Missing.in_file(path))?)
    };
    let rom = stored.as_ref().map_or(files.rom(), |stored| &stored.rom);
    let written = write_data(&files, rom)?;
    if let Some(stored) = &stored {
        // Left as it was, the stored data would come back wherever an edit undid it.
        StoredRom::unchanged(stored).store(host);
    }
    Ok(Applied { stored: DataItem::smallest_differing(files.rom(), rom), written })
}

/// Makes a cart's files hold `rom`, and gives those that changed. All are written before any is replaced.
pub fn write_data(files: &DataFiles, rom: &Rom) -> Result<Vec<PathBuf>, DataError> {
    let draft = |(path, bytes): (PathBuf, Vec<u8>)| {
        let draft =
            AtomicFile::create(&path).and_then(|mut file| file.write_all(&bytes).map(|()| file));
        Ok((draft.map_err(|why| DataError::Write(path.clone(), why))?, path))
    };
    let drafts: Result<Vec<_>, DataError> =
        files.changed_to(rom, |_| false)?.into_iter().map(draft).collect();
    let commit = |(draft, path): (AtomicFile, PathBuf)| {
        draft.commit().map_err(|why| DataError::Write(path.clone(), why)).map(|()| path)
    };
    drafts?.into_iter().map(commit).collect()
}

/// A sentence for each way in which a cart's files differ from what is played.
pub fn unapplied(cart: &CartPath, host: Option<&mut dyn Host>) -> Vec<String> {
    let Some((path, files)) =
        cart.disk_path().and_then(|path| Some((path, DataFiles::read(path).ok()?)))
    else {
        return Vec::new();
    };
    let (name, mut notes) = (printable_path(path), Vec::new());
    if let Some(stored) = host.and_then(|host| stored_for(&data_of(cart, &files), path, host)) {
        let items = describe(&DataItem::smallest_differing(files.rom(), &stored.rom));
        notes.push(format!(
            "`fantasy-console apply {name}` would save what cstore wrote ({items}), \
             which only `run` sees now"
        ));
    }
    if !files.hidden().is_empty() {
        notes.push(format!(
            "{SPRITES_FILE} hides a different drawing in {ASSETS_FILE} of {}; choose with \
             `fantasy-console apply {name} --keep {SPRITES_FILE}` or `--keep {ASSETS_FILE}`",
            describe(files.hidden())
        ));
    }
    notes
}

/// The carts beside this one that it may write to with `cstore`.
pub fn written_by(path: &CartPath) -> Vec<CartPath> {
    let code = path.load().map(|cart| cart.code.text.to_ascii_lowercase()).unwrap_or_default();
    let has = |word: &str| memchr::memmem::find(&code, word.as_bytes()).is_some();
    let mut carts = if has("cstore") { path.siblings() } else { Vec::new() };
    let is_named = |name: String| ["\"", "'"].iter().any(|quote| has(&format!("{quote}{name}")));
    carts.retain(|cart| {
        cart.file_name() != path.file_name() && is_named(cart.name().to_lowercase())
    });
    carts.retain(|cart| cart.format().is_ok_and(|format| format != Format::Lua));
    carts
}

/// Enough of a cart to find what is stored for it, even if its code is broken.
fn data_of(path: &CartPath, files: &DataFiles) -> Cart {
    let (rom, path_checksum) = (Box::new(*files.rom()), path.checksum());
    Cart { rom, path_checksum, ..Cart::from_code(&path.name(), "") }
}

/// The cart with its stored data, under the name that it was stored by, if that data differs.
fn stored_for(cart: &Cart, path: &Path, host: &mut dyn Host) -> Option<Cart> {
    let real = crate::files::destination(path);
    let folders = real.ancestors().skip(1).filter_map(Path::file_name).take(MOST_FOLDERS_UP);
    let longer_names = folders.scan(cart.name.clone(), |name, folder| {
        *name = format!("{}/{name}", folder.to_string_lossy().to_ascii_lowercase());
        Some(name.clone())
    });
    [cart.name.clone()].into_iter().chain(longer_names).find_map(|name| {
        let named = Cart { name, ..cart.clone() };
        let rom = StoredRom::of_cart(host, &named).rom;
        (rom != cart.rom).then_some(Cart { rom, ..named })
    })
}
