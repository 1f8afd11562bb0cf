//! Reading and writing carts in every format, includes, and the P8SCII character set.
//!
//! ```no_run
//! use fantasy_console::cart::Cart;
//!
//! let cart = Cart::open("jelpi.p8.png".as_ref())?;
//! println!("{}, {} characters", cart.title(), cart.code.text.len());
//! # Ok::<(), fantasy_console::cart::LoadError>(())
//! ```

pub(crate) mod attached;
mod bookkeeping;
pub mod bundled;
mod code_block;
mod data_files;
mod document;
mod error;
mod include;
mod item;
mod load;
pub mod p8scii;
mod packed;
mod path;
pub mod picture;
mod png_cart;
mod png_shell;
mod pxa;
mod sections;
mod siblings;
mod source;
mod sprite_files;
mod store;
#[cfg(test)]
mod tests;
mod text;
mod write;

pub(crate) use bookkeeping::{SharedUse, SharedUses, from_hex, is_in_git, to_hex};
pub use data_files::DataFiles;
pub use document::Document;
pub use error::LoadError;
pub(crate) use error::Problem;
pub(crate) use item::{DataItem, describe};
pub use path::CartPath;
pub(crate) use path::{ASSETS_FILE, Format, MAIN_FILE, SPRITES_FILE};
pub(crate) use sections::blank_rom;
pub(crate) use siblings::folder_in_name;
pub use source::{Location, Source};
pub(crate) use sprite_files::SpriteFile;
pub(crate) use text::conflict_mark;
pub use write::MAX_CHARACTERS;
pub(crate) use write::{MAX_COMPRESSED_BYTES, MAX_TOKENS, WriteError, compressed_size};

use std::path::Path;

use crate::machine::{Frame, Rom};

/// The most that a cart's files may add up to, and that a PNG may take once decoded.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// The most code that a cart may have, with its includes in place.
pub const MAX_SOURCE_BYTES: usize = 1 << 20;
pub const MAX_INCLUDE_DEPTH: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cart {
    /// The file or folder's name without its ending.
    pub name: String,
    /// Sprites, map, flags, music and sound effects, laid out as in RAM.
    pub rom: Box<Rom>,
    pub code: Source,
    pub label: Option<Frame>,
    /// The sections of a `.p8` that only other tools read, such as `__meta:title__`, as text.
    pub metadata: Vec<u8>,
    /// Of the full path that it was read from. It stays the same while the cart is edited.
    pub path_checksum: Option<u32>,
}

impl Cart {
    /// Reads a file or folder.
    pub fn load(path: &Path) -> Result<Self, LoadError> {
        CartPath::on_disk(path).load()
    }

    /// Reads a file or folder or, where there is no such cart, the bundled cart of that name.
    pub fn open(path_or_name: &Path) -> Result<Self, LoadError> {
        CartPath::find(path_or_name).load()
    }

    /// A cart with no art or sound, as if from the file `NAME.lua`, but with no includes.
    pub fn from_code(name: &str, code: &str) -> Self {
        let code = Source::new(&format!("{name}.lua"), p8scii::from_unicode(code));
        let (name, rom) = (name.to_owned(), blank_rom());
        Self { name, rom, code, label: None, metadata: Vec::new(), path_checksum: None }
    }

    /// The first comment line, or else the cart's name. It holds no control character.
    pub fn title(&self) -> String {
        self.code.title().unwrap_or_else(|| self.name.clone())
    }

    /// The second comment line, without its "by". It holds no control character.
    pub fn author(&self) -> Option<String> {
        self.code.author()
    }
}
