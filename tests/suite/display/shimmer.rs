//! Scenery must keep its look while it scrolls through a scaled picture.
//!
//! Shimmer is the share of an area that changes colour from one frame to the next, once the two are
//! lined up as well as they can be. Something that only moves has none.

use std::time::{Duration, Instant};

use fantasy_console::cart::{Cart, CartPath};
use fantasy_console::local::memory_hosts;
use fantasy_console::player::settings::Settings;
use fantasy_console::player::{Room, Seat, Setup, Viewer};
use fantasy_console::terminal::{Identity, Link, Wire};
use ratatui::layout::{Position, Rect};

use super::blocks::{check, intended};
use super::scenes::{Dice, fill, scroll};
use super::*;

const SCREEN: Rect = Rect::new(0, 0, 128, 128);
/// The most cells that anything here moves in a frame.
const REACH: isize = 4;

/// The colours along three sides of each cell, which tell its block whichever way round it is sent.
type Cells = Vec<Vec<Vec<Color>>>;

fn cells(rig: &Rig) -> Cells {
    let area = rig.display.picture_area();
    let look = |at: Position| {
        let cell = rig.cell(at.x, at.y);
        let dot = |x, y| shown_colour(if is_foreground(cell.c, x, y) { cell.fg } else { cell.bg });
        let sides = (0..8).flat_map(|step| [dot(step, 0), dot(0, 3 * step), dot(7, 3 * step)]);
        sides.collect()
    };
    area.rows().map(|row| row.positions().map(look).collect()).collect()
}

/// The shimmer of the cells within these pixels, and the move in cells that lines them up.
fn shimmer(before: &Cells, after: &Cells, pixels: Rect, reach: isize) -> (f64, (isize, isize)) {
    let within = |start: u16, end: u16, cells: usize| {
        (usize::from(start) * cells).div_ceil(128)..usize::from(end) * cells / 128
    };
    let columns = within(pixels.x, pixels.right(), after[0].len());
    let rows = within(pixels.y, pixels.bottom(), after.len());
    let all: Vec<_> = rows.flat_map(|y| columns.clone().map(move |x| (x, y))).collect();
    let changed = |&(right, down): &(isize, isize)| {
        let differs = |&&(x, y): &&(usize, usize)| {
            let row = before.get(y.wrapping_add_signed(-down));
            row.and_then(|row| row.get(x.wrapping_add_signed(-right))) != Some(&after[y][x])
        };
        all.iter().filter(differs).count()
    };
    let moves = (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |right| (right, down)));
    let best = moves.min_by_key(changed).unwrap();
    (changed(&best) as f64 / all.len() as f64, best)
}

/// The cells of each frame that `picture` makes.
fn film(
    (size, mode): (Size, Mode),
    frames: usize,
    mut picture: impl FnMut() -> Frame,
) -> Vec<Cells> {
    let mut rig = Rig::new(size, BLOCKS, mode);
    let shoot = |_| {
        rig.draw(Some(&picture()), None);
        cells(&rig)
    };
    (0..frames).map(shoot).collect()
}

#[test]
fn scenery_has_no_shimmer_and_keeps_within_half_a_cell_of_its_place() {
    let steps = [(-1, 0), (2, 0), (0, 1), (0, -3), (-1, -1), (5, 2)];
    for (terminal, (right, down)) in terminals().zip(steps.into_iter().chain(steps).rev()) {
        let mut frame = Dice::new(1).level();
        let film = film(terminal, 10, || {
            scroll(&mut frame, SCREEN, right, down);
            frame.clone()
        });
        let (columns, rows) = (film[0][0].len() as isize, film[0].len() as isize);
        let mut travelled = (0, 0);
        for (pair, count) in film.windows(2).zip(1..) {
            let (share, moved) = shimmer(&pair[0], &pair[1], Rect::new(16, 16, 96, 96), REACH);
            assert_eq!(share, 0.0, "{terminal:?}, frame {count}");
            travelled = (travelled.0 + moved.0, travelled.1 + moved.1);
            assert!((travelled.0 * 128 - count * right * columns).abs() <= 64);
            assert!((travelled.1 * 128 - count * down * rows).abs() <= 64);
        }
    }
}

