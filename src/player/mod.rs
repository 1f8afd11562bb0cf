//! One game and the people at it: pacing, menus, seats, key bindings, saves and recordings.
//!
//! Start at [`Room`], which drives every game, and at [`Client`], which is all that it knows of a
//! terminal or a window.

pub mod capture;
mod client;
mod controls;
mod event;
mod game;
pub mod history;
mod intent;
mod layouts;
mod library;
mod mode;
pub mod recording;
mod room;
mod seat_info;
pub mod settings;
mod storage;
pub(crate) mod ui;
mod viewer;

pub(crate) use client::{
    Client, Command, Diagnosis, DisplayChoice, EXACT_CELLS, KeySupport, Layout, MouseReports,
    Screen, Status, View,
};
pub(crate) use controls::GamepadMapping;
pub use event::{Chord, Event, KeyEvent, Motion};
pub(crate) use event::{GamepadState, Key, Modifiers, MouseAction, MouseEvent, RawGamepad};
pub use game::Game;
pub(crate) use game::{ReplayTurns, TICK};
pub(crate) use intent::{Intent, PartyAction, WatchAction};
pub(crate) use library::{Entry, Library};
pub use mode::Mode;
pub(crate) use room::{Handover, Hosts};
pub use room::{Room, Seat, Setup};
pub(crate) use seat_info::{ListedParty, Pads, Party, Person, SeatInfo, all_share_a_pad};
pub(crate) use storage::places;
pub use storage::{DiskHost, Notice};
pub use viewer::Viewer;
