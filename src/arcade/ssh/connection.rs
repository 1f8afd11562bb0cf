//! One client, from its key to its screen. All that it can ask for is a game, or their list.

use std::future::pending;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use russh::keys::{HashAlg, PublicKey};
use russh::server::{
    Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
    start_stream,
};
use russh::{Channel, ChannelId, Disconnect, Pty};
use tokio::net::TcpStream;
use tokio::sync::mpsc::{self, UnboundedReceiver};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use super::clients::{welcome_remote, welcome_terminal};
use super::greeting;
use super::protocol::{Protocol, destination};
use super::rate_limit::RateLimit;
use super::relay::{self, ping, relay};
use super::sound::SoundGate;
use crate::arcade::log::log;
use crate::arcade::mailbox::{Farewell, Mailbox, Outgoing, WindowSize};
use crate::arcade::player_folder::PlayerKey;
use crate::arcade::state::Arcade;
use crate::arcade::visitor::Caller;
use crate::arcade::welcome::{StartRequest, check_name, list};
use crate::remote::SUBSYSTEM;
use crate::terminal::{Identity, Size};

/// In bytes a second, and at once, which leaves room for a long paste.
const INPUT_RATE: (u32, u32) = (32 << 10, 256 << 10);
/// The least that a message counts as, since each one wakes a room.
const LEAST_COST: usize = 32;
const LARGEST_WINDOW: Size = Size { columns: 512, rows: 200 };
const LONGEST_NAME: usize = 64;
/// How long a client has to take its farewell and hang up.
const PARTING_TIME: Duration = Duration::from_secs(3);

type Outcome<T = ()> = Result<T, russh::Error>;

pub(super) async fn serve(
    stream: TcpStream,
    peer: SocketAddr,
    arcade: Arc<Arcade>,
    protocol: Arc<Protocol>,
) {
    let (outgoing, queue) = mpsc::unbounded_channel();
    let mailbox = Mailbox::new(outgoing);
    let mut closing = arcade.watch_closing();
    // A room sends its own players home, unless they are not in one yet or are not listening.
    let close = async {
        drop(closing.wait_for(|&is_closing| is_closing).await);
        mailbox.post(|_| {});
        sleep(PARTING_TIME).await;
    };
    let outcome = tokio::select! {
        outcome = converse(stream, peer, &arcade, &protocol, &mailbox, queue) => outcome,
        () = close => Ok(()),
    };
    mailbox.post(|inbox| inbox.has_dropped = true);
    match outcome {
        Ok(()) => log(format_args!("{peer} disconnected")),
        Err(why) => log(format_args!("{peer} disconnected: {why}")),
    }
}

async fn converse(
    stream: TcpStream,
    peer: SocketAddr,
    arcade: &Arc<Arcade>,
    protocol: &Arc<Protocol>,
    mailbox: &Arc<Mailbox>,
    queue: UnboundedReceiver<Outgoing>,
) -> Outcome {
    let limit = arcade.config.handshake_time;
    let deadline = tokio::time::Instant::now() + limit;
    let (started, channel) = oneshot::channel();
    let mut connection = Connection {
        arcade: Arc::clone(arcade),
        protocol: Arc::clone(protocol),
        mailbox: Arc::clone(mailbox),
        peer,
        destination: destination(&arcade.config, stream.local_addr()?),
        key: None,
        key_comment: String::new(),
        channel: None,
        identity: Identity::default(),
        size: None,
        rate_limit: RateLimit::new(INPUT_RATE.0, INPUT_RATE.1, Instant::now()),
        started: Some(started),
    };
    let start = async {
        let (stream, has_zlib) = greeting::greet(stream).await?;
        connection.identity.is_compressed = has_zlib;
        let settings = if has_zlib { &protocol.compressed } else { &protocol.plain };
        start_stream(Arc::clone(settings), stream, connection).await
    };
    let (handle, session) = tokio::time::timeout_at(deadline, start).await??;
    let speak = async {
        let reason = match tokio::time::timeout_at(deadline, channel).await {
            Ok(Ok(channel)) => {
                // A client that will not read, or will not hang up, cannot keep its place.
                let parting = async { (mailbox.ended().await, sleep(PARTING_TIME).await) };
                let relaying = async {
                    (relay(&handle, &channel, mailbox, queue).await, pending::<()>().await)
                };
                return tokio::select! {
                    _ = parting => Ok(()),
                    _ = relaying => Ok(()),
                    () = ping(&handle, &channel, mailbox) => Err(russh::Error::KeepaliveTimeout),
                };
            }
            _ => format!("Logging in may take {} seconds at most.", limit.as_secs()),
        };
        log(format_args!("{peer} refused: {reason}"));
        let _ = timeout(
            PARTING_TIME,
            handle.disconnect(Disconnect::ByApplication, reason, String::new()),
        )
        .await;
        sleep(PARTING_TIME).await;
        Ok(())
    };
    tokio::select! {
        outcome = session => outcome,
        outcome = speak => outcome,
    }
}

