//! What every front end shares: pacing, launcher, pause menu, key bindings, saves, recording.

mod gamepads;
mod speaker;
mod storage;

pub use gamepads::{GamepadState, Gamepads};
pub use speaker::Speaker;
pub use storage::{DiskHost, Notice};

/// Whether this program was started from an SSH login, far from its speakers and gamepads.
fn is_inside_ssh() -> bool {
    ["SSH_CONNECTION", "SSH_TTY"].iter().any(|name| std::env::var_os(name).is_some())
}
