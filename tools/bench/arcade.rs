//! The load on the SSH arcade. It starts its own server on a loopback port, pinned to one core with
//! `taskset`, and connects to nothing else. `BENCH_PLAYERS` asks for one crowd of that size, alone.
//! A crowd's players have different carts, from `BENCH_CARTS`, and every fifth has sound.
//! `BENCH_RESUMING` adds that many players who are resuming a very long game all the while.
//! `BENCH_MEMORY` asks only for the memory that is left after many connections.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use fantasy_console::cart::Cart;
use fantasy_console::terminal::Size;
use rand::SeedableRng;
use rand::rngs::StdRng;
use russh::client::{self, Handle, Msg};
use russh::keys::{Algorithm, HashAlg, PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, copy, split};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until, timeout_at};

use crate::subject::*;

const CROWDS: [usize; 3] = [80, 100, 120];
/// Long enough for everybody to arrive, and to get past a title screen.
const WARM_UP: Duration = Duration::from_secs(10);
const MEASURED: Duration = Duration::from_secs(20);
const FAULT_HINT: &str = "restart";
const RESTART: &str = "\x1b[114;5u";
/// A player with fewer frames a second than this is named.
const SLOW_RATE: f64 = 10.0;
/// A year of play, which no run gets to the end of.
const LONG_GAME: &str = "1900000000 check -\n";
const TRAFFIC_TIME: Duration = Duration::from_secs(60);
/// For each way of playing. Together they leave the server idle enough to send every frame.
const TRAFFIC_PLAYERS: u64 = 12;
const KEY_TIME: Duration = Duration::from_millis(150);
/// The server returns free memory every ten seconds.
const SETTLING: Duration = Duration::from_secs(30);
const VISITS_AT_ONCE: usize = 20;
/// Memory is read after each of these counts. The last would show a leak of tens of bytes a visit.
const VISITS: [usize; 3] = [VISITS_AT_ONCE, 1000, 10_000];

pub fn run() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    if let Ok(size) = std::env::var("BENCH_PLAYERS") {
        return runtime.block_on(crowd(&Server::start(), size.parse().unwrap()));
    }
    if std::env::var_os("BENCH_MEMORY").is_some() {
        return runtime.block_on(churn(&Server::start()));
    }
    for size in CROWDS {
        runtime.block_on(crowd(&Server::start(), size));
    }
    runtime.block_on(traffic(&Server::start()));
    runtime.block_on(churn(&Server::start()));
}

struct Server {
    child: Child,
    port: u16,
    /// The names of `cart0`, `cart1` and so on.
    carts: Vec<String>,
    folder: tempfile::TempDir,
}

