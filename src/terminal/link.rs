//! One terminal at the far end of a byte stream, be that a tty or an SSH channel.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::diagnosis::diagnose;
use super::input::{Parser, Reply, Token};
use super::pacing::Pacer;
use super::passthrough::Passthrough;
use super::probe::{CELL_SIZE_QUERY, Identity, Probe};
use super::{Display, Features, Size};
use crate::player::{
    Client, Command, Diagnosis, DisplayChoice, Event, KeySupport, Layout, Mode, Motion, MouseEvent,
    MouseReports, Screen, Status, View,
};

/// The alternate screen, no cursor, bracketed paste, focus reports and the kitty keyboard protocol.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?2004h\x1b[?1004h\x1b[>31u";
/// Cancels any sequence that was cut short, and undoes every mode that a link ever sets.
pub const LEAVE: &str = "\x18\x1b[?2026l\x1b[m\x1b[<u\x1b[?9001l\x1b[?1003l\x1b[?1002l\
    \x1b[?1006l\x1b[?1004l\x1b[?2004l\x1b[?25h\x1b[?1049l";
/// How soon to look again at a busy wire: later, the longer that it has been busy.
const BUSY_RETRY: (Duration, Duration) = (Duration::from_millis(1), Duration::from_millis(100));
/// How long to wait on leaving for answers that are still on their way, beyond a round trip.
const DRAIN: Duration = Duration::from_millis(500);
/// Most frames have fewer bytes.
const USUAL_FRAME: usize = 2048;
/// A scrolling picture that has not changed for this long has come to rest.
const REST: Duration = Duration::from_millis(300);

/// The sending end of the stream. It must never block.
pub trait Wire: Send {
    fn send(&mut self, bytes: Vec<u8>);

    /// Whether earlier bytes are still waiting to be written.
    fn is_busy(&self) -> bool;
}

/// Sets a terminal up, learns what it can do, reads its input and paces what is drawn on it.
/// It does no waiting and reads no clock.
pub struct Link {
    /// Whether its owner learns of releases from the system.
    pub has_system_keys: bool,
    wire: Box<dyn Wire>,
    passthrough: Passthrough,
    parser: Parser,
    probe: Probe,
    pacer: Pacer,
    display: Display,
    events: VecDeque<(Event, Instant)>,
    size: Size,
    choice: DisplayChoice,
    mouse: MouseReports,
    /// A frame was refused, so [`Event::Redraw`] is due once there is room.
    owed: bool,
    /// Once closed, when to stop waiting for answers.
    closing: Option<Instant>,
    /// When to [settle](Display::settle) the picture, unless it changes first.
    settle_at: Option<Instant>,
    outgoing: Vec<u8>,
    drawn_at: Instant,
}

impl Link {
    /// Takes over the terminal's screen.
    pub fn open(wire: Box<dyn Wire>, size: Size, identity: Identity, now: Instant) -> Self {
        let probe = Probe::new(identity);
        let mut link = Self {
            has_system_keys: false,
            wire,
            passthrough: Passthrough::default(),
            parser: Parser::default(),
            pacer: Pacer::new(now),
            display: Display::new(size, probe.features, Mode::Auto),
            probe,
            events: VecDeque::new(),
            size,
            choice: DisplayChoice::default(),
            mouse: MouseReports::Off,
            owed: false,
            closing: None,
            settle_at: None,
            outgoing: Vec::new(),
            drawn_at: now,
        };
        link.reopen(now);
        link
    }

    /// Takes the screen again after [`Self::close`].
    pub fn reopen(&mut self, now: Instant) {
        (self.closing, self.pacer) = (None, Pacer::new(now));
        self.outgoing.extend_from_slice(ENTER.as_bytes());
        self.probe.begin(&mut self.outgoing);
        self.send_marked(now);
        let mouse = std::mem::take(&mut self.mouse);
        self.report_mouse(mouse);
        self.refresh();
    }

    /// Gives the screen back. Keep receiving until [`Self::drain_until`] gives nothing, or the
    /// terminal's last answers will be typed into the player's shell.
    pub fn close(&mut self, now: Instant) {
        if self.closing.is_none() {
            self.display.leave(&mut self.outgoing);
            if self.passthrough.leave(&mut self.outgoing) {
                self.expect_no_releases();
            }
            self.outgoing.extend_from_slice(LEAVE.as_bytes());
            self.closing =
                Some(now + DRAIN + self.pacer.round_trip().unwrap_or_default().min(DRAIN));
            self.send_marked(now);
        }
    }

