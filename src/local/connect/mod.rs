//! `connect`: playing in an arcade's room with this machine's screen, keys, sound and files.

mod connection;
mod ssh;

use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;

pub use ssh::Destination;

use super::client::LocalClient;
use crate::files::printable_path;
use crate::machine::Frame;
use crate::player::capture::Capturer;
use crate::player::settings::Settings;
use crate::player::{Chord, Client, Command, DiskHost, Event, TICK, ui};
use crate::remote::{Hello, Mirror, Update};
use crate::runtime::{CaptureOptions, Request};
use connection::{Connection, Ending};

/// An arcade sends something every second or two, so a link that is quiet for this long is dead.
const SILENCE: Duration = Duration::from_secs(5);
/// For one attempt to connect again, and for them all.
const ATTEMPT_TIME: Duration = Duration::from_secs(15);
const RETURN_TIME: Duration = Duration::from_secs(300);
const RETRY_GAP: Duration = Duration::from_secs(1);
/// How long the arcade has to answer a request to quit.
const QUIT_TIME: Duration = Duration::from_millis(1500);
const TOAST_TIME: Duration = Duration::from_secs(4);
/// However much an arcade sends, keys are read this often.
const LONGEST_TURN: Duration = Duration::from_millis(20);
/// An arcade may save a capture or a setting here once for each press, up to this many in hand.
const MOST_WRITES: u32 = 8;
/// No more of one picture than this can be in a GIF.
const LONGEST_STILL: u32 = 8 * 60;

/// A connection that an arcade has welcomed.
pub struct Login {
    to: Destination,
    hello: Hello,
    is_guest: bool,
    connection: Connection,
}

impl Login {
    /// Waits for as long as ssh does. The terminal is still ssh's, for its questions and warnings.
    pub fn new(to: Destination, words: String, settings: &Settings) -> Result<Self, String> {
        let settings = settings.choices_as_text();
        let hello = Hello { words, token: rand::random(), is_returning: false, settings };
        let mut connection = Connection::start(&to, &[], &hello)
            .map_err(|why| format!("cannot run ssh, which `connect` needs: {why}"))?;
        loop {
            let update = connection.next_update(Instant::now());
            _ = connection.lines.drain(..).try_for_each(|line| writeln!(io::stderr(), "{line}"));
            match update {
                Ok(Some(Update::Welcome { is_guest })) => {
                    return Ok(Self { to, hello, is_guest, connection });
                }
                Ok(Some(_)) => {}
                Ok(None) => thread::park_timeout(Duration::from_millis(20)),
                Err(Ending::Refusal) => return Err(format!("{} did not let you in", to.host)),
                Err(_) => {
                    return Err(format!(
                        "cannot reach an arcade that takes `connect` at {}",
                        to.host
                    ));
                }
            }
        }
    }
}

/// Shows a room that is on another machine, and gets back to it after a drop.
pub struct RemoteSession<C> {
    client: LocalClient<C>,
    settings: Settings,
    login: Login,
    /// While the link is down: since when, and the view that it left.
    outage: Option<(Instant, Mirror)>,
    next_attempt: Option<Instant>,
    quit_by: Option<Instant>,
    toast: Option<(String, Instant)>,
    is_stale: bool,
    writes_allowed: u32,
    capturer: Capturer,
    /// The picture on show, and the time up to which the capturer has had it.
    filmed: (Frame, Instant),
    outcome: Option<Result<String, String>>,
}

impl<C: Client> RemoteSession<C> {
    pub fn new(login: Login, mut client: LocalClient<C>, settings: Settings) -> Self {
        client.play_remotely();
        Self {
            capturer: Capturer::new(DiskHost::usual_folder().as_deref())
                .with_scale(settings.capture_scale),
            client,
            settings,
            login,
            outage: None,
            next_attempt: None,
            quit_by: None,
            toast: None,
            is_stale: false,
            writes_allowed: 0,
            filmed: (Frame::default(), Instant::now()),
            outcome: None,
        }
    }

