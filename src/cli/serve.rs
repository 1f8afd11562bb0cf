//! `serve`: the SSH arcade.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use super::Outcome;
use crate::arcade::{Access, Config, Server};
use crate::platform;
use crate::player::DiskHost;

const LIMITS: &str = "Limits";

#[derive(clap::Args)]
pub struct Args {
    /// Any address but loopback also needs --authorized-keys or --guests
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:2222")]
    listen: SocketAddr,
    /// Also offer the carts in this folder, as it changes. It can be given more than once
    #[arg(long, value_name = "FOLDER")]
    carts: Vec<PathBuf>,
    /// Let in only the public keys in this file
    #[arg(long, value_name = "FILE")]
    authorized_keys: Option<PathBuf>,
    /// Let anybody in, with or without a key
    #[arg(long, conflicts_with = "authorized_keys")]
    guests: bool,
    /// The host name to show in the ssh commands that players pass on
    #[arg(long, value_name = "HOST")]
    public_name: Option<String>,
    /// Keep the host key and the players' saves here, and not in the usual data folder
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,

    /// Connections in all
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u16).range(1..), help_heading = LIMITS)]
    max_connections: u16,
    /// Connections from one address
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u16).range(1..), help_heading = LIMITS)]
    max_per_address: u16,
    /// The time allowed for logging in
    #[arg(long, value_name = "N", default_value_t = 60, help_heading = LIMITS)]
    handshake_seconds: u32,
    /// The time allowed between one key and the next
    #[arg(long, value_name = "N", default_value_t = 1800, help_heading = LIMITS)]
    idle_seconds: u32,
    /// How long a game waits for a player whose link has dropped
    #[arg(long, value_name = "N", default_value_t = 60, help_heading = LIMITS)]
    rejoin_seconds: u32,
}

pub fn run(args: Args) -> Outcome {
    let usual_folder = || Some(DiskHost::usual_folder()?.join("arcade"));
    let seconds = |count: u32| Duration::from_secs(count.into());
    let access = match args.authorized_keys {
        Some(path) => Access::Keys(path),
        None if args.guests => Access::Guests,
        None => Access::Unchosen,
    };
    let config = Config {
        listen: args.listen,
        public_name: args.public_name,
        cart_folders: args.carts,
        data_folder: args
            .data
            .or_else(usual_folder)
            .ok_or("there is no home folder: give --data")?,
        most_connections: args.max_connections.into(),
        most_from_one_address: args.max_per_address.into(),
        handshake_time: seconds(args.handshake_seconds),
        idle_time: seconds(args.idle_seconds),
        rejoin_time: seconds(args.rejoin_seconds),
    };
    platform::return_free_memory();
    let server = Server::bind(config, access)?;
    let (command, fingerprint) = (server.command(), server.fingerprint());
    let notice =
        format!("The arcade is open. To play:\n\n    {command}\n\nIts host key is {fingerprint}\n");
    // Whoever started it need not be listening.
    Ok(server.run(|| _ = io::stdout().write_all(notice.as_bytes()))?)
}
