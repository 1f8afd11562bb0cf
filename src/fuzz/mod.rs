//! Sound files, damaged at random, through everything that reads them. Each must give a result or
//! a message that is safe to show, and never a panic.
//!
//! For a longer run: `FUZZ_TIMES=100 FUZZ_SEED=7 cargo test --lib fuzz`.

mod mutate;
mod pictures;

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::author::{Size, check, minify};
use crate::cart::{Cart, CartPath, DataFiles, bundled};
use crate::machine::{Frame, ROM_SIZE};
use crate::player::recording::Recording;
use crate::player::settings::Settings;
use crate::terminal::Parser;
use mutate::mutate;

/// Checks `cases` inputs. The first that fails is left in a file.
fn fuzz(cases: u64, make: impl Fn(&mut Random) -> Vec<u8>, check: impl Fn(&[u8], &Path)) {
    let setting = |name| std::env::var(name).map_or(1, |value| value.parse::<u64>().unwrap());
    let folder = tempfile::tempdir().unwrap();
    for case in 0..cases * setting("FUZZ_TIMES") {
        let input = make(&mut Random::seed_from_u64(setting("FUZZ_SEED") << 32 | case));
        if catch_unwind(AssertUnwindSafe(|| check(&input, folder.path()))).is_err() {
            let file = folder.keep().join("input");
            fs::write(&file, input).unwrap();
            panic!("case {case} failed; it is in {}", file.display());
        }
    }
}

#[track_caller]
fn assert_printable(message: &str) {
    assert!(!message.contains(|c: char| c.is_control() && !"\n\t".contains(c)), "{message:?}");
}

fn small_cart() -> Cart {
    let mut cart =
        Cart::from_code("a", "-- ♥\n-- by ann\nx='⬅️' for i=1,9 do x..=i end\n-->8\nx..=x..x..x");
    cart.rom.iter_mut().step_by(1999).for_each(|byte| *byte = 0x5a);
    cart.metadata = b"__meta:title__\nhi\n".to_vec();
    cart
}

/// Whatever loads can also be listed, exported, and edited without harm to its code.
fn check_cart(path: &Path) {
    let cart_path = CartPath::on_disk(path);
    let cart = match cart_path.load() {
        Ok(cart) => cart,
        Err(error) => return assert_printable(&error.to_string()),
    };
    assert_printable(&cart_path.preview().unwrap().title);
    if let Ok(text) = cart.to_p8() {
        let copy = path.with_file_name("copy.p8");
        fs::write(&copy, text).unwrap();
        assert!(*DataFiles::read(&copy).unwrap().rom() == *cart.rom);
    }
    let Ok(files) = DataFiles::read(path) else { return };
    let mut rom = cart.rom.clone();
    [0, 0x2000, ROM_SIZE - 1].into_iter().for_each(|address| rom[address] ^= 0x11);
    for (file, bytes) in files.changed_to(&rom, |_| true).unwrap() {
        fs::write(file, bytes).unwrap();
    }
    let edited = cart_path.load().unwrap();
    assert!(edited.rom == rom && edited.code.text == cart.code.text);
}

fn check_file(name: &'static str) -> impl Fn(&[u8], &Path) {
    move |bytes, folder| {
        fs::write(folder.join("b.lua"), "b=1").unwrap();
        fs::write(folder.join(name), bytes).unwrap();
        check_cart(&folder.join(name));
    }
}

#[test]
fn text_carts() {
    const WORDS: &str = "\n__lua__\n|\n__gfx__\n|\n__label__\n|\n__map__\n|\n__sfx__\n|\n__music__\n|\
        \n__meta:a__|\n__a_b__\n|\n#include b.lua\n|\n#include a.p8:1\n|\n-->8\n|--[[|]]|\"|\\|\
        <<<<<<< a\n|\n>>>>>>> b|\u{feff}|⬅|\r|\r\n|pico-8 cartridge";
    let whole = small_cart().to_p8().unwrap();
    let short: Vec<_> = String::from_utf8_lossy(&whole)
        .lines()
        .filter(|line| !line.starts_with("00"))
        .map(|line| line.chars().take(40).collect::<String>())
        .collect();
    let seeds = [
        whole.clone(),
        short.join("\n").into(),
        short.join("\r").into(),
        short.join("\r\n").into(),
        b"pico-8 cartridge\nversion 8\nx=1".to_vec(),
    ];
    fuzz(400, |random| mutate(seeds.choose(random).unwrap(), WORDS, random), check_file("a.p8"));
}

#[test]
fn compressed_code() {
    let mut cart = small_cart();
    cart.code.text = cart.code.text.repeat(3);
    let image = cart.to_rom().unwrap();
    let seeds = [&image[ROM_SIZE..][..100], b":c:\0\0\x07\0\0\x0d\x0e\0?\x3c\x23", b"x=1"];
    let make = |random: &mut Random| {
        let block = mutate(seeds.choose(random).unwrap(), "\0pxa|:c:\0", random);
        if random.random() { [&image[..ROM_SIZE], &block].concat() } else { block }
    };
    fuzz(300, make, check_file("a.p8.rom"));
}

#[test]
fn picture_carts() {
    let seeds = [Cart { label: Some(Frame::default()), ..small_cart() }.to_png().unwrap()];
    let make = |random: &mut Random| {
        if random.random() {
            pictures::mutate_png(&seeds[0], random)
        } else {
            pictures::mutate_png(&pictures::any_png((160, 205), random), random)
        }
    };
    fuzz(60, make, check_file("a.p8.png"));
}

