use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::machine::memory::{FLAGS, MAP, MUSIC, SFX};

const DATA: &str = "__lua__\n-- ♥ game\n-- by ann\nx=1\n__gfx__\n12\n\n00f\n__label__\n0v\n\
    __gff__\n0080\n__map__\n0a0b\n__sfx__\n010203043fd57\n__music__\n05 01424344\n__meta:x__\nhi\n";

#[test]
fn each_section_lands_where_pico_8_puts_it() {
    let cart = Files::new(&[("a.p8", &p8(DATA))]).load("a.p8");
    assert_eq!((cart.rom[0], cart.rom[65], cart.rom[FLAGS + 1]), (0x21, 0x0f, 0x80));
    assert_eq!(cart.rom[MAP..][..2], [10, 11]);
    // Pitch 63, custom instrument 5, volume 5, effect 7.
    assert_eq!(cart.rom[SFX..][..2], (63u16 | 5 << 6 | 5 << 9 | 7 << 12 | 1 << 15).to_le_bytes());
    assert_eq!(cart.rom[SFX + 64..][..4], [1, 2, 3, 4]);
    assert_eq!(cart.rom[SFX + 68 + 65], 16);
    assert_eq!(cart.rom[MUSIC..][..8], [0x81, 0x42, 0xc3, 0x44, 0x41, 0x42, 0x43, 0x44]);
    assert_eq!(cart.label.as_ref().unwrap().pixels[..3], [0, 31, 0]);
    assert_eq!(cart.code.text, b"-- \x87 game\n-- by ann\nx=1");
    assert_eq!(cart.code.locate(3), Location { file: "a.p8", line: 6 });
    assert_eq!((cart.title().as_str(), cart.author().as_deref()), ("♥ game", Some("ann")));
}

#[test]
fn a_file_saved_on_windows_is_the_same_cart() {
    let windows = format!("\u{feff}{}", p8(DATA).replace('\n', "\r\n"));
    let files = Files::new(&[("a.p8", &p8(DATA)), ("é b/A.P8", &windows)]);
    let (clean, saved) = (files.load("a.p8"), files.load("é b/A.P8"));
    assert_eq!(
        (clean.code.text, clean.rom, clean.label),
        (saved.code.text, saved.rom, saved.label)
    );
}

#[test]
fn lines_may_end_in_cr_alone() {
    let mac = p8(DATA).replace('\n', "\r");
    let files =
        Files::new(&[("a.p8", &p8(DATA)), ("b/a.p8", &mac), ("c/a.p8", &(mac.clone() + "\n"))]);
    for name in ["b/a.p8", "c/a.p8"] {
        assert_eq!(files.load(name).to_p8(), files.load("a.p8").to_p8());
    }
    let mut document = Document::open(&files.path("b/a.p8")).unwrap();
    document.set_code(b"y=2").unwrap();
    assert_eq!(document.to_bytes(), mac.replace("-- ♥ game\r-- by ann\rx=1", "y=2").as_bytes());

    files.write("main.lua", "-- it's\r#include b.lua\rx=1");
    files.write("b.lua", "s=[[\r]]\ry=2\r\n");
    assert_eq!(files.code("main.lua"), "-- it's\ns=[[\n]]\ny=2\nx=1");
    files.write("data.lua", "s='a\rb\rc'\n");
    assert_eq!(files.code("data.lua"), "s='a\rb\rc'");
}

#[test]
fn contents_overrule_an_ending() {
    let files = Files::new(&[("a.p8", &p8(DATA))]);
    let cart = files.load("a.p8");
    for bytes in [cart.to_p8(), cart.to_png()].map(Result::unwrap) {
        for name in ["b.p8", "b.p8.png", "b.p8.rom", "b.lua"] {
            files.write(name, &bytes);
            let loaded = files.load(name);
            assert!(loaded.code.text == cart.code.text && loaded.rom == cart.rom, "{name}");
            let data = DataFiles::read(&files.path(name)).unwrap();
            let saved = data.changed_to(&blank_rom(), |_| true).unwrap();
            assert_eq!(saved[0].1[..4], bytes[..4]);
        }
    }
}

#[test]
fn other_tools_sections_go_into_every_text_form() {
    let sections = "__meta:Title__\n♥ one\n\n__notes__\ntwo\n";
    let text = p8(&format!("__lua__\n{sections}__gfx__\n1")).replace('\n', "\r\n");
    let files = Files::new(&[("a.p8", &text)]);
    for (name, bytes) in files.load("a.p8").to_folder() {
        files.write(&format!("b/{name}"), bytes);
    }
    assert!(files.load("b").to_p8().unwrap().ends_with(sections.as_bytes()));
}

