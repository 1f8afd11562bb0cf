//! Carts in git: merging and comparing their data by sprite, tile and sound, rather than by line.

mod conflicts;
mod diff;
pub mod driver;
mod merging;
mod names;
mod repository;
mod setup;
mod wrong_merges;

use std::io;
use std::path::PathBuf;

pub use conflicts::{Choices, FileOutcome, resolve};
pub use repository::Repository;
pub use setup::{ATTRIBUTES_FILE, add_marks, set_up};
pub use wrong_merges::{wrong_merges, wrong_merges_of};

use super::DataError;
use crate::cart::LoadError;

#[derive(Debug, thiserror::Error)]
pub enum GitError {
    #[error("cannot run git: {0}")]
    NoGit(io::Error),
    #[error("git says: {0}")]
    Refused(String),
    #[error("{0}: {1}")]
    Io(PathBuf, io::Error),
    #[error("one side has deleted it; keep it with `git add`, or drop it with `git rm`")]
    Deleted,
    #[error("{0} is not in conflict, so nothing was changed; `merge` alone lists what is")]
    NoSuchConflict(String),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Data(#[from] DataError),
}

fn read(path: &std::path::Path) -> Result<Vec<u8>, GitError> {
    std::fs::read(path).map_err(|why| GitError::Io(path.to_owned(), why))
}

fn write(path: &std::path::Path, bytes: &[u8]) -> Result<(), GitError> {
    super::export::write_with_folders(path, bytes).map_err(|why| GitError::Io(path.to_owned(), why))
}