    /// Gives the time of the next turn, unless the session is over.
    pub fn take_turn(&mut self) -> Option<Instant> {
        let now = Instant::now();
        while let Some((event, _)) = self.client.next_event(now) {
            // After a signal or a hang-up, a terminal gives this for ever.
            if event == Event::Quit && self.quit_by.is_some() {
                break;
            }
            self.handle(event, now);
        }
        let has_more = self.next_attempt.is_none() && self.receive(now);
        self.mend_link(now);
        if self.quit_by.is_some_and(|due| due <= now || self.outage.is_some()) {
            self.outcome.get_or_insert(Ok(String::new()));
        }
        let (now, connection) = (Instant::now(), &mut self.login.connection);
        connection.mirror.describe(&self.client, self.settings.display(), self.settings.mute, now);
        connection.ssh.send(connection.mirror.take_output(now));
        let of_link = self.next_attempt.or(connection.deadline(now));
        self.present(now);

        let toast_end = self.toast.as_ref().map(|toast| toast.1);
        let deadlines = [
            of_link,
            toast_end,
            self.quit_by,
            self.client.status(now).deadline,
            has_more.then_some(now),
        ];
        self.outcome
            .is_none()
            .then(|| deadlines.into_iter().flatten().fold(now + RETRY_GAP, Instant::min))
    }

    /// Gives the screen back, and then the arcade's farewell or the reason for the end.
    pub fn finish(self) -> Result<String, String> {
        self.outcome.unwrap_or(Ok(String::new()))
    }

    /// The ways out work here, whatever the arcade does.
    fn handle(&mut self, mut event: Event, now: Instant) {
        if let Event::Key(key) = event {
            let is = |letter| key.is_down() && key.chord() == Chord::control(letter);
            if is('z') || is('l') {
                return self.client.obey(if is('z') { Command::Suspend } else { Command::Refresh });
            } else if is('c') || is('q') {
                event = Event::Quit;
            }
        }
        match event {
            Event::Quit if self.quit_by.is_some() => self.outcome = Some(Ok(String::new())),
            Event::Quit => self.quit_by = Some(now + QUIT_TIME),
            Event::Key(_) | Event::Gamepads(_) => {
                self.writes_allowed = MOST_WRITES.min(self.writes_allowed + 1)
            }
            _ => self.is_stale |= event == Event::Redraw,
        }
        if self.outage.is_none() {
            self.login.connection.mirror.send(event);
        }
    }

    /// Tells whether it had to stop with more to deal with.
    fn receive(&mut self, now: Instant) -> bool {
        while now.elapsed() < LONGEST_TURN {
            match self.login.connection.next_update(now) {
                Ok(Some(update)) => self.apply(update, now),
                Ok(None) => return false,
                Err(ending) => {
                    self.end_connection(ending, now);
                    return false;
                }
            }
        }
        true
    }

    fn apply(&mut self, update: Update, now: Instant) {
        match update {
            Update::Welcome { .. } => {
                (self.outage, self.toast) = (None, None);
                // What was said at the login is no part of the farewell.
                self.login.connection.lines.clear();
            }
            Update::View => {
                self.film(now);
                self.is_stale = true;
            }
            Update::Sound(samples) => self.client.play(&samples, self.settings.loudness()),
            Update::Settings(_) | Update::Command(_) if self.writes_allowed == 0 => {}
            Update::Settings(choices) => {
                let before = self.settings.clone();
                self.settings.take_choices(&choices);
                (self.writes_allowed, self.is_stale) = (self.writes_allowed - 1, true);
                _ = self.settings.keep_changes(&before).map_err(|problem| self.tell(problem, now));
            }
            Update::Command(command) => {
                self.writes_allowed -= 1;
                match command {
                    Command::Screenshot => self.capture(&Request::Screenshot, now),
                    Command::Gif => self.capture(&Request::SaveVideo, now),
                    other => self.client.obey(other),
                }
            }
            Update::Nothing => {}
        }
    }

