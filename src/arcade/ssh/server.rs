//! Listening for connections, and keeping them within their limits.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::{HashAlg, PrivateKey};
use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, Semaphore};

use super::access::{self, Access};
use super::error::ServeError;
use super::protocol::{Protocol, destination};
use super::{connection, greeting};
use crate::arcade::config::Config;
use crate::arcade::directory::Origin;
use crate::arcade::log::log;
use crate::arcade::state::Arcade;
use crate::arcade::watchdog;
use crate::platform;

/// How long players and saves are waited for when the server is told to stop.
const CLOSING_TIME: Duration = Duration::from_secs(5);
/// Connections that are being told why they cannot come in. Any more are just closed.
const MOST_REFUSALS: usize = 64;
/// A link that has carried nothing for this long is probed, and after three probes it has dropped.
const PROBE_TIME: Duration = Duration::from_secs(5);
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

pub struct Server {
    listener: std::net::TcpListener,
    key: PrivateKey,
    access: Access,
    config: Config,
}

impl Server {
    /// Checks the settings and takes the port. Nobody is let in before [`Self::run`].
    pub fn bind(mut config: Config, access: Access) -> Result<Self, ServeError> {
        if access == Access::Unchosen && !config.listen.ip().to_canonical().is_loopback() {
            return Err(ServeError::Unguarded(config.listen));
        }
        access.check()?;
        for folder in &config.cart_folders {
            std::fs::read_dir(folder).map_err(|why| ServeError::in_file(folder, why))?;
        }
        let key = access::host_key(&config.data_folder)?;
        let listener = std::net::TcpListener::bind(config.listen)
            .map_err(|why| ServeError::Listen(config.listen, why))?;
        config.listen = listener.local_addr()?;
        Ok(Self { listener, key, access, config })
    }

    /// What a player types to reach the launcher.
    pub fn command(&self) -> String {
        format!("ssh {}", destination(&self.config, self.config.listen))
    }

    pub fn fingerprint(&self) -> String {
        self.key.fingerprint(HashAlg::Sha256).to_string()
    }

    /// Serves until SIGTERM or SIGINT, and then sends everybody home. `ready` is called once those
    /// signals would be heard.
    pub fn run(self, ready: impl FnOnce()) -> Result<(), ServeError> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            self.listener.set_nonblocking(true)?;
            let listener = TcpListener::from_std(self.listener)?;
            let quit = Arc::new(Notify::new());
            let signal = Arc::clone(&quit);
            platform::on_quit(move || signal.notify_one())?;
            let protocol = Arc::new(Protocol::new(&self.key, self.access));
            let arcade = Arcade::new(self.config);
            let probed = Arc::clone(&arcade);
            tokio::spawn(async move { probed.overload.answer_probes().await });
            let watch_rooms = async {
                loop {
                    tokio::time::sleep(watchdog::PERIOD).await;
                    watchdog::check(&arcade);
                }
            };
            ready();
            tokio::select! {
                () = accept(listener, &arcade, &protocol) => {}
                () = watch_rooms => {}
                () = quit.notified() => {}
            }
            log(format_args!("closing"));
            if tokio::time::timeout(CLOSING_TIME, arcade.close()).await.is_err() {
                log(format_args!("some connections did not close in time"));
            }
            Ok(())
        })
    }
}

async fn accept(listener: TcpListener, arcade: &Arc<Arcade>, protocol: &Arc<Protocol>) {
    let Config { most_connections, most_from_one_address, .. } = arcade.config;
    let (all, refusals) =
        (Arc::new(Semaphore::new(most_connections)), Arc::new(Semaphore::new(MOST_REFUSALS)));
    // Each connection holds a clone of its origin's token.
    let mut origins: HashMap<Origin, Arc<()>> = HashMap::new();
    loop {
        let (stream, peer) = match listener.accept().await.and_then(tune) {
            Ok(accepted) => accepted,
            Err(why) => {
                log(format_args!("cannot accept a connection: {why}"));
                tokio::time::sleep(ACCEPT_RETRY).await;
                continue;
            }
        };
        origins.retain(|_, token| Arc::strong_count(token) > 1);
        let token = origins.entry(peer.ip().into()).or_default();
        let refusal = match Arc::clone(&all).try_acquire_owned() {
            _ if Arc::strong_count(token) > most_from_one_address => {
                format!(
                    "Your address has {most_from_one_address} connections here, which is the limit."
                )
            }
            Err(_) => format!("The arcade is full: its limit is {most_connections} connections."),
            Ok(place) => {
                let held = (place, Arc::clone(token));
                let serving =
                    connection::serve(stream, peer, Arc::clone(arcade), Arc::clone(protocol));
                tokio::spawn(async move { (serving.await, drop(held)) });
                continue;
            }
        };
        if let Ok(place) = Arc::clone(&refusals).try_acquire_owned() {
            log(format_args!("{peer} refused: {refusal}"));
            tokio::spawn(async move { (greeting::refuse(stream, &refusal).await, drop(place)) });
        }
    }
}

fn tune((stream, peer): (TcpStream, SocketAddr)) -> std::io::Result<(TcpStream, SocketAddr)> {
    let socket = SockRef::from(&stream);
    socket.set_tcp_nodelay(true)?;
    let probes = TcpKeepalive::new().with_time(PROBE_TIME).with_interval(PROBE_TIME);
    // Not every Windows lets the count be set. There it is ten.
    socket.set_tcp_keepalive(&if cfg!(windows) { probes } else { probes.with_retries(3) })?;
    // Probes are not sent while frames wait to be acknowledged.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(PROBE_TIME * 4))?;
    Ok((stream, peer))
}
