//! Playing together.

use rustix::process::Signal;

use super::{Arcade, needs_ssh, open_room};
use crate::playing::{CTRL_C, DOWN, ESCAPE, UP};
use crate::program::assert_says;
use crate::pty::Terminal;

/// Ann hosts the buttons cart, and Bob has joined.
pub fn two_players(arcade: &Arcade) -> (Terminal, Terminal, String) {
    let ann = arcade.visit("ann", "buttons");
    let code = open_room(ann.wait_for("held="));
    let bob = arcade.visit("bob", &format!("join {code}"));
    bob.wait_for("You are").send("z").wait_for("presses=0,1,0");
    (ann, bob, code)
}

#[test]
fn each_player_has_the_next_pad_and_a_spectator_has_none() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let (ann, bob, code) = two_players(&arcade);
    let (watcher, third) =
        (arcade.visit("no-key", &format!("watch {code}")), arcade.visit("no-key", ""));
    watcher.wait_for("presses=0,1,0").send("z").resize(100, 30);
    third
        .wait_for("museum")
        .send(&format!("j{}\r", code.to_uppercase()))
        .wait_for("You are")
        .send("zzz");
    // In company, a keyboard's second set of keys works nobody's pad.
    ann.send("wzz");
    for member in [&ann, &bob, &third, &watcher] {
        member.wait_for("presses=2,1,3");
    }
    bob.send(ESCAPE);
    watcher.wait_for("paused");
    bob.send(UP).send("\r").wait_for("museum");
    watcher.wait_for_no("paused");
    ann.send(CTRL_C);
    third.wait_for("now.").send("z").wait_for("presses=3,1,3").send(CTRL_C);
    watcher.wait_for("The host has left").wait_for("museum");
    assert_says(&arcade.attempt("bob", &["-tt"], &format!("join {code}")).1, &["No open room"]);
}

#[test]
fn a_ninth_player_watches() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let (_ann, _bob, code) = two_players(&arcade);
    let join = |text: &str| {
        let guest = arcade.visit("no-key", &format!("join {code}"));
        arcade.wait_for_log(text);
        guest
    };
    let _others: Vec<_> = (3..=8).map(|player| join(&format!("You are player {player}"))).collect();
    join("Every pad is taken").wait_for("presses=0,1,0");
}

#[test]
fn a_room_that_is_shut_again_lets_nobody_else_in() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let (ann, bob, code) = two_players(&arcade);
    ann.send(ESCAPE)
        .wait_for("Play together")
        .send(&DOWN.repeat(2))
        .send("\r")
        .wait_for("2 playing");
    ann.send(DOWN).send("\r").wait_for("Restart").send("p").wait_for_no("Restart");
    assert_says(&arcade.attempt("no-key", &["-tt"], &format!("watch {code}")).1, &["No open room"]);
    bob.send("z").wait_for("presses=0,2,0");
}

#[test]
fn a_member_who_stops_reading_holds_nobody_back_and_catches_up() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let (ann, bob, _) = two_players(&arcade);
    bob.signal(Signal::STOP);
    for presses in 1..=30 {
        // One key, tapped this fast, would pass for a held one.
        ann.send(["z", "c"][presses % 2]).wait_for(&format!("presses={presses},1"));
    }
    bob.signal(Signal::CONT);
    bob.wait_for("presses=30,1");
}

#[test]
fn the_game_waits_for_a_dropped_player_unless_the_others_play_on() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let (ann, bob, code) = two_players(&arcade);
    bob.signal(Signal::KILL);
    ann.wait_for("Waiting for").send("z");
    let bob = arcade.visit("bob", "");
    bob.wait_for("Continue").send("\r").wait_for("presses=").send("z").wait_for("presses=0,2,0");

    bob.signal(Signal::KILL);
    ann.wait_for("Waiting for")
        .send(ESCAPE)
        .wait_for("Restart")
        .send("\r")
        .wait_for_no("Restart")
        .wait_for_no("Waiting for")
        .send("z")
        .wait_for("presses=1,2,0");
    // The pad is still Bob's.
    arcade
        .visit("no-key", &format!("join {code}"))
        .wait_for("You are")
        .send("z")
        .wait_for("=1,2,1");
}

#[test]
fn a_private_game_waits_for_its_owner_alone() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let ann = arcade.visit("ann", "buttons");
    ann.wait_for("held=").send("zz").wait_for("presses=2").signal(Signal::KILL);
    arcade.wait_for_log("disconnected");
    arcade.visit("bob", "buttons").wait_for("presses=0");
    arcade.visit("ann", "buttons").wait_for("Continue").send("\r").wait_for("presses=2");
}

#[test]
fn another_player_takes_over_when_the_host_does_not_come_back() {
    needs_ssh!();
    let arcade = Arcade::open(&["--rejoin-seconds", "1"]);
    let (ann, bob, _) = two_players(&arcade);
    ann.signal(Signal::KILL);
    bob.wait_for("now.").send("z").wait_for("presses=1,1,0");
}
