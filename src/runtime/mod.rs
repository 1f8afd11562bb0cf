//! One Lua state bound to one machine. Start at [`Console`].

pub mod api;
#[cfg(not(target_os = "emscripten"))]
mod arena;
mod backend;
mod console;
mod error;
mod explain;
mod extcmd;
mod host;
#[cfg(target_os = "emscripten")]
mod lua52;
#[cfg(not(target_os = "emscripten"))]
mod meter;
mod missing;
mod natives;
mod stat;
#[cfg(not(target_os = "emscripten"))]
mod state;
mod storage;
mod stored_rom;
mod system;
#[cfg(not(target_os = "emscripten"))]
mod table_memory;
mod vm;

pub(crate) use console::debugging::Call;
pub use console::debugging::Stops;
pub(crate) use console::profile::{Load, Profile};
pub use console::{Console, Options, Request, Tick};
pub(crate) use console::{ConsoleCopy, MenuItem, Usage};
pub use error::CartError;
pub(crate) use error::Place;
pub(crate) use extcmd::CaptureOptions;
pub use host::{Host, MemoryHost, SaveData};
pub(crate) use stored_rom::StoredRom;
