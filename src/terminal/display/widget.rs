//! A frame as a ratatui widget.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::{Features, colour};
use crate::machine::{Frame, SCREEN_SIZE};

/// Shows a frame, scaled and centred, in the best blocks that the terminal has.
#[derive(Clone, Copy)]
pub struct Picture<'a> {
    frame: &'a Frame,
    features: &'a Features,
}

impl<'a> Picture<'a> {
    pub fn new(frame: &'a Frame, features: &'a Features) -> Self {
        Self { frame, features }
    }
}

impl Widget for Picture<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let area = super::fit(area.intersection(buffer.area));
        let side = usize::from(area.width);
        for at in area.positions() {
            let x = usize::from(at.x - area.x) * SCREEN_SIZE / side;
            let [top, bottom] = [0, 1].map(|half| {
                let y = (usize::from(at.y - area.y) * 2 + half) * SCREEN_SIZE / side;
                colour(self.frame.pixels[y * SCREEN_SIZE + x], self.features)
            });
            buffer[at].set_char('▀').set_fg(top).set_bg(bottom);
        }
    }
}
