//! Screenshots, GIFs and sound recordings made while playing, kept in our data folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::Game;
use crate::cart::picture;
use crate::files::write_atomically;
use crate::runtime::Request;

/// A cart cannot fill the disk: it may ask for this many files in a session.
const MOST_FROM_CARTS: u32 = 100;

pub struct Album {
    folder: Option<PathBuf>,
    asked_by_carts: u32,
}

impl Album {
    pub fn new(data_folder: Option<&Path>) -> Self {
        Self { folder: data_folder.map(|folder| folder.join("captures")), asked_by_carts: 0 }
    }

    /// Forgets the game so far.
    pub fn clear(&mut self) {}

    pub fn wants_sound(&self) -> bool {
        false
    }

    pub fn add_tick(&mut self, _game: &mut Game) {}

    /// Gives the file that was written, if one was.
    pub fn obey(
        &mut self,
        request: &Request,
        game: &mut Game,
        name: &str,
        is_from_cart: bool,
    ) -> Result<Option<PathBuf>, String> {
        self.asked_by_carts = self.asked_by_carts.saturating_add(is_from_cart.into());
        if is_from_cart && self.asked_by_carts > MOST_FROM_CARTS {
            return Ok(None);
        }
        match (request, game.frame()) {
            (Request::Screenshot, Ok(frame)) => {
                self.save(name, "png", &picture::write_frame(frame)).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Under the first number that is free.
    fn save(&self, name: &str, ending: &str, bytes: &[u8]) -> Result<PathBuf, String> {
        let folder = self.folder.as_ref().ok_or("there is no home folder to save in")?;
        let numbered = (1..u32::MAX).map(|number| folder.join(format!("{name}-{number}.{ending}")));
        let path = numbered.into_iter().find(|path| !path.exists()).unwrap_or_default();
        fs::create_dir_all(folder)
            .and_then(|()| write_atomically(&path, bytes))
            .map_err(|why| format!("cannot write {}: {why}", path.display()))?;
        Ok(path)
    }
}
