//! The arcade: the launcher and games for anybody who connects, and rooms to share them.
//!
//! One thread does all the [`ssh`], and hands each player's bytes through a [`mailbox`] to a
//! [`room`]. Each room has a thread of its own, so no cart can hold up another. The rooms share a
//! [`state`], in which the [`directory`] finds them. [`overload`] leaves out frames when there are
//! too many, and the [`watchdog`] stops a room that has hung.

mod config;
mod directory;
mod handle;
mod log;
mod mailbox;
mod overload;
mod player_folder;
mod room;
mod ssh;
mod state;
mod visitor;
mod watchdog;
mod welcome;

pub use config::Config;
pub use ssh::{Access, Server};