struct Connection {
    arcade: Arc<Arcade>,
    protocol: Arc<Protocol>,
    mailbox: Arc<Mailbox>,
    peer: SocketAddr,
    destination: String,
    /// Nothing, for a guest.
    key: Option<PlayerKey>,
    key_comment: String,
    identity: Identity,
    /// Nothing, until a terminal has been asked for.
    size: Option<Result<WindowSize, Farewell>>,
    rate_limit: RateLimit,
    /// Taken by the one request that a connection may make.
    started: Option<oneshot::Sender<relay::Channel>>,
    channel: Option<relay::Channel>,
}

fn verdict(is_admitted: bool) -> Outcome<Auth> {
    Ok(if is_admitted { Auth::Accept } else { Auth::reject() })
}

/// A client that does not know its size sends zeros.
fn measure(columns: u32, rows: u32, pixels: (u32, u32)) -> Result<WindowSize, Farewell> {
    let Size { columns: widest, rows: tallest } = LARGEST_WINDOW;
    match (columns, rows) {
        (0, _) | (_, 0) => Ok(WindowSize { cells: (80, 24), pixels: (0, 0) }),
        _ if columns <= widest.into() && rows <= tallest.into() => {
            Ok(WindowSize { cells: (columns as u16, rows as u16), pixels })
        }
        _ => Err(Farewell::refusal(format!(
            "Your terminal is {columns}x{rows}, and the limit here is {widest}x{tallest}."
        ))),
    }
}

impl Connection {
    /// If the key may come in, gives the comment beside it.
    fn admit(&self, key: &PublicKey) -> Option<String> {
        let comment = self.protocol.access.admit(key);
        if comment.is_none() {
            let fingerprint = key.fingerprint(HashAlg::Sha256);
            log(format_args!("{} offered the unlisted key {fingerprint}", self.peer));
        }
        comment
    }

    /// Whether the client is within its input rate. If not, it is sent away.
    fn may_send(&mut self, bytes: usize) -> bool {
        let is_allowed = self.rate_limit.spend(bytes.max(LEAST_COST), Instant::now());
        if !is_allowed {
            let text = format!("Your terminal sent more than {} KiB a second.", INPUT_RATE.0 >> 10);
            self.mailbox.post(|inbox| inbox.dismissal = Some(Farewell::refusal(text)));
        }
        is_allowed
    }

    /// Takes up the one request that a connection may make, and gives who is making it.
    fn begin(
        &mut self,
        id: ChannelId,
        wants_sound: bool,
        session: &mut Session,
    ) -> Outcome<Option<Caller>> {
        let Some(started) = self.started.take() else {
            return session.channel_failure(id).map(|()| None);
        };
        let gate =
            || Arc::new(Mutex::new(SoundGate::new(session.window_size(&id), Instant::now())));
        let channel =
            relay::Channel { id, has_terminal: self.size.is_some(), sound: wants_sound.then(gate) };
        _ = started.send(self.channel.insert(channel).clone());
        session.channel_success(id)?;
        Ok(Some(Caller {
            mailbox: Arc::clone(&self.mailbox),
            peer: self.peer,
            key: self.key,
            key_comment: self.key_comment.clone(),
            token: None,
            is_returning: false,
            wants_sound,
            destination: self.destination.clone(),
        }))
    }

    /// `words` are what followed the host in the `ssh` command.
    fn run(&mut self, words: &str, id: ChannelId, session: &mut Session) -> Outcome {
        let words = words.trim();
        let (wants_sound, words) = match words.split_once(' ').unwrap_or((words, "")) {
            ("sound", rest) => (true, rest),
            _ => (false, words),
        };
        let Some(caller) = self.begin(id, wants_sound, session)? else { return Ok(()) };
        let (request, identity) = (StartRequest::read(words), self.identity.clone());
        match self.size.clone() {
            _ if words == "list" => {
                let line_end = if self.size.is_some() { "\r\n" } else { "\n" };
                self.arcade.spawn(move |arcade| {
                    caller.mailbox.send(list(arcade).replace('\n', line_end).into());
                    caller.mailbox.end(Farewell::goodbye(""));
                });
            }
            Some(Ok(size)) => {
                self.arcade
                    .spawn(move |arcade| welcome_terminal(arcade, caller, request, size, identity));
            }
            Some(Err(refusal)) => caller.mailbox.end(refusal),
            None => self.arcade.spawn(move |arcade| {
                let advice = format!(
                    "Games need a terminal, so give ssh its -t: ssh -t {} CART",
                    caller.destination
                );
                caller
                    .mailbox
                    .end(Farewell::refusal(check_name(arcade, &request).err().unwrap_or(advice)));
            }),
        }
        Ok(())
    }
}

