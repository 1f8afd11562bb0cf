//! Frames to bytes and bytes to input, over any byte stream.

mod display;

pub use display::{Display, Features, Mode, Picture, Size, colour};
