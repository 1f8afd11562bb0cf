//! What must survive when the picture is scaled down.

use ratatui::layout::Rect;

use super::scenes::{fill, print};
use super::*;

const SCALED_MODES: [Mode; 4] = [Mode::HalfBlocks, Mode::Quadrants, Mode::Sextants, Mode::Octants];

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
fn thin_lines_and_single_pixels_stay_wherever_they_are() {
    for mode in SCALED_MODES {
        for (ink, paper) in [(7, 0), (0, 7), (8, 12), (1, 0), (5, 1), (8, 2)] {
            for place in (0..8).chain([127]) {
                let shapes =
                    [(place, 0, 1, 128, 24), (0, place, 128, 1, 48), (place, place, 1, 1, 1)];
                for (x, y, width, height, cells) in shapes {
                    // A lone pixel of a dim colour would only be noise.
                    if cells == 1 && paper <= 2 && ink != 7 {
                        continue;
                    }
                    let mut frame = Frame::default();
                    frame.pixels.fill(paper);
                    fill(&mut frame, Rect::new(x, y, width, height), ink);
                    let found = cells_with(&show(&frame, mode), ink);
                    assert_eq!(
                        found, cells,
                        "{mode:?}: {width}x{height} at {place}, {ink} on {paper}"
                    );
                }
            }
        }
    }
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

#[test]
fn large_letters_are_text_until_the_blocks_can_draw_them() {
    let mut frame = Frame::default();
    print(&mut frame, b"boat", (48, 60), 7, 2);
    assert_eq!(show(&frame, Mode::HalfBlocks).find("B O A T"), (36, 12));
    assert!(!show(&frame, Mode::Octants).lines().concat().contains('B'));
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
fn an_outlined_bar_keeps_its_colour() {
    for mode in SCALED_MODES {
        for y in 40..48 {
            let mut frame = Frame::default();
            frame.pixels.fill(6);
            fill(&mut frame, Rect::new(8, y, 64, 4), 0);
            fill(&mut frame, Rect::new(9, y + 1, 62, 2), 3);
            assert!(cells_with(&show(&frame, mode), 3) >= 22, "{mode:?} at {y}");
        }
    }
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