#[test]
fn any_name_ends_a_data_section_but_not_code() {
    let files =
        Files::new(&[("a.p8", &p8("__lua__\nx=\n__my_x__\n__music__\n__change_mask__\nzz"))]);
    files.write("b.p8", files.load("a.p8").to_p8().unwrap());
    assert_eq!(files.code("b.p8"), "x=\n__my_x__");
    assert_eq!(files.load("b.p8").metadata, b"__change_mask__\nzz\n");
}

#[test]
fn a_short_rom_is_code_alone_or_is_padded() {
    let files = Files::new(&[("code.p8.rom", "::a::"), ("data.p8.rom", &"7".repeat(0x3d01))]);
    assert_eq!(files.code("code.p8.rom"), "::a::");
    assert_eq!(files.load("data.p8.rom").rom[0x3d00..][..2], [b'7', 0]);
}

#[test]
fn characters_outside_the_set_are_shown_as_written() {
    let cart = Files::new(&[("a.lua", "-- café ♥\u{9b}\r\n-- by Zoë")]).load("a.lua");
    assert_eq!((cart.title().as_str(), cart.author().as_deref()), ("café ♥", Some("Zoë")));
    assert_eq!(cart.code.foreign_in(0..9), [(6, 'é')]);
}

#[test]
fn faults_are_named_with_their_place() {
    let files = Files::new(&[
        ("digit.p8", &p8("__gfx__\n00\n0x\n")),
        ("merge.p8", &p8("__gfx__\n<<<<<<< HEAD\n00\n=======\n11\n>>>>>>> art\n")),
        ("mark.p8", &p8("__gfx__\n\u{feff}")),
        ("plain.p8", "print(1)"),
        ("wide.lua", "x\0=\0"),
        ("empty.p8.rom", ""),
        ("notes.txt", ""),
        ("big.lua", &"-".repeat(MAX_SOURCE_BYTES + 1)),
    ]);
    files.assert_refused("digit.p8", "digit.p8:5: column 2 of this __gfx__ row is 'x'");
    files.assert_refused("merge.p8", "merge.p8:4: git conflict marks");
    files.assert_refused("mark.p8", "mark.p8:4: column 1");
    files.assert_refused("plain.p8", "not a .p8 cart");
    files.assert_refused("wide.lua", "UTF-16");
    files.assert_refused("empty.p8.rom", "it has 0 bytes");
    files.assert_refused("notes.txt", "a cart is a .p8");
    files.assert_refused("big.lua", "limit of 1 MiB");
    files.assert_refused("no\x1b[2J.p8", "no\u{fffd}[2J.p8: there is no such file");
    fs::File::create(files.path("huge.p8")).unwrap().set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
    files.assert_refused("huge.p8", "16 MiB");
}

#[test]
fn a_damaged_picture_is_named_as_such() {
    let (files, png) = (Files::new(&[]), Cart::from_code("a", "x=1").to_png().unwrap());
    files.write("cut.p8.png", &png[..png.len() / 2]);
    files.assert_refused("cut.p8.png", "cut short");
    let mut pixels = picture::decode(&png, &[(160, 205)], "").unwrap().pixels;
    pixels[1000][0] ^= 1;
    files.write("edited.p8.png", picture::encode((160, 205), pixels.as_flattened(), None));
    files.assert_refused("edited.p8.png", "damaged");
    files.write("shot.png", picture::write_frame(&Frame::default()));
    files.assert_refused("shot.png", "is 128x128, but a .p8.png cart is 160x205");
}

#[test]
fn both_compressions_expand() {
    // "a", "b", an escaped "?", then four characters from three back.
    let old = b":c:\0\0\x07\0\0\x0d\x0e\0?\x3c\x23";
    assert_eq!(code_block::read(old, usize::MAX).unwrap(), b"ab?ab?a");
    // Place 97 is 1, 11, 0 and 49 in six bits; then 011, five zeros and 2 copy it five times.
    let bits: u32 = 0b0111 | 49 << 4 | 0b110 << 10 | 2 << 18;
    let new = [&b"\0pxa\0\x06\0\x0b"[..], &bits.to_le_bytes()].concat();
    assert_eq!(code_block::read(&new, usize::MAX).unwrap(), b"aaaaaa");
}

#[test]
fn noise_costs_little_more_than_its_size_and_repeats_little() {
    let noise = |seed: &mut u32, _| {
        *seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        Some((*seed >> 24).max(1) as u8)
    };
    let mut cart = Cart::from_code("a", "");
    cart.code.text = (0..16_000).scan(1, noise).collect();
    assert!(compressed_size(&cart.code.text) <= 16_011);
    assert_eq!(cart.to_rom(), Err(WriteError::TooLargeCompressed(16_011)));
    assert!(compressed_size(&[b'x'; MAX_CHARACTERS]) < 3700);
    cart.code.text = vec![b'x'; MAX_CHARACTERS + 2];
    assert!(cart.to_png().unwrap_err().to_string().contains("2 over"));
}