#[test]
fn sprite_sheets() {
    let make = |random: &mut Random| {
        let size = (128, *[64, 128].choose(random).unwrap());
        pictures::mutate_png(&pictures::any_png(size, random), random)
    };
    fuzz(200, make, |png, folder| {
        let game = folder.join("game");
        fs::create_dir_all(&game).unwrap();
        for (name, bytes) in
            [("main.lua", &b""[..]), ("assets.p8", b"__lua__"), ("sprites.png", png)]
        {
            fs::write(game.join(name), bytes).unwrap();
        }
        check_cart(&game);
    });
}

#[test]
fn source_code() {
    const WORDS: &str = " if | then | else | end | do | while | for | in | repeat | until | function | \
        return | local | break | goto a |::a::| not | and | nil |...|..|..=|(|)|{|}|[|]|[[|]]|--|//|\
        \"|'|\\|\\x|\\^|?|\n|\r|,|;|.|:|=|+=|>>>=|<<>|^^|^|@|%|$|#|~|-|0x.|0b1.1|1e9|_ENV|⬅️|é|\t";
    let carts: Vec<_> = bundled::all().iter().map(|path| path.load().unwrap().to_lua()).collect();
    // One function at a time, so that much of what is tried gets past the parser.
    let functions: Vec<String> = carts
        .iter()
        .flat_map(|code| {
            str::from_utf8(code).unwrap().split_inclusive("\nend\n").map(str::to_owned)
        })
        .filter(|code| code.len() < 1500)
        .collect();
    let make =
        |random: &mut Random| mutate(functions.choose(random).unwrap().as_bytes(), WORDS, random);
    fuzz(400, make, |code, folder| {
        fs::write(folder.join("a.lua"), code).unwrap();
        let Ok(cart) = Cart::load(&folder.join("a.lua")) else { return };
        Size::of(&cart.code.text);
        let findings = check::review(&cart.code);
        for finding in &findings {
            assert_printable(&finding.render(&cart.code, folder, false));
        }
        if findings.iter().all(|finding| finding.severity != check::Severity::Error) {
            let error = check::syntax_error(&minify(&cart).unwrap());
            assert!(error.is_none(), "minified: {:?}", error.map(|error| error.message));
        }
    });
}

#[test]
fn input_files() {
    let seed = b"seed 7 # a\n0 right? 2:o! key:79\n9 mouse:1,-2,3 wheel:-1 char:65 paste:aGk\n\
        20 menu:1,32 menu:restart pause\n30\n";
    let make = |random: &mut Random| mutate(seed, " |:|,|!|?|#|\r|\n|seed |8:|\u{feff}|é", random);
    fuzz(3000, make, |text, _| match Recording::parse("a", &String::from_utf8_lossy(text)) {
        Ok(read) => {
            let again = Recording::parse("a", &read.to_text()).unwrap();
            assert_eq!((again.seed, again.ticks()), (read.seed, read.ticks()));
            assert!(again.into_steps().take(40).eq(read.into_steps().take(40)));
        }
        Err(error) => assert_printable(&error.to_string()),
    });
}

#[test]
fn settings_files() {
    let seed =
        b"window = { scale = 2 }\n[sound]\nvolume = 3 # a\n[keys]\npause = ['ctrl+a', 'f1']\n\
        player1.o = \"k\"\n[carts]\nfolders = ['~/a']\n";
    let words = "[|]|{|}|.|=|,|'|\"|\\u001b|+|\n[[sound]]\n|\n[keys.holds]\n|\nsound=1\n|\r|é";
    fuzz(
        300,
        |random| mutate(seed, words, random),
        |text, folder| {
            let path = folder.join("a.toml");
            fs::write(&path, text).unwrap();
            let (before, problems) = Settings::from_file(&path);
            problems.iter().for_each(|problem| assert_printable(problem));
            let mut after = before.clone();
            after.mute = !before.mute;
            match after.keep_changes(&before) {
                Ok(()) => assert_eq!(Settings::from_file(&path).0, after),
                Err(_) => assert_eq!(fs::read(&path).unwrap(), text),
            }
        },
    );
}

#[test]
fn terminal_input() {
    let seeds: [&[u8]; 4] = [
        b"a\x1b[1;5A\x1bOP\x1b[97:65;2:3;65u\x1b[57441;2u\x1b[27;5;13~\x1b\x1b[3~\xc3\xa9",
        b"\x1b[<0;10;20M\x1b[<64;1;1m\x1b[M !!\x1b[I\x1b[O\x1b[200~hi\r\x1b[201~",
        b"\x1b[?62;4c\x1b[>1;2;0c\x1b[?2026;2$y\x1b[6;16;8t\x1b[48;24;80;384;640t\x1b[?1u\x1b[5;9R",
        b"\x1bP>|kitty(0.30)\x1b\\\x1b_Gi=1;OK\x1b\\\x1b]11;rgb:00/00/00\x07\x1bP1$r0m\x1b\\",
    ];
    let words = "\x1b|\x1b[|\x1bP|\x1b\\|;|:|?|<|~|u|M|\x07|\x1b[200~";
    fuzz(
        5000,
        |random| mutate(seeds.choose(random).unwrap(), words, random),
        |bytes, _| {
            let read_by = |size| {
                let (mut parser, mut tokens, now) = (Parser::default(), Vec::new(), Instant::now());
                bytes.chunks(size).for_each(|chunk| parser.feed(chunk, now, &mut tokens));
                if let Some(deadline) = parser.deadline() {
                    parser.expire(deadline, &mut tokens);
                }
                tokens
            };
            assert_eq!(read_by(1), read_by(usize::MAX));
        },
    );
}
