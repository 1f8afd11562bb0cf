//! What reaches a cart from the keyboard and mouse.

use alacritty_terminal::term::TermMode;

use super::{BUTTONS_CART, CTRL_C, ESCAPE, RIGHT, home_with};
use crate::pty::{Kind, PROGRAM, Terminal};

#[test]
fn with_releases_two_players_hold_keys_until_they_let_go() {
    let home = home_with(BUTTONS_CART);
    let terminal = Terminal::start(&home, Kind::Releases, &[PROGRAM, "run", "game"]);
    terminal.wait_for("held=0.").send(RIGHT).send("\x1b[122u\x1b[115u").wait_for("held=274.");
    terminal.send("\x1b[122;1:3u").wait_for("held=258.");
    // The releases would go to another window.
    terminal.send("\x1b[O").wait_for("held=0.");
}

#[test]
fn without_releases_every_tap_counts_and_ends_by_itself() {
    let home = home_with(BUTTONS_CART);
    let terminal = Terminal::console(&home, &["run", "game"]);
    terminal.wait_for("held=0.").send("zzZw").wait_for("presses=3,1").wait_for("held=0.");
}

#[test]
fn pasted_text_and_stray_replies_press_nothing() {
    let home = home_with(BUTTONS_CART);
    let terminal = Terminal::console(&home, &["run", "game"]);
    terminal
        .wait_for("held=0.")
        .send("\x1b[200~zzz p\r\x03\x1b[201~\x1b[0n\x1b[?1;2c\x1bP>|zinc\x1b\\");
    terminal.send("w").wait_for("presses=0,1");
}

#[test]
fn a_cart_that_asks_gets_the_mouse_and_the_keyboard_and_may_keep_enter() {
    let home = home_with(
        "poke(0x5f2d,1) typed=''
         function _update()
          if (btn(6)) poke(0x5f30,1)
          while stat(30) do local key=stat(31) typed..=key=='\\r' and '/' or key end
         end
         function _draw() cls() print(stat(32)..','..stat(33)..','..stat(34)..' '..typed,8,8,7) end",
    );
    let terminal = Terminal::console(&home, &["run", "game"]);
    terminal.wait_until("mouse reports", || terminal.modes().contains(TermMode::MOUSE_MOTION));
    terminal.send("\x1b[<0;41;13M").wait_for("65,66,1");
    terminal.send("hip\r").wait_for("hip/").send("o").wait_for("hip/o");
    terminal.send(ESCAPE).wait_for("Continue");
}

#[test]
fn what_is_recorded_in_a_terminal_replays_there_and_headless() {
    let home = home_with(
        "total=0 menuitem(1,'double',function() total*=2 end)
         function _update() if (btnp(4)) total+=1+rnd() printh(total) end
         function _draw() cls() print(total>4 and 'done' or total>0 and 'begun' or 'ready',8,8,7) end",
    );
    let script = "$FC run game --record r.input 2>played
                  $FC run game --headless --ticks 9000 --input r.input >replayed
                  echo again; read line; $FC run game --input r.input";
    let terminal = Terminal::start(&home, Kind::Plain, &["sh", "-c", script]);
    terminal.wait_for("ready").send("z").wait_for("begun").send("p").wait_for("double");
    terminal.send("\x1b[B\r").wait_for_no("double").send("zz").wait_for("done");
    terminal.wait_until("three presses", || home.read("played").lines().count() == 3);
    terminal.send(CTRL_C).wait_for("again");
    assert_eq!(home.read("played"), home.read("replayed"));
    terminal.send("\r").wait_for("done");
}
