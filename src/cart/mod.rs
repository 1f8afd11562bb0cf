//! Reading and writing carts in every format, includes, and the P8SCII character set.

mod source;

pub use source::{Location, Source};

use crate::machine::{Frame, Rom};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cart {
    /// The file or folder's name without its ending.
    pub name: String,
    /// Sprites, map, flags, music and sound effects, laid out as in RAM.
    pub rom: Box<Rom>,
    pub code: Source,
    pub label: Option<Frame>,
}
