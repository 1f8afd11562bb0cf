//! Signals, job control, and what a process can learn of its machine.

use std::{io, thread};

use rustix::{process, termios};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;

use crate::platform::TerminalSignal;

/// The first thing that the program does. Only Windows needs anything.
pub fn start() {}

/// Every process has a standard error, so no error needs a box.
pub fn alert_if_unseen(_: &str) {}

/// From now on the signals that would end the process call `hear` instead, on another thread.
pub fn on_quit(mut hear: impl FnMut() + Send + 'static) -> io::Result<()> {
    on_signals(&[SIGHUP, SIGINT, SIGQUIT, SIGTERM], move |_| hear())
}

pub fn on_terminal_signal(mut hear: impl FnMut(TerminalSignal) + Send + 'static) -> io::Result<()> {
    on_signals(&[SIGTSTP, SIGWINCH], move |number| {
        hear(if number == SIGTSTP { TerminalSignal::Suspend } else { TerminalSignal::Resize });
    })
}

fn on_signals(numbers: &[i32], hear: impl FnMut(i32) + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new(numbers)?;
    thread::Builder::new().spawn(move || signals.forever().for_each(hear)).map(drop)
}

/// Whether standard input is a terminal that this job may read.
#[cfg(feature = "window")]
pub fn is_in_foreground() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|job| job == process::getpgrp())
}

/// Whether there is a shell to go back to. The leader of a session would stay stopped for good.
pub fn can_suspend() -> bool {
    process::getsid(None).is_ok_and(|leader| leader != process::getpgrp())
}

/// Sends [`TerminalSignal::Suspend`] to the whole job, this process included.
pub fn signal_job_to_suspend() {
    _ = process::kill_current_process_group(process::Signal::TSTP);
}

/// Returns when the shell brings the process back.
pub fn suspend() {
    _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
}

/// The size of the terminal on standard output, in cells and in pixels.
pub fn terminal_size() -> Option<((u16, u16), (u32, u32))> {
    let found = termios::tcgetwinsize(io::stdout()).ok()?;
    let pixels = (found.ws_xpixel.into(), found.ws_ypixel.into());
    (found.ws_col > 0 && found.ws_row > 0).then_some(((found.ws_col, found.ws_row), pixels))
}

pub fn host_name() -> String {
    rustix::system::uname().nodename().to_string_lossy().into_owned()
}