/// Forwarding of every kind is refused by russh unless a handler accepts it.
impl Handler for Connection {
    type Error = russh::Error;

    /// OpenSSH with no key and `BatchMode` hangs up at the first refusal, so only what comes before
    /// that can tell its user what to do.
    async fn authentication_banner(&mut self) -> Outcome<Option<String>> {
        let advice = || {
            format!(
                "Saves follow your key. To play without one: ssh -l guest {}\r\n",
                self.destination
            )
        };
        Ok(self.protocol.access.admits_guests().then(advice))
    }

    /// Every client tries this first, so accepting it from all would hide their keys.
    async fn auth_none(&mut self, user: &str) -> Outcome<Auth> {
        verdict(user == "guest" && self.protocol.access.admits_guests())
    }

    /// What a client tries when it has no key. It is asked nothing.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Outcome<Auth> {
        verdict(self.protocol.access.admits_guests())
    }

    async fn auth_publickey_offered(
        &mut self,
        _: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Outcome<Auth> {
        verdict(self.admit(offer.public_key).is_some())
    }

    async fn auth_publickey(&mut self, _: &str, key: VerifiedPublicKey<'_>) -> Outcome<Auth> {
        let digest = key.public_key.fingerprint(HashAlg::Sha256).sha256();
        let comment = self.admit(key.public_key);
        self.key = digest.filter(|_| comment.is_some()).map(PlayerKey);
        self.key_comment = comment.unwrap_or_default();
        verdict(self.key.is_some())
    }

    async fn channel_open_session(
        &mut self,
        _: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Outcome {
        if self.started.is_some() {
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        width: u32,
        height: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Outcome {
        self.identity.term = term.chars().take(LONGEST_NAME).collect();
        self.size = Some(measure(columns, rows, (width, height)));
        session.channel_success(channel)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        width: u32,
        height: u32,
        _: &mut Session,
    ) -> Outcome {
        if self.may_send(0) {
            // Enlarging a window is no reason to lose a game, so it is used up to the limit.
            let (most_columns, most_rows) =
                (LARGEST_WINDOW.columns.into(), LARGEST_WINDOW.rows.into());
            let within = || measure(columns.min(most_columns), rows.min(most_rows), (0, 0));
            let size = measure(columns, rows, (width, height)).or_else(|_| within());
            self.mailbox.post(|inbox| inbox.size = size.ok());
        }
        Ok(())
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Outcome {
        if name != "COLORTERM" {
            return session.channel_failure(channel);
        }
        self.identity.colorterm = value.chars().take(LONGEST_NAME).collect();
        session.channel_success(channel)
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Outcome {
        self.run("", channel, session)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        words: &[u8],
        session: &mut Session,
    ) -> Outcome {
        self.run(&String::from_utf8_lossy(words), channel, session)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        session: &mut Session,
    ) -> Outcome {
        if name != SUBSYSTEM || self.size.is_some() {
            return session.channel_failure(channel);
        }
        if let Some(caller) = self.begin(channel, false, session)? {
            self.arcade.spawn(move |arcade| welcome_remote(arcade, caller));
        }
        Ok(())
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Outcome {
        session.channel_failure(channel)
    }

    async fn data(&mut self, _: ChannelId, bytes: &[u8], _: &mut Session) -> Outcome {
        if self.may_send(bytes.len()) {
            self.mailbox.post(|inbox| inbox.bytes.push((bytes.to_vec(), Instant::now())));
        }
        Ok(())
    }

    async fn window_adjusted(&mut self, _: ChannelId, room: u32, _: &mut Session) -> Outcome {
        self.channel.as_ref().and_then(|channel| channel.with_gate(|gate| gate.note_room(room)));
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> Outcome {
        self.mailbox.post(|inbox| inbox.has_dropped = true);
        Ok(())
    }
}
