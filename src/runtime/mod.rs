//! One Lua state bound to one machine.

mod console;
mod error;
mod host;

pub use console::{Console, MenuItem, Options, Request, Tick, Usage};
pub use error::{CartError, Place};
pub use host::{Host, MemoryHost, SaveData};
