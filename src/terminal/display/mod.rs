//! Frames to bytes: what to send so that a terminal shows a picture.
//!
//! [`layout`] picks a mode. In the block modes, [`cells`] makes the picture into cells, through
//! [`scale`] and [`text`] if it must shrink; then [`scroll`] moves what has scrolled, and [`paint`]
//! redraws the rest. In the image modes, [`image`] does it all.

mod cells;
mod colours;
mod encoder;
mod features;
mod grid;
mod image;
mod layout;
mod overlay;
mod paint;
mod scale;
mod scroll;
mod text;
mod tone;
mod widget;
mod writer;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;

pub use colours::colour;
pub use features::{Features, Size};
pub use widget::Picture;

use crate::machine::Frame;
use crate::player::Mode;
use encoder::Encoder;
use image::{Kitty, Sixel};
use layout::{Layout, Method};
use overlay::Overlay;
use tone::Tone;
use writer::{Pen, State, Writer};

const BEGIN_UPDATE: &[u8] = b"\x1b[?2026h";
const END_UPDATE: &[u8] = b"\x1b[?2026l";
/// A write this short reaches the terminal in one piece, so it cannot tear.
const ATOMIC_WRITE: usize = 1000;
/// Images give way to blocks once this many of the last eight have been too big for the link.
const TOO_MANY_LATE: u32 = 2;
/// They come back if the link gets this many times as fast.
const RECOVERY_FACTOR: usize = 3;

/// Remembers what a terminal shows, and writes the bytes that change it.
///
/// The caller enters the alternate screen and hides the cursor. Between calls it may send queries,
/// but after anything that draws, moves the cursor or sets a colour it calls [`Self::invalidate`].
///
/// ```
/// use fantasy_console::machine::Frame;
/// use fantasy_console::player::Mode;
/// use fantasy_console::terminal::{Display, Features, Size};
///
/// let mut display = Display::new(Size { columns: 80, rows: 24 }, Features::default(), Mode::Auto);
/// let (mut first, mut second) = (Vec::new(), Vec::new());
/// display.draw(&Frame::default(), None, &mut first);
/// display.draw(&Frame::default(), None, &mut second);
/// assert!(!first.is_empty() && second.is_empty());
/// ```
pub struct Display {
    size: Size,
    features: Features,
    mode: Mode,
    confined: Option<Rect>,
    shown: Option<Shown>,
    /// Whether the terminal may hold kitty images of ours.
    has_images: bool,
    /// The bytes that a frame should keep within.
    allowance: Option<usize>,
    /// A bit for each recent image, set if it was over the allowance.
    late_images: u8,
    /// The allowance under which images gave way to blocks.
    fell_back_at: Option<usize>,
}

/// What is known of the terminal since it was cleared.
struct Shown {
    picture: Option<ShownPicture>,
    overlay: Overlay,
    state: State,
}

struct ShownPicture {
    layout: Layout,
    frame: Option<Frame>,
    medium: Medium,
}

enum Medium {
    Blocks(Box<Encoder>),
    Kitty(Kitty),
    Sixel(Sixel),
}

impl ShownPicture {
    fn new(layout: Layout) -> Self {
        let medium = match layout.method {
            Method::Exact(_) | Method::Scaled(_) => Medium::Blocks(Box::new(Encoder::new(layout))),
            Method::Kitty(raster) => Medium::Kitty(Kitty::new(layout.area, raster)),
            Method::Sixel(raster) => Medium::Sixel(Sixel::new(layout.area, raster)),
        };
        Self { layout, frame: None, medium }
    }

    fn draw(&mut self, frame: &Frame, overlay: &mut Overlay, to: &mut Writer) {
        if self.frame.as_ref() == Some(frame) && !overlay.is_stale() {
            return;
        }
        match &mut self.medium {
            Medium::Blocks(encoder) => encoder.draw(frame, self.frame.as_ref(), overlay, to),
            Medium::Kitty(kitty) => kitty.draw(frame, overlay, to),
            Medium::Sixel(sixel) => sixel.draw(frame, overlay, to),
        }
        let Frame { pixels, glyphs } = self.frame.get_or_insert_default();
        pixels.clone_from(&frame.pixels);
        glyphs.clone_from(&frame.glyphs);
    }
}

