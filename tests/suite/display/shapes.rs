//! What must survive of lines, dithers and specks when the picture is scaled down.

use std::collections::HashSet;

use ratatui::layout::Rect;

use super::scenes::{Dice, fill};
use super::*;

/// The scaled picture of rectangles on a background.
fn show(terminal: (Size, Mode), background: u8, shapes: &[(Rect, u8)]) -> Vec<Vec<Color>> {
    let mut frame = Frame::default();
    frame.pixels.fill(background);
    shapes.iter().for_each(|&(area, colour)| fill(&mut frame, area, colour));
    let mut rig = Rig::new(terminal.0, BLOCKS, terminal.1);
    rig.draw(Some(&frame), None);
    rig.raster()
}

fn count(picture: &[Vec<Color>], index: u8) -> usize {
    let wanted = colour(index, &BLOCKS);
    picture.iter().flatten().filter(|&&dot| dot == wanted).count()
}

#[test]
fn a_line_stays_straight_and_as_thick_wherever_it_scrolls() {
    for terminal in terminals() {
        for (line, background) in [(7, 0), (0, 7), (8, 12), (1, 0), (5, 1)] {
            let mut areas = [HashSet::new(), HashSet::new()];
            for place in (0..8).chain([127]) {
                let level = show(terminal, background, &[(Rect::new(0, place, 128, 1), line)]);
                let upright = show(terminal, background, &[(Rect::new(place, 0, 1, 128), line)]);
                assert!(level.iter().all(|row| row.iter().all(|&dot| dot == row[0])));
                assert!(upright.iter().all(|row| *row == upright[0]));
                areas[0].insert(count(&level, line));
                areas[1].insert(count(&upright, line));
            }
            let is_steady = |areas: &HashSet<usize>| areas.len() == 1 && !areas.contains(&0);
            assert!(areas.iter().all(is_steady), "{terminal:?}, {line} on {background}: {areas:?}");
        }
    }
}

#[test]
fn bands_of_any_colours_stay_straight() {
    let mut dice = Dice::new(1);
    for terminal in (0..3).flat_map(|_| terminals()) {
        let starts = (0..128).filter(|_| dice.flip()).collect::<Vec<_>>().into_iter();
        let bands: Vec<_> = starts.map(|start| (start, dice.below(16) as u8)).collect();
        let show = |area: fn(u16) -> Rect| {
            show(terminal, 0, &Vec::from_iter(bands.iter().map(|&(at, colour)| (area(at), colour))))
        };
        let (level, upright) =
            (show(|y| Rect::new(0, y, 128, 128)), show(|x| Rect::new(x, 0, 128, 128)));
        assert!(level.iter().all(|row| row.iter().all(|&dot| dot == row[0])), "{terminal:?}");
        assert!(upright.iter().all(|row| *row == upright[0]), "{terminal:?}");
    }
}

#[test]
fn specks_near_a_line_do_not_break_it() {
    let ground =
        [(108, 3), (110, 2), (111, 4)].map(|(y, colour)| (Rect::new(0, y, 128, 20), colour));
    let stones = (0..16).map(|index| (Rect::new(6 + 8 * index, 113, 1, 1), 2));
    let tufts = (0..32).map(|index| (Rect::new(3 + 4 * index, 108, 1, 1), 11));
    let picture = show(
        (SMALL, Mode::Quadrants),
        13,
        &Vec::from_iter(ground.into_iter().chain(tufts).chain(stones)),
    );
    let lower = &picture[110 * picture.len() / 128..];
    assert!(lower.iter().all(|row| row.iter().all(|&dot| dot == row[0])));
}

#[test]
fn a_level_line_in_quadrants_is_an_eighth_block_and_not_half_a_cell() {
    let picture = show((SMALL, Mode::Quadrants), 0, &[(Rect::new(0, 18, 128, 1), 7)]);
    assert_eq!(count(&picture, 7), 48 * 8 * 6);
}

#[test]
fn an_edge_is_within_an_eighth_of_a_cell_of_its_place() {
    for height in 40..52 {
        let picture = show((SMALL, Mode::Quadrants), 1, &[(Rect::new(0, 0, 128, height), 12)]);
        let eighths = count(&picture, 12) / (48 * 8 * 3);
        assert!(eighths.abs_diff(usize::from(height) * 3 / 2) <= 1, "{eighths} for {height}");
    }
}

#[test]
fn so_is_an_upright_edge() {
    for width in 40..52 {
        let picture = show((SMALL, Mode::Quadrants), 1, &[(Rect::new(0, 0, width, 128), 12)]);
        assert_eq!(count(&picture, 12) / (24 * 24), usize::from(width) * 3);
    }
}

