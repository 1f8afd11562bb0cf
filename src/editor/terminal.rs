//! The editor on this process's terminal.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;

use super::dialog::Dialog;
use super::state::{Editor, Request};
use crate::cart::{Cart, CartPath};
use crate::player::Speaker;
use crate::terminal::{Event, MouseReports, Tty};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// After a longer stall, the ticks that were missed are dropped.
const MOST_LATE: Duration = Duration::from_millis(100);
const DISK_CHECK: Duration = Duration::from_millis(400);

/// Edits until the author quits or the terminal goes. `play` runs the cart until it is left.
pub fn run(
    editor: &mut Editor,
    tty: &mut Tty,
    speaker: &Speaker,
    mut play: impl FnMut(&mut Tty, Cart, CartPath) -> Result<(), String>,
) {
    let (mut next_tick, mut next_check) = (Instant::now(), Instant::now());
    let (mut is_stale, mut has_told_of_silence, mut samples) = (true, false, Vec::new());
    loop {
        let now = Instant::now();
        if !editor.is_lively() || now > next_tick + MOST_LATE {
            next_tick = now;
        }
        while editor.is_lively() && next_tick <= now {
            samples.clear();
            editor.tick(speaker.is_listening().then_some(&mut samples));
            speaker.play(&samples);
            (next_tick, is_stale) = (next_tick + TICK, true);
        }
        if editor.jukebox.is_playing() && !speaker.is_listening() && !has_told_of_silence {
            editor.warn("no sound can be played from here; over SSH, set PULSE_SERVER");
            has_told_of_silence = true;
        }
        if next_check <= now {
            is_stale |= editor.check_disk();
            next_check = now + DISK_CHECK;
        }
        if std::mem::take(&mut is_stale) && tty.link.claim(now) {
            let mut cells = Buffer::empty(tty.link.size().area());
            editor.draw(&mut cells, tty.link.features());
            tty.link.report_mouse(MouseReports::Moves);
            tty.link.draw_buffer(&cells, now);
        }

        // Everything that has arrived is handled before the next drawing.
        let mut deadline = if editor.is_lively() { next_tick } else { next_check };
        while let Some(event) = tty.next_event(Some(deadline)) {
            editor.handle(&event);
            (deadline, is_stale) = (now, true);
            match editor.take_request() {
                _ if event == Event::Quit => return,
                Some(Request::Quit) => return,
                Some(Request::Run) => {
                    editor.jukebox.stop();
                    let cart = editor.cart_to_run().map_err(|why| why.to_string());
                    if let Err(why) = cart.and_then(|cart| play(tty, cart, editor.cart_path())) {
                        editor.dialog = Some(Dialog::notice("The cart did not run", why));
                    }
                    tty.link.refresh();
                }
                None => {}
            }
        }
    }
}
