//! A letter in its font's own pixels.

use super::super::colours::contrast;
use super::super::grid::bits;
use super::super::scale::Pixels;
use super::line::Letter;

/// No font's letters are wider or taller.
const SIDE: i32 = 8;

#[derive(Clone, Copy)]
pub struct Shape {
    pub ink: Bitmap,
    /// With its colour. Only letters of the usual size have one.
    pub outline: Option<(Bitmap, u8)>,
    /// Without the gaps after and below it.
    pub columns: i32,
    pub rows: i32,
    /// The screen's pixels to each, across and down.
    pub scale: (i32, i32),
}

impl Shape {
    /// A letter of the usual size comes without its shape, but the screen shows that in any font.
    pub fn of(letter: &Letter, pixels: &Pixels) -> Self {
        let (ink, outline, [wide, tall]) = match letter.enlarged {
            Some(shape) => {
                let is_set = |x: i32, y: i32| shape.rows[y as usize] >> x & 1 == 1;
                (Bitmap::new(0, SIDE, SIDE, is_set), None, shape.scale)
            }
            None => {
                let outline = bits(letter.outline.colours.into()).map(|colour| colour as u8);
                let clearest = outline.max_by_key(|&colour| contrast(colour, letter.colour));
                let outline =
                    clearest.map(|colour| (Bitmap::read(letter, 1, colour, pixels), colour));
                (Bitmap::ink(letter, pixels), outline, [1, 1])
            }
        };
        let scale = (i32::from(wide.max(1)), i32::from(tall.max(1)));
        let (used_columns, used_rows) = ink.size();
        let columns = (letter.width / scale.0 - 1).clamp(used_columns.max(1), SIDE);
        let rows = (letter.height / scale.1 - 1).clamp(used_rows.max(1), SIDE);
        Self { ink, outline, columns, rows, scale }
    }
}

/// A letter's pixels, and a margin of one around them.
#[derive(Clone, Copy)]
pub struct Bitmap([u16; SIDE as usize + 2]);

impl Bitmap {
    fn new(margin: i32, columns: i32, rows: i32, is_set: impl Fn(i32, i32) -> bool) -> Self {
        let mut bitmap = Self([0; _]);
        for y in -margin..rows.min(SIDE) + margin {
            for x in -margin..columns.min(SIDE) + margin {
                bitmap.0[(y + 1) as usize] |= u16::from(is_set(x, y)) << (x + 1);
            }
        }
        bitmap
    }

    /// Where the screen has this colour, in and around a letter's box.
    fn read(letter: &Letter, margin: i32, colour: u8, pixels: &Pixels) -> Self {
        Self::new(margin, letter.width, letter.height, |x, y| {
            let row = pixels.get((letter.y + y) as usize);
            row.and_then(|row| row.get((letter.x + x) as usize)) == Some(&colour)
        })
    }

    /// In the gaps after and below a letter, its colour is the background's, unless it is a tail.
    fn ink(letter: &Letter, pixels: &Pixels) -> Self {
        let all = Self::read(letter, 0, letter.colour, pixels);
        let is_tail = |x: i32, y: i32| (x - 1..=x + 1).any(|x| all.is_set(x, y - 1));
        Self::new(0, letter.width - 1, letter.height, |x, y| {
            all.is_set(x, y) && (y < letter.height - 1 || is_tail(x, y))
        })
    }

    pub fn is_set(self, x: i32, y: i32) -> bool {
        self.0[(y + 1) as usize] >> (x + 1) & 1 == 1
    }

    /// The columns and rows as far as the last that is used.
    fn size(self) -> (i32, i32) {
        let columns = self.0.iter().fold(1, |all, row| all | row).ilog2();
        (columns as i32, self.0.iter().rposition(|&row| row != 0).unwrap_or(0) as i32)
    }
}
