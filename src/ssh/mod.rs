//! The SSH arcade: the launcher and games for anybody with `ssh`, and rooms to share them.
//!
//! One thread does all the SSH ([`network`]), and hands each player's bytes along a [`line`] to a
//! [`room`]. Each room has a thread of its own, with one game and everybody who is looking at it,
//! so no cart can hold up another. The [`arcade`] is what the rooms share, and [`strain`] thins
//! out their frames when there are too many.

mod access;
mod arcade;
mod line;
mod locker;
mod network;
mod room;
mod strain;

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

pub use access::Access;
pub use network::Server;

use crate::files::printable;

#[derive(Clone, Debug)]
pub struct Config {
    pub listen: SocketAddr,
    /// The name to show in `ssh` commands, in place of the address that a player reached.
    pub public_name: Option<String>,
    pub access: Access,
    pub cart_folders: Vec<PathBuf>,
    /// Where the host key and the players' saves are kept.
    pub data_folder: PathBuf,
    pub most_connections: usize,
    pub most_from_one_address: usize,
    /// The time allowed from connecting to asking for a screen.
    pub handshake_time: Duration,
    /// The time allowed between one key and the next.
    pub idle_time: Duration,
    /// How long a game waits for a player whose link has dropped.
    pub rejoin_time: Duration,
}

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error(
        "{0} can be reached from other machines, so choose who may play: \
         --authorized-keys FILE for the keys in that file, or --guests for anybody"
    )]
    Unguarded(SocketAddr),
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("cannot start the server: {0}")]
    Start(#[from] io::Error),
}

impl ServeError {
    fn in_file(path: &std::path::Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// Writes one line of plain text to standard error, whatever a cart or a client put in it.
fn log(event: std::fmt::Arguments) {
    const LONGEST_LINE: usize = 400;
    let text: String = printable(&event.to_string()).chars().take(LONGEST_LINE).collect();
    // A log that cannot be written is no reason to stop the games.
    let _ = io::stderr().write_all(format!("{:.0} {text}\n", jiff::Timestamp::now()).as_bytes());
}
