//! The benchmarks behind docs/performance.md: `cargo run --release --example bench -- [NAME]`.

mod arcade;
mod carts;
mod commands;
mod draw;
mod editor;
mod encode;
mod link;
mod long;
mod pauses;
mod play;
mod remote;
mod rewind;
mod runtime;
mod sound;
mod subject;
mod timing;
mod watch;

use std::process::ExitCode;

const BENCHMARKS: &[(&str, fn())] = &[
    ("arcade", arcade::run),
    ("carts", carts::run),
    ("commands", commands::run),
    ("draw", draw::run),
    ("editor", editor::run),
    ("encode", encode::run),
    ("link", link::run),
    ("long", long::run),
    ("pauses", pauses::run),
    ("play", play::run),
    ("remote", remote::run),
    ("rewind", rewind::run),
    ("runtime", runtime::run),
    ("sound", sound::run),
    ("watch", watch::run),
];

fn main() -> ExitCode {
    if std::env::var_os(subject::AS_CONSOLE).is_some() {
        return fantasy_console::cli::main();
    }
    let wanted = std::env::args().nth(1);
    let is_wanted = |name: &str| wanted.as_deref().is_none_or(|wanted| wanted == name);
    let chosen: Vec<_> = BENCHMARKS.iter().filter(|(name, _)| is_wanted(name)).collect();
    if chosen.is_empty() {
        let names: Vec<_> = BENCHMARKS.iter().map(|(name, _)| *name).collect();
        eprintln!("no such benchmark; choose one of: {}", names.join(", "));
        return ExitCode::from(2);
    }
    for (name, run) in chosen {
        println!("## {name}\n");
        run();
        println!();
    }
    ExitCode::SUCCESS
}