#[test]
fn nor_has_a_slower_backdrop_and_the_hero_and_the_score_stay_still() {
    let (sky, ground) = (Rect::new(0, 12, 128, 48), Rect::new(0, 60, 128, 68));
    let hero = Rect::new(20, 84, 16, 16);
    for terminal in terminals() {
        let (mut level, mut ticks) = (Dice::new(2).level(), 0..);
        let film = film(terminal, 14, || {
            scroll(&mut level, ground, -1, 0);
            scroll(&mut level, sky, if ticks.next().unwrap() % 3 == 2 { -1 } else { 0 }, 0);
            let mut frame = level.clone();
            for at in hero.positions() {
                fill(
                    &mut frame,
                    Rect::new(at.x, at.y, 1, 1),
                    (8 + (at.x / 2 + at.y / 3) % 5) as u8,
                );
            }
            frame
        });
        // Until its first step, the backdrop is as still as the score.
        for pair in film[2..].windows(2) {
            for (area, reach) in [
                (Rect::new(12, 20, 104, 32), REACH),
                (Rect::new(48, 68, 68, 52), REACH),
                (Rect::new(23, 87, 10, 10), 0),
                (Rect::new(0, 0, 128, 9), 0),
            ] {
                assert_eq!(shimmer(&pair[0], &pair[1], area, reach).0, 0.0, "{terminal:?}, {area}");
            }
        }
    }
}

#[test]
fn a_lone_sprite_is_always_in_its_exact_place() {
    let mut rig = Rig::new(SMALL, BLOCKS, Mode::Quadrants);
    for x in 20..40 {
        let mut frame = Frame::default();
        fill(&mut frame, Rect::new(x, 24, 16, 16), 8);
        rig.draw(Some(&frame), None);
        assert!(rig.display.is_settled());
    }
}

#[test]
fn scenery_goes_to_its_exact_place_once_the_camera_stops() {
    for (size, mode) in terminals() {
        let (mut rig, mut frame) = (Rig::new(size, BLOCKS, mode), Dice::new(3).level());
        for tick in 0..8 {
            if tick < 4 {
                scroll(&mut frame, SCREEN, -1, 1);
            }
            fill(&mut frame, Rect::new(60, 60, 2, 2), tick);
            rig.draw(Some(&frame), None);
        }
        assert!(rig.display.is_settled());
        check(&rig, &intended(&rig, &frame, size.area()), None);
    }
}

struct Nowhere;

impl Wire for Nowhere {
    fn send(&mut self, _: Vec<u8>) {}

    fn is_busy(&self) -> bool {
        false
    }
}

#[test]
fn it_does_so_too_in_a_cart_that_then_shows_nothing_new() {
    let code = "x=0 function _update() x=mid(0,t()*30-60,5) end
        function _draw() cls() srand(1) for i=1,200 do circfill(rnd(140)-x,rnd(128),3,i) end end";
    let start = Instant::now();
    let client = Link::open(Box::new(Nowhere), SMALL, Identity::default(), start);
    let mut room = Room::new(Setup::new(memory_hosts()));
    room.seats.push(Seat { client, viewer: Viewer::new(Settings::default(), None) });
    room.play(Cart::from_code("pan", code), CartPath::find("pan".as_ref()), start);
    let is_settled = |elapsed| {
        let now = start + Duration::from_millis(elapsed);
        while room.listen(now).is_some() {}
        room.advance(now);
        room.present(now);
        room.seats[0].client.display().is_settled()
    };
    let mut states: Vec<_> = (0..3000).step_by(10).map(is_settled).collect();
    states.dedup();
    assert_eq!(states, [true, false, true]);
}