impl Display {
    pub fn new(size: Size, features: Features, mode: Mode) -> Self {
        Self {
            size,
            features,
            mode,
            confined: None,
            shown: None,
            has_images: false,
            allowance: None,
            late_images: 0,
            fell_back_at: None,
        }
    }

    /// Follows a resize, a late answer from the terminal or the player's choice. Costs nothing if
    /// nothing has changed.
    pub fn configure(&mut self, size: Size, features: Features, mode: Mode) {
        if (size, features, mode) != (self.size, self.features, self.mode) {
            (self.size, self.features, self.mode) = (size, features, mode);
            (self.late_images, self.fell_back_at) = (0, None);
            self.invalidate();
        }
    }

    /// Sets the bytes that the link can carry in good time, or with `None` lifts the limit. Images that
    /// keep needing more give way to blocks.
    pub fn allow(&mut self, allowance: Option<usize>) {
        self.allowance = allowance;
        self.fell_back_at
            .take_if(|then| allowance.is_none_or(|now| now > then.saturating_mul(RECOVERY_FACTOR)));
    }

    /// Whether blocks are in use only because the link is too slow for images.
    pub fn has_fallen_back(&self) -> bool {
        self.fell_back_at.is_some()
    }

    /// A blank display that lays the picture out as this one would after these changes.
    pub fn reconfigured(&self, features: Features, mode: Mode, confined: Option<Rect>) -> Self {
        let mut other = Self {
            confined,
            fell_back_at: self.fell_back_at,
            ..Self::new(self.size, self.features, self.mode)
        };
        other.configure(self.size, features, mode);
        other
    }

    /// Keeps the picture within part of the terminal, or with `None` gives it all of it.
    pub fn confine(&mut self, area: Option<Rect>) {
        self.confined = area;
    }

    /// Forgets what the terminal shows, so that the next draw clears it and starts again.
    pub fn invalidate(&mut self) {
        self.shown = None;
    }

    /// Whether this is the frame that was drawn last.
    pub fn is_showing(&self, frame: &Frame) -> bool {
        self.picture().is_some_and(|picture| picture.frame.as_ref() == Some(frame))
    }

    /// Whether the picture depends on its frame alone. Scenery that is scrolling in a scaled picture
    /// may be up to half a cell from its place.
    pub fn is_settled(&self) -> bool {
        match self.picture() {
            Some(ShownPicture { medium: Medium::Blocks(encoder), .. }) => {
                encoder.cells.is_settled()
            }
            _ => true,
        }
    }

    /// Has the next draw put such scenery in its place. Changing frames do that by themselves, soon
    /// after the scrolling ends.
    pub fn settle(&mut self) {
        let picture = self.shown.as_mut().and_then(|shown| shown.picture.as_mut());
        if let Some(ShownPicture { medium: Medium::Blocks(encoder), frame, .. }) = picture {
            encoder.cells.settle();
            *frame = None;
        }
    }

    /// Appends the bytes that show `frame`: none if nothing has changed. The overlay's cells, other
    /// than those equal to `Cell::EMPTY`, cover the picture, at their own place in the terminal.
    pub fn draw(&mut self, frame: &Frame, overlay: Option<&Buffer>, out: &mut Vec<u8>) {
        let start = out.len();
        self.update(Some(frame), overlay, out);
        if let Some(allowance) = self.allowance
            && self.mode == Mode::Auto
            && matches!(self.mode(), Mode::Kitty | Mode::Sixel)
        {
            self.late_images = self.late_images << 1 | u8::from(out.len() - start > allowance);
            if self.late_images.count_ones() >= TOO_MANY_LATE {
                (self.late_images, self.fell_back_at) = (0, Some(allowance));
                out.truncate(start);
                self.update(Some(frame), overlay, out);
            }
        }
    }

    /// Appends the bytes that show `buffer` alone, with no picture.
    pub fn draw_buffer(&mut self, buffer: &Buffer, out: &mut Vec<u8>) {
        self.update(None, Some(buffer), out);
    }

