//! Where the picture goes in a terminal, and in which mode.

use ratatui::layout::Rect;

use super::grid::{Blocks, WIDEST};
use super::{Features, Mode, Size};
use crate::machine::SCREEN_SIZE;

/// The shape assumed of a cell whose size is unknown.
const USUAL_CELL: (usize, usize) = (8, 16);
/// xterm cuts off a sixel image at 1000 pixels.
const LARGEST_SIXEL_SCALE: usize = 7;
/// Beyond this it is cheaper to let the terminal stretch a kitty image, and looks as sharp.
const LARGEST_KITTY_SCALE: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The cells that the picture takes.
    pub area: Rect,
    pub method: Method,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Half blocks, with each pixel this many columns wide.
    Exact(usize),
    Scaled(Blocks),
    Kitty(Raster),
    Sixel(Raster),
}

/// How an image lies on the cells. Its top left corner is the area's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Raster {
    /// A cell's width and height in the image's dots.
    pub cell: (usize, usize),
    /// The dots across a pixel.
    pub scale: usize,
}

impl Layout {
    /// The best use of `room`. A mode that the terminal cannot show counts as [`Mode::Auto`].
    pub fn new(room: Rect, features: &Features, mode: Mode) -> Self {
        let image = |mode| Self::image(room, features, mode);
        let blocks = match mode {
            Mode::HalfBlocks => Some(Blocks::Halves),
            Mode::Quadrants => Some(Blocks::Quadrants),
            Mode::Sextants => Some(Blocks::Sextants),
            Mode::Octants => Some(Blocks::Octants),
            Mode::Auto | Mode::Kitty | Mode::Sixel => None,
        };
        match blocks {
            Some(Blocks::Halves) => Self::exact(room),
            Some(_) => None,
            None => image(mode)
                .or_else(|| Self::exact(room))
                .or_else(|| image(Mode::Kitty))
                .or_else(|| image(Mode::Sixel)),
        }
        .unwrap_or_else(|| Self::scaled(room, features, blocks.unwrap_or(finest(features))))
    }

    pub fn mode(&self) -> Mode {
        match self.method {
            Method::Exact(_) | Method::Scaled(Blocks::Halves) => Mode::HalfBlocks,
            Method::Scaled(Blocks::Quadrants) => Mode::Quadrants,
            Method::Scaled(Blocks::Sextants) => Mode::Sextants,
            Method::Scaled(Blocks::Octants) => Mode::Octants,
            Method::Kitty(_) => Mode::Kitty,
            Method::Sixel(_) => Mode::Sixel,
        }
    }

    pub fn blocks(&self) -> Blocks {
        if let Method::Scaled(blocks) = self.method { blocks } else { Blocks::Halves }
    }

    /// The columns that each cell of the picture is repeated over.
    pub fn stretch(&self) -> usize {
        if let Method::Exact(scale) = self.method { scale } else { 1 }
    }

    /// The cells in a row of the picture, before stretching.
    pub fn width(&self) -> usize {
        usize::from(self.area.width) / self.stretch()
    }

    /// The pixel in the middle of a cell.
    pub fn to_pixel(self, column: u16, row: u16) -> (i16, i16) {
        let area = self.area;
        // Each is a ratio of pixels to cells.
        let (across, down) = match self.method {
            Method::Kitty(Raster { cell, scale }) | Method::Sixel(Raster { cell, scale }) => {
                ((cell.0, scale), (cell.1, scale))
            }
            _ => ((SCREEN_SIZE, area.width.into()), (SCREEN_SIZE, area.height.into())),
        };
        let pixel = |cell: u16, start: u16, (pixels, cells): (usize, usize)| {
            let halves = (i64::from(cell) - i64::from(start)) * 2 + 1;
            let pixel = (halves * pixels as i64).div_euclid(2 * cells.max(1) as i64);
            pixel.clamp(i16::MIN.into(), i16::MAX.into()) as i16
        };
        (pixel(column, area.x, across), pixel(row, area.y, down))
    }

    fn exact(room: Rect) -> Option<Self> {
        let Size { columns, rows } = Size::EXACT;
        let scale = (room.width / columns).min(room.height / rows);
        let area = centred(room, (columns * scale).into(), (rows * scale).into());
        (scale > 0).then_some(Self { area, method: Method::Exact(scale.into()) })
    }

    fn scaled(room: Rect, features: &Features, blocks: Blocks) -> Self {
        let (width, height) = cell_size(features).unwrap_or(USUAL_CELL);
        let widest = usize::from(room.width).min(WIDEST);
        let rows = usize::from(room.height).min((widest * width + height / 2) / height);
        let columns = widest.min((rows * height + width / 2) / width);
        Self { area: centred(room, columns, rows), method: Method::Scaled(blocks) }
    }

    fn image(mut room: Rect, features: &Features, mode: Mode) -> Option<Self> {
        let fit = |room: Rect, cell: (usize, usize)| {
            let side = (usize::from(room.width) * cell.0).min(usize::from(room.height) * cell.1);
            Raster { cell, scale: side / SCREEN_SIZE }
        };
        let (raster, method): (_, fn(_) -> _) = match mode {
            Mode::Kitty if features.kitty_graphics => {
                let (width, height) = cell_size(features).unwrap_or(USUAL_CELL);
                let mut rasters = (1..=width).map(|shrink| {
                    fit(room, ((width + shrink / 2) / shrink, (height + shrink / 2) / shrink))
                });
                (rasters.find(|raster| raster.scale <= LARGEST_KITTY_SCALE)?, Method::Kitty)
            }
            Mode::Sixel if features.sixel => {
                // An image that touches the last row scrolls the screen.
                room.height = room.height.saturating_sub(1);
                let Raster { cell, scale } = fit(room, cell_size(features)?);
                (Raster { cell, scale: scale.min(LARGEST_SIXEL_SCALE) }, Method::Sixel)
            }
            _ => return None,
        };
        let side = raster.scale * SCREEN_SIZE;
        let area = centred(room, side.div_ceil(raster.cell.0), side.div_ceil(raster.cell.1));
        (side > 0).then_some(Self { area, method: method(raster) })
    }
}

/// A cell's size, if the terminal's answer is believable.
fn cell_size(features: &Features) -> Option<(usize, usize)> {
    let (width, height) = features.cell_size?;
    let believable = (2..=128).contains(&width) && (width..=width * 4).contains(&height);
    believable.then_some((width.into(), height.into()))
}

fn finest(features: &Features) -> Blocks {
    match features {
        Features { octants: true, .. } => Blocks::Octants,
        Features { sextants: true, .. } => Blocks::Sextants,
        Features { quadrants: true, .. } => Blocks::Quadrants,
        _ => Blocks::Halves,
    }
}

fn centred(room: Rect, columns: usize, rows: usize) -> Rect {
    let (columns, rows) = (columns as u16, rows as u16);
    Rect::new(room.x + (room.width - columns) / 2, room.y + (room.height - rows) / 2, columns, rows)
}
