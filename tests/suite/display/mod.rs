//! The display's bytes are fed to a real terminal emulator, and what that shows is checked.

mod blocks;
mod images;
mod legibility;
mod options;
mod scenes;
mod shapes;
mod shimmer;
mod slow_links;
mod word_letters;

use alacritty_terminal::event::VoidListener;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::Cell as TerminalCell;
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term};
use alacritty_terminal::vte::ansi::{self, NamedColor, Processor};
use ratatui::buffer::Buffer;
use ratatui::style::Color;
use ratatui::symbols::pixel::{OCTANTS, QUADRANTS, SEXTANTS};

use fantasy_console::machine::Frame;
use fantasy_console::player::Mode;
use fantasy_console::terminal::{Display, Features, Size, colour};

const SMALL: Size = Size { columns: 80, rows: 24 };
const LARGE: Size = Size { columns: 200, rows: 50 };
const SIZES: [(u16, u16); 3] = [(80, 24), (120, 30), (200, 50)];
const SCALED_MODES: [Mode; 4] = [Mode::HalfBlocks, Mode::Quadrants, Mode::Sextants, Mode::Octants];
/// Every feature but images.
const BLOCKS: Features = Features { kitty_graphics: false, sixel: false, ..Features::ALL };

/// Each size with each kind of block.
fn terminals() -> impl Iterator<Item = (Size, Mode)> {
    let sizes = SIZES.map(|(columns, rows)| Size { columns, rows });
    SCALED_MODES.into_iter().flat_map(move |mode| sizes.map(|size| (size, mode)))
}

/// A display, with a terminal at the other end.
struct Rig {
    display: Display,
    size: Size,
    features: Features,
    mode: Mode,
    terminal: Term<VoidListener>,
    parser: Processor,
}

impl Rig {
    fn new(size: Size, features: Features, mode: Mode) -> Self {
        let config = Config { scrolling_history: 0, ..Config::default() };
        let terminal = Term::new(config, &term_size(size), VoidListener);
        let display = Display::new(size, features, mode);
        let mut rig = Self { display, size, features, mode, terminal, parser: Processor::new() };
        rig.feed(b"\x1b[?1049h");
        rig
    }

    fn configure(&mut self, size: Size, features: Features, mode: Mode) {
        self.terminal.resize(term_size(size));
        if size != self.size {
            // A resize may leave anything on the screen. This fills it with Es.
            self.feed(b"\x1b#8");
        }
        self.display.configure(size, features, mode);
        (self.size, self.features, self.mode) = (size, features, mode);
    }

    fn draw(&mut self, frame: Option<&Frame>, overlay: Option<&Buffer>) -> Vec<u8> {
        let mut bytes = Vec::new();
        match frame {
            Some(frame) => self.display.draw(frame, overlay, &mut bytes),
            None => self.display.draw_buffer(overlay.unwrap_or(&Buffer::default()), &mut bytes),
        }
        self.feed(&bytes);
        bytes
    }

    fn feed(&mut self, bytes: &[u8]) {
        self.parser.advance(&mut self.terminal, bytes);
    }

    fn cell(&self, column: u16, row: u16) -> &TerminalCell {
        &self.terminal.grid()[Line(row.into())][Column(column.into())]
    }

    fn lines(&self) -> Vec<String> {
        let area = self.size.area();
        area.rows().map(|row| row.positions().map(|at| self.cell(at.x, at.y).c).collect()).collect()
    }

    fn buffer(&self) -> Buffer {
        let mut buffer = Buffer::empty(self.size.area());
        for at in self.size.area().positions() {
            let cell = self.cell(at.x, at.y);
            buffer[at].set_char(cell.c).set_fg(shown_colour(cell.fg)).set_bg(shown_colour(cell.bg));
        }
        buffer
    }

    /// The picture's colours, with 8 by 24 dots to a cell. Text counts as its background.
    fn raster(&self) -> Vec<Vec<Color>> {
        let area = self.display.picture_area();
        let dot = |x: u16, y: u16| {
            let cell = self.cell(area.x + x / 8, area.y + y / 24);
            shown_colour(if is_foreground(cell.c, x % 8, y % 24) { cell.fg } else { cell.bg })
        };
        (0..24 * area.height).map(|y| (0..8 * area.width).map(|x| dot(x, y)).collect()).collect()
    }

    /// The column and row where `text` is.
    fn find(&self, text: &str) -> (u16, u16) {
        let lines = self.lines();
        let found = lines
            .iter()
            .zip(0..)
            .find_map(|(line, row)| Some((line[..line.find(text)?].chars().count() as u16, row)));
        found.unwrap_or_else(|| panic!("no {text:?} in\n{}", lines.join("\n")))
    }
}

fn is_foreground(character: char, x: u16, y: u16) -> bool {
    let in_blocks = |(blocks, rows): (&[char], u16)| {
        let pattern = blocks.iter().position(|&block| block == character)?;
        Some(pattern >> (y * rows / 24 * 2 + x / 4) & 1 == 1)
    };
    match character {
        '▁'..='█' => 7 - y / 3 < character as u16 - 0x2580,
        '▉'..='▏' => x < 0x2590 - character as u16,
        _ => {
            [(&QUADRANTS[..], 2), (&SEXTANTS, 3), (&OCTANTS, 4)].into_iter().find_map(in_blocks)
                == Some(true)
        }
    }
}

fn term_size(size: Size) -> TermSize {
    TermSize::new(size.columns.into(), size.rows.into())
}

fn shown_colour(colour: ansi::Color) -> Color {
    match colour {
        ansi::Color::Spec(rgb) => Color::Rgb(rgb.r, rgb.g, rgb.b),
        ansi::Color::Indexed(index) => Color::Indexed(index),
        ansi::Color::Named(NamedColor::Foreground | NamedColor::Background) => Color::Reset,
        ansi::Color::Named(NamedColor::Red) => Color::Red,
        ansi::Color::Named(NamedColor::BrightCyan) => Color::LightCyan,
        ansi::Color::Named(other) => panic!("no test draws in {other:?}"),
    }
}