#[test]
fn a_small_box_has_no_spurs() {
    for terminal in terminals() {
        // A cell is 8 by 24 in the picture.
        let dot_height = match terminal.1 {
            Mode::Sextants => 8,
            Mode::Octants => 6,
            _ => 12,
        };
        for place in 40..48 {
            let picture = show(terminal, 7, &[(Rect::new(place, place, 13, 16), 1)]);
            let ink = colour(1, &BLOCKS);
            let width = |row: &Vec<Color>| row.iter().filter(|&&dot| dot == ink).count();
            let height = |x: usize| picture.iter().filter(|row| row[x] == ink).count();
            let is_on_dots = picture.iter().all(|row| width(row) % 4 == 0)
                && (0..picture[0].len()).all(|x| height(x) % dot_height == 0);
            assert!(is_on_dots, "{terminal:?} at {place}");
        }
    }
}

#[test]
fn in_a_large_terminal_a_frame_has_even_sides_and_a_pellet_is_a_box() {
    let widths = |shapes: &[(Rect, u8)]| {
        let picture = show((LARGE, Mode::Quadrants), 0, shapes);
        let runs = picture.iter().flat_map(|row| row.chunk_by(|a, b| a == b));
        let ink = runs.filter(|run| run[0] == colour(7, &BLOCKS));
        ink.map(<[_]>::len).collect::<HashSet<_>>()
    };
    for place in 40..56 {
        let frame =
            [(Rect::new(place, place, 30, 30), 7), (Rect::new(place + 1, place + 1, 28, 28), 0)];
        // One width is that of its top and bottom, and the other that of its sides.
        assert_eq!(widths(&frame).len(), 2, "at {place}");
        assert_eq!(widths(&[(Rect::new(place, place, 2, 2), 7)]).len(), 1, "at {place}");
    }
}

#[test]
fn faint_specks_make_no_notches_in_an_edge() {
    for bottom in 100..108 {
        let specks = (0..12).map(|index| (Rect::new(5 + 10 * index, bottom - 2, 1, 1), 3));
        let shapes = Vec::from_iter(specks.chain([(Rect::new(0, bottom, 128, 28), 0)]));
        let picture = show((LARGE, Mode::Quadrants), 2, &shapes);
        let black = colour(0, &BLOCKS);
        let is_straight =
            |row: &Vec<Color>| row.iter().all(|&dot| (dot == black) == (row[0] == black));
        assert!(picture.iter().all(is_straight), "at {bottom}");
    }
}

#[test]
fn the_dark_flecks_of_a_texture_are_no_louder_for_being_larger() {
    let flecks = (0..64).map(|at| (Rect::new(9 + at % 8 * 13, 9 + at / 8 * 13, 2, 1), 5));
    let picture = show((SMALL, Mode::Quadrants), 6, &Vec::from_iter(flecks));
    let tones: HashSet<_> = picture.into_iter().flatten().collect();
    assert_eq!(tones, [colour(6, &BLOCKS), Color::Rgb(144, 141, 139)].into());
}

#[test]
fn nor_is_bright_grass() {
    let blades =
        (0..128).flat_map(|x| (0..128).map(move |y| (x, y))).filter(|(x, y)| (x + y) % 8 == 0);
    let grass: Vec<_> =
        blades.map(|(x, y)| (Rect::new(x, y, 1, 1), [3, 11][usize::from(x % 2)])).collect();
    let picture = show((SMALL, Mode::Quadrants), 0, &grass);
    let green =
        |dot: &Color| if let Color::Rgb(_, green, _) = dot { f64::from(*green) } else { 255.0 };
    let mean = picture.iter().flatten().map(green).sum::<f64>() / picture.concat().len() as f64;
    let true_mean = (135.0 + 228.0) / 16.0;
    assert!((0.7..1.8).contains(&(mean / true_mean)), "{}", mean / true_mean);
}

#[test]
fn nor_are_faint_specks() {
    let specks =
        Vec::from_iter((0..64).map(|at| (Rect::new(9 + at % 8 * 13, 9 + at / 8 * 13, 1, 1), 3)));
    let (plain, half) = (colour(2, &BLOCKS), Color::Rgb(63, 86, 82));
    for (columns, rows, speck) in [(80, 24, plain), (128, 32, half), (200, 50, colour(3, &BLOCKS))]
    {
        let picture = show((Size { columns, rows }, Mode::Quadrants), 2, &specks);
        assert_eq!(
            HashSet::from_iter(picture.into_iter().flatten()),
            HashSet::from([plain, speck])
        );
    }
}

#[test]
fn scanlines_keep_their_tone_under_something_that_hides_a_few() {
    let lines = (0..6).map(|line| (Rect::new(0, 40 + 2 * line, 128, 1), 7));
    let picture = show(
        (LARGE, Mode::Quadrants),
        0,
        &Vec::from_iter(lines.chain([(Rect::new(50, 30, 30, 16), 8)])),
    );
    let row = &picture[48 * picture.len() / 128];
    assert!(row.iter().all(|&dot| dot == Color::Rgb(127, 120, 116)));
}

