//! Parties that outlast a game and its host, and what a host can do in one.

use super::rooms::two_players;
use super::{Arcade, choose, needs_ssh, open_room, prepare};
use crate::playing::{CTRL_C, DOWN, ESCAPE};
use crate::pty::Terminal;

fn next_game(host: &Terminal, guest: &Terminal, cart: &str) {
    choose(host.send(ESCAPE), "Choose the next game").wait_for("Choose a game for your party");
    guest.wait_for("is choosing the next game");
    host.send(&format!("/{cart}\r"));
}

#[test]
fn a_party_plays_three_carts_under_one_code() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    arcade.home.write("jam/third/main.lua", "function _draw() cls() print('number three',8,8) end");
    let ann = arcade.visit("ann", "buttons");
    let code = open_room(ann.wait_for("held="));
    let bob = arcade.connect("bob", &format!("join {code}"));
    bob.wait_for("You are").send("z").wait_for("presses=0,1,0");
    next_game(&ann, &bob, "tally");
    bob.wait_for("tally=0");
    next_game(&ann, &bob, "third");
    bob.wait_for("number three");
    arcade.visit("no-key", &format!("join {code}")).wait_for("number three");
}

#[test]
fn a_new_host_has_their_own_saves_and_leaves_the_old_hosts_alone() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let mut ann = arcade.visit("ann", "tally");
    ann.wait_for("tally=0").send("zcz").wait_for("tally=3");
    choose(ann.send(ESCAPE), "Restart").wait_for_no("Restart");
    let code = open_room(ann.wait_for("tally=3"));
    let bob = arcade.visit("bob", &format!("join {code}"));
    bob.wait_for("tally=3");
    ann.send(CTRL_C);
    assert_eq!(ann.exit_status(), 0);
    bob.wait_for("nothing").send("z").wait_for("tally=4");
    arcade.visit("no-key", &format!("watch {code}")).wait_for("tally=4");
    assert_eq!(std::fs::read_dir(arcade.home.path("data/players")).unwrap().count(), 1);
    choose(bob.send(ESCAPE), "Restart").wait_for("tally=0").send("z").wait_for("tally=1");
    choose(bob.send(ESCAPE), "Restart").wait_for_no("Restart").wait_for("tally=1");
    arcade.visit("ann", "tally").wait_for("tally=3");
}

#[test]
fn a_game_that_began_with_no_save_becomes_the_new_hosts_own() {
    needs_ssh!();
    let mut arcade = Arcade::open(&[]);
    let mut ann = arcade.visit("ann", "tally");
    let code = open_room(ann.wait_for("tally=0").send("zc").wait_for("tally=2"));
    let bob = arcade.visit("bob", &format!("join {code}"));
    bob.wait_for("tally=2");
    ann.send(CTRL_C);
    assert_eq!(ann.exit_status(), 0);
    bob.wait_for("now.").send("z").wait_for("tally=3");
    arcade.stop();
    arcade.start_again();
    let bob = arcade.visit("bob", "tally");
    bob.wait_for("tally=3").wait_until("all to be undone", || bob.send("\x7f").shows("tally=0"));
    arcade.visit("ann", "tally").wait_for("tally=2");
}

#[test]
fn a_game_that_goes_on_does_not_replace_the_new_hosts_save() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let mut bob = arcade.visit("bob", "tally");
    bob.wait_for("tally=0").send("zcz").wait_for("tally=3").send(CTRL_C);
    assert_eq!(bob.exit_status(), 0);
    let ann = arcade.visit("no-key", "tally");
    let bob = arcade.visit("bob", &format!("join {}", open_room(ann.wait_for("tally=0"))));
    bob.wait_for("tally=0");
    ann.send(CTRL_C);
    bob.wait_for("nothing").send("z").wait_for("tally=1");
    choose(bob.send(ESCAPE), "Restart").wait_for("tally=3");
}

#[test]
fn the_host_hands_the_first_pad_over_and_shares_it() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let (ann, bob, _) = two_players(&arcade);
    choose(choose(choose(ann.send(ESCAPE), "Players and pads"), "Player 2"), "Hand them pad 1");
    ann.wait_for("All share").send("p").wait_for_no("All share");
    bob.wait_for_no("has paused").send("z").wait_for("presses=1,1,0");
    ann.send("z").wait_for("presses=1,2,0");

    choose(choose(ann.send(ESCAPE), "Players and pads"), "All share pad 1");
    ann.wait_for("yes").send("p").wait_for_no("All share");
    ann.send("c").wait_for("presses=2,2,0").wait_for("held=0.");
    bob.send("c").wait_for("presses=3,2,0");
    // The menu opens for whichever of them asked.
    ann.send("p").wait_for("Restart");
    assert!(!bob.wait_for("paused").shows("Options"));
}

#[test]
fn the_host_ends_a_friends_pause_and_can_remove_them() {
    needs_ssh!();
    let arcade = Arcade::open(&[]);
    let (ann, bob, code) = two_players(&arcade);
    bob.send("p").wait_for("Options");
    choose(ann.wait_for("paused").send(ESCAPE), "Continue").wait_for_no("Restart");
    bob.wait_for_no("Options");
    ann.send("z").wait_for("presses=1,1,0");

    choose(choose(choose(ann.send(ESCAPE), "Players and pads"), "Player 2"), "Remove from");
    bob.wait_for("museum")
        .wait_for("removed you")
        .send(&format!("j{code}\r"))
        .wait_for("from that party");
}

#[test]
fn only_a_party_that_chose_to_be_is_in_the_launcher_with_its_names_as_text() {
    needs_ssh!();
    let home = prepare();
    let key = |name: &str| home.read(name).split(' ').take(2).collect::<Vec<_>>().join(" ");
    home.write("allowed", &format!("{} an\u{202e}na@laptop\n{}\n", key("ann.pub"), key("bob.pub")));
    let arcade = Arcade::open_in(home, &["--authorized-keys", "allowed"]);
    let ann = arcade.visit("ann", "buttons");
    open_room(ann.wait_for("held="));
    let bob = arcade.visit("bob", "");
    assert!(!bob.wait_for("museum").shows("Parties"));

    choose(choose(ann.send(ESCAPE), "Play together"), "Show in the launcher");
    assert!(!bob.wait_for("Parties to join: 1").wait_for("anna").shows("laptop"));
    ann.send(DOWN).send("\r").wait_for("_").send("Captain\r");
    bob.wait_for("Captain").send("j\r").wait_for("Captain has").wait_for("presses=");
    arcade.visit("ann", "").wait_for("Captain, Player 2");
}
