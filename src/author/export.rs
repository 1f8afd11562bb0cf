//! `export`: a cart as files to ship or to edit, written only where nothing can be lost.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::cart_set::{CartSet, Member};
use super::media::{self, Sound};
use super::runtimes::{self, RuntimeError};
use super::size::token_count;
use super::{Size, page};
use crate::cart::{
    Cart, CartPath, Document, Format, LoadError, MAX_TOKENS, WriteError, folder_in_name, is_in_git,
    picture,
};
use crate::files::{destination, write_atomically};
use crate::machine::memory::BANK_SIZE;
use crate::player::capture::write_wav;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Cart(Format),
    Sprites,
    Map,
    Label,
    Sound(Sound),
    Executable,
    Page,
    ZippedPage,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{0} is one of the files that the cart is made from; export to another name")]
    IsSource(PathBuf),
    #[error("{0} is already there; add --force to replace it")]
    Exists(PathBuf),
    #[error("the cart {0} is too big for PICO-8, so nothing was written\n{1}")]
    TooBig(String, Box<Size>),
    #[error(transparent)]
    Runtime(#[from] RuntimeError),
    #[error("that song or sound effect is empty; name another with --music N or --sfx N")]
    Silent,
    #[error("{0}: {1}")]
    Io(PathBuf, io::Error),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Load(#[from] LoadError),
}

impl Target {
    /// What a name's ending asks for, or why that cannot be made.
    pub fn of(out: &Path) -> Result<Self, &'static str> {
        let name = out.to_string_lossy().to_ascii_lowercase();
        let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        if name.ends_with(std::path::is_separator) || out.extension().is_none() {
            return Ok(Self::Cart(Format::Folder));
        }
        match Format::of(out) {
            _ if ends_in(&[".map.png"]) => Ok(Self::Map),
            _ if ends_in(&[".label.png"]) => Ok(Self::Label),
            _ if ends_in(&[".wav"]) => Ok(Self::Sound(Sound::Music(0))),
            // In PICO-8 this is not the sprite sheet.
            _ if ends_in(&[".lua.png"]) => Err("pictures of the code are not made"),
            Some(Format::Png) if !ends_in(&[".p8.png"]) => Ok(Self::Sprites),
            Some(format) => Ok(Self::Cart(format)),
            None if runtimes::names_a_program(out) => Ok(Self::Executable),
            None if ends_in(&[".html", ".htm"]) => Ok(Self::Page),
            None if ends_in(&[".zip"]) => Ok(Self::ZippedPage),
            None => Err(
                "end it in .html, .zip, .p8.png, .p8.rom, .p8, .lua, .png, .wav, .bin, .exe or /",
            ),
        }
    }

    /// Whether it plays by itself, and so holds all of a game's carts.
    pub fn is_whole_game(self) -> bool {
        matches!(self, Self::Executable | Self::Page | Self::ZippedPage)
    }

    /// Whether it must fit in PICO-8's 32 KiB.
    pub fn is_limited(self) -> bool {
        matches!(self, Self::Cart(Format::Png | Format::Rom))
    }
}

pub struct Export<'a> {
    pub cart: &'a Cart,
    pub from: &'a CartPath,
    pub set: &'a CartSet,
    /// The files that were read to make it.
    pub sources: Vec<PathBuf>,
    /// The program that an executable starts with.
    pub runtime: &'a Path,
    pub may_replace: bool,
}

