//! The CPU time of each of the author's commands, with all that it starts, as a mean over the carts.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use fantasy_console::author::write_data;
use fantasy_console::cart::DataFiles;

use crate::subject::*;

/// The system counts time in hundredths of a second, so quick commands are repeated.
const FEWEST_HUNDREDTHS: u64 = 100;
const COMMANDS: [&str; 14] = [
    "check CART",
    "test CART",
    "profile CART",
    "export CART a.p8 -f",
    "export CART a.p8.png -f",
    "export CART a.p8.png -f --minify",
    "export CART a.html -f",
    "export CART a.zip -f",
    "export CART a.bin -f",
    "export CART a.wav -f",
    "export CART a.map.png -f",
    "export CART a.label.png -f",
    "run CART --headless --ticks 900 --input keys.input",
    "run CART --headless --ticks 900 --input keys.input --gif a.gif",
];

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    let home = home.path();
    let write = |name: &str, bytes: &[u8]| fs::write(home.join(name), bytes).unwrap();
    let files: Vec<_> = carts().iter().flat_map(|cart| cart.to_p8()).collect();
    let names: Vec<_> = (0..files.len()).map(|index| format!("{index}.p8")).collect();
    names.iter().zip(&files).for_each(|(name, bytes)| write(name, bytes));
    fs::create_dir(home.join("tests")).unwrap();
    write("tests/mash.lua", b"test('mash',function() mash(3600) end)");
    let step = |tick| format!("{tick} {}\n", to_and_fro(tick).join(" "));
    write("keys.input", (0..900).step_by(STEP_TICKS).map(step).collect::<String>().as_bytes());

    println!("| Command | ms, mean of {} carts |\n| --- | ---: |", names.len());
    for command in COMMANDS {
        let each = |name: &String| execute(home, &console(), &command.replace("CART", name));
        let time = milliseconds(|| names.iter().for_each(each));
        println!("| `{command}` | {:.1} |", time / names.len() as f64);
    }
    in_git(&home.join("clone"), &files[0]);
}

/// A clone in which two people have changed one cart's map.
fn in_git(clone: &Path, cart: &[u8]) {
    fs::create_dir(clone).unwrap();
    let git = |arguments: &str| {
        let arguments = format!("-c user.name=a -c user.email=a@example.com {arguments}");
        execute(clone, "git".as_ref(), &arguments);
    };
    let stamp = |tile: usize| {
        let files = DataFiles::read(&clone.join("a.p8")).unwrap();
        let mut rom = *files.rom();
        rom[0x2000 + tile] ^= 1;
        write_data(&files, &rom).unwrap();
        git("commit -qam Stamp");
    };
    git("init -q -b ann");
    fs::write(clone.join("a.p8"), cart).unwrap();
    execute(clone, &console(), "merge");
    git("add .");
    (0..200).for_each(stamp);
    git("checkout -qb bob");
    stamp(300);
    git("checkout -q ann");
    stamp(400);
    for command in ["check a.p8", "merge"] {
        let time = milliseconds(|| execute(clone, &console(), command));
        println!("| `{command}`, after 200 commits, with an open branch | {time:.1} |");
    }
    let time =
        milliseconds(|| ["merge --no-commit bob", "merge --abort"].into_iter().for_each(git));
    println!("| `git merge`, and its `--abort` | {time:.1} |");
}

/// A cart that fails has been timed all the same.
fn execute(folder: &Path, program: &Path, arguments: &str) {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).current_dir(folder).env_clear();
    command.env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", folder).env(AS_CONSOLE, "1");
    command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
}

fn milliseconds(work: impl Fn()) -> f64 {
    let (start, mut runs) = (hundredths_of_children(), 0);
    while hundredths_of_children() - start < FEWEST_HUNDREDTHS {
        work();
        runs += 1;
    }
    (hundredths_of_children() - start) as f64 * 10.0 / f64::from(runs)
}

fn hundredths_of_children() -> u64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let after_name = stat.rsplit_once(") ").unwrap().1.split(' ');
    after_name.skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum()
}
