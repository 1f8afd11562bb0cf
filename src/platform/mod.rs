//! What differs between operating systems: signals, job control, threads, file modes and
//! the formats of programs. It knows nothing of the console.

pub mod executable;
mod folders;
mod keyboard;
#[cfg(unix)]
mod unix;
mod watchdog;
#[cfg(windows)]
mod windows;

pub use folders::FolderWatch;
pub use keyboard::{Keyboard, is_ssh_login, open_keyboards};
#[cfg(unix)]
pub use unix::*;
pub use watchdog::Watchdog;
#[cfg(windows)]
pub use windows::*;

/// What stands for `TERM` in the console window that Windows had before Windows Terminal.
pub const CLASSIC_CONSOLE: &str = "conhost";

/// What the system tells a process that owns a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalSignal {
    Resize,
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no job control"))]
    Suspend,
}
