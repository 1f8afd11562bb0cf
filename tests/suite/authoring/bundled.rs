//! Every cart in `carts/` passes `check` and its own tests, and can be remixed.

use std::path::Path;
use std::thread;

use fantasy_console::cart::bundled;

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

#[test]
fn each_passes_check_and_plays_the_same_when_copied_out_and_minified() {
    for_each_cart(|name| {
        let home = Home::with(&[("keys.input", "60 o\n64\n120 right o\n124 right\n180 down x\n")]);
        home.run(0, &format!("check {name}"));
        home.run(0, &format!("new remix --template {name}"));
        home.run(0, "export remix small.p8.png --minify");
        for (cart, frames) in [(name, "whole.raw"), ("small.p8.png", "small.raw")] {
            home.run(
                0,
                &format!("run {cart} --headless --ticks 240 --input keys.input --raw {frames}"),
            );
        }
        assert!(home.bytes("whole.raw") == home.bytes("small.raw"));
    });
}
