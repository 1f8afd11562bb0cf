//! What every front end shares: pacing, launcher, pause menu, key bindings, saves, recording.

mod album;
pub mod capture;
mod controls;
mod game;
mod gamepads;
mod library;
pub mod recording;
mod session;
pub mod settings;
mod speaker;
mod storage;
pub mod ui;
mod viewer;
mod workshop;

pub use controls::HoldStyle;
pub use game::{Game, TICK};
pub use gamepads::{GamepadState, Gamepads};
pub use library::{Entry, Library};
pub use session::Session;
pub use speaker::Speaker;
pub use storage::{DiskHost, Notice};
pub use viewer::{Front, Intent, Invitation, Screen, Seat, Situation, Viewer};
pub use workshop::Workshop;

/// Whether this program was started from an SSH login, far from its speakers and gamepads.
fn is_inside_ssh() -> bool {
    ["SSH_CONNECTION", "SSH_TTY"].iter().any(|name| std::env::var_os(name).is_some())
}
