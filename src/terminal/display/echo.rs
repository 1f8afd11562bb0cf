//! Paints a picture with the very bytes that painted its like a moment ago.
//!
//! Half blocks cannot scroll by an odd pixel, so a shaking screen is repainted, to and fro between
//! two pictures. On a compressed link, bytes that are sent again cost far less than they did.

use std::sync::Arc;

use super::estimate::Line;
use super::grid::{Cell, Mask, Row, runs};
use super::jolt::{Jolt, Samples};
use super::layout::Layout;
use super::shift::{Movable, displace};
use super::writer::{Pen, State, Writer};

/// How many bytes back zlib can refer to, less a share for those that are not the picture's.
const WINDOW: usize = 31_000;
/// Bytes cost this many times as much when they are new.
const DISCOUNT: i32 = 6;
/// It bounds the time that a frame spends on comparing.
const MOST_KEPT: usize = 4;
/// A painting of no more runs than this has too little to gain.
const FEW_RUNS: u32 = 250;

pub fn is_large(changed: &[Mask]) -> bool {
    changed.iter().map(|&row| runs(row)).sum::<u32>() > FEW_RUNS
}

/// The bytes that painted one picture over another.
struct Painting {
    before: Vec<Row>,
    after: Vec<Row>,
    lines_after: Vec<Line>,
    /// The pen that they start with. They assume nothing of the cursor.
    pen: Pen,
    bytes: Vec<u8>,
    end: State,
}

impl Painting {
    fn repeat(&self, shown: &mut [Row], to: &mut Writer) {
        to.set_pen(self.pen);
        to.bytes(&self.bytes);
        to.resume(self.end);
        let cells = self.before.as_flattened().iter().zip(self.after.as_flattened());
        for (shown, (before, after)) in shown.as_flattened_mut().iter_mut().zip(cells) {
            // A run may have gone over a cell that needed no painting then.
            *shown = if before != after || shown == after { *after } else { Cell::UNKNOWN };
        }
    }
}

/// Recent paintings, each with the bytes that have been sent since it began.
#[derive(Clone, Default)]
pub struct Echoes(Vec<(Arc<Painting>, usize)>);

impl Echoes {
    /// Notes that a frame took this many bytes.
    pub fn age(&mut self, bytes: usize) {
        self.0.iter_mut().for_each(|(_, age)| *age += bytes);
        self.0.retain(|&(_, age)| age < WINDOW);
    }

    /// Whether large paintings have been the rule lately.
    pub fn are_many(&self) -> bool {
        self.0.len() > 2
    }

    /// Keeps what `paint` writes, which must make `before` into `after`, unless zlib cannot.
    pub fn record(
        &mut self,
        (before, after): (&[Row], &[Row]),
        width: usize,
        to: &mut Writer,
        paint: impl FnOnce(&mut Writer),
    ) {
        let (start, pen) = (to.out.len(), to.pen);
        to.lose_cursor();
        paint(to);
        if to.out.len() - start >= WINDOW {
            return;
        }
        let (before, after, bytes) = (before.to_vec(), after.to_vec(), to.out[start..].to_vec());
        let lines_after = Line::all(&after, width);
        let painting =
            Painting { before, after, lines_after, pen, bytes, end: (to.pen, to.cursor()) };
        self.0.insert(0, (Arc::new(painting), 0));
        self.0.truncate(MOST_KEPT);
    }

    /// Repeats a painting, if one gets much nearer to `wanted` than the `direct` move would, and tells
    /// whether it did.
    pub fn repeat(
        &mut self,
        wanted: &Samples,
        Movable { rows: shown, lines }: &mut Movable,
        direct: Jolt,
        layout: &Layout,
        to: &mut Writer,
    ) -> bool {
        // The estimates are rough, so the gain must be clear.
        let enough = direct.cost * 3 / 4;
        let cost = |painting: &Painting| {
            let again = 2 * painting.bytes.len() as i32 / DISCOUNT;
            let forth = (again < enough).then(|| wanted.jolt(&painting.lines_after))?;
            Some((forth.cost + again, forth))
        };
        let costs = self.0.iter_mut().filter_map(|kept| Some((cost(&kept.0)?, kept)));
        let Some(((cost, forth), (painting, age))) = costs.min_by_key(|&((cost, _), _)| cost)
        else {
            return false;
        };
        let back =
            (cost < enough).then(|| Samples::new(&painting.before, layout.width()).jolt(lines));
        let Some(back) = back.filter(|back| cost + back.cost < enough) else { return false };
        displace(back, &painting.before, shown, layout, to);
        painting.repeat(shown, to);
        displace(forth, wanted.picture, shown, layout, to);
        *age = 0;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::super::grid::WIDEST;
    use super::super::{Features, Mode, Size};
    use super::*;

    #[test]
    fn a_painting_is_sent_again_only_while_zlib_remembers_it() {
        let layout = Layout::new(Size::EXACT.area(), &Features::ALL, Mode::HalfBlocks);
        let before = vec![[Cell::flat(0); WIDEST]; 64];
        let after = vec![std::array::from_fn(|x| Cell::flat(1 + x as u8 % 15)); 64];
        for (age, is_repeated) in [(WINDOW - 1, true), (WINDOW, false)] {
            let (mut echoes, mut out, mut shown) = (Echoes::default(), Vec::new(), before.clone());
            let mut to = Writer::new(&mut out, &Features::ALL, State::default(), 128);
            echoes.record((&before, &after), WIDEST, &mut to, |to| to.bytes(b"paint"));
            echoes.age(age);
            let (wanted, mut movable) =
                (Samples::new(&after, WIDEST), Movable::new(&mut shown, &layout));
            let direct = wanted.jolt(&movable.lines);
            assert_eq!(echoes.repeat(&wanted, &mut movable, direct, &layout, &mut to), is_repeated);
            assert_eq!(out == b"paintpaint" && shown == after, is_repeated);
        }
    }
}
