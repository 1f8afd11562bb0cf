//! What must survive of printed text when the picture is scaled down.

use fantasy_console::machine::{Enlarged, Glyph, Outline};
use ratatui::layout::Rect;

use super::scenes::{fill, print};
use super::*;

/// The frame in 80x24, on the safest terminal. The picture takes columns 16 to 63.
fn show(frame: &Frame, mode: Mode) -> Rig {
    let mut rig = Rig::new(SMALL, Features::default(), mode);
    rig.draw(Some(frame), None);
    rig
}

fn has_colour(rig: &Rig, column: u16, row: u16, index: u8) -> bool {
    let (cell, wanted) = (rig.cell(column, row), colour(index, &Features::default()));
    shown_colour(cell.bg) == wanted || (cell.c != ' ' && shown_colour(cell.fg) == wanted)
}

fn cells_with(rig: &Rig, index: u8) -> usize {
    SMALL.area().positions().filter(|at| has_colour(rig, at.x, at.y, index)).count()
}

#[test]
fn text_is_in_place_and_in_colour_and_its_pixels_are_gone() {
    for mode in SCALED_MODES {
        let mut frame = Frame::default();
        frame.pixels.fill(1);
        print(&mut frame, b"score 120", (1, 1), 10, 1);
        print(&mut frame, b"lives 3", (100, 1), 8, 1);
        print(&mut frame, b"press ", (34, 62), 7, 1);
        print(&mut frame, b"\x97 to go", (58, 62), 11, 1);
        let rig = show(&frame, mode);
        assert_eq!(rig.find("SCORE 120"), (16, 0));
        assert_eq!(rig.find("LIVES 3"), (57, 0));
        assert_eq!(rig.find("PRESS X TO GO"), (33, 12));
        assert_eq!([10, 8, 7, 11].map(|ink| cells_with(&rig, ink)), [8, 6, 5, 5]);
        assert!(has_colour(&rig, 16, 0, 1));
    }
}

#[test]
fn a_screen_full_of_text_fits() {
    let mut frame = Frame::default();
    let line = |row: u16| format!("{row:02} the quick brown fox jumps on!");
    (0..21).for_each(|row| print(&mut frame, line(row).as_bytes(), (0, 6 * row), 7, 1));
    let rig = show(&frame, Mode::Auto);
    let places: Vec<_> = (0..21).map(|row| rig.find(&line(row).to_uppercase())).collect();
    assert!(places.is_sorted_by(|above, below| above.0 == below.0 && above.1 < below.1));
}

#[test]
fn a_menu_keeps_its_left_edge_under_a_cursor() {
    let mut frame = Frame::default();
    print(&mut frame, b"new game", (48, 50), 7, 1);
    print(&mut frame, b"> options", (40, 58), 7, 1);
    print(&mut frame, b"quit to the launcher", (48, 66), 7, 1);
    let rig = show(&frame, Mode::Auto);
    assert_eq!(["NEW GAME", "OPTIONS", "QUIT TO"].map(|item| rig.find(item).0), [34; 3]);
}

#[test]
fn typed_text_does_not_move() {
    let mut rig = Rig::new(SMALL, Features::default(), Mode::Auto);
    let speech = b"welcome to the museum";
    for length in 1..speech.len() {
        let mut frame = Frame::default();
        print(&mut frame, &speech[..length], (24, 100), 7, 1);
        rig.draw(Some(&frame), None);
        assert_eq!(rig.find("W"), (25, 19), "{length} letters");
    }
}

#[test]
fn a_wavy_word_stays_a_word_and_tiles_keep_their_places() {
    let mut frame = Frame::default();
    for (index, letter) in (0..).zip(b"wavy") {
        print(
            &mut frame,
            &[*letter],
            (20 + 4 * index, 20 + [0, 2, 3, 1][usize::from(index)]),
            7,
            1,
        );
        print(&mut frame, &[*letter], (26 + 8 * index, 80), 7, 1);
    }
    let rig = show(&frame, Mode::Auto);
    rig.find("WAVY");
    assert_eq!(rig.find("W  A  V  Y"), (26, 15));
}

