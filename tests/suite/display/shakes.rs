//! A shaking screen on a compressed link, where paintings are sent again.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use ratatui::layout::Rect;

use super::blocks::{check, intended};
use super::scenes::{Dice, fill, scroll};
use super::*;

const COMPRESSED: Features = Features { is_compressed: true, ..BLOCKS };

fn shaken(level: &Frame, right: isize, down: isize) -> Frame {
    let mut frame = level.clone();
    scroll(&mut frame, Rect::new(0, 0, 128, 128), right, down);
    frame
}

/// The compressed bytes of each frame after the first.
fn costs(frames: &[Frame]) -> Vec<usize> {
    let mut rig = Rig::new(Size::EXACT, COMPRESSED, Mode::Auto);
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    let cost = |frame| {
        let bytes = rig.draw(Some(frame), None);
        check(&rig, &intended(&rig, frame, rig.size.area()), None);
        zlib.write_all(&bytes).and_then(|()| zlib.flush()).unwrap();
        std::mem::take(zlib.get_mut()).len()
    };
    frames.iter().map(cost).skip(1).collect()
}

/// Rubble in a few colours, which is about as much to paint as a platformer's room.
fn level(seed: u64) -> Frame {
    let (mut level, mut dice) = (Frame::default(), Dice::new(seed));
    for _ in 0..400 {
        let area = Rect::new(dice.below(128), dice.below(128), 1 + dice.below(6), 3);
        fill(&mut level, area, dice.pick(&[5, 7, 12]));
    }
    level
}

#[test]
fn the_later_frames_of_a_shake_cost_under_half_as_much() {
    let level = level(3);
    let offsets = [(0, 0), (1, 1), (-1, 0), (2, -1), (0, 2)];
    let costs = costs(&offsets.map(|(right, down)| shaken(&level, right, down)));
    assert!(2 * costs[2] < costs[0] && 2 * costs[3] < costs[1], "{costs:?}");
}

#[test]
fn every_frame_of_a_shake_is_exact_on_any_terminal() {
    for seed in 0..24 {
        let mut dice = Dice::new(seed);
        let features = Features { is_compressed: true, scroll: true, ..dice.features() };
        let mut rig = Rig::new(dice.size(), features, Mode::Auto);
        let (mut level, menu) = (level(seed), dice.overlay(rig.size, &features));
        for _ in 0..12 {
            let sprite = Rect::new(dice.below(128), dice.below(128), 1 + dice.below(40), 5);
            fill(&mut level, sprite, dice.below(4) as u8);
            let [right, down] = [(); 2].map(|()| dice.pick(&[-2, -1, 0, 1, 2]));
            let frame = shaken(&level, right, down);
            let overlay = Some(&menu).filter(|_| dice.below(8) == 0);
            rig.draw(Some(&frame), overlay);
            check(&rig, &intended(&rig, &frame, rig.size.area()), overlay);
        }
    }
}