    fn end_connection(&mut self, ending: Ending, now: Instant) {
        let words = self.login.connection.last_words();
        match ending {
            Ending::Goodbye => self.outcome = Some(Ok(words)),
            Ending::Refusal => self.outcome = Some(Err(words)),
            Ending::Malformed => {
                self.outcome = Some(Err("the arcade sent something unreadable".into()))
            }
            Ending::Dropped => {
                let left = std::mem::take(&mut self.login.connection.mirror);
                let &mut (since, _) = self.outage.get_or_insert((now, left));
                if now > since + RETURN_TIME {
                    self.outcome =
                        Some(Err(format!("the link dropped, and has not come back\n{words}")));
                }
                self.next_attempt = Some(now + RETRY_GAP);
                let cause = self.login.connection.lines.back().map_or("", String::as_str);
                let news = format!("The link has dropped. Trying again; Ctrl-C gives up.\n{cause}");
                (self.toast, self.is_stale) = (Some((news, now + RETURN_TIME)), true);
            }
        }
    }

    fn mend_link(&mut self, now: Instant) {
        let patience = if self.outage.is_some() { ATTEMPT_TIME } else { SILENCE };
        if self.next_attempt.is_none() && now > self.login.connection.heard_at + patience {
            self.end_connection(Ending::Dropped, now);
        } else if self.next_attempt.take_if(|due| *due <= now).is_some() {
            let Login { to, hello, is_guest, connection } = &mut self.login;
            (hello.is_returning, hello.settings) = (true, self.settings.choices_as_text());
            // The terminal is ours now, so ssh must ask nothing. That way, only `guest` needs no key.
            let overrides = ["-oBatchMode=yes", "-oConnectTimeout=5", "-lguest"];
            match Connection::start(to, &overrides[..2 + usize::from(*is_guest)], hello) {
                Ok(started) => *connection = started,
                Err(why) => self.outcome = Some(Err(format!("cannot run ssh: {why}"))),
            }
        }
    }

    fn present(&mut self, now: Instant) {
        self.is_stale |= self.toast.take_if(|toast| toast.1 <= now).is_some();
        if !self.is_stale || !self.client.is_ready(now) {
            return;
        }
        let mirror = self.outage.as_ref().map_or(&self.login.connection.mirror, |outage| &outage.1);
        let mut view = mirror.view(self.settings.display());
        if let Some((text, _)) = &self.toast {
            let screen = self.client.screen();
            let toast =
                ui::toast(text, screen.cells(), screen.layout(view.display, view.within).picture);
            view.overlay.get_or_insert_with(|| Buffer::empty(toast.area)).merge(&toast);
        }
        self.client.show(&view, now);
        self.is_stale = false;
    }

    fn tell(&mut self, news: String, now: Instant) {
        (self.toast, self.is_stale) = (Some((news, now + TOAST_TIME)), true);
    }

    /// Gives the capturer the picture that has been on show, once for each tick that it lasted.
    fn film(&mut self, now: Instant) {
        let (frame, until) = &mut self.filmed;
        let ticks = now.duration_since(*until).div_duration_f64(TICK) as u32;
        (0..ticks.min(LONGEST_STILL)).for_each(|_| self.capturer.add_picture(frame));
        *until += TICK * ticks;
        let view = self.login.connection.mirror.view(self.settings.display());
        view.picture.inspect(|picture| frame.pixels.clone_from(&picture.pixels));
    }

    fn capture(&mut self, request: &Request, now: Instant) {
        self.film(now);
        // The title is the arcade's, so it goes where a cart's own choice of name would.
        let title = self.login.connection.mirror.view(self.settings.display()).title;
        let name = format!("{}-%d", title.to_lowercase().chars().take(32).collect::<String>());
        let options = CaptureOptions { name: Some(name), ..self.capturer.options() };
        match self.capturer.save(request, &self.filmed.0, "", &options) {
            Ok(Some(path)) => self.tell(format!("Saved {}", printable_path(&path)), now),
            Ok(None) => {}
            Err(problem) => self.tell(problem, now),
        }
    }
}