    /// Appends the bytes that remove images and reset colours and margins.
    pub fn leave(&mut self, out: &mut Vec<u8>) {
        let mut to = Writer::new(out, &self.features, State::default(), 0);
        restore(std::mem::take(&mut self.has_images), &mut to);
        self.invalidate();
    }

    /// The mode in use, which is never [`Mode::Auto`].
    pub fn mode(&self) -> Mode {
        self.layout().mode()
    }

    /// The cells that the picture takes.
    pub fn picture_area(&self) -> Rect {
        self.layout().area
    }

    /// Whether [`Frame::glyphs`] would be used.
    pub fn wants_text(&self) -> bool {
        !self.is_exact()
    }

    /// Whether every pixel is shown.
    pub fn is_exact(&self) -> bool {
        !matches!(self.layout().method, Method::Scaled(_))
    }

    /// The pixel in the middle of a cell, counted from 0. Outside the picture it is off the screen.
    pub fn to_pixel(&self, column: u16, row: u16) -> (i16, i16) {
        self.layout().to_pixel(column, row)
    }

    fn picture(&self) -> Option<&ShownPicture> {
        self.shown.as_ref()?.picture.as_ref()
    }

    fn layout(&self) -> Layout {
        let whole = self.size.area();
        let no_images = Features { kitty_graphics: false, sixel: false, ..self.features };
        Layout::new(
            self.confined.map_or(whole, |area| area.intersection(whole)),
            if self.has_fallen_back() { &no_images } else { &self.features },
            self.mode,
        )
    }

    fn update(&mut self, frame: Option<&Frame>, overlay: Option<&Buffer>, out: &mut Vec<u8>) {
        let start = out.len();
        let terminal = self.size.area();
        let layout = frame.map(|_| self.layout()).filter(|layout| !layout.area.is_empty());
        self.shown.take_if(|shown| shown.picture.as_ref().map(|picture| picture.layout) != layout);
        let state = self.shown.as_ref().map(|shown| shown.state).unwrap_or_default();
        let mut to = Writer::new(out, &self.features, state, self.size.columns.into());
        let shown = self.shown.get_or_insert_with(|| {
            let is_kitty = layout.is_some_and(|layout| layout.mode() == Mode::Kitty);
            restore(std::mem::replace(&mut self.has_images, is_kitty), &mut to);
            let margin = layout.map_or(Color::Reset, |_| colour(0, &self.features));
            clear(layout, terminal, &mut to);
            Shown { picture: layout.map(ShownPicture::new), overlay: Overlay::new(margin), state }
        });
        shown.overlay.set(overlay, terminal);
        match shown.picture.as_mut().zip(frame) {
            Some((picture, frame)) => picture.draw(frame, &mut shown.overlay, &mut to),
            None => shown.overlay.draw(Rect::ZERO, &mut to),
        }
        shown.state = (to.pen, to.cursor());
        let may_tear = out.len() - start > ATOMIC_WRITE || (self.has_images && out.len() > start);
        if self.features.synchronized && may_tear {
            out.splice(start..start, BEGIN_UPDATE.iter().copied());
            out.extend_from_slice(END_UPDATE);
        }
    }
}

/// Around a picture the terminal is black, whatever its own background.
fn clear(picture: Option<Layout>, terminal: Rect, to: &mut Writer) {
    to.set_pen(Pen { foreground: None, background: picture.map(|_| Tone::of(0)) });
    // A Windows console starts in new-line mode, where moving down also moves left.
    to.bytes(b"\x1b[20l\x1b[2J");
    // GNU screen erases to its default colour.
    if let Some(picture) = picture.filter(|_| to.features.is_multiplexed && !to.features.erase) {
        for at in terminal.positions().filter(|&at| !picture.area.contains(at)) {
            to.move_to(at.x.into(), at.y.into());
            to.bytes(b" ");
            to.advance(1);
        }
    }
}

fn restore(has_images: bool, to: &mut Writer) {
    if has_images {
        Kitty::remove_images(to);
    }
    to.reset();
    if to.features.scroll {
        to.bytes(b"\x1b[r");
    }
}
