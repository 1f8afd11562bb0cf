//! The sprite, map, sound effect and music editors.
//!
//! An [`Editor`] turns keys and clicks into commands, which change one copy of the cart's data.
//! Undo, recovery and saving all work from that copy. [`run`] puts it on a terminal.

mod chrome;
mod command;
mod dialog;
mod history;
mod keys;
mod paint;
mod saving;
mod sound;
mod state;
mod store;
mod terminal;
#[cfg(test)]
mod tests;
mod ui;

pub use state::Editor;
pub use store::ProjectError;
pub use terminal::run;
