use alacritty_terminal::term::cell::Flags;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use fantasy_console::terminal::Picture;

use super::scenes::{Dice, fill, scroll};
use super::*;
use fantasy_console::machine::{Enlarged, Glyph, Outline, SCREEN_SIZE};

const MODES: [Mode; 6] =
    [Mode::Auto, Mode::Auto, Mode::HalfBlocks, Mode::Quadrants, Mode::Sextants, Mode::Octants];

/// How a cell looks, whichever way round its colours are.
#[derive(Debug, PartialEq)]
enum Look {
    Dots(Vec<Color>),
    Text(char, Color, Color),
}

fn look(character: char, foreground: Color, background: Color, mode: Mode) -> Look {
    let blocks: &[char] = match mode {
        Mode::Quadrants => &QUADRANTS,
        Mode::Sextants => &SEXTANTS,
        Mode::Octants => &OCTANTS,
        _ => &[' ', '▀', '▄', '█'],
    };
    let Some(pattern) = blocks.iter().position(|&block| block == character) else {
        return Look::Text(character, foreground, background);
    };
    let dot = |index| if pattern >> index & 1 == 1 { foreground } else { background };
    Look::Dots((0..blocks.len().ilog2()).map(dot).collect())
}

/// The picture in `room`, made with no memory of earlier frames: from the pixels themselves where
/// it is exact, and otherwise by the widget.
pub fn intended(rig: &Rig, frame: &Frame, room: Rect) -> Buffer {
    let mut picture = Buffer::empty(rig.size.area());
    if !rig.display.picture_area().is_empty() {
        picture.set_style(picture.area, Style::new().bg(colour(0, &rig.features)));
    }
    if !rig.display.is_exact() {
        Picture::new(frame, &rig.features).mode(rig.mode).render(room, &mut picture);
        return picture;
    }
    let area = rig.display.picture_area();
    let scale = usize::from(area.width) / SCREEN_SIZE;
    for at in area.positions() {
        let (x, y) = (usize::from(at.x - area.x), usize::from(at.y - area.y));
        let pixel = |half| frame.pixels[(2 * y + half) / scale * SCREEN_SIZE + x / scale];
        let [top, bottom] = [0, 1].map(|half| colour(pixel(half), &rig.features));
        picture[at].set_char('▀').set_fg(top).set_bg(bottom);
    }
    picture
}

pub fn check(rig: &Rig, picture: &Buffer, overlay: Option<&Buffer>) {
    let (terminal, mode) = (rig.size.area(), rig.display.mode());
    let mut is_spill = false;
    for at in terminal.positions() {
        let shown = rig.cell(at.x, at.y);
        if std::mem::take(&mut is_spill) {
            assert!(shown.flags.contains(Flags::WIDE_CHAR_SPACER), "at {at}");
            continue;
        }
        let mut over = overlay.and_then(|overlay| overlay.cell(at)).cloned().unwrap_or_default();
        if over.symbol().width() == 2 {
            is_spill = at.x + 1 < terminal.right();
            if !is_spill {
                over.set_char(' ');
            }
        }
        let wanted = picture.cell(at).filter(|_| over == Cell::EMPTY).unwrap_or(&over);
        let wanted = look(wanted.symbol().chars().next().unwrap(), wanted.fg, wanted.bg, mode);
        let got = look(shown.c, shown_colour(shown.fg), shown_colour(shown.bg), mode);
        assert_eq!(got, wanted, "at {at} in {:?}, under {over:?}", rig.size);
        assert_eq!(
            shown.flags.contains(Flags::BOLD),
            over.modifier.contains(Modifier::BOLD),
            "at {at}"
        );
        assert_eq!(
            shown.flags.contains(Flags::INVERSE),
            over.modifier.contains(Modifier::REVERSED)
        );
    }
}