/// The rows of the letters in a colour, with each run of equal rows, and of equal columns, as one.
fn letter_shapes(rig: &Rig, index: u8) -> Vec<String> {
    let wanted = colour(index, &rig.features);
    let rows = rig.raster().into_iter().map(|row| row.iter().map(|&dot| dot == wanted).collect());
    let mut rows: Vec<Vec<bool>> = rows.filter(|row: &Vec<bool>| row.contains(&true)).collect();
    rows.dedup();
    let is_new = |&x: &usize| rows.iter().any(|row| row[x] != row[x - 1]);
    let columns: Vec<_> = (1..rows[0].len()).filter(is_new).collect();
    rows.iter()
        .map(|row| columns.iter().map(|&x| if row[x] { '#' } else { '.' }).collect())
        .collect()
}

#[test]
fn large_letters_stay_large_and_keep_their_shapes() {
    for (mode, (columns, rows)) in
        SCALED_MODES.into_iter().flat_map(|mode| SIZES.map(|size| (mode, size)))
    {
        for place in 40..46 {
            let mut frame = Frame::default();
            print(&mut frame, b"b", (place, place), 7, 2);
            print(&mut frame, b"s", (place + 8, place), 7, 2);
            let mut rig = Rig::new(Size { columns, rows }, Features::default(), mode);
            rig.draw(Some(&frame), None);
            assert_eq!(letter_shapes(&rig, 7), B_AND_S, "{mode:?} in {columns}x{rows} at {place}");
        }
    }
}

const FINE_MODES: [Mode; 3] = [Mode::Quadrants, Mode::Sextants, Mode::Octants];
const B_AND_S: [&str; 5] = ["###..##.", "#.#.#...", "##..###.", "#.#...#.", "###.##.."];

fn show_large(frame: &Frame, mode: Mode) -> Rig {
    let mut rig = Rig::new(LARGE, Features::default(), mode);
    rig.draw(Some(frame), None);
    rig
}

#[test]
fn in_a_large_terminal_plain_letters_keep_their_shapes_and_their_width() {
    for (mode, y) in
        FINE_MODES.into_iter().flat_map(|mode| [0, 40, 41, 42, 43, 123].map(|y| (mode, y)))
    {
        let mut frame = Frame::default();
        print(&mut frame, b"bs", (y / 2 + 3, y), 7, 1);
        let rig = show_large(&frame, mode);
        assert_eq!(letter_shapes(&rig, 7), B_AND_S, "{mode:?} at {y}");
        let (picture, ink) = (rig.raster(), colour(7, &rig.features));
        let inked = Vec::from_iter((0..800).filter(|&x| picture.iter().any(|row| row[x] == ink)));
        assert!((inked[inked.len() - 1] - inked[0]).abs_diff(7 * 800 / 128) <= 6);
    }
}

#[test]
fn lines_that_are_close_stay_whole_and_in_their_own_colours() {
    for (mode, y) in FINE_MODES.into_iter().flat_map(|mode| [0, 40, 41, 42, 105].map(|y| (mode, y)))
    {
        let mut frame = Frame::default();
        (0..4).for_each(|line| print(&mut frame, b"bs", (20, y + 6 * line), 8 + line as u8, 1));
        let rig = show_large(&frame, mode);
        for ink in 8..12 {
            assert_eq!(letter_shapes(&rig, ink), B_AND_S, "{mode:?} at {y}, colour {ink}");
        }
    }
}

#[test]
fn a_page_with_no_room_is_all_characters_but_text_that_crosses_a_score_changes_nothing() {
    let mut frame = Frame::default();
    print(&mut frame, b"bs", (20, 2), 7, 1);
    for y in 40..56 {
        let mut frame = frame.clone();
        print(&mut frame, b"score", (20, 48), 9, 1);
        print(&mut frame, b"+10", (24, y), 10, 1);
        assert_eq!(letter_shapes(&show_large(&frame, Mode::Quadrants), 7), B_AND_S);
    }
    (0..8).for_each(|line| print(&mut frame, b"and so on", (20, 40 + 6 * line), 6, 1));
    let rig = show_large(&frame, Mode::Quadrants);
    assert!(rig.find("BS").1 < rig.find("AND SO ON").1);
}

