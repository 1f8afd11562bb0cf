//! `new`: a folder that runs at once, made from a template or from a bundled game.

mod editor_files;

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::export::{self, write_with_folders};
use super::git::{self, GitError};
use crate::cart::{
    ASSETS_FILE, CartPath, Document, LoadError, MAIN_FILE, SPRITES_FILE, bundled, picture,
};
use crate::machine::memory::SHARED;

/// Each has a folder in `carts/templates`.
pub const TEMPLATES: [&str; 4] = ["blank", "platformer", "top-down", "story"];

/// A bundled game's own tests are not in the binary, so a copy starts with this one.
const FIRST_TEST: &str = "\
test(\"survives a minute of random buttons\",function()
 mash(3600)
end)
";

#[derive(Debug, thiserror::Error)]
pub enum NewError {
    #[error("{0} is already there, so nothing was written; choose another folder")]
    Exists(PathBuf),
    #[error("{0}: {1}")]
    Io(PathBuf, io::Error),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Git(#[from] GitError),
}

type Files = BTreeMap<PathBuf, Vec<u8>>;

/// The templates, then the games.
pub fn starting_points() -> Vec<String> {
    TEMPLATES.into_iter().map(String::from).chain(bundled::names()).collect()
}

/// The folder may exist, as a fresh clone does, but no file in it is replaced.
pub fn create(folder: &Path, starting_point: &str) -> Result<(), NewError> {
    let mut files = cart_files(starting_point)?;
    if TEMPLATES.contains(&starting_point) {
        let whole_path = crate::files::destination(folder);
        retitle(&mut files, &whole_path.file_name().unwrap_or_default().to_string_lossy());
    }
    let is_taken = |name: &Path| export::is_taken(&folder.join(name));
    if let Some(name) = files.keys().find(|name| is_taken(name)) {
        return Err(NewError::Exists(folder.join(name)));
    }
    add_missing(folder, files)
}

/// The folder itself if it is a cart, or else the carts in it.
pub fn carts_in(folder: &Path) -> Vec<CartPath> {
    let whole = CartPath::on_disk(folder);
    if folder.is_dir() && whole.format().is_ok() {
        return vec![whole];
    }
    let mut carts = CartPath::all_in(folder);
    carts.retain(|cart| cart.disk_path().is_some_and(Path::is_file));
    carts
}

/// Gives a folder that has a cart all that [`create`] would, but a game.
pub fn adopt(folder: &Path) -> Result<(), NewError> {
    let mut files = libraries();
    if !folder.join("tests").exists() {
        files.insert("tests/game.lua".into(), FIRST_TEST.into());
    }
    add_missing(folder, files)
}

/// Writes those of these files, and of the settings for editors and git, that are not there.
fn add_missing(folder: &Path, mut files: Files) -> Result<(), NewError> {
    files.extend(editor_files::all().map(|(name, text)| (name.into(), text.into_bytes())));
    for (name, bytes) in files {
        let path = folder.join(name);
        if !export::is_taken(&path) {
            write_with_folders(&path, &bytes).map_err(|error| NewError::Io(path, error))?;
        }
    }
    git::add_marks(folder)?;
    Ok(())
}

fn libraries() -> Files {
    let files = bundled::files("lib".as_ref()).into_iter();
    files.map(|(name, bytes)| (Path::new("lib").join(name), bytes.to_vec())).collect()
}

fn cart_files(starting_point: &str) -> Result<Files, LoadError> {
    let is_template = TEMPLATES.contains(&starting_point);
    let home = Path::new(if is_template { "templates" } else { "" }).join(starting_point);
    let mut files: Files = bundled::files(&home)
        .into_iter()
        .map(|(name, bytes)| (name.to_owned(), bytes.to_vec()))
        .collect();
    if files.is_empty() {
        files.extend(
            bundled::load(starting_point)?.to_folder().map(|(name, bytes)| (name.into(), bytes)),
        );
    }
    // The libraries come along, and so are nearer than they were.
    let old_path = if is_template { "#include ../../lib/" } else { "#include ../lib/" };
    for (_, code) in files.iter_mut().filter(|(name, _)| name.extension() == Some("lua".as_ref())) {
        *code = String::from_utf8_lossy(code).replace(old_path, "#include lib/").into_bytes();
    }
    files.extend(libraries());
    if !is_template {
        files.insert("tests/game.lua".into(), FIRST_TEST.into());
    }
    if let Some(assets) = files.get(Path::new(ASSETS_FILE)) {
        let mut assets = Document::parse(ASSETS_FILE.as_ref(), assets.clone())?;
        let rom = assets.rom()?;
        assets.set_checksum();
        assets.set_agreed_sprites(Some(&rom[..SHARED]));
        files.insert(ASSETS_FILE.into(), assets.to_bytes());
        files.entry(SPRITES_FILE.into()).or_insert_with(|| picture::write_sprites(&rom[..SHARED]));
    }
    Ok(files)
}

fn retitle(files: &mut Files, folder_name: &str) {
    let title = folder_name.replace(|c: char| c.is_control() || "-_".contains(c), " ");
    if let Some(main) = files.get_mut(Path::new(MAIN_FILE)) {
        let first_line = main.iter().take_while(|&&byte| byte != b'\n').count();
        main.splice(..first_line, format!("-- {}", title.to_lowercase()).into_bytes());
    }
}
