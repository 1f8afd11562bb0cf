//! Where a cart is, and which form it has.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::store::Store;
use super::{Document, Problem, attached, bundled, picture};
use crate::files::checksum;

pub const MAIN_FILE: &str = "main.lua";
pub const ASSETS_FILE: &str = "assets.p8";
pub const SPRITES_FILE: &str = "sprites.png";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    P8,
    Png,
    Rom,
    Lua,
    Folder,
}

const ENDINGS: [(&str, Format); 6] = [
    (".p8", Format::P8),
    (".p8.png", Format::Png),
    (".p8.rom", Format::Rom),
    (".lua", Format::Lua),
    // Browsers save a second download as `game.p8 (1).png`.
    (".png", Format::Png),
    (".rom", Format::Rom),
];

impl Format {
    /// A file's name without its ending, and the format that the ending means, in any case.
    pub fn split(file_name: &str) -> Option<(&str, Self)> {
        ENDINGS.iter().find_map(|&(ending, format)| {
            let (stem, rest) =
                file_name.split_at_checked(file_name.len().checked_sub(ending.len())?)?;
            rest.eq_ignore_ascii_case(ending).then_some((stem, format))
        })
    }

    /// The format that a file's first bytes show, if they show one.
    fn of_contents(start: &[u8]) -> Option<Self> {
        let picture = start.starts_with(picture::SIGNATURE).then_some(Self::Png);
        picture.or_else(|| Document::has_header(start).then_some(Self::P8))
    }

    /// The format that a file's ending means.
    pub fn of(path: &Path) -> Option<Self> {
        Self::split(&path.file_name()?.to_string_lossy()).map(|(_, format)| format)
    }
}

/// A cart on disk or inside the binary, which has not been read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CartPath {
    pub(super) store: Store,
    pub(super) path: PathBuf,
    /// If strangers can see this cart's errors, the folder that its includes must stay in.
    pub(super) served_folder: Option<Arc<Path>>,
}

impl CartPath {
    pub(super) fn new(store: Store, path: &Path) -> Self {
        Self { store, path: path.to_owned(), served_folder: None }
    }

    /// A `main.lua` with art beside it stands for its folder.
    pub fn on_disk(path: &Path) -> Self {
        let has_beside = |name| path.with_file_name(name).is_file();
        let is_folder = path.file_name().is_some_and(|name| name == MAIN_FILE)
            && (has_beside(ASSETS_FILE) || has_beside(SPRITES_FILE));
        let path = match path.parent().filter(|_| is_folder) {
            Some(folder) if folder.as_os_str().is_empty() => Path::new("."),
            folder => folder.unwrap_or(path),
        };
        Self::new(Store::Disk, path)
    }

    /// A file or folder or, where there is no such cart, the bundled cart of that name, or else
    /// the file with `.p8` or `.p8.png` added.
    /// An exported executable finds only its own cart.
    pub fn find(path_or_name: &Path) -> Self {
        if let Some(attached) = attached::cart() {
            return attached;
        }
        let on_disk = Self::on_disk(path_or_name);
        let bundled = path_or_name.to_str().and_then(bundled::find);
        let with_ending = |ending| Self::on_disk(&path_or_name.with_added_extension(ending));
        let other = || {
            bundled.or_else(|| {
                ["p8", "p8.png"].map(with_ending).into_iter().find(|path| path.path.is_file())
            })
        };
        on_disk.format().is_err().then(other).flatten().unwrap_or(on_disk)
    }