#[test]
fn a_document_changes_only_the_rows_that_differ() {
    let text = format!("\u{feff}{}", p8(DATA).replace('\n', "\r\n"));
    let mut document = Document::parse("a.p8".as_ref(), text.clone().into()).unwrap();
    let mut rom = document.rom().unwrap();
    document.set_rom(&rom);
    document.set_code(&document.code()).unwrap();
    assert_eq!(document.to_bytes(), text.as_bytes());

    rom[MAP] = 0xff;
    document.set_rom(&rom);
    document.set_code(b"y=\x8b\nz=2").unwrap();
    let wanted = text
        .replace("0a0b", &format!("ff0b{}", "0".repeat(252)))
        .replace("-- ♥ game\r\n-- by ann\r\nx=1", "y=⬅️\r\nz=2");
    assert_eq!(String::from_utf8_lossy(&document.to_bytes()), wanted);
    assert_eq!(document.set_code(b"x=[[\n__gfx__\n]]"), Err(2));
}

#[test]
fn a_new_section_goes_in_its_usual_place() {
    let mut document =
        Document::parse("a.p8".as_ref(), p8("__lua__\nx=1\n__map__\n01").into()).unwrap();
    let mut rom = document.rom().unwrap();
    (rom[0], rom[MAP + 128], rom[MUSIC]) = (7, 2, 0);
    document.set_rom(&rom);
    let (sprites, map) = (format!("{:0<128}", 7), format!("{:0<256}", "02"));
    let body =
        format!("__lua__\nx=1\n__gfx__\n{sprites}\n__map__\n01\n{map}\n__music__\n00 00424344\n");
    assert_eq!(String::from_utf8_lossy(&document.to_bytes()), p8(&body));
}

/// Words that repeat, between runs of any character that a text file can hold.
fn any_code() -> impl Strategy<Value = Vec<u8>> {
    let noise = vec(1..=255u8, 0..60);
    let words = "(function|end\r?\n| {1,200}|x\\+=1|[a-e]{3}){0,30}".prop_map(String::into_bytes);
    vec(prop_oneof![noise, words], 0..20).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(8), ..Default::default() })]

    #[test]
    fn every_form_loads_back_the_same(
        code in any_code(),
        data in vec(any::<u8>(), 1..500),
        colours in vec(0..32u8, 1..40),
    ) {
        let mut cart = Cart::from_code("a", "");
        cart.code.text = [b"--\n", &code[..]].concat();
        cart.rom.iter_mut().zip(data.iter().cycle()).for_each(|(to, from)| *to = *from);
        let label = cart.label.insert(Frame::default());
        label.pixels.iter_mut().zip(colours.iter().chain(&[1]).cycle()).for_each(|(to, from)| *to = *from);

        let files = Files::new(&[]);
        files.write("a.p8", cart.to_p8().unwrap());
        files.write("a.p8.png", cart.to_png().unwrap());
        files.write("a.p8.rom", cart.to_rom().unwrap());
        cart.to_folder().iter().for_each(|(name, bytes)| files.write(&format!("a/{name}"), bytes));
        for name in ["a.p8", "a.p8.png", "a.p8.rom", "a"] {
            let loaded = files.load(name);
            prop_assert_eq!(&loaded.code.text, &cart.code.text);
            prop_assert!(loaded.rom == cart.rom && loaded.name == "a");
            prop_assert!(loaded.label == cart.label || name == "a.p8.rom");
            let preview = CartPath::on_disk(&files.path(name)).preview().unwrap();
            prop_assert!(preview.title == loaded.title() && preview.label == loaded.label);
        }
    }

    #[test]
    fn no_bytes_panic_a_loader(
        bytes in vec(any::<u8>(), 0..600),
        text in "(__(lua|gfx|map|sfx|music|label|gff)__\n|#include ?|a.lua|a.p8:1|-->8|[0-9a-w]{1,300}|\
                 [\\[\\]=\"'\\\\ \r\n⬅\u{feff}-]{1,4}|\n){0,40}",
    ) {
        let files = Files::new(&[("a.lua", &text), ("a.p8", &text)]);
        for (name, start) in [("b.rom", "\0pxa"), ("c.rom", ":c:\0"), ("d.png", ""), ("e.p8", "__sfx__\n")] {
            files.write(name, [start.as_bytes(), &bytes].concat());
        }
        for name in ["a.lua", "a.p8", "b.rom", "c.rom", "d.png", "e.p8"] {
            if let Err(error) = Cart::load(&files.path(name)) {
                prop_assert!(!error.to_string().contains(char::is_control));
            }
        }
        if let Ok(mut document) = Document::open(&files.path("a.p8")) {
            let mut rom = blank_rom();
            rom.iter_mut().step_by(29).zip(bytes).for_each(|(to, from)| *to = from);
            document.set_rom(&rom);
            prop_assert!(document.rom().unwrap() == rom);
        }
    }
}
