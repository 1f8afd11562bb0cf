//! Moves what the terminal already shows, when the picture has scrolled.
//!
//! A band of rows moves up or down within top and bottom margins. A stretch of a row moves sideways
//! when characters are deleted at one end of it and inserted at the other.

use std::ops::Range;

use super::Features;
use super::estimate::Line;
use super::grid::{Cell, Mask, Row, WIDEST, move_within, runs};
use super::jolt::Jolt;
use super::layout::Layout;
use super::motion::{Band, Motion, Slide};
use super::writer::{Pen, Writer};
use crate::machine::palette::COLOUR_COUNT;

/// A change of colour costs about as much as mending the ends of this many rows.
const ROWS_WORTH_A_COLOUR: usize = 3;

/// Looking for motion takes as long as painting. On a compressed link, whose server has many players
/// and where a missed move costs less, a search that finds little is not repeated for this many
/// frames, unless the picture gets busier.
const REST: u8 = 29;
/// This much more change is a few sprites, not a scroll.
const FLURRY: u32 = 150;
/// A saving of one part in this many is slight.
const SLIGHT: i32 = 32;
/// A picture that costs more than this to paint may be shaking, so the search does not rest.
const CALM: i32 = 3000;
/// On a compressed link, rows move each their own way only to save over one part in this many.
const UNEVEN: i32 = 10;
/// A jolt that leaves less than one part in this many to paint is taken with no further search.
const PLAIN_WIN: i32 = 4;

/// The cells that the terminal shows, with `lines` to search until they are moved.
pub struct Movable<'a> {
    pub rows: &'a mut [Row],
    pub lines: Vec<Line>,
}

impl<'a> Movable<'a> {
    pub fn new(rows: &'a mut [Row], layout: &Layout) -> Self {
        Self { lines: Line::all(rows, layout.width()), rows }
    }
}

#[derive(Clone, Default)]
pub struct Shifter {
    /// How much changed in the calmest frame since the last search.
    busyness: u32,
    resting: u8,
}

impl Shifter {
    /// To be asked once a frame.
    pub fn is_worth_looking(&mut self, changed: &[Mask], features: &Features) -> bool {
        if !(features.scroll && features.is_compressed) {
            return features.scroll;
        }
        let in_row = |&row: &Mask| row.count_ones() + 4 * runs(row);
        let busyness: u32 = changed.iter().map(in_row).sum();
        let rests = self.resting > 0 && busyness <= self.busyness * 5 / 4 + FLURRY;
        *self = if rests {
            Self { busyness: self.busyness.min(busyness), resting: self.resting - 1 }
        } else {
            Self { busyness, resting: 0 }
        };
        !rests
    }

    /// Moves cells, in the terminal and in `shown`, where that saves painting, and tells whether it
    /// did. A `jolt` is preferred. Rows that are not `free` have something else on them, and stay.
    pub fn shift(
        &mut self,
        wanted: &[Row],
        Movable { rows: shown, lines }: Movable,
        jolt: Option<Jolt>,
        free: &[bool],
        layout: &Layout,
        to: &mut Writer,
    ) -> bool {
        let wins = |jolt: &Jolt| jolt.cost_in_place > CALM.max(jolt.cost * PLAIN_WIN);
        if let Some(jolt) = jolt.filter(wins) {
            displace(jolt, wanted, shown, layout, to);
            return true;
        }
        let motion = Motion::new(wanted, &lines, free, layout.width());
        let mut slides = motion.slides();
        let band = motion.band(&slides);
        let (in_place, cost) = (motion.cost(&[], None), motion.cost(&slides, band.as_ref()));
        let is_slight = band.is_none() && (in_place - cost) * SLIGHT <= in_place;
        self.resting = if is_slight && in_place < CALM { REST } else { 0 };
        if cost == in_place || (is_slight && to.features.is_compressed) {
            return false;
        }
        if let Some(jolt) = jolt.filter(|&jolt| motion.cost_after(jolt) <= cost + cost / UNEVEN) {
            displace(jolt, wanted, shown, layout, to);
            return true;
        }
        if let Some(Band { rows, down, .. }) = band {
            scroll(rows, down, shown, layout, to);
            let lines = Line::all(shown, layout.width());
            slides = Motion::new(wanted, &lines, free, layout.width()).slides();
        }
        slide(slides, wanted, shown, layout, to);
        true
    }
}

