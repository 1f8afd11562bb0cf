//! Making a picture the label of the cart that it came from.

use std::path::PathBuf;

use crate::cart::{CartPath, Document, LoadError, Problem};
use crate::files::write_atomically;
use crate::machine::Frame;

#[derive(Debug, thiserror::Error)]
pub enum LabelError {
    #[error("only a folder or a .p8 can be given a label; export this cart as one")]
    NoPlace,
    #[error("cannot write {0}: {1}")]
    Unwritable(PathBuf, std::io::Error),
    #[error(transparent)]
    Unreadable(#[from] LoadError),
}

/// The code and the rest of the data stay as they are.
pub fn save_label(cart: &CartPath, label: &Frame) -> Result<(), LabelError> {
    let file = cart.data_document().ok_or(LabelError::NoPlace)?;
    let mut document = match Document::open(&file) {
        Err(LoadError { problem: Problem::Missing, .. }) => Document::default(),
        opened => opened?,
    };
    document.set_label(label);
    if document.may_be_merged(&file) {
        document.set_checksum();
    }
    write_atomically(&file, &document.to_bytes()).map_err(|why| LabelError::Unwritable(file, why))
}
