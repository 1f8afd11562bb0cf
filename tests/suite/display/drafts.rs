//! What is shown when a link is too slow for the frame itself.

use ratatui::layout::Rect;

use super::blocks::{check, intended};
use super::scenes::{Dice, scroll};
use super::*;

const WHOLE: Rect = Rect::new(0, 0, 128, 128);
const LAPTOP: Size = Size { columns: 120, rows: 50 };
const ALLOWANCE: usize = 2400;

fn check_exact(rig: &Rig, frame: &Frame) {
    assert!(!rig.display.is_rough());
    check(rig, &intended(rig, frame, rig.size.area()), None);
}

fn showing(frame: &Frame, size: Size, features: Features) -> Rig {
    let mut rig = Rig::new(size, features, Mode::Auto);
    assert!(rig.draw(Some(frame), None).len() > ALLOWANCE);
    rig.display.allow(Some(ALLOWANCE));
    assert!(rig.draw(Some(frame), None).is_empty());
    rig
}

/// Draws a still frame until it is exact, and gives the size of each write.
fn settle(rig: &mut Rig, frame: &Frame) -> Vec<usize> {
    let mut sizes = vec![rig.draw(Some(frame), None).len()];
    while rig.display.is_rough() {
        sizes.push(rig.draw(Some(frame), None).len());
        assert!(sizes.len() < 50, "{sizes:?}");
    }
    check_exact(rig, frame);
    sizes
}

fn moved(frame: &Frame, right: isize, down: isize) -> Frame {
    let mut moved = frame.clone();
    scroll(&mut moved, WHOLE, right, down);
    moved
}

#[test]
fn a_shake_stays_within_the_allowance_and_ends_exact() {
    for size in [Size::EXACT, LAPTOP] {
        let level = Dice::new(1).level();
        let mut rig = showing(&level, size, BLOCKS);
        for (right, down) in [(1, -1), (-2, 1), (0, -1), (2, 1), (0, 0)] {
            assert!(rig.draw(Some(&moved(&level, right, down)), None).len() <= ALLOWANCE);
        }
        check_exact(&rig, &level);
    }
}

#[test]
fn a_new_picture_or_one_that_stays_moved_is_put_right_in_small_steps() {
    let level = Dice::new(1).level();
    for size in [Size::EXACT, LAPTOP] {
        for next in [Dice::new(2).level(), moved(&level, 0, 1)] {
            let sizes = settle(&mut showing(&level, size, BLOCKS), &next);
            assert!(sizes.len() > 1 && sizes.iter().all(|&size| size <= ALLOWANCE), "{sizes:?}");
        }
    }
}

#[test]
fn a_cart_that_is_always_too_busy_is_shown_sharp() {
    let mut dice = Dice::new(1);
    let mut rig = showing(&dice.level(), Size::EXACT, BLOCKS);
    for index in 0..40 {
        let frame = dice.level();
        rig.draw(Some(&frame), None);
        if index >= 20 {
            check_exact(&rig, &frame);
        }
    }
}

#[test]
fn any_play_under_any_allowance_comes_to_rest_exact() {
    for seed in 0..24 {
        let mut dice = Dice::new(seed);
        let mut rig = Rig::new(dice.size(), dice.features(), Mode::Auto);
        let mut frame = dice.level();
        for _ in 0..8 {
            rig.display.allow(dice.pick(&[None, Some(0), Some(500), Some(2400), Some(9000)]));
            dice.change(&mut frame);
            rig.draw(Some(&frame), None);
        }
        settle(&mut rig, &frame);
    }
}

#[test]
fn images_give_way_to_blocks_only_while_the_link_cannot_keep_up() {
    let mut dice = Dice::new(1);
    let mut rig = showing(&dice.level(), SMALL, Features::ALL);
    for _ in 0..3 {
        let page = dice.level();
        (0..10).for_each(|_| drop(rig.draw(Some(&page), None)));
    }
    assert_eq!(rig.display.mode(), Mode::Kitty);
    let frames = [dice.level(), dice.level()];
    rig.draw(Some(&frames[0]), None);
    settle(&mut rig, &frames[1]);
    assert_eq!(rig.display.mode(), Mode::Octants);
    rig.display.allow(None);
    assert_eq!(rig.display.mode(), Mode::Kitty);
}
