//! The editors on a real pty.
#![cfg(unix)]

use std::fs;

use fantasy_console::cart::Cart;
use fantasy_console::machine::Rom;
use fantasy_console::machine::memory::MAP;
use fantasy_console::machine::synth::{Pattern, Sfx};
use rustix::process::Signal;

use crate::playing::{DOWN, ESCAPE, RIGHT};
use crate::pty::{Home, Terminal, eventually};

const CART: &str = "pico-8 cartridge\nversion 42\n__lua__\n\
    function _draw() cls() print(\"pixel is \"..sget(8,0),8,8) end\n";
const UNDO: &str = "\x1a";
const SAVE: &str = "\x13";
const QUIT: &str = "\x11";
const RUN: &str = "\x12";
const LEFT: &str = "\x1b[D";
const MAP_EDITOR: &str = "\x1bOQ";
const SFX_EDITOR: &str = "\x1bOR";
const MUSIC_EDITOR: &str = "\x1bOS";

fn home() -> Home {
    let home = Home::new();
    home.write("game.p8", CART);
    home
}

fn edit(home: &Home) -> Terminal {
    let terminal = Terminal::console(home, &["edit", "game.p8"]);
    terminal.wait_for("f1 sprites");
    terminal
}

/// A left click on a cell, counted from 0.
fn click(column: u16, row: u16) -> String {
    let (column, row) = (column + 1, row + 1);
    format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m")
}

/// Makes two edits, undoes the second, saves, and checks what a new editor shows of each.
fn edit_undo_save_and_reload(screen: &str, edits: [&str; 2], kept: &str, undone: &str) -> Box<Rom> {
    let home = home();
    let mut terminal = edit(&home);
    terminal.send(screen).send(edits[0]).send(edits[1]).wait_for("game*");
    terminal.send(UNDO).send(SAVE).wait_for("saved").send(QUIT).wait_until_restored();
    assert_eq!(terminal.exit_status(), 0);
    assert!(home.read("game.p8").starts_with(CART));

    let right = if screen == MUSIC_EDITOR { DOWN } else { RIGHT };
    edit(&home).send(screen).wait_for(kept).send(right).wait_for(undone);
    Cart::load(&home.path("game.p8")).unwrap().rom
}

#[test]
fn a_sprite_is_drawn_undone_saved_and_reloaded() {
    let edits = [format!(".{}", click(2, 3)), click(6, 3)];
    let rom = edit_undo_save_and_reload(
        "",
        [&edits[0], &edits[1]],
        "x 8 y 0  colour 8",
        "x 9 y 0  colour 0",
    );
    assert_eq!(rom[4], 0x08);
}

#[test]
fn a_map_is_drawn_undone_saved_and_reloaded() {
    let edits = ["w ", &format!("{RIGHT} ")];
    let rom = edit_undo_save_and_reload(MAP_EDITOR, edits, "x 0 y 0  tile 2", "x 1 y 0  tile 0");
    assert_eq!(rom[MAP..][..2], [2, 0]);
}

#[test]
fn a_sound_is_written_undone_saved_and_reloaded() {
    let rom = edit_undo_save_and_reload(SFX_EDITOR, ["n", "q"], "row 0  a2", "row 1  a rest");
    assert_eq!(Sfx::read(&rom[..], 0).note(0).pitch, 33);
}

#[test]
fn music_is_written_undone_saved_and_reloaded() {
    let rom = edit_undo_save_and_reload(MUSIC_EDITOR, ["Bn", "q"], "row 0  a2", "row 1  a rest");
    assert_eq!(Pattern::read(&rom[..], 0).0, [8, 0xc2, 0x43, 0x44]);
}

#[test]
fn one_key_runs_the_cart_with_unsaved_art_and_comes_back() {
    let home = home();
    let terminal = edit(&home);
    terminal.send(" ").send(RUN).wait_for("pixel is 7").send(RUN).wait_for("f1 sprites");
    home.write("game.p8", &format!("{CART}oops()\n"));
    terminal.send(RUN).wait_for("The cart stopped").wait_for("game.p8:5").send(ESCAPE);
    terminal.wait_for_no("game.p8:5").send(LEFT).wait_for("colour 7").wait_for("game*");
}

#[test]
fn unsaved_work_outlives_a_kill_and_a_hang_up() {
    for signal in [Signal::KILL, Signal::HUP] {
        let home = home();
        let mut terminal = edit(&home);
        terminal.send(" ").wait_for("game*");
        if signal == Signal::KILL {
            let name = fantasy_console::files::checksum(
                fs::canonicalize(home.path("game.p8")).unwrap().as_os_str().as_encoded_bytes(),
            );
            let data = if cfg!(target_os = "macos") {
                "Library/Application Support"
            } else {
                ".local/share"
            };
            let draft = home.path(&format!("{data}/fantasy-console/unsaved/{name:08x}/0.rom"));
            eventually(|| terminal.screen(), || draft.exists().then_some(()));
        }
        terminal.signal(signal);
        terminal.exit_status();
        assert_eq!(home.read("game.p8"), CART);
        edit(&home).wait_for("changes to sprite 1").send("r").send(SAVE).wait_for(" saved ");
        assert_eq!(Cart::load(&home.path("game.p8")).unwrap().rom[4], 7);
    }
}

#[test]
fn a_teammates_save_arrives_in_an_open_editor() {
    let home = home();
    let (ours, theirs) = (edit(&home), edit(&home));
    ours.send(" ").wait_for("game*");
    theirs.send("w ").send(SAVE);
    ours.wait_for("merged: sprite 2").send(SAVE);
    theirs.wait_for("merged: sprite 1");
}