/// Moves the whole picture. The same command for every row compresses to next to nothing.
pub fn displace(jolt: Jolt, wanted: &[Row], shown: &mut [Row], layout: &Layout, to: &mut Writer) {
    if jolt.down != 0 {
        scroll(0..shown.len(), jolt.down, shown, layout, to);
    }
    if jolt.right != 0 {
        let slides = (0..shown.len()).map(|row| Slide::along(row, layout.width(), jolt.right));
        slide(slides.collect(), wanted, shown, layout, to);
    }
}

fn slide(slides: Vec<Slide>, wanted: &[Row], shown: &mut [Row], layout: &Layout, to: &mut Writer) {
    if slides.is_empty() {
        return;
    }
    let fill = write_slides(&slides, wanted, layout, to);
    for slide in slides {
        let fill = if is_gap_sure(&slide, layout, to) { fill } else { Cell::UNKNOWN };
        move_within(&mut shown[slide.row][slide.cells], slide.right, fill);
    }
}

/// Whether the gap behind a slide is sure to be blank. tmux blanks no more cells than an insertion
/// pushes along, which near the terminal's edge is too few.
fn is_gap_sure(Slide { cells, right, .. }: &Slide, layout: &Layout, to: &Writer) -> bool {
    let distance = right.unsigned_abs();
    let gap_end = if *right > 0 { cells.start + distance } else { cells.end };
    let pushed = to.columns - usize::from(layout.area.x) - gap_end * layout.stretch();
    // At the very edge nothing is inserted.
    pushed == 0 || pushed >= distance * layout.stretch()
}

fn scroll(band: Range<usize>, down: isize, shown: &mut [Row], layout: &Layout, to: &mut Writer) {
    let top = usize::from(layout.area.y) + band.start;
    to.default_background();
    to.control_pair(top + 1, top + band.len(), b'r');
    to.lose_cursor();
    to.move_to(0, top);
    to.control(down.unsigned_abs(), if down > 0 { b'L' } else { b'M' });
    to.bytes(b"\x1b[r");
    to.lose_cursor();
    move_within(&mut shown[band], down, [Cell::UNKNOWN; WIDEST]);
}

/// Returns what the cells left behind now hold.
fn write_slides(slides: &[Slide], wanted: &[Row], layout: &Layout, to: &mut Writer) -> Cell {
    let (area, stretch, width) = (layout.area, layout.stretch(), layout.width());
    let is_flush = usize::from(area.right()) == to.columns;
    // Such a row needs no insertion if blank cells follow it in from the margin.
    let pulls_margin = |slide: &Slide| slide.cells.end == width && slide.right < 0 && !is_flush;
    let pulling = slides.iter().filter(|slide| pulls_margin(slide)).count();
    let pulls =
        pulling > ROWS_WORTH_A_COLOUR && (2 * pulling >= slides.len() || !to.features.erase);
    if pulls {
        to.default_background();
    } else if to.features.erase {
        to.set_pen(Pen { foreground: None, background: Some(best_fill(slides, wanted, to.pen)) });
    }
    // All deleting comes before all inserting, so that the cursor mostly moves straight down.
    for command in [b'P', b'@'] {
        for slide @ Slide { row, cells, right, .. } in slides {
            let is_at_start = (*right < 0) == (command == b'P');
            let is_at_edge = is_flush && cells.end == width;
            if !is_at_start && (is_at_edge || (to.pen.background.is_none() && pulls_margin(slide)))
            {
                continue;
            }
            let distance = right.unsigned_abs();
            let x = if is_at_start { cells.start } else { cells.end - distance };
            to.move_to(usize::from(area.x) + x * stretch, usize::from(area.y) + row);
            to.control(distance * stretch, command);
        }
    }
    to.pen.background.filter(|_| to.features.erase).map_or(Cell::UNKNOWN, Cell::flat)
}

/// The colour that is most often wanted where the slides leave a gap, unless the one in hand
/// is nearly as good.
fn best_fill(slides: &[Slide], wanted: &[Row], pen: Pen) -> u8 {
    let mut votes = [0; COLOUR_COUNT];
    if let Some(colour) = pen.background {
        votes[usize::from(colour)] = ROWS_WORTH_A_COLOUR;
    }
    for Slide { row, cells, right, .. } in slides {
        let cell = wanted[*row][if *right > 0 { cells.start } else { cells.end - 1 }];
        if cell.is_flat() {
            votes[usize::from(cell.background())] += 1;
        }
    }
    (0..COLOUR_COUNT).max_by_key(|&colour| votes[colour]).unwrap_or(0) as u8
}
