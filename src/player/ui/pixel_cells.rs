//! Paints menus onto a frame, a character to each 4x6 pixels.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;

use super::theme::colour;
use crate::cart::p8scii;
use crate::machine::palette::COLOUR_COUNT;
use crate::machine::text::glyph_rows;
use crate::machine::{Frame, SCREEN_SIZE};

const CELL: (usize, usize) = (4, 6);
pub const CELLS: Rect = Rect::new(0, 0, 32, 21);

pub fn cell_at((x, y): (i16, i16)) -> (u16, u16) {
    (x.max(0) as u16 / CELL.0 as u16, y.max(0) as u16 / CELL.1 as u16)
}

pub fn paint(cells: &Buffer, frame: &mut Frame) {
    let index = |wanted| (0..COLOUR_COUNT as u8).find(|&at| colour(at) == wanted);
    for at in cells.area.intersection(CELLS).positions().filter(|&at| cells[at] != Cell::EMPTY) {
        let [paper, ink] = [cells[at].bg, cells[at].fg].map(|shade| index(shade).unwrap_or(0));
        let rows = shape(cells[at].symbol().chars().next().unwrap_or(' '));
        let (left, top) = (usize::from(at.x) * CELL.0, usize::from(at.y) * CELL.1);
        // A further row keeps letters off the edge, unless a cell below paints over it.
        for (y, row) in (top..).zip(rows.into_iter().chain([0])) {
            for x in 0..CELL.0 {
                frame.pixels[y * SCREEN_SIZE + left + x] =
                    if row >> x & 1 == 1 { ink } else { paper };
            }
        }
    }
}

/// A cell's rows, with the lowest bit on the left.
fn shape(character: char) -> [u8; CELL.1] {
    match character {
        '─' => [0, 0, 0, 15, 0, 0],
        '│' => [2; CELL.1],
        '╭' => [0, 0, 0, 12, 2, 2],
        '╮' => [0, 0, 0, 1, 2, 2],
        '╰' => [2, 2, 2, 12, 0, 0],
        '╯' => [2, 2, 2, 1, 0, 0],
        '↑' => [0, 2, 7, 2, 2, 2],
        '↓' => [0, 2, 2, 2, 7, 2],
        // The font's capitals are its small letters, and a wide glyph would not fit.
        _ => {
            let code = p8scii::from_char(character.to_ascii_lowercase()).filter(u8::is_ascii);
            let rows = glyph_rows(code.unwrap_or(b'*'));
            std::array::from_fn(|row| row.checked_sub(1).map_or(0, |row| rows[row]))
        }
    }
}
