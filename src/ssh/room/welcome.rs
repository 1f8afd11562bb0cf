//! Where a new connection goes.

use std::sync::Arc;
use std::time::Instant;

use super::{Caller, Door, Errand, Member, Room};
use crate::cart::CartPath;
use crate::player::Library;
use crate::ssh::arcade::Arcade;
use crate::ssh::line::Farewell;
use crate::ssh::locker::Locker;
use crate::ssh::log;
use crate::terminal::{Identity, Size};

const MOST_NAMES_SUGGESTED: usize = 20;

/// What follows the host in an `ssh` command. It is only ever compared with names and codes.
#[derive(Debug, PartialEq, Eq)]
pub enum Wish {
    Launcher,
    Cart(String),
    Visit(String, Errand),
}

impl Wish {
    pub fn read(words: &str) -> Self {
        let words = words.trim();
        match words.split_once(' ').unwrap_or((words, "")) {
            ("", _) => Self::Launcher,
            ("join", code) => Self::Visit(code.into(), Errand::Play),
            ("watch", code) => Self::Visit(code.into(), Errand::Watch),
            _ => Self::Cart(words.into()),
        }
    }
}

enum Destination {
    OwnRoom(Option<CartPath>),
    Door(Arc<Door>, Errand),
}

/// Runs on a new thread, which becomes the caller's room unless they are bound for another.
pub fn welcome(arcade: &Arc<Arcade>, caller: Caller, identity: Identity, size: Size, wish: Wish) {
    let library = arcade.library(Instant::now());
    let prepared = find(arcade, &caller, &library, wish).and_then(|destination| {
        let locker = Locker::open(&arcade.config.data_folder, caller.key);
        Ok((
            destination,
            locker.map_err(|why| format!("There is nowhere for saves: {}.", why.kind()))?,
        ))
    });
    let (destination, locker) = match prepared {
        Ok(prepared) => prepared,
        Err(why) => {
            log(format_args!("{caller} refused: {}", why.lines().next().unwrap_or_default()));
            return caller.line.end(Farewell::refusal(why));
        }
    };
    log(format_args!("{caller} arrives"));
    let member = Member::new(caller, identity, size, locker, library);
    match destination {
        Destination::OwnRoom(cart) => Room::run(arcade, member, cart),
        Destination::Door(door, errand) => door.send_in(arcade, member, errand),
    }
}

fn find(
    arcade: &Arcade,
    caller: &Caller,
    library: &Library,
    wish: Wish,
) -> Result<Destination, String> {
    let cart = match wish {
        Wish::Launcher => None,
        Wish::Cart(name) => {
            Some(library.find(&name).ok_or_else(|| no_such_cart(library))?.path.clone())
        }
        Wish::Visit(code, errand) => {
            let door = arcade.find_room(&code, caller.peer.ip().into(), Instant::now())?;
            return Ok(Destination::Door(door, errand));
        }
    };
    Ok(match arcade.waiting_room(caller.key, cart.as_ref()) {
        Some(door) => Destination::Door(door, Errand::Return),
        None => Destination::OwnRoom(cart),
    })
}

fn no_such_cart(library: &Library) -> String {
    let entries = library.entries().iter().take(MOST_NAMES_SUGGESTED);
    let names: Vec<_> = entries.map(|entry| entry.name.as_str()).collect();
    format!(
        "No cart here has that name, and this arcade runs no commands.\n\
         Give nothing for the launcher, `join CODE`, `watch CODE`, or a name such as:\n{}",
        names.join(" ")
    )
}
