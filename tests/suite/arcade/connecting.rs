//! `connect`, and getting a game back after a drop.

use rustix::process::{Pid, Signal, kill_process};

use super::{Arcade, choose, needs_ssh};
use crate::playing::{CTRL_C, ESCAPE};
use crate::program::assert_says;
use crate::pty::eventually;

#[test]
fn connect_has_the_players_own_keys_settings_and_screenshots() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let (home, settings) = (&arcade.home, ".config/fantasy-console/fantasy-console.toml");
    home.write(settings, "[keys.player1]\no = ['k']\n");
    let mut ann = arcade.connect("ann", "");
    ann.wait_for("museum").send("/buttons\r").wait_for("held=0.");
    ann.send("\x1b[107u").wait_for("held=16.").send("\x1b[107;1:3u").wait_for("held=0.");

    ann.send("\x1b[17~\x1b[20~");
    for ending in ["png", "gif"] {
        let file = home.path(&format!(".local/share/fantasy-console/captures/buttons-0.{ending}"));
        eventually(|| ann.screen(), || file.exists().then_some(()));
    }
    ann.send("\x1bOS");
    eventually(
        || home.read(settings),
        || home.read(settings).contains("mute = true").then_some(()),
    );
    ann.send(CTRL_C).wait_for("Thanks for playing").wait_until_restored();
    assert_eq!(ann.exit_status(), 0);
}

/// Plugs an Xbox 360 pad in under `pads`, and gives what sets one of its buttons (1) or axes (2).
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn plug_in(home: &crate::pty::Home, name: &str) -> impl Fn(u8, u8, i16) + use<> {
    use std::io::Write;

    let (facts, device) =
        (format!("pads/sys/class/input/{name}"), format!("pads/dev/input/{name}"));
    home.write(&format!("{facts}/device/capabilities/key"), "7cdb000000000000 0 0 0 0")
        .write(&format!("{facts}/device/capabilities/abs"), "3003f")
        .write(&device, "");
    let file = std::fs::File::create(home.path(&device)).unwrap();
    move |kind, number, value| {
        let [low, high] = value.to_ne_bytes();
        (&file).write_all(&[0, 0, 0, 0, low, high, kind, number]).unwrap();
    }
}

#[test]
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn gamepads_work_the_launcher_the_game_and_the_menu_through_connect() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let ann = arcade.connect_with(&["FANTASY_CONSOLE_DEVICES=pads"], "ann", "");
    ann.wait_for("museum").send("/buttons").wait_for("> buttons");
    let first = plug_in(&arcade.home, "js0");
    let tap = |button| [1, 0].map(|value| first(1, button, value));
    let (a, start) = (0, 7);
    tap(a);
    ann.wait_for("presses=0,0,0");
    tap(a);
    ann.wait_for("presses=1,0,0").wait_for("held=0.");
    first(2, 0, i16::MAX);
    ann.wait_for("held=2.");
    plug_in(&arcade.home, "js1")(1, a, 1);
    ann.wait_for("held=4098.");
    first(2, 0, 0);
    ann.wait_for("held=4096.");
    tap(start);
    ann.wait_for("Restart");
    tap(a);
    ann.wait_for_no("Restart").wait_for("presses=1,");
}

#[test]
fn connect_leaves_on_a_signal() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    for signal in [Signal::HUP, Signal::TERM] {
        let mut ann = arcade.connect("ann", "");
        ann.wait_for("museum").signal(signal);
        ann.wait_until_restored();
        assert_eq!(ann.exit_status(), 0);
    }
}

#[test]
fn connect_says_why_it_is_refused_before_it_takes_the_screen() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let mut ann = arcade.connect("ann", "taly");
    ann.wait_for("Did you mean tally?").wait_until_restored();
    assert_eq!(ann.exit_status(), 1);
    let nonsense = arcade.attempt("ann", &["-s"], "fantasy-console");
    assert_says(&nonsense.1, &["`fantasy-console connect`"]);
}

#[test]
fn connect_gets_back_to_its_game_by_itself_with_a_key_or_without() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    // Killed, ssh says that the link has gone. Stopped, it says nothing.
    for (key, signal) in [("ann", Signal::STOP), ("no-key", Signal::KILL)] {
        let player = arcade.connect(key, "buttons");
        player.wait_for("held=").send("zc").wait_for("presses=2");
        let ssh = Pid::from_raw(arcade.home.read("ssh.pid").trim().parse().unwrap());
        kill_process(ssh.unwrap(), signal).unwrap();
        choose(player.wait_for("Trying again"), "Continue")
            .wait_for_no("Restart")
            .wait_for("presses=2");
    }
}

#[test]
fn a_key_gets_its_game_back_from_a_silent_link_but_not_from_a_live_one() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let first = arcade.visit("ann", "buttons");
    first.wait_for("held=").send("zc").wait_for("presses=2");
    let mut second = arcade.visit("ann", "buttons");
    second.wait_for("presses=0").send(CTRL_C);
    assert_eq!(second.exit_status(), 0);
    first.send(ESCAPE).wait_for("Restart").signal(Signal::STOP);
    choose(&arcade.visit("ann", "buttons"), "Continue").wait_for("presses=2");
}

#[test]
fn a_link_that_is_dead_beyond_a_working_tcp_connection_is_noticed() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let ann = arcade.visit("ann", "");
    ann.wait_for("museum").signal(Signal::STOP);
    arcade.wait_for_log("disconnected: Keepalive timeout");
}
