//! Where a new connection goes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::handle::{JoinAs, RoomHandle};
use super::log::log;
use super::mailbox::Farewell;
use super::player_folder::PlayerFolder;
use super::room;
use super::state::Arcade;
use super::visitor::{Caller, StreamClient, Visitor};
use crate::cart::CartPath;
use crate::player::places::Places;
use crate::player::settings::Settings;
use crate::player::ui::Launcher;
use crate::player::{Entry, Library, Seat, Viewer};

const MOST_NAMES_SUGGESTED: usize = 20;
const MOST_NEAR_NAMES: usize = 5;
/// How long a player's other connections have to show that they are alive.
const PING_TIME: Duration = Duration::from_secs(2);

/// What follows the host in an `ssh` command. It is only ever compared with names and codes.
#[derive(Debug, PartialEq, Eq)]
pub enum StartRequest {
    Launcher,
    Cart(String),
    Visit(String, JoinAs),
}

impl StartRequest {
    pub fn read(words: &str) -> Self {
        let words = words.trim();
        match words.split_once(' ').unwrap_or((words, "")) {
            ("", _) => Self::Launcher,
            ("join", code) => Self::Visit(code.into(), JoinAs::Player),
            ("watch", code) => Self::Visit(code.into(), JoinAs::Spectator),
            _ => Self::Cart(words.into()),
        }
    }
}

enum Destination {
    OwnRoom(Option<CartPath>),
    OtherRoom(Arc<RoomHandle>, JoinAs),
}

/// Runs on a new thread, which becomes the caller's room unless they are bound for another. Their
/// client is opened only if they are let in, since that takes over their screen. With no `settings`,
/// they get those that the arcade keeps for them.
pub fn welcome(
    arcade: &Arc<Arcade>,
    caller: Caller,
    request: StartRequest,
    settings: Option<Settings>,
    open_client: impl FnOnce() -> Box<dyn StreamClient>,
) {
    end_dead_connections(arcade, &caller);
    let library = arcade.library(Instant::now());
    let prepared = find(arcade, &caller, &library, request).and_then(|destination| {
        let folder = PlayerFolder::open(&arcade.config.data_folder, caller.key)
            .map_err(|why| format!("There is nowhere for saves: {}.", why.kind()))?;
        Ok((destination, folder))
    });
    let (destination, folder) = match prepared {
        Ok(prepared) => prepared,
        Err(why) => {
            log(format_args!("{caller} refused: {}", why.lines().next().unwrap_or_default()));
            return caller.mailbox.end(Farewell::refusal(why));
        }
    };
    log(format_args!("{caller} arrives"));
    let (settings, problems) = settings.map_or_else(|| folder.settings(), |own| (own, Vec::new()));
    problems.iter().for_each(|problem| log(format_args!("{caller}: {problem}")));
    let launcher = Launcher::new(library, Some(Places::in_arcade(folder.path())), true);
    let seat = Seat {
        client: Visitor::new(caller, open_client(), folder),
        viewer: Viewer::new(settings, Some(launcher)),
    };
    match destination {
        Destination::OwnRoom(cart) => room::host(arcade, seat, cart),
        Destination::OtherRoom(other, role) => room::join(arcade, &other, seat, role),
    }
}

/// A link can drop without a word, and its player be back before we have noticed. Once this
/// returns, their room is keeping their seat.
fn end_dead_connections(arcade: &Arcade, caller: &Caller) {
    let Some(identity) = caller.identity() else { return };
    let (others, asked) =
        (arcade.directory.add_connection(identity, &caller.mailbox), Instant::now());
    others.iter().for_each(|other| other.ask_for_ping());
    for dead in others.iter().filter(|other| !other.wait_for_word(Some(asked), asked + PING_TIME)) {
        dead.post(|inbox| inbox.has_dropped = true);
        dead.wait_for_word(None, Instant::now() + PING_TIME);
    }
}

fn find(
    arcade: &Arcade,
    caller: &Caller,
    library: &Library,
    request: StartRequest,
) -> Result<Destination, String> {
    let kept = |cart| arcade.directory.waiting_room(caller.identity(), cart);
    if let Some(kept) = kept(None).filter(|_| caller.is_returning) {
        return Ok(Destination::OtherRoom(kept, JoinAs::Returning));
    }
    let cart = match request {
        StartRequest::Launcher => None,
        StartRequest::Cart(name) => {
            Some(library.find(&name).ok_or_else(|| no_such_cart(library, &name))?.path.clone())
        }
        StartRequest::Visit(code, role) => {
            let origin = caller.peer.ip().into();
            let found = arcade.directory.find_room(&code, origin, Instant::now())?;
            return Ok(Destination::OtherRoom(found, role));
        }
    };
    Ok(match kept(cart.as_ref()) {
        Some(kept) => Destination::OtherRoom(kept, JoinAs::Returning),
        None => Destination::OwnRoom(cart),
    })
}

/// Says what is wrong with a cart's name, if the request has one.
pub fn check_name(arcade: &Arcade, request: &StartRequest) -> Result<(), String> {
    let (StartRequest::Cart(name), library) = (request, arcade.library(Instant::now())) else {
        return Ok(());
    };
    library.find(name).map(drop).ok_or_else(|| no_such_cart(&library, name))
}

/// A line for each cart: its name, then its title and author.
pub fn list(arcade: &Arcade) -> String {
    let library = arcade.library(Instant::now());
    let line = |entry: &Entry| {
        format!("{:24} {}\n", entry.full_name(), entry.describe().unwrap_or_default())
    };
    library.entries().iter().map(line).collect()
}

fn no_such_cart(library: &Library, typed: &str) -> String {
    let near = library.names_like(typed);
    if !near.is_empty() {
        let names = near[..near.len().min(MOST_NEAR_NAMES)].join(", ");
        return format!(
            "No cart here has that name. Did you mean {names}?\n`list` gives them all."
        );
    }
    let entries = library.entries().iter().take(MOST_NAMES_SUGGESTED);
    let names: Vec<_> = entries.map(Entry::full_name).collect();
    format!(
        "No cart here has that name, and this arcade runs no commands.\n\
         Give nothing for the launcher, `list`, `join CODE`, `watch CODE`, or a name such as:\n{}",
        names.join(" ")
    )
}
