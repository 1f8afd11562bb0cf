//! The sprite and map editors, which share their tools and the choice of sprite.

mod actions;
mod canvas;
mod grid;
mod knobs;
mod map;
mod panels;
mod sprites;

pub use canvas::Tool;
pub use grid::{Block, Point, Transform, point};

use canvas::Canvas;
use grid::{Grid, Region};

/// A sprite's side in pixels, and the sprites in a row of the sheet and in a bank.
const SIDE: i32 = 8;
const ROW: i32 = 16;
const BANK: i32 = 64;

/// How part of a grid lies on the screen, in half-cell pixels.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The pixel at the top left, counted from the grid's own.
    scroll: Point,
    /// Pixels to a cell of the grid.
    scale: i32,
}

impl View {
    fn cell_at(self, pixel: Point) -> Point {
        (pixel + self.scroll).over(self.scale)
    }

    fn pixels_of(self, cells: Region) -> Region {
        Region {
            corner: cells.corner.times(self.scale) - self.scroll,
            size: cells.size.times(self.scale),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum PaintZone {
    Canvas(View),
    Sheet(View),
}

/// What keeps the tool down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Hold {
    Mouse,
    Shift,
    /// It stays down until a key or a click lifts it.
    Latch,
}

#[derive(Clone, Copy)]
pub struct PaintPlace {
    sprite: Point,
    span: i32,
    cursors: [Point; 2],
}

#[derive(Clone, Copy)]
struct Animation {
    /// The first frame, while it plays.
    start: Option<Point>,
    frames: i32,
    /// Frames a second.
    rate: i32,
    ticks: u32,
}

pub struct Painter {
    /// The sheet's, then the map's.
    canvases: [Canvas; 2],
    hold: Hold,
    /// The tool that the picker gives way to.
    last_tool: Tool,
    clipboards: [Option<Block>; 2],
    colour: u8,
    /// Its column and row in the sheet.
    sprite: Point,
    /// The sprites along each side of the sprite editor's view.
    span: i32,
    /// The sprites that the map editor lays at once.
    stamp: Point,
    /// In sprites.
    sheet_scroll: Point,
    map_view: Option<View>,
    is_wide: bool,
    /// Where a drag began in the sheet, or where a pan last was.
    grab: Point,
    animation: Animation,
}

impl Default for Painter {
    fn default() -> Self {
        let mut painter = Self {
            canvases: [Grid::Sheet, Grid::Map].map(Canvas::new),
            hold: Hold::Latch,
            last_tool: Tool::Pencil,
            clipboards: [None, None],
            colour: 7,
            sprite: Point::default(),
            span: 1,
            stamp: point(1, 1),
            sheet_scroll: Point::default(),
            map_view: None,
            is_wide: false,
            grab: Point::default(),
            animation: Animation { start: None, frames: 2, rate: 6, ticks: 0 },
        };
        // Sprite 0 is the map's empty tile, so art starts at 1.
        painter.choose(point(1, 0));
        painter
    }
}

impl Painter {
    pub fn is_busy(&self) -> bool {
        self.canvases.iter().any(Canvas::is_busy)
    }

    pub fn lift(&mut self) {
        self.canvases.iter_mut().for_each(Canvas::end);
    }

    pub fn is_animating(&self) -> bool {
        self.animation.start.is_some()
    }

    pub fn tick(&mut self) {
        self.animation.ticks = self.animation.ticks.wrapping_add(1);
    }

    pub fn place(&self) -> PaintPlace {
        let cursors = self.canvases.each_ref().map(|canvas| canvas.cursor);
        PaintPlace { sprite: self.sprite, span: self.span, cursors }
    }

    pub fn go_to(&mut self, place: PaintPlace) {
        (self.sprite, self.span) = (place.sprite, place.span);
        for (canvas, cursor) in self.canvases.iter_mut().zip(place.cursors) {
            (canvas.cursor, canvas.selection) = (cursor, None);
        }
    }

    fn number(&self) -> i32 {
        self.sprite.y * ROW + self.sprite.x
    }

    /// The chosen sprites, moved in from the sheet's edge if they would overhang it.
    fn chosen(&self, grid: Grid) -> Region {
        let size = if grid == Grid::Sheet { point(self.span, self.span) } else { self.stamp };
        let corner = Region::sized(ROW + 1 - size.x, ROW + 1 - size.y).nearest(self.sprite);
        Region { corner, size }
    }

    /// The cells that the tools can reach.
    fn bounds(&self, grid: Grid) -> Region {
        match grid {
            Grid::Sheet => {
                View { scroll: Point::default(), scale: SIDE }.pixels_of(self.chosen(grid))
            }
            Grid::Map => grid.bounds(),
        }
    }

    fn brush(&self, grid: Grid) -> Block {
        let chosen = self.chosen(grid);
        let number = |at: Point| (at.y * ROW + at.x) as u8;
        match grid {
            Grid::Sheet => Block::single(self.colour),
            Grid::Map => Block::from_fn(chosen.size, |at| number(chosen.corner + at)),
        }
    }

    /// The cursor keeps its place within the view.
    fn choose(&mut self, sprite: Point) {
        let before = self.bounds(Grid::Sheet);
        self.sprite = Region::sized(ROW, ROW).nearest(sprite);
        let bounds = self.bounds(Grid::Sheet);
        let canvas = &mut self.canvases[Grid::Sheet as usize];
        canvas.cursor = bounds.nearest(canvas.cursor - before.corner + bounds.corner);
        canvas.selection = None;
    }
}

fn sprite_at(number: i32) -> Point {
    point(number % ROW, number / ROW)
}

/// The block of sprites that is so many blocks on, reading along the rows and round the sheet.
fn block_after(block: Region, by: Point) -> Point {
    let x = block.corner.x + by.x * block.size.x;
    let rows = by.y + x.div_euclid(ROW);
    point(x.rem_euclid(ROW), (block.corner.y + rows * block.size.y).rem_euclid(ROW))
}
