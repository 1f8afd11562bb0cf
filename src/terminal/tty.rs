//! This process's own terminal, which is put back as it was however the process ends.
//!
//! Reading, writing and signals each have a thread, so a terminal that stalls never stops a game,
//! nor keeps a signal from ending it.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};
use std::{env, panic, thread};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use rustix::{process, termios};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::{Handle, Signals};

use super::link::LEAVE;
use super::{Event, Identity, Link, Size, Wire};

/// How long a stalled terminal can delay our leaving.
const LAST_WRITE: Duration = Duration::from_secs(1);
/// How long after a panic the terminal's last answers are still swallowed.
const PANIC_DRAIN: Duration = Duration::from_millis(200);
const DEFAULT_SIZE: Size = Size { columns: 80, rows: 24 };

/// Whether the terminal needs putting back. A panic hook can reach nothing but a static.
static TAKEN: AtomicBool = AtomicBool::new(false);

#[derive(Debug, thiserror::Error)]
pub enum TtyError {
    #[error(
        "this needs a terminal, and standard {0} is not one. Over SSH, use `ssh -t`; to run a \
         cart without a terminal, use --window or --headless"
    )]
    Missing(&'static str),
    #[error("this terminal cannot show a picture: TERM is \"dumb\"")]
    Dumb,
    #[error("cannot set the terminal up: {0}")]
    Io(#[from] io::Error),
}

enum Message {
    Bytes(Vec<u8>, Instant),
    Signal(i32),
}

/// The terminal in raw mode, on its alternate screen. A process opens it once.
///
/// Ctrl-C and Ctrl-Z arrive as keys. SIGINT, SIGTERM and SIGHUP arrive as [`Event::Quit`].
///
/// ```no_run
/// # use fantasy_console::terminal::{Event, Tty};
/// # use std::time::Instant;
/// let mut tty = Tty::open()?;
/// while tty.next_event(None) != Some(Event::Quit) {
///     if tty.link.claim(Instant::now()) {
///         let cells = ratatui::buffer::Buffer::empty(tty.link.size().area());
///         tty.link.draw_buffer(&cells, Instant::now());
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Tty {
    pub link: Link,
    messages: Receiver<Message>,
    unwritten: Arc<AtomicUsize>,
    signals: Handle,
    has_quit: bool,
    /// The next SIGTSTP is our own, and has been obeyed already.
    stopped_itself: bool,
}

impl Tty {
    pub fn open() -> Result<Self, TtyError> {
        let variable = |name| env::var(name).unwrap_or_default();
        let identity = Identity {
            term: variable("TERM"),
            colorterm: variable("COLORTERM"),
            is_compressed: false,
        };
        if !io::stdin().is_terminal() {
            return Err(TtyError::Missing("input"));
        } else if !io::stdout().is_terminal() {
            return Err(TtyError::Missing("output"));
        } else if identity.term == "dumb" {
            return Err(TtyError::Dumb);
        }
        let (sender, messages) = mpsc::sync_channel(64);
        let signals = forward_signals(sender.clone())?;
        let output = Output::start()?;
        let unwritten = Arc::clone(&output.unwritten);
        restore_on_panic();
        take()?;
        forward_input(sender);
        let link = Link::open(Box::new(output), DEFAULT_SIZE, identity, Instant::now());
        let mut tty =
            Self { link, messages, unwritten, signals, has_quit: false, stopped_itself: false };
        tty.measure();
        Ok(tty)
    }

    /// Waits for an event, and gives nothing if the deadline comes first.
    /// Once it has given [`Event::Quit`], it always does.
    pub fn next_event(&mut self, deadline: Option<Instant>) -> Option<Event> {
        loop {
            // A panic on another thread has already given the terminal back.
            if self.has_quit || !TAKEN.load(Ordering::SeqCst) {
                return Some(Event::Quit);
            }
            let now = Instant::now();
            if let Some(event) = self.link.next_event(now) {
                return Some(event);
            }
            match self.receive(deadline.into_iter().chain(self.link.deadline(now)).min()) {
                Some(Message::Bytes(bytes, at)) => self.link.receive(&bytes, at),
                Some(Message::Signal(SIGWINCH)) => self.measure(),
                Some(Message::Signal(SIGTSTP)) if self.stopped_itself => {
                    self.stopped_itself = false
                }
                Some(Message::Signal(SIGTSTP)) => self.stop(|| ()),
                Some(Message::Signal(_)) => self.has_quit = true,
                None if deadline.is_some_and(|due| due <= Instant::now()) => return None,
                None => {}
            }
        }
    }

    /// Does what Ctrl-Z does, and returns when the shell brings the process back.
    pub fn suspend(&mut self) {
        // The leader of a session has no shell to go back to, so it would stay stopped for good.
        if process::getsid(None).is_ok_and(|leader| leader != process::getpgrp()) {
            // The whole job stops, or a shell that ran us through a script would not notice.
            self.stop(|| _ = process::kill_current_process_group(process::Signal::TSTP));
            self.stopped_itself = true;
        }
    }

    fn stop(&mut self, signal_others: impl FnOnce()) {
        self.give_back();
        signal_others();
        let _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
        self.has_quit = self.has_quit || take().is_err();
        if !self.has_quit {
            self.link.reopen(Instant::now());
            self.measure();
        }
    }

    fn measure(&mut self) {
        if let Ok(found) = termios::tcgetwinsize(io::stdout())
            && found.ws_col > 0
            && found.ws_row > 0
        {
            let size = Size { columns: found.ws_col, rows: found.ws_row };
            self.link.resize(size, (found.ws_xpixel.into(), found.ws_ypixel.into()));
        }
    }

    fn receive(&self, deadline: Option<Instant>) -> Option<Message> {
        match deadline {
            Some(due) => self.messages.recv_timeout(due.duration_since(Instant::now())).ok(),
            None => self.messages.recv().ok(),
        }
    }

    /// Reads the terminal's last answers, which would otherwise be typed into the shell.
    fn drain(&mut self) {
        while let Some(due) = self.link.drain_until(Instant::now()) {
            match self.receive(Some(due)) {
                Some(Message::Bytes(bytes, at)) => self.link.receive(&bytes, at),
                Some(Message::Signal(SIGHUP | SIGINT | SIGQUIT | SIGTERM)) => self.has_quit = true,
                _ => {}
            }
        }
    }

    fn give_back(&mut self) {
        if !TAKEN.swap(false, Ordering::SeqCst) {
            return;
        }
        self.link.close(Instant::now());
        let patience = Instant::now() + LAST_WRITE;
        while self.unwritten.load(Ordering::SeqCst) > 0 && Instant::now() < patience {
            thread::sleep(Duration::from_millis(1));
        }
        self.drain();
        // A terminal that has hung up has no mode to restore.
        let _ = disable_raw_mode();
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        self.give_back();
        self.signals.close();
    }
}

fn take() -> io::Result<()> {
    enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    Ok(())
}

/// The hook restores the terminal itself, before the message, as some panics never unwind.
fn restore_on_panic() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |details| {
            if TAKEN.swap(false, Ordering::SeqCst) {
                let _ = io::stdout().write_all(LEAVE.as_bytes()).and(io::stdout().flush());
                thread::sleep(PANIC_DRAIN);
                let _ = disable_raw_mode();
            }
            report(details);
        }));
    });
}

