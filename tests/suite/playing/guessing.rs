//! What helps a player whose terminal reports no releases.

use alacritty_terminal::term::TermMode;

use super::{BUTTONS_CART, CTRL_C, ESCAPE, RIGHT, choose, home_with};
use crate::pty::{Kind, PROGRAM, Terminal, eventually};

#[test]
fn the_game_and_its_menu_say_that_keys_are_guessed_only_where_they_are() {
    let home = home_with(BUTTONS_CART);
    let plain = Terminal::console(&home, &["run", "game"]);
    plain.wait_for("held=0.").send("z").wait_for("guessed").send(ESCAPE);
    choose(&plain, "Keys are guessed").wait_for("run CART --window");

    let exact = Terminal::start(&home, Kind::Releases, &[PROGRAM, "run", "game"]);
    exact.wait_for("held=0.").send("\x1b[27u");
    assert!(!choose(&exact, "Options").wait_for("Volume").shows("guessed"));
    assert!(!exact.send("\x1b[27u").wait_for("Restart").shows("guessed"));
}

#[test]
fn the_mouses_buttons_are_o_and_x_for_as_long_as_they_are_down() {
    let home = home_with(BUTTONS_CART);
    let terminal = Terminal::console(&home, &["run", "game"]);
    terminal.wait_until("mouse reports", || terminal.modes().contains(TermMode::MOUSE_DRAG));
    terminal.send("\x1b[<0;9;9M\x1b[<2;9;9M").wait_for("held=48.");
    terminal.send("\x1b[<0;9;9m").wait_for("held=32.").wait_for("presses=1,");
}

#[test]
fn a_hold_style_is_kept_for_its_own_cart() {
    let home = home_with(BUTTONS_CART);
    let mut terminal = Terminal::console(&home, &["run", "game"]);
    choose(terminal.wait_for("held=0.").send(ESCAPE), "Options").wait_for("Held keys");
    choose(&terminal, "Held keys").wait_for("long").send("\r\r").wait_for("sticky").send(CTRL_C);
    assert_eq!(terminal.exit_status(), 0);
    let again = Terminal::console(&home, &["run", "game"]);
    again.wait_for("held=0.").send(RIGHT).wait_for("held=2.").send("z").wait_for("presses=1,");
    choose(again.wait_for("held=2.").send(ESCAPE), "Options").wait_for("sticky");
    let other = Terminal::console(&home, &["run", "demo"]);
    assert!(
        !choose(other.wait_for("Esc").send(ESCAPE), "Options").wait_for("Held").shows("sticky")
    );
}

#[test]
fn a_jump_never_presses_a_direction_again_for_a_cart_that_counts_presses() {
    let home = home_with(
        "steps=0 was=false ended=false jumped=false
         function _update()
          if (btnp(1)) steps+=1
          ended=ended or was and not btn(1) was=btn(1) jumped=jumped or btn(4)
         end
         function _draw() cls() print(steps..(ended and ' up' or '')..(jumped and ' o' or ''),8,8,7) end",
    );
    let terminal = Terminal::console(&home, &["run", "game"]);
    terminal.wait_for("Esc").send(RIGHT).wait_for("1 up").send("z").wait_for("1 up o");
}

/// The test answers as tmux does, and `script` keeps what the program sends.
#[test]
fn passthrough_lasts_only_while_the_game_is_played_and_has_the_focus() {
    let home = home_with(BUTTONS_CART);
    home.write("fantasy-console.toml", "keys.tmux-passthrough = true");
    let line = ["script", "-qfec", "$FC run game", "sent"];
    let mut terminal = Terminal::start(&home, Kind::Silent, &line);
    let wait_for_changes = |terminal: &Terminal, wanted: &str| {
        let changes = || {
            let sent = String::from_utf8_lossy(&home.bytes("sent")).into_owned();
            // Each begins by undoing whatever is set, so settings never pile up.
            let all = sent.split("\x1bPtmux;\x1b\x1b[<u").skip(1);
            all.map(|rest| if rest.starts_with("\x1b\x1b[>") { '>' } else { '<' })
                .collect::<String>()
        };
        eventually(|| changes() + &terminal.screen(), || (changes() == wanted).then_some(()));
    };
    terminal.wait_for("held=0.").send("\x1bP>|tmux 3.4\x1b\\");
    wait_for_changes(&terminal, ">");
    // tmux hands on the answer and the release, and turns the press into a plain letter.
    terminal.send("\x1b[?11uz").wait_for("held=16.").send("\x1b[122;1:3u").wait_for("held=0.");
    for (keys, changes) in
        [("\x1b[O", "><"), ("\x1b[I", "><>"), ("\x1b[27u", "><><"), ("\r", "><><>")]
    {
        wait_for_changes(terminal.send(keys), changes);
    }
    // The link drops, and tmux is attached again from a terminal that reports no releases.
    wait_for_changes(terminal.send("\x1b[O\x1b[I"), "><><><>");
    terminal.send("z").wait_for("presses=2,").wait_for("held=0.");
    wait_for_changes(terminal.send(CTRL_C), "><><><><");
    assert_eq!(terminal.exit_status(), 0);
}
