//! Saves, as a player in a terminal meets them.
#![cfg(target_os = "linux")]

use rustix::process::Signal;

use crate::pty::{Home, Terminal};

/// Changes its save at every frame.
const CART: &str = r#"
cartdata("../counter")
local found = dget(0) >= 1 and dget(0) == dget(63)
function _update60() dset(0, t()) dset(63, t()) end
function _draw() cls() print(found and "progress kept" or "new game", 8, 8) end
"#;

#[test]
fn a_save_reaches_the_disk_during_play_and_outlives_a_kill() {
    let home = Home::new();
    home.write("game.lua", CART);
    let save = || home.read(".local/share/fantasy-console/saves/%2e%2e%2fcounter.p8d.txt");
    let mut terminal = Terminal::console(&home, &["run", "game.lua"]);
    terminal.wait_for("new game").wait_until("a second's progress", || *save() >= *"0001");
    terminal.signal(Signal::KILL);
    terminal.exit_status();
    Terminal::console(&home, &["run", "game.lua"]).wait_for("progress kept");
}
