//! Frames to bytes: what to send so that a terminal shows a picture.

mod colours;
mod features;
mod widget;

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

pub use colours::colour;
pub use features::{Features, Mode, Size};
pub use widget::Picture;

use crate::machine::{Frame, SCREEN_SIZE};

/// Remembers what a terminal shows, and writes the bytes that change it.
///
/// The caller enters the alternate screen and hides the cursor. Between calls it may send queries,
/// but after anything that draws, moves the cursor or sets a colour it calls [`Self::invalidate`].
pub struct Display {
    size: Size,
    features: Features,
    mode: Mode,
    confined: Option<Rect>,
    shown: Option<Buffer>,
}

impl Display {
    pub fn new(size: Size, features: Features, mode: Mode) -> Self {
        Self { size, features, mode, confined: None, shown: None }
    }

    /// Follows a resize, a late answer from the terminal or the player's choice. Costs nothing if
    /// nothing has changed.
    pub fn configure(&mut self, size: Size, features: Features, mode: Mode) {
        if (size, features, mode) != (self.size, self.features, self.mode) {
            (self.size, self.features, self.mode) = (size, features, mode);
            self.invalidate();
        }
    }

    /// Keeps the picture within part of the terminal, or with `None` gives it all of it.
    pub fn confine(&mut self, area: Option<Rect>) {
        self.confined = area;
    }

    /// Forgets what the terminal shows, so that the next draw clears it and starts again.
    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    /// Appends the bytes that show `frame`: none if nothing has changed. The overlay's cells, other
    /// than those equal to `Cell::EMPTY`, cover the picture, at their own place in the terminal.
    pub fn draw(&mut self, frame: &Frame, overlay: Option<&Buffer>, out: &mut Vec<u8>) {
        let mut wanted = Buffer::empty(self.size.area());
        Picture::new(frame, &self.features).render(self.picture_area(), &mut wanted);
        self.send(wanted, overlay, out);
    }

    /// Appends the bytes that show `buffer` alone, with no picture.
    pub fn draw_buffer(&mut self, buffer: &Buffer, out: &mut Vec<u8>) {
        self.send(Buffer::empty(self.size.area()), Some(buffer), out);
    }

    /// Appends the bytes that remove images and reset colours and margins.
    pub fn leave(&mut self, out: &mut Vec<u8>) {
        out.extend_from_slice(b"\x1b[m\x1b[r");
        self.invalidate();
    }

    /// The mode in use, which is never [`Mode::Auto`].
    pub fn mode(&self) -> Mode {
        Mode::HalfBlocks
    }

    /// The cells that the picture takes.
    pub fn picture_area(&self) -> Rect {
        let whole = self.size.area();
        fit(self.confined.map_or(whole, |area| area.intersection(whole)))
    }

    /// Whether [`Frame::glyphs`] would be used.
    pub fn wants_text(&self) -> bool {
        !self.is_exact()
    }

    /// Whether every pixel is shown.
    pub fn is_exact(&self) -> bool {
        usize::from(self.picture_area().width) >= SCREEN_SIZE
    }

    /// The pixel in the middle of a cell, counted from 0. Outside the picture it is off the screen.
    pub fn to_pixel(&self, column: u16, row: u16) -> (i16, i16) {
        let area = self.picture_area();
        let scale = |cell: u16, start: u16, cells: u16| {
            let halves = (i32::from(cell) - i32::from(start)) * 2 + 1;
            let pixel = (halves * SCREEN_SIZE as i32 / 2).div_euclid(i32::from(cells.max(1)));
            pixel.clamp(i16::MIN.into(), i16::MAX.into()) as i16
        };
        (scale(column, area.x, area.width), scale(row, area.y, area.height))
    }

    fn send(&mut self, mut wanted: Buffer, overlay: Option<&Buffer>, out: &mut Vec<u8>) {
        if let Some(overlay) = overlay {
            for at in overlay.area.intersection(wanted.area).positions() {
                if overlay[at] != Cell::EMPTY {
                    wanted[at] = overlay[at].clone();
                }
            }
        }
        let shown = self.shown.take().unwrap_or_else(|| {
            out.extend_from_slice(b"\x1b[m\x1b[2J");
            Buffer::empty(wanted.area)
        });
        let changes = shown.diff(&wanted);
        if !changes.is_empty() {
            CrosstermBackend::new(out).draw(changes.into_iter()).expect("a Vec takes any bytes");
        }
        self.shown = Some(wanted);
    }
}

fn fit(area: Rect) -> Rect {
    let rows = area.height.min(area.width / 2);
    let rows = if rows < Size::EXACT.rows { rows } else { rows - rows % Size::EXACT.rows };
    let (x, y) = (area.x + (area.width - rows * 2) / 2, area.y + (area.height - rows) / 2);
    Rect::new(x, y, rows * 2, rows)
}
