//! Every cart in `carts/` passes `check` and its own tests, and can be remixed.

use std::path::Path;
use std::thread;

use fantasy_console::author::random_play;
use fantasy_console::cart::{Cart, bundled};
use fantasy_console::machine::Input;
use fantasy_console::runtime::{Console, MemoryHost, Options};

use crate::pty::{Home, PROGRAM};

/// Each cart has a thread that is named after it, so that one failure hides no other.
fn for_each_cart(action: impl Fn(&str) + Sync) {
    thread::scope(|scope| {
        for name in bundled::names() {
            let action = &action;
            thread::Builder::new()
                .name(name.clone())
                .spawn_scoped(scope, move || action(&name))
                .unwrap();
        }
    });
}

#[test]
fn each_passes_its_own_tests() {
    for_each_cart(|name| {
        let cart = Path::new(env!("CARGO_MANIFEST_DIR")).join("carts").join(name);
        let output = std::process::Command::new(PROGRAM).arg("test").arg(cart).output().unwrap();
        let printed = [output.stdout, output.stderr].concat();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&printed));
    });
}

/// Tick for tick. `_init` is run at once, since minified code may end a long one a frame sooner.
fn assert_play_the_same(carts: &[Cart; 2]) {
    let mut consoles = carts.each_ref().map(|cart| {
        let mut console =
            Console::new(cart, Box::new(MemoryHost::default()), Options::default()).unwrap();
        console.make_sound(true);
        console.initialise(600).unwrap();
        console
    });
    for (tick, step) in random_play(Input::default(), 1).take(1800).enumerate() {
        let [whole, small] = consoles.each_mut().map(|console| {
            let tick = step.play(console).unwrap();
            let memory = console.machine().ram().bytes.to_vec();
            (tick, memory, console.frame().clone(), console.samples().to_vec())
        });
        assert!(whole == small, "tick {tick}");
    }
}

#[test]
fn each_passes_check_and_plays_the_same_when_copied_out_and_minified() {
    for_each_cart(|name| {
        let home = Home::with(&[]);
        home.run(0, &format!("check {name}"));
        home.run(0, &format!("new remix --template {name}"));
        home.run(0, "export remix small.p8.png --minify");
        let carts = [bundled::load(name), Cart::load(&home.path("small.p8.png"))];
        assert_play_the_same(&carts.map(Result::unwrap));
    });
}