#[test]
fn plain_letters_in_dots_keep_their_outline() {
    for mode in FINE_MODES {
        let mut frame = Frame::default();
        frame.pixels.fill(6);
        (0..9).for_each(|at| print(&mut frame, b"bs", (39 + at % 3, 59 + at / 3), 1, 1));
        frame.glyphs.clear();
        print(&mut frame, b"bs", (40, 60), 7, 1);
        let outline = Outline { colours: 1 << 1, width: 1 };
        frame.glyphs.iter_mut().for_each(|glyph| glyph.outline = outline);
        let rig = show_large(&frame, mode);
        assert_eq!(letter_shapes(&rig, 7), B_AND_S, "{mode:?}");
        let (picture, bare) = (rig.raster(), [6, 7].map(|index| colour(index, &rig.features)));
        let across = picture.iter().flat_map(|row| row.windows(2).map(|two| [two[0], two[1]]));
        let down = picture.windows(2).flat_map(|two| (0..800).map(|x| [two[0][x], two[1][x]]));
        assert!(across.chain(down).all(|[a, b]| [a, b] != bare && [b, a] != bare), "{mode:?}");
    }
}

#[test]
fn the_hole_in_a_large_letter_is_no_thinner_than_its_sides() {
    for (mode, (columns, rows)) in
        SCALED_MODES.into_iter().flat_map(|mode| SIZES.map(|size| (mode, size)))
    {
        let mut frame = Frame::default();
        print(&mut frame, b"h", (40, 40), 7, 2);
        let mut rig = Rig::new(Size { columns, rows }, Features::default(), mode);
        rig.draw(Some(&frame), None);
        let ink = colour(7, &rig.features);
        let top = rig.raster().into_iter().find(|row| row.contains(&ink)).unwrap();
        let runs: Vec<_> = top.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
        let [_, left, hole, right, _] = runs[..] else { panic!("{runs:?}") };
        assert!(left == right && hole >= left, "{runs:?} for {mode:?} in {columns}x{rows}");
    }
}

#[test]
fn a_large_letter_has_the_shape_of_the_carts_own_font() {
    let rows = [0b10001, 0b11011, 0b10101, 0b10001, 0b01110, 0b00100, 0, 0];
    let (outline, enlarged) = (Outline::default(), Some(Enlarged { rows, scale: [2, 2] }));
    let glyph =
        Glyph { x: 50, y: 50, width: 12, height: 14, code: b'm', colour: 7, outline, enlarged };
    let frame = Frame { glyphs: vec![glyph], ..Frame::default() };
    let shape = ["#...#.", "##.##.", "#.#.#.", "#...#.", ".###..", "..#..."];
    assert_eq!(letter_shapes(&show(&frame, Mode::Quadrants), 7), shape);
}

#[test]
fn large_letters_with_no_room_are_all_spaced_characters() {
    let mut frame = Frame::default();
    (0..10).for_each(|row| print(&mut frame, b"boat", (48, 12 * row), 7, 2));
    let lines = show(&frame, Mode::Quadrants).lines();
    assert_eq!(lines.iter().filter(|line| line.trim() == "B O A T").count(), 10);
}

#[test]
fn an_outline_goes_with_its_text_and_lends_its_colour_to_text_that_needs_it() {
    // Blue on green differs in hue, but hardly in lightness.
    for (ink, background, shown) in [(7, 12, 7), (7, 7, 1), (12, 11, 1), (9, 2, 9)] {
        let mut frame = Frame::default();
        frame.pixels.fill(background);
        (0..9).for_each(|at| print(&mut frame, b"score 800", (39 + at % 3, 59 + at / 3), 1, 1));
        frame.glyphs.clear();
        print(&mut frame, b"score 800", (40, 60), ink, 1);
        frame
            .glyphs
            .iter_mut()
            .for_each(|glyph| glyph.outline = Outline { colours: 1 << 1, width: 1 });
        let rig = show(&frame, Mode::Quadrants);
        let (column, row) = rig.find("SCORE 800");
        assert!(has_colour(&rig, column, row, shown));
        assert_eq!(cells_with(&rig, background), 48 * 24);
        assert_eq!(cells_with(&rig, 1), if shown == 1 { 8 } else { 0 });
    }
}