    /// The carts in a folder, by name. Lone `.lua` files and plain pictures do not count.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        Self::new(Store::Disk, folder).carts_in(folder)
    }

    /// The same, for `serve`. They, and the carts that they load, include only code from inside
    /// `served`, which is that folder or one above it.
    pub fn all_served_from(served: &Path, folder: &Path) -> Vec<Self> {
        Self { served_folder: Some(served.into()), ..Self::new(Store::Disk, folder) }
            .carts_in(folder)
    }

    /// They are kept in the same store as this one, and under the same rules.
    pub(super) fn carts_in(&self, folder: &Path) -> Vec<Self> {
        let store = self.store;
        let is_cart = |name: &String| match Format::split(name) {
            Some((_, Format::Lua)) => false,
            Some(_) => name.to_ascii_lowercase().contains(".p8") && name != ASSETS_FILE,
            None => store.is_file(&folder.join(name).join(MAIN_FILE)),
        };
        let names = store.list(folder).into_iter().filter(|name| !name.starts_with('.'));
        names.filter(is_cart).map(|name| Self { path: folder.join(name), ..self.clone() }).collect()
    }

    /// Nothing, for a bundled cart.
    pub fn disk_path(&self) -> Option<&Path> {
        (self.store == Store::Disk).then_some(&self.path)
    }

    /// The file or folder's name without its ending. It holds no control character.
    pub fn name(&self) -> String {
        let name = self.file_name();
        crate::files::printable(Format::split(&name).map_or(&name, |(stem, _)| stem))
    }

    pub fn file_name(&self) -> String {
        let name_of = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
        let resolved = || name_of(&self.store.resolve(&self.path).ok()?);
        name_of(&self.path).or_else(resolved).unwrap_or_default()
    }

    /// Whether both are one file or folder, however they are spelled.
    pub fn is_same(&self, other: &Self) -> bool {
        let real = |cart: &Self| (cart.store, cart.store.resolve(&cart.path).ok());
        real(self) == real(other)
    }

    /// Its path from another cart's folder, with `/` between the parts. One that lies outside that
    /// folder has only its file's name.
    pub fn place_from(&self, first: &Self) -> String {
        let within = |path: &Path, folder: &Path| {
            let parts = path.strip_prefix(folder).ok()?.components();
            let name =
                |part| matches!(part, Component::Normal(_)).then(|| part.as_os_str().to_str())?;
            Some(parts.map(name).collect::<Option<Vec<_>>>()?.join("/"))
        };
        let resolved = || {
            let [path, folder] = [&self.path, first.folder()].map(|path| self.store.resolve(path));
            within(&path.ok()?, &folder.ok()?)
        };
        within(&self.path, first.folder()).or_else(resolved).unwrap_or_else(|| self.file_name())
    }

    /// Of its full path.
    pub fn checksum(&self) -> Option<u32> {
        let path = match self.store {
            Store::Attached => std::env::current_exe().ok()?.join(&self.path),
            store => store.resolve(&self.path).ok()?,
        };
        Some(checksum(path.as_os_str().as_encoded_bytes()))
    }

    /// Downloads get renamed, so a file's contents overrule its ending.
    pub fn format(&self) -> Result<Format, Problem> {
        if self.store.is_folder(&self.path) {
            let main = self.file_inside(MAIN_FILE);
            return self.store.is_file(&main).then_some(Format::Folder).ok_or(Problem::NotACart);
        }
        match Format::of(&self.path) {
            Some(named) => {
                let start = self.store.read_start(&self.path).unwrap_or_default();
                Ok(Format::of_contents(&start).unwrap_or(named))
            }
            None => self.store.resolve(&self.path).and(Err(Problem::NotACart)),
        }
    }

    /// One of a folder cart's files, in whatever case it is there.
    pub fn file_inside(&self, name: &str) -> PathBuf {
        self.store.join_any_case(&self.path, name.as_ref())
    }

    /// The `.p8` on disk that holds its data, or would: the cart itself, or a folder's `assets.p8`.
    pub fn data_document(&self) -> Option<PathBuf> {
        match (self.disk_path()?, self.format().ok()?) {
            (_, Format::Folder) => Some(self.file_inside(ASSETS_FILE)),
            (file, format) => (format == Format::P8).then(|| file.to_owned()),
        }
    }

    /// The folder that the cart is, or is in. [`Location`](super::Location)s are relative to it.
    pub fn folder(&self) -> &Path {
        let parent = self.path.parent().filter(|_| !self.store.is_folder(&self.path));
        parent.unwrap_or(&self.path)
    }
}