    /// Asks the terminal to put text on its system's clipboard. Some ignore that.
    pub fn set_clipboard(&mut self, text: &str) {
        use base64::Engine;
        let text = base64::engine::general_purpose::STANDARD.encode(text);
        self.outgoing.extend_from_slice(format!("\x1b]52;c;{text}\x07").as_bytes());
        self.send();
    }

    /// After closing, how long answers may still be on their way.
    pub fn drain_until(&self, now: Instant) -> Option<Instant> {
        self.closing.filter(|&until| now < until && !self.pacer.is_drained(now))
    }

    pub fn receive(&mut self, bytes: &[u8], now: Instant) {
        let mut tokens = Vec::new();
        self.parser.feed(bytes, now, &mut tokens);
        self.accept(tokens, now);
    }

    /// `pixels` is the size of all the cells together, or zeros where that is unknown.
    pub fn resize(&mut self, size: Size, pixels: (u32, u32)) {
        let cell = |pixels: u32, cells: u16| pixels / u32::from(cells.max(1));
        self.probe.set_cell_size(cell(pixels.0, size.columns), cell(pixels.1, size.rows));
        if size != self.size && self.probe.answered && self.closing.is_none() {
            // The font may be what changed.
            self.outgoing.extend_from_slice(CELL_SIZE_QUERY.as_bytes());
        }
        self.size = size;
        self.configure();
        self.refresh();
    }

    /// Draws everything afresh at the next frame.
    fn refresh(&mut self) {
        self.display.invalidate();
        self.owed = true;
    }

    /// Takes effect with the next thing drawn.
    fn report_mouse(&mut self, reports: MouseReports) {
        if std::mem::replace(&mut self.mouse, reports) != reports {
            self.outgoing.extend_from_slice(match reports {
                MouseReports::Off => b"\x1b[?1003l\x1b[?1002l",
                MouseReports::Buttons => b"\x1b[?1003l\x1b[?1002h\x1b[?1006h",
                MouseReports::Moves | MouseReports::LockedMoves => b"\x1b[?1003h\x1b[?1006h",
            });
        }
    }

    /// What was found, with the player's choice of colours over it.
    pub fn features(&self, choice: DisplayChoice) -> Features {
        let found = self.probe.features;
        Features { truecolor: choice.truecolor.unwrap_or(found.truecolor), ..found }
    }

    pub fn display(&self) -> &Display {
        &self.display
    }

    /// Whether the terminal outside tmux has been asked for releases.
    pub fn passes_through(&self) -> bool {
        self.passthrough.is_wanted
    }

    fn configure(&mut self) {
        self.display.configure(self.size, self.features(self.choice), self.choice.mode);
    }

    fn accept(&mut self, tokens: Vec<Token>, now: Instant) {
        for token in tokens {
            match token {
                Token::Reply(Reply::Status) => self.pacer.hear_status(now),
                _ if self.closing.is_some() => {}
                Token::Reply(reply) => {
                    if matches!(reply, Reply::Attributes(_)) {
                        self.pacer.hear_barrier();
                    }
                    self.probe.hear(&reply, &mut self.outgoing);
                    self.configure();
                    self.owed = true;
                }
                Token::Event(Event::Mouse(mouse)) => {
                    let pixel = self.display.to_pixel(mouse.column, mouse.row);
                    self.events.push_back((Event::Mouse(MouseEvent { pixel, ..mouse }), now));
                }
                Token::Event(mut event) => {
                    // Through tmux, a last release can follow the answer that there will be none.
                    self.probe.key_releases |= !self.passthrough.has_worked
                        && matches!(event, Event::Key(key) if key.motion == Motion::Release);
                    self.passthrough.hear(&mut event, self.probe.key_releases);
                    if self.update_passthrough() {
                        self.send();
                    }
                    self.events.push_back((event, now));
                }
            }
        }
    }

    /// Tells whether there was anything to change.
    fn update_passthrough(&mut self) -> bool {
        let changes = self.passthrough.update(&mut self.outgoing);
        if changes && self.passthrough.is_on() {
            // After a dropped link, tmux may be in another terminal, which must answer for itself.
            self.expect_no_releases();
        }
        changes
    }