#[test]
fn a_bar_or_a_dither_goes_on_behind_outlined_text() {
    let mut bar = Frame::default();
    fill(&mut bar, Rect::new(20, 58, 90, 9), 6);
    fill(&mut bar, Rect::new(21, 59, 88, 7), 8);
    let mut dither = Frame::default();
    (0..)
        .zip(dither.pixels.iter_mut())
        .for_each(|(at, pixel)| *pixel = [1, 4][(at + at / 128) % 2]);
    for mut frame in [bar, dither] {
        let bare = show(&frame, Mode::Quadrants).buffer();
        (0..9).for_each(|at| print(&mut frame, b"800", (55 + at % 3, 59 + at / 3), 1, 1));
        frame.glyphs.clear();
        print(&mut frame, b"800", (56, 60), 7, 1);
        let outline = Outline { colours: 1 << 1, width: 1 };
        frame.glyphs.iter_mut().for_each(|glyph| glyph.outline = outline);
        let rig = show(&frame, Mode::Quadrants);
        let ((column, row), shown) = (rig.find("800"), rig.buffer());
        for at in SMALL.area().positions().filter(|&at| !Rect::new(column, row, 3, 1).contains(at))
        {
            assert_eq!(shown[at].symbol(), bare[at].symbol(), "at {at}");
        }
    }
}

#[test]
fn crowded_text_makes_room() {
    let mut frame = Frame::default();
    print(&mut frame, b"upper", (50, 41), 7, 1);
    print(&mut frame, b"lower", (50, 45), 8, 1);
    let rig = show(&frame, Mode::Auto);
    assert_eq!(rig.find("UPPER").1 + 1, rig.find("LOWER").1);
}

#[test]
fn a_paragraph_has_no_blank_row_and_a_menu_stays_level_with_its_cursor() {
    let rows = |lines: [&str; 3]| {
        let mut frame = Frame::default();
        for (line, index) in lines.iter().zip(0..) {
            print(&mut frame, line.as_bytes(), (8, 40 + 7 * index), 7, 1);
        }
        let rig = show(&frame, Mode::Auto);
        lines.map(|line| rig.find(&line.to_uppercase()).1)
    };
    assert_eq!(rows(["this is a very old sword", "and it is said to be", "cursed"]), [7, 8, 9]);
    assert_eq!(rows(["new game", "options", "quit"]), [7, 9, 10]);
}

#[test]
fn symbols_used_as_sprites_keep_their_places_and_their_size() {
    let mut frame = Frame::default();
    (0..3).for_each(|index| print(&mut frame, &[135], (16 + 10 * index, 20), 8, 1));
    print(&mut frame, &[140], (60, 60), 10, 2);
    let rig = show(&frame, Mode::Auto);
    assert_eq!(rig.find("♥   ♥  ♥"), (23, 4));
    assert!(cells_with(&rig, 10) >= 10);
}

#[test]
fn a_line_that_happens_to_be_centred_stays_with_its_paragraph() {
    let mut frame = Frame::default();
    print(&mut frame, b"the end", (50, 30), 7, 1);
    print(&mut frame, b"you have chopped all the words", (4, 40), 7, 1);
    print(&mut frame, b"and won", (4, 50), 7, 1);
    let rig = show(&frame, Mode::Auto);
    assert_eq!(["THE END", "YOU HAVE", "AND WON"].map(|line| rig.find(line).0), [36, 18, 18]);
}

#[test]
fn faint_text_is_given_a_colour_that_can_be_read() {
    for (ink, paper, shown) in [(0, 1, 13), (7, 15, 5), (5, 0, 5)] {
        let mut frame = Frame::default();
        frame.pixels.fill(paper);
        print(&mut frame, b"wood", (20, 60), ink, 1);
        let rig = show(&frame, Mode::HalfBlocks);
        let (column, row) = rig.find("WOOD");
        assert_eq!(shown_colour(rig.cell(column, row).fg), colour(shown, &Features::default()));
    }
}

#[test]
fn a_heading_stays_centred_after_something_has_passed_over_its_end() {
    let heading = |text: &[u8]| {
        let mut frame = Frame::default();
        print(&mut frame, text, (16, 20), 7, 2);
        frame
    };
    let mut rig = show(&heading(b"black belts!"), Mode::HalfBlocks);
    let centred = rig.lines();
    for text in [&b"black belts"[..], b"black belts!"] {
        rig.draw(Some(&heading(text)), None);
    }
    assert_eq!(rig.lines(), centred);
}

#[test]
fn the_parts_of_one_line_share_a_row() {
    for y in 100..116 {
        let mut frame = Frame::default();
        print(&mut frame, b"be done by the last round", (4, y), 7, 1);
        print(&mut frame, b"change", (4, y + 7), 6, 1);
        print(&mut frame, b"start", (100, y + 7), 6, 1);
        let rig = show(&frame, Mode::HalfBlocks);
        assert_eq!(rig.find("CHANGE").1, rig.find("START").1, "at {y}");
    }
}