impl Server {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        write_marked(cart(), folder.path(), "marked");
        let write = |(index, cart): (usize, Cart)| {
            write_marked(cart.clone(), folder.path(), &format!("cart{index}"));
            cart.name
        };
        let carts = carts().into_iter().filter(shows_marker).enumerate().map(write).collect();
        fs::write(folder.path().join("plain.p8"), cart().to_p8().unwrap()).unwrap();
        let mut child = Command::new("taskset")
            .args(["-c", "0"])
            .arg(console())
            .args("serve --listen 127.0.0.1:0 --carts . --data data".split(' '))
            .args("--max-per-address 200 --rejoin-seconds 1".split(' '))
            .env(AS_CONSOLE, "1")
            .current_dir(folder.path())
            .stdout(Stdio::piped())
            .stderr(File::create(folder.path().join("log")).unwrap())
            .spawn()
            .unwrap();
        let mut notice = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let port =
            notice.find_map(|line| line.split_once("-p ")?.1.split(' ').next()?.parse().ok());
        Self { child, port: port.unwrap(), carts, folder }
    }

    /// The server's reports of carts that have stopped with an error, and been restarted.
    fn failures(&self) -> Vec<String> {
        let log = fs::read_to_string(self.folder.path().join("log")).unwrap();
        log.lines().filter(|line| line.contains(" failed")).map(String::from).collect()
    }

    /// Gives a key that was cut off from a very long game of the plain cart.
    async fn long_game(&self) -> Arc<PrivateKey> {
        let (key, stream) = (new_key(), dial(self.port).await);
        let mut player = Player::join_as(&key, stream, Size::EXACT, "plain").await;
        let hash = key.fingerprint(HashAlg::Sha256);
        let hash: String = hash.as_bytes().iter().map(|byte| format!("{byte:02x}")).collect();
        let places = self.folder.path().join(format!("data/players/{hash}/places"));
        while let Some(bytes) = player.receive().await {
            player.answer(&bytes).await;
            if places.exists() {
                _ = player.channel.data_bytes("\x03").await;
            }
        }
        let place = fs::read_dir(places).unwrap().next().unwrap().unwrap().path();
        let text = fs::read_to_string(&place).unwrap();
        fs::write(place, text.replace("left\n", "") + LONG_GAME).unwrap();
        key
    }

    /// Its own memory, without the pages of its program.
    fn megabytes(&self) -> f64 {
        status(self.child.id(), "RssAnon") as f64 * 1024.0 / 1e6
    }

    fn state(&self) -> String {
        format!("{:.1} MB and {} threads", self.megabytes(), status(self.child.id(), "Threads"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

async fn dial(port: u16) -> TcpStream {
    let stream = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

fn new_key() -> Arc<PrivateKey> {
    Arc::new(PrivateKey::random(&mut rand::rng(), Algorithm::Ed25519).unwrap())
}

/// Somebody with a key of their own.
struct Player {
    channel: Channel<Msg>,
    _session: Handle<Trusting>,
}

#[derive(Default)]
struct Score {
    frames: usize,
    latencies: Vec<Duration>,
}

impl Player {
    async fn join(
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        size: Size,
        cart: &str,
    ) -> Self {
        Self::join_as(&new_key(), stream, size, cart).await
    }

    async fn join_as(
        key: &Arc<PrivateKey>,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        size: Size,
        cart: &str,
    ) -> Self {
        let mut session = client::connect_stream(Arc::default(), stream, Trusting).await.unwrap();
        session
            .authenticate_publickey("player", PrivateKeyWithHashAlg::new(Arc::clone(key), None))
            .await
            .unwrap();
        let channel = session.channel_open_session().await.unwrap();
        channel
            .request_pty(false, "foot", size.columns.into(), size.rows.into(), 0, 0, &[])
            .await
            .unwrap();
        channel.exec(false, cart).await.unwrap();
        Self { channel, _session: session }
    }

    async fn send(&self, text: impl Into<String>) {
        self.channel.data_bytes(text.into()).await.unwrap();
    }

    /// The next message from the server, which in play is one frame, or nothing at the end.
    async fn receive(&mut self) -> Option<Vec<u8>> {
        loop {
            if let ChannelMsg::Data { data } = self.channel.wait().await? {
                return Some(data.into());
            }
        }
    }

    async fn answer(&self, bytes: &[u8]) {
        let answers = answers(ANSWERS, bytes);
        if !answers.is_empty() {
            self.send(answers).await;
        }
    }

    /// Runs to and fro until `end`.
    async fn stroll(mut self, end: Instant) {
        let step = Duration::from_secs(1) * STEP_TICKS as u32 / 60;
        let (mut next_key, mut tick, mut held) = (Instant::now() + step, STEP_TICKS, 0);
        while Instant::now() < end {
            if let Ok(bytes) = timeout_at(next_key, self.receive()).await {
                self.answer(&bytes.unwrap()).await;
            } else {
                self.send(hold(&to_and_fro(tick), &mut held)).await;
                (next_key, tick) = (next_key + step, tick + STEP_TICKS);
            }
        }
    }

    /// Presses keys at random, and now and then the marker, keeping score from `start` to `end`.
    async fn play(mut self, seed: u64, start: Instant, end: Instant) -> Score {
        let (mut random, mut held, mut score) = (StdRng::seed_from_u64(seed), 0, Score::default());
        let (mut next_key, mut keys, mut marked) = (Instant::now() + KEY_TIME * 4, 0, None);
        let mut is_lit = false;
        while Instant::now() < end {
            let Ok(bytes) = timeout_at(next_key, self.receive()).await else {
                (next_key, keys) =
                    (next_key + KEY_TIME + Duration::from_micros(keys * 7919 % 9000), keys + 1);
                // A press shows only once the last release has.
                if keys % 5 == 0 && marked.is_none() && !is_lit {
                    marked = Some(Instant::now());
                    self.send(MARKER_DOWN).await;
                }
                self.send(random_key(&mut held, &mut random)).await;
                continue;
            };
            let (bytes, now) = (bytes.unwrap(), Instant::now());
            self.answer(&bytes).await;
            // Random keys find the bugs in some carts, and an error's screen has no marker.
            if count(&bytes, FAULT_HINT) > 0 {
                (marked, is_lit) = (None, false);
                self.send(RESTART).await;
            }
            score.frames += usize::from(now >= start);
            is_lit &= count(&bytes, UNLIT_COLOUR) == 0;
            if let Some(pressed) = marked.take_if(|_| count(&bytes, MARKER_COLOUR) > 0) {
                is_lit = true;
                score.latencies.extend((pressed >= start).then(|| now - pressed));
                self.send(MARKER_UP).await;
            }
        }
        // A key that never showed counts for as long as it has waited.
        score
            .latencies
            .extend(marked.map(|pressed| pressed.elapsed()).filter(|&wait| wait > KEY_TIME));
        score
    }
}

async fn crowd(server: &Server, size: usize) {
    let (empty, port) = (server.megabytes(), server.port);
    let resuming = std::env::var("BENCH_RESUMING").map_or(0, |count| count.parse().unwrap());
    let mut keys = Vec::new();
    for _ in 0..resuming {
        keys.push(server.long_game().await);
    }
    let start = Instant::now() + WARM_UP;
    let (end, mut players, mut resumers) = (start + MEASURED, JoinSet::new(), JoinSet::new());
    for number in 0..size {
        let cart = number % server.carts.len();
        let words = format!("{}cart{cart}", if number % 5 == 0 { "sound " } else { "" });
        players.spawn(async move {
            let player = Player::join(dial(port).await, Size::EXACT, &words).await;
            (cart, player.play(number as u64, start, end).await)
        });
        sleep(WARM_UP / 2 / size as u32).await;
    }
    for key in keys {
        let player = Player::join_as(&key, dial(port).await, Size::EXACT, "plain").await;
        resumers.spawn(player.play(0, start, end));
    }
    sleep_until(start).await;
    let pid = server.child.id();
    let (before, sampled) = ((cpu_time(pid), turns(pid)), MEASURED - Duration::from_secs(1));
    sleep(sampled).await;
    let load = (cpu_time(pid) - before.0).div_duration_f64(sampled);
    let turn_rate = (turns(pid) - before.1) as f64 / sampled.as_secs_f64();
    let each = (server.megabytes() - empty) / size as f64;
    let mut scores = players.join_all().await;
    scores.sort_by_key(|(_, score)| score.frames);
    let rate = |score: &Score| score.frames as f64 / MEASURED.as_secs_f64();
    let total: f64 = scores.iter().map(|(_, score)| rate(score)).sum();
    let (slowest, mean) = (rate(&scores[0].1), total / size as f64);
    let (carts, percent) = (server.carts.len().min(size), load * 100.0);
    println!("{size} players of {carts} carts: {percent:.1}% of a core, {each:.2} MB each");
    println!("frames a second: slowest player {slowest:.1}, mean {mean:.1}");
    println!("each frame: {:.0} µs, {:.2} context switches", load * 1e6 / total, turn_rate / total);
    let latencies = scores.iter().flat_map(|(_, score)| score.latencies.clone());
    println!("key to frame: {}", spread(latencies.collect()));
    for (cart, score) in &scores {
        let (name, rate) = (&server.carts[*cart], rate(score));
        let wait = score.latencies.iter().max().copied().unwrap_or_default();
        if rate < SLOW_RATE || wait > Duration::from_secs(1) {
            println!("cart{cart}, {name}: {rate:.1} frames a second, longest key {wait:.1?}");
        }
    }
    server.failures().iter().for_each(|line| println!("{line}"));
}

/// Two sizes and two ways of playing. Each has several players, since a game's luck counts for much.
async fn traffic(server: &Server) {
    let (port, end) = (server.port, Instant::now() + TRAFFIC_TIME);
    let measure = |size: Size, is_random: bool| async move {
        let players = (0..TRAFFIC_PLAYERS)
            .map(|seed| kilobytes_a_second(port, size, is_random.then_some(seed), end));
        let mut rates = players.collect::<JoinSet<_>>().join_all().await;
        rates.sort_by(f64::total_cmp);
        let mean = rates.iter().sum::<f64>() / rates.len() as f64;
        let (least, most) = (rates[0], rates[rates.len() - 1]);
        let play = if is_random { "random keys" } else { "to and fro" };
        let Size { columns, rows } = size;
        println!(
            "on the wire, in {columns}x{rows}, {play}: {mean:.1} kB/s, from {least:.1} to {most:.1}"
        );
    };
    let both = |size| async move { tokio::join!(measure(size, false), measure(size, true)) };
    tokio::join!(both(Size::EXACT), both(Size { columns: 80, rows: 24 }));
}

/// Plays through a relay that counts the server's bytes: at random with a seed, or else to and fro.
async fn kilobytes_a_second(port: u16, size: Size, seed: Option<u64>, end: Instant) -> f64 {
    let ((near, mut far), mut stream) = (tokio::io::duplex(1 << 16), dial(port).await);
    let relay = tokio::spawn(async move {
        let ((mut from_server, mut to_server), (mut from_player, mut to_player)) =
            (stream.split(), split(&mut far));
        let (mut buffer, mut bytes) = (vec![0; 1 << 16], 0);
        let down = async {
            while let Ok(count @ 1..) = from_server.read(&mut buffer).await
                && to_player.write_all(&buffer[..count]).await.is_ok()
            {
                bytes += count;
            }
        };
        tokio::select! {
            () = down => {}
            _ = copy(&mut from_player, &mut to_server) => {}
        }
        bytes
    });
    let (player, start) = (Player::join(near, size, "plain").await, Instant::now());
    match seed {
        Some(seed) => _ = player.play(seed, start, end).await,
        None => player.stroll(end).await,
    }
    relay.await.unwrap() as f64 / (end - start).as_secs_f64() / 1000.0
}

async fn churn(server: &Server) {
    println!("before any connection: {}", server.state());
    for count in (VISITS_AT_ONCE..=VISITS[2]).step_by(VISITS_AT_ONCE) {
        let visits = (0..VISITS_AT_ONCE).map(|index| visit(server.port, index % 2 == 0));
        visits.collect::<JoinSet<_>>().join_all().await;
        if VISITS.contains(&count) {
            sleep(SETTLING).await;
            println!("after {count} connections, half of them cut: {}", server.state());
        }
    }
}

/// Sees a few frames, and then either quits or has its link cut in mid-frame.
async fn visit(port: u16, is_cut: bool) {
    let stream = dial(port).await;
    let cutter = socket2::SockRef::from(&stream).try_clone().unwrap();
    let (mut player, mut frames) = (Player::join(stream, Size::EXACT, "marked").await, 0);
    while let Some(bytes) = player.receive().await {
        player.answer(&bytes).await;
        frames += 1;
        if frames == 4 && is_cut {
            return cutter.shutdown(std::net::Shutdown::Both).unwrap();
        } else if frames == 4 {
            player.send("\x03").await;
        }
    }
}