    fn expect_no_releases(&mut self) {
        self.probe.key_releases = false;
        self.parser.expect_no_releases();
    }

    fn send_marked(&mut self, now: Instant) {
        if !self.outgoing.is_empty() {
            self.pacer.mark(&mut self.outgoing, now);
            self.drawn_at = now;
            self.send();
        }
    }

    fn send(&mut self) {
        if !self.outgoing.is_empty() {
            self.wire.send(std::mem::take(&mut self.outgoing));
        }
    }
}

impl Client for Link {
    fn next_event(&mut self, now: Instant) -> Option<(Event, Instant)> {
        if self.events.is_empty() {
            let mut tokens = Vec::new();
            self.parser.expire(now, &mut tokens);
            self.accept(tokens, now);
        }
        // While a frame is owed, it is the link that has stopped and not the camera.
        if self.settle_at.take_if(|due| *due <= now).is_some() && !self.owed {
            self.display.settle();
            self.owed = true;
        }
        let queued = self.events.pop_front();
        queued.or_else(|| (self.owed && self.is_ready(now)).then_some((Event::Redraw, now)))
    }

    fn status(&self, now: Instant) -> Status {
        let room = (self.owed && self.closing.is_none()).then(|| {
            let retry = (now.duration_since(self.drawn_at) / 2).clamp(BUSY_RETRY.0, BUSY_RETRY.1);
            let wire_free = if self.wire.is_busy() { now + retry } else { now };
            self.pacer.ready_at(now).max(wire_free)
        });
        Status {
            deadline: [self.parser.deadline(), room, self.settle_at].into_iter().flatten().min(),
            is_listening: false,
            is_unresponsive: self.pacer.is_unresponsive(now),
        }
    }

    fn screen(&self) -> &dyn Screen {
        self
    }

    /// If there is no room, [`Event::Redraw`] comes when there is.
    fn is_ready(&mut self, now: Instant) -> bool {
        let is_free = self.closing.is_none() && !self.wire.is_busy();
        self.owed = !(is_free && self.pacer.is_ready(now));
        if self.owed && is_free {
            self.pacer.nudge(&mut self.outgoing, now);
            self.send();
        }
        !self.owed
    }

    fn show(&mut self, view: &View, now: Instant) {
        self.choice = view.display;
        self.configure();
        self.display.confine(view.within);
        self.report_mouse(view.mouse);
        self.passthrough.is_wanted = view.passthrough && self.keys().is_in_tmux;
        self.update_passthrough();
        match (view.picture, &view.overlay) {
            (Some(frame), overlay) => {
                let had_fallen_back = self.display.has_fallen_back();
                self.settle_at.take_if(|_| !self.display.is_showing(frame));
                self.outgoing.reserve(USUAL_FRAME);
                self.display.allow(self.pacer.allowance());
                self.display.draw(frame, overlay.as_ref(), &mut self.outgoing);
                if self.display.has_fallen_back() && !had_fallen_back {
                    self.events.push_back((Event::TooSlowForImages, now));
                }
            }
            (None, Some(cells)) => self.display.draw_buffer(cells, &mut self.outgoing),
            (None, None) => {}
        }
        self.settle_at = (!self.display.is_settled()).then(|| self.settle_at.unwrap_or(now + REST));
        self.send_marked(now);
    }

    fn obey(&mut self, command: Command) {
        if command == Command::Refresh {
            self.refresh();
        }
    }
}

impl Screen for Link {
    fn cells(&self) -> Rect {
        self.size.area()
    }

    fn layout(&self, choice: DisplayChoice, within: Option<Rect>) -> Layout {
        let display = self.display.reconfigured(self.features(choice), choice.mode, within);
        Layout { picture: display.picture_area(), is_exact: display.is_exact() }
    }

    fn modes(&self) -> Vec<Mode> {
        self.probe.features.modes()
    }

    fn keys(&self) -> KeySupport {
        KeySupport {
            are_guessed: !self.probe.key_releases && !self.has_system_keys,
            is_in_tmux: self.probe.version.as_ref().is_some_and(|name| name.starts_with("tmux")),
            has_passed_through: self.passthrough.has_worked,
        }
    }

    fn diagnose(&self) -> Diagnosis {
        let features = self.features(self.choice);
        diagnose(
            &self.probe,
            self.keys(),
            &features,
            &self.display,
            self.size,
            self.pacer.round_trip(),
        )
    }
}