/// Whether the background can be crossed from the top left corner to a place, in 128ths.
fn leaks(mut picture: Vec<Vec<Color>>, (x, y): (usize, usize)) -> bool {
    let (background, goal) = (picture[0][0], (x * picture[0].len() / 128, y * picture.len() / 128));
    let mut open = vec![(0_usize, 0_usize)];
    while let Some((x, y)) = open.pop() {
        let dot = picture.get_mut(y).and_then(|row| row.get_mut(x));
        if let Some(dot) = dot.filter(|dot| **dot == background) {
            *dot = Color::Reset;
            open.extend([(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))]);
        }
    }
    picture[goal.1][goal.0] == Color::Reset
}

#[test]
fn boxes_and_slanted_lines_are_unbroken() {
    for terminal in terminals() {
        for place in 20..28 {
            let outline = [
                (Rect::new(place, place, 61, 43), 7),
                (Rect::new(place + 1, place + 1, 59, 41), 0),
            ];
            assert!(!leaks(show(terminal, 0, &outline), (50, 45)), "{terminal:?} at {place}");
        }
        for rise in [20, 45, 64, 100, 127] {
            let line = (0..128).map(|x| (Rect::new(x, 127 - x * rise / 127, 1, 1), 7));
            let mut picture = show(terminal, 0, &Vec::from_iter(line));
            // The tip of a line may be a dot short.
            picture.iter_mut().for_each(|row| row.truncate(row.len() - 16));
            assert!(!leaks(picture, (120, 125)), "{terminal:?} rising {rise}");
        }
    }
}

#[test]
fn a_dither_is_one_flat_tone_wherever_it_scrolls() {
    // As `fillp` takes them, each with its share of white in quarters.
    for (pattern, quarters) in
        [(0x5a5a, 2), (0x0a0a, 1), (0x0f0f, 2), (0x5555, 2), (0x7d7d, 3), (0x8020, 1)]
    {
        for (terminal, shift) in terminals().zip((0..4).cycle()) {
            let is_set =
                |x: u16, y: u16| pattern >> ((y + shift) % 4 * 4 + (x + shift) % 4) & 1 == 1;
            let dots = Rect::new(0, 0, 128, 128).positions().filter(|at| is_set(at.x, at.y));
            let dots: Vec<_> = dots.map(|at| (Rect::new(at.x, at.y, 1, 1), 7)).collect();
            let picture = show(terminal, 0, &dots);
            let tones: HashSet<_> = picture.iter().flatten().copied().collect();
            let [red, green, blue] = [255, 241, 232].map(|white: u16| (white * quarters / 4) as u8);
            assert_eq!(tones, [Color::Rgb(red, green, blue)].into(), "{pattern:x} in {terminal:?}");
        }
    }
}

#[test]
fn spikes_and_letters_are_no_dither() {
    let spikes = (0..16).flat_map(|index| {
        [Rect::new(33 + 4 * index, 60, 1, 2), Rect::new(32 + 4 * index, 62, 3, 3)]
    });
    let mut frame = Frame::default();
    spikes.for_each(|area| fill(&mut frame, area, 7));
    scenes::print(&mut frame, b"black hum", (16, 20), 7, 2);
    scenes::print(&mut frame, b"hum 808", (16, 40), 7, 1);
    frame.glyphs.clear();
    let mut rig = Rig::new(LARGE, BLOCKS, Mode::Sextants);
    rig.draw(Some(&frame), None);
    assert_eq!(rig.raster().into_iter().flatten().collect::<HashSet<_>>().len(), 2);
}

#[test]
fn a_lone_pixel_that_stands_out_stays_wherever_it_is() {
    for terminal in terminals() {
        for (speck, background) in [(7, 0), (0, 7), (8, 12), (5, 0), (10, 3)] {
            for place in (0..8).chain([127]) {
                let picture = show(terminal, background, &[(Rect::new(place, place, 1, 1), speck)]);
                assert!(
                    count(&picture, speck) > 0,
                    "{terminal:?}, {speck} on {background} at {place}"
                );
            }
        }
    }
}

#[test]
fn a_small_bullet_stays_wherever_it_flies() {
    for terminal in terminals().filter(|(size, _)| *size == SMALL) {
        for (width, height) in [(1, 2), (2, 1), (2, 2), (1, 3), (3, 2), (3, 3), (2, 4), (4, 4)] {
            for (x, y) in (8..16).flat_map(|x| [(x, x), (x, 23 - x), (15, x)]) {
                let picture = show(terminal, 1, &[(Rect::new(x, y, width, height), 7)]);
                assert!(count(&picture, 7) > 0, "{terminal:?}, {width}x{height} at {x}, {y}");
            }
        }
    }
}

#[test]
fn an_outlined_bar_keeps_its_colour() {
    for mode in SCALED_MODES {
        for y in 40..48 {
            let bar = [(Rect::new(8, y, 64, 4), 0), (Rect::new(9, y + 1, 62, 2), 3)];
            let picture = show((SMALL, mode), 6, &bar);
            assert!(count(&picture, 3) >= 22 * 8 * 6, "{mode:?} at {y}");
        }
    }
}