fn check_escapes(bytes: &[u8], features: &Features) {
    for sequence in str::from_utf8(bytes).unwrap().split('\x1b').skip(1) {
        // Reverse index is as old as the VT100.
        if sequence.starts_with('M') {
            continue;
        }
        let end = sequence.find(|c: char| c.is_ascii_alphabetic() || c == '@').unwrap();
        let is_allowed = match &sequence[end..=end] {
            // PuTTY repeats nothing if the count is left out.
            "b" => features.repeat && end > 1,
            "X" => features.erase,
            "@" | "P" | "r" => features.scroll,
            "m" => features.truecolor || !sequence[..end].contains("8;2;"),
            _ if sequence.starts_with("[?2026") => features.synchronized,
            "A" | "B" | "C" | "D" | "G" | "H" | "J" => true,
            _ => sequence.starts_with("[20l"),
        };
        assert!(is_allowed && sequence.starts_with('['), "{sequence:?} with {features:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(48, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 0,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_terminal_rebuilds_every_picture(seed: u64) {
        let mut dice = Dice::new(seed);
        let mut rig = Rig::new(dice.size(), dice.features(), dice.pick(&MODES));
        let (mut frame, mut overlay) = (dice.level(), None);
        let mut confined = None;
        // It sees the same frames, but has no overlay and is always repainted cell by cell.
        let plain = |features| Features { scroll: false, ..features };
        let mut twin = Rig::new(rig.size, plain(rig.features), rig.mode);
        for _ in 0..16 {
            let (size, features) = (rig.size, rig.features);
            match dice.below(24) {
                0 => {
                    rig.configure(dice.size(), dice.features(), dice.pick(&MODES));
                    twin.configure(rig.size, plain(rig.features), rig.mode);
                    overlay = None;
                }
                1 => confined = dice.flip().then(|| dice.rect(size.columns + 2, size.rows + 2)),
                2 => {
                    rig.feed(b"\x1b[1;7;31;42mstray text");
                    [&mut rig, &mut twin].into_iter().for_each(|rig| rig.display.invalidate());
                }
                3..=6 => overlay = Some(dice.overlay(size, &features)),
                7..=9 => overlay = None,
                _ => {}
            }
            dice.change(&mut frame);
            let shown = Some(&frame).filter(|_| dice.below(16) > 0);
            rig.display.confine(confined);
            twin.display.confine(confined);
            let mut bytes = rig.draw(shown, overlay.as_ref());
            twin.draw(shown, None);
            // While scenery scrolls, a scaled picture depends on the frames before it.
            if !rig.display.is_settled() {
                check(&rig, &twin.buffer(), overlay.as_ref());
                [&mut rig, &mut twin].into_iter().for_each(|rig| rig.display.settle());
                bytes.extend(rig.draw(shown, overlay.as_ref()));
                twin.draw(shown, None);
            }
            let room = confined.unwrap_or(rig.size.area());
            let picture = shown.map(|frame| intended(&rig, frame, room));
            check(&rig, &picture.unwrap_or_default(), overlay.as_ref());
            check_escapes(&bytes, &rig.features);
            prop_assert!(rig.draw(shown, overlay.as_ref()).is_empty());
        }
    }
}

#[test]
fn scrolling_costs_far_less_than_repainting() {
    let roomy = Size { columns: 200, rows: 70 };
    for (size, right) in [(Size::EXACT, -1), (roomy, 3), (roomy, -12)] {
        let cost = |features| {
            let mut rig = Rig::new(size, features, Mode::Auto);
            let mut frame = Dice::new(1).level();
            rig.draw(Some(&frame), None);
            // The top rows stay, as a score would.
            scroll(&mut frame, Rect::new(0, 10, 128, 118), right, 0);
            rig.draw(Some(&frame), None).len()
        };
        let (moved, repainted) = (cost(BLOCKS), cost(Features { scroll: false, ..BLOCKS }));
        assert!(moved * 3 < repainted, "{right}: {moved} against {repainted}");
    }
}

#[test]
fn a_colour_is_set_once_however_its_cells_are_scattered() {
    let mut rig = Rig::new(Size::EXACT, BLOCKS, Mode::Auto);
    let mut frame = Frame::default();
    rig.draw(Some(&frame), None);
    for (index, place) in (0..128).step_by(3).enumerate() {
        fill(&mut frame, Rect::new(place, place, 1, 1), 8 + index as u8 % 3);
    }
    let bytes = rig.draw(Some(&frame), None);
    assert_eq!(bytes.iter().filter(|&&byte| byte == b'm').count(), 3);
}

#[test]
fn the_mode_follows_size_and_features() {
    let plain = Features::default();
    let (kitty, sixel) = (Features::ALL, Features { kitty_graphics: false, ..Features::ALL });
    let laptop = Size { columns: 200, rows: 50 };
    for (size, features, asked, mode, is_exact) in [
        (Size::EXACT, kitty, Mode::Auto, Mode::HalfBlocks, true),
        (laptop, kitty, Mode::Auto, Mode::Kitty, true),
        (laptop, sixel, Mode::Auto, Mode::Sixel, true),
        (laptop, Features { cell_size: None, ..sixel }, Mode::Auto, Mode::Octants, false),
        (laptop, Features { octants: false, ..BLOCKS }, Mode::Auto, Mode::Sextants, false),
        (laptop, Features { quadrants: true, ..plain }, Mode::Auto, Mode::Quadrants, false),
        (laptop, plain, Mode::Auto, Mode::HalfBlocks, false),
        (laptop, plain, Mode::Kitty, Mode::HalfBlocks, false),
        (laptop, plain, Mode::Octants, Mode::Octants, false),
        (laptop, kitty, Mode::HalfBlocks, Mode::HalfBlocks, false),
        (Size::EXACT, kitty, Mode::Sixel, Mode::Sixel, true),
        (Size { columns: 10, rows: 5 }, kitty, Mode::Auto, Mode::Octants, false),
    ] {
        let display = Display::new(size, features, asked);
        assert_eq!((display.mode(), display.is_exact()), (mode, is_exact), "{size:?} {asked:?}");
        assert_eq!(display.wants_text(), !is_exact);
    }
    assert_eq!(Mode::Octants.next(&plain.modes()), Mode::Auto);
    assert_eq!(Mode::Octants.next(&sixel.modes()), Mode::Sixel);
}

#[test]
fn cells_map_back_to_pixels() {
    let exact = Display::new(Size { columns: 132, rows: 66 }, BLOCKS, Mode::Auto);
    assert_eq!([exact.to_pixel(2, 1), exact.to_pixel(129, 64)], [(0, 1), (127, 127)]);
    assert_eq!(exact.to_pixel(1, 0), (-1, -1));
    let small = Display::new(SMALL, BLOCKS, Mode::Auto);
    assert_eq!([small.to_pixel(16, 0), small.to_pixel(63, 23)], [(1, 2), (126, 125)]);
}

#[test]
fn no_size_or_glyph_causes_a_panic() {
    let mut frame = Dice::new(2).level();
    frame.pixels[0] = u8::MAX;
    for (x, side) in [(i16::MIN, u8::MAX), (i16::MAX, u8::MAX), (0, 0), (-100, u8::MAX), (127, 1)] {
        let glyph = Glyph {
            x,
            y: x,
            width: side,
            height: side,
            code: 97,
            colour: 255,
            outline: Outline { colours: u32::MAX, width: side },
            enlarged: Some(Enlarged { rows: [side; 8], scale: [side, side / 2 + 2] }),
        };
        frame.glyphs.extend([
            glyph,
            glyph,
            Glyph { enlarged: None, ..glyph },
            Glyph { y: 60, enlarged: None, ..glyph },
        ]);
    }
    for (columns, rows) in
        [(0, 0), (1, 1), (0, 50), (2, 1), (200, 50), (u16::MAX, 1), (u16::MAX, u16::MAX)]
    {
        for cell_size in [None, Some((1, 1)), Some((2, 8)), Some((u16::MAX, u16::MAX))] {
            for mode in [Mode::HalfBlocks, Mode::Octants, Mode::Kitty, Mode::Sixel] {
                let features = Features { cell_size, ..Features::ALL };
                let mut display = Display::new(Size { columns, rows }, features, mode);
                let mut bytes = Vec::new();
                display.draw(&frame, Some(&Buffer::with_lines(["paused"])), &mut bytes);
                display.to_pixel(u16::MAX, 0);
                assert!(bytes.len() < 1 << 20);
            }
        }
    }
}

#[test]
fn an_overlay_cannot_smuggle_an_escape_or_a_missing_colour() {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 4, 1));
    buffer[(0, 0)].set_symbol("\x1b]0;title\x07").set_bg(Color::Red);
    buffer[(1, 0)].set_symbol("\u{9b}").set_bg(Color::Red);
    buffer.set_string(2, 0, "ok", Style::new().fg(Color::Rgb(250, 130, 0)));
    let mut rig = Rig::new(SMALL, Features::default(), Mode::Auto);
    check_escapes(&rig.draw(None, Some(&buffer)), &Features::default());
    assert_eq!(rig.lines()[0].trim_end(), "  ok");
    assert_eq!(shown_colour(rig.cell(2, 0).fg), Color::Indexed(208));
}

#[test]
fn the_palette_stays_distinct_in_256_colours() {
    let colours: std::collections::HashSet<_> =
        (0..32).map(|index| colour(index, &Features::default())).collect();
    assert_eq!(colours.len(), 32);
}
