//! The word games' letters are drawn on the 48x48 dots of 80x24, and must read at other sizes too.

use super::*;
use crate::pty::Home;

const DOTS: usize = 48;
const INK: u8 = 1;
const PAPER: u8 = 7;

/// The alphabet, `shift` dots from the top left corner.
fn alphabet(shift: usize) -> Frame {
    let shapes = include_str!("../../../carts/lib/words/shapes.lua");
    let letters = include_str!("../../../carts/lib/words/letters.lua");
    let page = format!(
        "cls({PAPER}) for row,s in ipairs(split'abcdefg,hijklmn,opqrstu,vwxyz') do
         print_big(s,{shift},{shift}+row*10-10,{INK}) end"
    );
    let home = Home::with(&[("page.lua", &[shapes, letters, &page].join("\n"))]);
    home.run(0, "run page.lua --headless --ticks 10 --raw page.rgb");
    let (mut frame, ticks) = (Frame::default(), home.bytes("page.rgb"));
    for (pixel, rgb) in frame.pixels.iter_mut().rev().zip(ticks.rchunks(3)) {
        *pixel = if rgb[0] < 128 { INK } else { PAPER };
    }
    assert!(frame.pixels.contains(&INK));
    frame
}

#[test]
fn strokes_and_gaps_survive_at_each_size() {
    for shift in 1..=6 {
        let frame = alphabet(shift);
        for ((columns, rows), mode) in SIZES.iter().flat_map(|&s| SCALED_MODES.map(|m| (s, m))) {
            let mut rig = Rig::new(Size { columns, rows }, BLOCKS, mode);
            rig.draw(Some(&frame), None);
            let picture = rig.raster();
            let span = |dot: usize, length: usize| dot * length / DOTS..(dot + 1) * length / DOTS;
            let middle = |dot: usize| (2 * dot + 1) * 64 / DOTS;
            let mut lost = Vec::new();
            for (x, y) in (0..DOTS * DOTS).map(|at| (at % DOTS, at / DOTS)) {
                let wanted = colour(frame.pixels[middle(y) * 128 + middle(x)], &BLOCKS);
                let mut area = picture[span(y, picture.len())].iter();
                if !area.any(|row| row[span(x, row.len())].contains(&wanted)) {
                    lost.push((x, y));
                }
            }
            // Half blocks are so coarse that they fill a few corners in each alphabet.
            let most = if mode == Mode::HalfBlocks { 5 } else { 0 };
            assert!(lost.len() <= most, "{columns}x{rows} {mode:?}, shifted {shift}: {lost:?}");
        }
    }
}
