//! Asks the terminal outside tmux for key releases, which tmux then hands on without understanding.
//! tmux cannot see its own prefix key meanwhile, so this lasts only while a game is being played.

use crate::player::{Event, Motion};

/// The kitty keyboard protocol, set or undone and then queried, with each ESC doubled for tmux.
/// Settings pile up, so setting it first undoes any that a dropped link has left.
const BEGIN: &str = "\x1bPtmux;\x1b\x1b[<u\x1b\x1b[>11u\x1b\x1b[?u\x1b\\";
const END: &str = "\x1bPtmux;\x1b\x1b[<u\x1b\x1b[?u\x1b\\";
/// The same with no query, whose answer would go to the shell.
pub const LEAVE_PASSTHROUGH: &str = "\x1bPtmux;\x1b\x1b[<u\x1b\\";

#[derive(Default)]
pub struct Passthrough {
    pub is_wanted: bool,
    is_on: bool,
    /// The terminal outside has reported releases through it.
    pub has_worked: bool,
    lacks_focus: bool,
}

impl Passthrough {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Appends whatever makes it as it should be, and tells whether anything was needed.
    pub fn update(&mut self, out: &mut Vec<u8>) -> bool {
        let should_be_on = self.is_wanted && !self.lacks_focus;
        let changes = std::mem::replace(&mut self.is_on, should_be_on) != should_be_on;
        if changes {
            out.extend_from_slice(if should_be_on { BEGIN } else { END }.as_bytes());
        }
        changes
    }

    /// The same, on giving the terminal back.
    pub fn leave(&mut self, out: &mut Vec<u8>) -> bool {
        self.is_wanted = false;
        if self.is_on {
            out.extend_from_slice(LEAVE_PASSTHROUGH.as_bytes());
        }
        std::mem::take(&mut self.is_on)
    }

    pub fn hear(&mut self, event: &mut Event, has_releases: bool) {
        match event {
            Event::Focus(has_focus) => self.lacks_focus = !*has_focus,
            // tmux understands some presses, and sends them on as plain keys.
            Event::Key(key) if self.is_on && has_releases && key.motion == Motion::Stroke => {
                key.motion = Motion::Press;
            }
            _ => {}
        }
        self.has_worked |= self.is_on && has_releases;
    }
}
