//! The screens around a cart, drawn as cells for whichever front end shows them.

mod doctor;
mod fault;
mod launcher;
mod menu;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

pub use doctor::{Doctor, diagnose};
pub use fault::render_fault;
pub use launcher::Launcher;
pub use menu::Menu;

use super::settings::{Bindings, Job};
use crate::machine::Button;
use crate::terminal::{Features, Key, KeyEvent, Motion, colour};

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

/// A step through a list, from a key or a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Left,
    Right,
    Up,
    Down,
    Choose,
    Back,
}

impl Step {
    /// The arrows, Enter and Escape always work, and so do the first player's buttons.
    pub fn of_key(event: &KeyEvent, bindings: &Bindings) -> Option<Self> {
        let step = match (event.key, bindings.job(event)) {
            _ if !event.is_down() || event.modifiers.is_command() => return None,
            (Key::Left, _) => Self::Left,
            (Key::Right, _) => Self::Right,
            (Key::Up, _) => Self::Up,
            (Key::Down, _) => Self::Down,
            (Key::Enter, _) => Self::Choose,
            (Key::Escape, _) => Self::Back,
            (_, Some(Job::Button(0, button))) => Self::of_button(button),
            _ => return None,
        };
        let may_repeat = !matches!(step, Self::Choose | Self::Back);
        (may_repeat || event.motion != Motion::Repeat).then_some(step)
    }

    pub fn of_button(button: Button) -> Self {
        [Self::Left, Self::Right, Self::Up, Self::Down, Self::Choose, Self::Choose][button as usize]
    }
}

/// The palette, as one screen can show it.
#[derive(Clone, Copy)]
pub struct Theme(pub Features);

impl Theme {
    pub fn ink(&self, ink: u8) -> Style {
        Style::new().fg(colour(ink, &self.0))
    }

    pub fn on(&self, ink: u8, paper: u8) -> Style {
        self.ink(ink).bg(colour(paper, &self.0))
    }

    /// Blank cells of one colour.
    pub fn sheet(&self, area: Rect, paper: u8) -> Buffer {
        let mut cells = Buffer::empty(area);
        cells.set_style(area, self.on(SILVER, paper));
        cells
    }

    /// Keys and what they do, for the foot of a screen.
    pub fn hints<'a>(&self, hints: &[(&'a str, &'a str)]) -> Line<'a> {
        let spans = hints.iter().flat_map(|&(key, job)| {
            [
                Span::styled(key, self.ink(YELLOW)),
                Span::styled(format!(" {job}  "), self.ink(LILAC)),
            ]
        });
        spans.collect()
    }
}

/// Draws a line in a row of `area`, or nothing if `area` has no such row.
pub(super) fn put_row<'a>(cells: &mut Buffer, area: Rect, row: u16, line: impl Into<Line<'a>>) {
    if row < area.height {
        line.into().render(Rect { y: area.y + row, height: 1, ..area }, cells);
    }
}

/// Breaks text at spaces, or within a word that is too long.
pub(super) fn wrap(text: &str, width: u16) -> Vec<String> {
    let most_rows =
        (text.len() * 2 / usize::from(width.max(1)) + 1 + text.lines().count()).min(200);
    let mut cells = Buffer::empty(Rect::new(0, 0, width.max(1), most_rows as u16));
    Paragraph::new(text).wrap(Wrap { trim: false }).render(cells.area, &mut cells);
    let rows = cells.content.chunks(cells.area.width.into());
    let mut lines: Vec<String> = rows
        .map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned())
        .collect();
    lines.truncate(lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
    lines
}

/// A passing message: in the margin beside the picture if there is room, or else at the foot.
pub fn toast(text: &str, whole: Rect, picture: Rect, theme: &Theme) -> Buffer {
    const NARROWEST_MARGIN: u16 = 14;
    let margin = picture.x.saturating_sub(whole.x);
    let within = |room: u16| wrap(text, room.saturating_sub(2));
    let lines = (margin >= NARROWEST_MARGIN)
        .then(|| within(margin.min(32)))
        .filter(|lines| lines.len() <= usize::from(whole.height / 2))
        .unwrap_or_else(|| within(whole.width));
    let width = lines.iter().map(|line| Line::raw(line).width()).max().unwrap_or(0) as u16 + 2;
    let height = whole.height.min(lines.len() as u16);
    let area = Rect::new(whole.x, whole.bottom() - height, width, height).intersection(whole);
    let mut cells = theme.sheet(area, NAVY);
    for (row, line) in (0..).zip(lines) {
        put_row(&mut cells, area, row, Span::styled(format!(" {line}"), theme.ink(WHITE)));
    }
    cells
}