impl Export<'_> {
    pub fn write(&self, target: Target, out: &Path) -> Result<(), ExportError> {
        crate::files::refuse_reserved_name(out).map_err(|why| ExportError::Io(out.into(), why))?;
        let files = self.files(target, out)?;
        let sources = self
            .sources
            .iter()
            .chain(&self.set.sources)
            .map(PathBuf::as_path)
            .chain([self.runtime]);
        let sources: HashSet<_> = sources.filter_map(|source| source.canonicalize().ok()).collect();
        let is_source = |path: &Path| sources.contains(&destination(path));
        if let Some((path, _)) = files.iter().find(|(path, _)| is_source(path)) {
            return Err(ExportError::IsSource(path.clone()));
        }
        let is_in_the_way = |path: &Path| !self.may_replace && is_taken(path);
        if let Some((path, _)) = files.iter().find(|(path, _)| is_in_the_way(path)) {
            return Err(ExportError::Exists(path.clone()));
        }
        for (path, mut bytes) in files {
            if Format::of(&path) == Some(Format::P8) && is_in_git(&path) {
                let mut document = Document::parse_marked(&path, &bytes)?;
                document.set_checksum();
                bytes = document.to_bytes();
            }
            let mut written = write_with_folders(&path, &bytes);
            if target == Target::Executable {
                written = written.and_then(|()| crate::platform::make_executable(&path));
            }
            written.map_err(|error| ExportError::Io(path, error))?;
        }
        Ok(())
    }

    fn files(&self, target: Target, out: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, ExportError> {
        let cart = self.cart;
        let html = || page::html(cart, self.from, self.set);
        let unwritten = |error| ExportError::Io(out.to_owned(), error);
        let bytes = match target {
            Target::Cart(Format::Folder) => {
                return Ok(cart.to_folder().map(|(name, bytes)| (out.join(name), bytes)).into());
            }
            Target::Cart(Format::P8) => cart.to_p8()?,
            Target::Cart(format @ (Format::Png | Format::Rom)) => {
                return self.cartridges(format, out);
            }
            Target::Cart(Format::Lua) => cart.to_lua(),
            Target::Sprites => picture::write_sprites(&cart.rom[..BANK_SIZE]),
            Target::Map => media::map_picture(&cart.rom),
            Target::Label => picture::write_frame(&cart.label.clone().unwrap_or_default()),
            Target::Sound(sound) => {
                let (samples, mut wav) = (media::samples(&cart.rom, sound), Vec::new());
                write_wav(&samples.ok_or(ExportError::Silent)?, io::Cursor::new(&mut wav))
                    .map_err(|why| ExportError::Io(out.to_owned(), why))?;
                wav
            }
            Target::Executable => self.executable()?,
            Target::Page => html().map_err(unwritten)?,
            Target::ZippedPage => html().and_then(|html| page::zip(&html)).map_err(unwritten)?,
        };
        Ok(vec![(out.to_owned(), bytes)])
    }

    fn executable(&self) -> Result<Vec<u8>, ExportError> {
        let mut files = vec![(format!("{}.p8", self.cart.name), self.cart.to_p8()?)];
        for Member { place, cart, .. } in &self.set.others {
            let name = format!("{}{}.p8", folder_in_name(place), cart.name);
            if files.iter().all(|(known, _)| !known.eq_ignore_ascii_case(&name)) {
                files.push((name, cart.to_p8()?));
            }
        }
        Ok(runtimes::with_files(self.runtime, &files)?)
    }

    /// A cartridge holds one cart, so those that the author chose go beside it in the same form.
    fn cartridges(
        &self,
        format: Format,
        out: &Path,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>, ExportError> {
        let chosen = self.set.others.iter().filter(|other| other.is_chosen);
        let others = chosen.map(|other| (other.path_beside(out, format), &other.cart));
        let file = |(path, cart): (PathBuf, &Cart)| {
            let code = &cart.code.text;
            match if format == Format::Png { cart.to_png() } else { cart.to_rom() } {
                Ok(bytes) if token_count(code) <= MAX_TOKENS => Ok((path, bytes)),
                _ => Err(ExportError::TooBig(cart.name.clone(), Box::new(Size::of(code)))),
            }
        };
        [(out.to_owned(), self.cart)].into_iter().chain(others).map(file).collect()
    }
}

pub(super) fn is_taken(path: &Path) -> bool {
    destination(path).symlink_metadata().is_ok()
}

pub(super) fn write_with_folders(path: &Path, bytes: &[u8]) -> io::Result<()> {
    crate::files::refuse_reserved_name(path)?;
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    write_atomically(path, bytes)
}