fn forward_signals(messages: SyncSender<Message>) -> io::Result<Handle> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH])?;
    let handle = signals.handle();
    thread::spawn(move || signals.forever().try_for_each(|n| messages.send(Message::Signal(n))));
    Ok(handle)
}

fn forward_input(messages: SyncSender<Message>) {
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        loop {
            match io::stdin().read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return messages.send(Message::Signal(SIGHUP)),
                Ok(count) => {
                    messages.send(Message::Bytes(buffer[..count].into(), Instant::now()))?
                }
            }
        }
    });
}

struct Output {
    writes: Sender<Vec<u8>>,
    unwritten: Arc<AtomicUsize>,
}

impl Output {
    fn start() -> io::Result<Self> {
        // Standard output's own buffer would split a frame at its line ends.
        let mut terminal = File::from(io::stdout().as_fd().try_clone_to_owned()?);
        let (writes, queue) = mpsc::channel::<Vec<u8>>();
        let unwritten = Arc::new(AtomicUsize::new(0));
        let count = Arc::clone(&unwritten);
        thread::spawn(move || {
            for bytes in queue {
                // The reader is the one to notice a terminal that has gone.
                let _ = terminal.write_all(&bytes);
                count.fetch_sub(1, Ordering::SeqCst);
            }
        });
        Ok(Self { writes, unwritten })
    }
}

impl Wire for Output {
    fn send(&mut self, bytes: Vec<u8>) {
        self.unwritten.fetch_add(1, Ordering::SeqCst);
        let _ = self.writes.send(bytes);
    }

    fn is_busy(&self) -> bool {
        self.unwritten.load(Ordering::SeqCst) > 0
    }
}
