//! Linux, macOS and the BSDs.

mod files;
mod memory;
mod process;
mod terminal;
mod threads;

pub use files::*;
pub use memory::return_free_memory;
pub use process::*;
pub use terminal::*;
pub use threads::ThreadHandle;
