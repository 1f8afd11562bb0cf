//! The menus' colours, which are the palette's. A client with fewer picks its nearest.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use crate::machine::palette;

pub const BLACK: u8 = 0;
pub const NAVY: u8 = 1;
pub const PLUM: u8 = 2;
pub const SLATE: u8 = 5;
pub const SILVER: u8 = 6;
pub const WHITE: u8 = 7;
pub const RED: u8 = 8;
pub const ORANGE: u8 = 9;
pub const YELLOW: u8 = 10;
pub const GREEN: u8 = 11;
pub const BLUE: u8 = 12;
pub const LILAC: u8 = 13;
pub const PINK: u8 = 14;

pub fn colour(index: u8) -> Color {
    let [red, green, blue] = palette::rgb(index);
    Color::Rgb(red, green, blue)
}

pub fn ink(ink: u8) -> Style {
    Style::new().fg(colour(ink))
}

pub fn on(ink: u8, paper: u8) -> Style {
    Style::new().fg(colour(ink)).bg(colour(paper))
}

/// Blank cells of one colour.
pub fn sheet(area: Rect, paper: u8) -> Buffer {
    let mut cells = Buffer::empty(area);
    cells.set_style(area, on(SILVER, paper));
    cells
}

/// Keys and what they do, for the foot of a screen.
pub fn hints<'a>(hints: &[(&'a str, &'a str)]) -> Line<'a> {
    let spans = hints.iter().flat_map(|&(key, action)| {
        [Span::styled(key, ink(YELLOW)), Span::styled(format!(" {action}  "), ink(LILAC))]
    });
    spans.collect()
}

/// The same, in as many rows as they need.
pub fn hint_rows<'a>(all: &[(&'a str, &'a str)], width: u16) -> Vec<Line<'a>> {
    let (mut rows, mut rest) = (Vec::new(), all);
    while !rest.is_empty() {
        // The gap after the last may be cut off.
        let fits = |count: &usize| hints(&rest[..*count]).width() <= usize::from(width) + 2;
        let (row, later) = rest.split_at((1..=rest.len()).rfind(fits).unwrap_or(1));
        let mut row = hints(row);
        if let Some(last) = row.spans.last_mut() {
            last.content = last.content.trim_end().to_owned().into();
        }
        rows.push(row);
        rest = later;
    }
    rows
}
