//! The list of carts, beside the chosen one's label.

mod art;
mod order;

use std::time::{Duration, Instant};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Constraint, Margin, Position, Rect};
use ratatui::text::{Line, Span};

use super::navigation::Navigation;
use super::parties::PartyList;
use super::slots::describe;
use super::text::put_row;
use super::theme::{self, BLACK, BLUE, GREEN, LILAC, NAVY, PLUM, SILVER, SLATE, WHITE, YELLOW};
use crate::machine::Frame;
use crate::player::client::EXACT_CELLS;
use crate::player::event::{Key, KeyEvent, MouseAction, MouseEvent};
use crate::player::intent::Intent;
use crate::player::library::{Entry, Library};
use crate::player::settings::Bindings;
use crate::player::storage::places::{Places, Slot, Summary};
use art::{LOGO_ROWS, blank_label, draw_logo};
use order::{Order, Row};

const LIST_WIDTH: u16 = 29;
const GAP: u16 = 3;
const LONGEST_ENTRY: usize = 24;
/// Carts are read for this long at a time, between keys.
const READING_SLICE: Duration = Duration::from_millis(8);
/// How often a search takes in the titles that have been read meanwhile.
const SEARCH_PERIOD: Duration = Duration::from_millis(250);
/// How long Enter waits for titles, in a search that has found nothing yet.
const SEARCH_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Prompt {
    Find,
    Join,
    Watch,
}

struct Preview {
    title: String,
    byline: String,
    label: Frame,
    /// Where it was left.
    place: Option<Summary>,
}

pub struct Launcher {
    library: Library,
    /// How many of its carts have been read, from the first.
    read: usize,
    last_search: Option<Instant>,
    places: Option<Places>,
    order: Order,
    /// Those that match what has been typed.
    shown: Vec<Row>,
    selected: usize,
    /// The first of them that is on the screen, and where.
    top: usize,
    list_area: Rect,
    prompt: Option<Prompt>,
    typed: String,
    preview: Option<Preview>,
    has_rooms: bool,
    pub parties: PartyList,
}

impl Launcher {
    /// With `places`, the cart that was last played starts out selected.
    pub fn new(library: Library, places: Option<Places>, has_rooms: bool) -> Self {
        let mut launcher = Self {
            library,
            read: 0,
            last_search: None,
            places,
            order: Order::default(),
            shown: Vec::new(),
            selected: 0,
            top: 0,
            list_area: Rect::ZERO,
            prompt: None,
            typed: String::new(),
            preview: None,
            has_rooms,
            parties: PartyList::default(),
        };
        launcher.arrange(None);
        let latest = launcher.shown.iter().enumerate().rev().max_by_key(|(_, row)| row.played);
        launcher.select(latest.map_or(0, |(index, _)| index));
        launcher
    }

    /// Takes in what has been played since it was last shown.
    pub fn refresh(&mut self) {
        self.arrange(self.entry().cloned());
    }

    fn arrange(&mut self, keep: Option<Entry>) {
        let remembered = self.places.as_ref().map(Places::remembered).unwrap_or_default();
        self.order = Order::new(&self.library, &remembered, !self.is_reading());
        self.filter(keep);
    }

    /// Whether some carts' titles are still unknown.
    pub fn is_reading(&self) -> bool {
        self.read < self.library.entries().len()
    }

    /// Reads some more carts, and tells whether the list may have changed.
    pub fn read_some(&mut self) -> bool {
        self.is_reading() && self.read_for(READING_SLICE)
    }

    fn read_for(&mut self, time: Duration) -> bool {
        let started = Instant::now();
        while self.is_reading() && started.elapsed() < time {
            self.library.entries()[self.read].details();
            self.read += 1;
        }
        let is_search_due = self.prompt == Some(Prompt::Find)
            && self.last_search.is_none_or(|last| last.elapsed() >= SEARCH_PERIOD);
        if !self.is_reading() {
            self.arrange(self.entry().cloned());
        } else if is_search_due {
            self.last_search = Some(Instant::now());
            self.filter(self.entry().cloned());
        }
        is_search_due || !self.is_reading()
    }

    fn toggle_favourite(&mut self) {
        let (Some(places), Some(entry)) = (&self.places, self.entry()) else { return };
        // If the disk refuses, no star appears.
        _ = places
            .set_favourite(&Places::key(&entry.path), !self.shown[self.selected].is_favourite);
        self.refresh();
    }

    /// Plays the selected cart, from its place if it has one and `continues`.
    fn choose(&mut self, continues: bool) -> Option<Intent> {
        if self.shown.is_empty() && self.is_reading() {
            self.read_for(SEARCH_PATIENCE);
        }
        let path = self.entry()?.path.clone();
        let continues = continues && self.preview().place.is_some();
        self.end_prompt();
        Some(if continues { Intent::Continue(path) } else { Intent::Play(path) })
    }

    /// Follows the folders, keeping the same cart selected, and tells whether they have changed.
    pub fn set_library(&mut self, library: &Library) -> bool {
        let selected = self.entry().cloned();
        let has_changed = self.library != *library;
        if has_changed {
            (self.library, self.read) = (library.clone(), 0);
            self.arrange(selected);
        }
        has_changed
    }

    pub fn asks_for_doctor(&self, event: &KeyEvent) -> bool {
        event.text == Some('?') && self.prompt.is_none()
    }

    pub fn key(&mut self, event: &KeyEvent, bindings: &Bindings) -> Option<Intent> {
        if !event.is_down() {
            return None;
        }
        let page = self.list_area.height.max(1) as isize;
        match (event.key, event.text, self.prompt) {
            (_, Some(character), Some(_)) => self.paste(&character.to_string()),
            (Key::Backspace, _, Some(_)) => {
                self.typed.pop();
                self.filter(self.entry().cloned());
            }
            (Key::PageUp, ..) => self.scroll(-page),
            (Key::PageDown, ..) => self.scroll(page),
            (Key::Home, ..) => self.scroll(isize::MIN),
            (Key::End, ..) => self.scroll(isize::MAX),
            (_, Some('/'), _) => self.prompt = Some(Prompt::Find),
            _ if Navigation::of_key(event, bindings).is_some() => {
                return self.step(Navigation::of_key(event, bindings)?);
            }
            (_, Some('a'), _) => return self.choose(false),
            (_, Some('f'), _) => self.toggle_favourite(),
            (_, Some('q'), _) => return Some(Intent::Quit),
            (_, Some('j'), _) if self.has_rooms => self.prompt = Some(Prompt::Join),
            (_, Some('w'), _) if self.has_rooms => self.prompt = Some(Prompt::Watch),
            _ => {}
        }
        None
    }

    /// Adds to what is being typed, if anything is.
    pub fn paste(&mut self, text: &str) {
        if self.prompt.is_some() {
            let room = LONGEST_ENTRY.saturating_sub(self.typed.chars().count());
            self.typed.extend(text.chars().filter(|c| !c.is_control()).take(room));
            self.filter(None);
        }
    }

    pub fn step(&mut self, step: Navigation) -> Option<Intent> {
        let (count, page) = (self.shown.len().max(1), self.list_area.height as isize);
        match (step, self.prompt) {
            (Navigation::Up, Some(Prompt::Join | Prompt::Watch)) => self.parties.select_next(-1),
            (Navigation::Down, Some(Prompt::Join | Prompt::Watch)) => self.parties.select_next(1),
            (Navigation::Up, _) => self.select((self.selected + count - 1) % count),
            (Navigation::Down, _) => self.select((self.selected + 1) % count),
            (Navigation::Left, _) => self.scroll(-page),
            (Navigation::Right, _) => self.scroll(page),
            (Navigation::Choose, Some(Prompt::Join)) => {
                return Some(Intent::Join(self.take_code()));
            }
            (Navigation::Choose, Some(Prompt::Watch)) => {
                return Some(Intent::Spectate(self.take_code()));
            }
            (Navigation::Choose, _) => return self.choose(true),
            (Navigation::Back, _) => _ = self.end_prompt(),
        }
        None
    }

    /// A click selects a cart, and a second click plays it.
    pub fn mouse(&mut self, event: &MouseEvent) -> Option<Intent> {
        let is_on_list = self.list_area.contains(Position::new(event.column, event.row));
        match event.action {
            MouseAction::Wheel(turn) => self.scroll(-isize::from(turn)),
            MouseAction::Press(1) if is_on_list => {
                let clicked = self.top + usize::from(event.row - self.list_area.y);
                if clicked == self.selected {
                    return self.step(Navigation::Choose);
                } else if clicked < self.shown.len() {
                    self.select(clicked);
                }
            }
            _ => {}
        }
        None
    }

    fn entry(&self) -> Option<&Entry> {
        self.library.entries().get(self.shown.get(self.selected)?.index)
    }

    fn select(&mut self, index: usize) {
        (self.selected, self.preview) = (index, None);
    }

    fn scroll(&mut self, by: isize) {
        self.select(
            self.selected.saturating_add_signed(by).min(self.shown.len().saturating_sub(1)),
        );
    }

    /// The code that was typed, or else the selected party's.
    fn take_code(&mut self) -> String {
        let typed = self.end_prompt();
        self.parties.selected_code().filter(|_| typed.is_empty()).unwrap_or(typed)
    }

    fn end_prompt(&mut self) -> String {
        let typed = std::mem::take(&mut self.typed);
        self.prompt = None;
        self.filter(self.entry().cloned());
        typed
    }

    fn filter(&mut self, keep: Option<Entry>) {
        let is_finding = self.prompt == Some(Prompt::Find);
        let wanted = if is_finding { self.typed.to_lowercase() } else { String::new() };
        let entries = self.library.entries();
        let kept = keep.and_then(|keep| entries.iter().position(|entry| *entry == keep));
        self.shown = self.order.matching(entries, &wanted, kept);
        let kept = self.shown.iter().position(|row| Some(row.index) == kept);
        self.select(kept.unwrap_or(0));
    }

    fn preview(&mut self) -> &Preview {
        let preview = self.preview.take().unwrap_or_else(|| {
            let name = self.entry().map_or("No cart has that name", |entry| &entry.name).to_owned();
            let (title, byline, label) = match self.entry().map(|entry| entry.path.preview()) {
                Some(Ok(found)) => {
                    let byline = found.author.map(|author| format!("by {author}"));
                    (found.title, byline.unwrap_or_default(), found.label)
                }
                Some(Err(_)) => (name.clone(), "cannot be read; Enter tells why".into(), None),
                None => (name.clone(), String::new(), None),
            };
            let kept = self.places.as_ref().zip(self.entry());
            let place = kept.and_then(|(places, entry)| {
                places.summary(&Places::key(&entry.path), Slot::Latest)
            });
            let place = place.filter(|place| place.ticks.is_some());
            Preview { title, byline, label: label.unwrap_or_else(|| blank_label(&name)), place }
        });
        self.preview.insert(preview)
    }

    pub fn label(&mut self) -> &Frame {
        &self.preview().label
    }

    /// The cells that the label may take.
    pub fn label_area(whole: Rect) -> Rect {
        layout(whole).1
    }

    /// Draws all but the label, for which it leaves `picture` clear. With none, the list has the
    /// whole width.
    pub fn render(&mut self, whole: Rect, picture: Option<Rect>) -> Buffer {
        let mut cells = theme::sheet(whole, BLACK);
        let hole = picture.unwrap_or_default().intersection(whole);
        hole.positions().for_each(|at| cells[at] = Cell::EMPTY);
        let (side, label) = layout(whole);
        let mut side = if picture.is_some() {
            side
        } else {
            Rect { x: 1, width: whole.width.saturating_sub(2), ..side }
        };
        // The list keeps its height as the hints change.
        let foot_rows = [(None, true), (self.prompt, true)]
            .map(|(prompt, has_place)| self.hints(prompt, has_place, whole).len() as u16);
        let foot_top = whole.bottom().saturating_sub(foot_rows[0].max(foot_rows[1]));
        side.height = side.height.min(foot_top.saturating_sub(side.y));
        let parties = self.parties.lines(matches!(self.prompt, Some(Prompt::Join | Prompt::Watch)));
        if !parties.is_empty() {
            let rows = (parties.len() as u16 + 1).min(side.height);
            (0..).zip(parties).for_each(|(row, line)| put_row(&mut cells, side, row, line));
            side = Rect { y: side.y + rows, height: side.height - rows, ..side };
        } else if side.height >= LOGO_ROWS + 9 && side.width == LIST_WIDTH {
            draw_logo(&mut cells, side);
            side = Rect { y: side.y + LOGO_ROWS + 1, height: side.height - LOGO_ROWS - 1, ..side };
        }
        self.list_area = Rect {
            height: side.height.saturating_sub(1 + u16::from(self.places.is_some())),
            ..side
        };
        self.draw_list(&mut cells);
        let place = self.preview().place.as_ref().map(describe);
        if let Some(place) = &place {
            let line = Line::styled(format!("  Continue: {place}"), theme::ink(GREEN));
            put_row(&mut cells, side, self.list_area.height, line);
        }
        put_row(&mut cells, side, side.height.saturating_sub(1), self.status());

        let Preview { title, byline, .. } = self.preview();
        let below = picture.map(|picture| Rect { y: picture.bottom(), height: 2, ..label });
        let below = below.unwrap_or_default().intersection(whole);
        for (row, text, ink) in [(0, title, WHITE), (1, byline, LILAC)] {
            let line = Line::styled(text, theme::ink(ink));
            let fits = line.width() <= below.width.into();
            put_row(&mut cells, below, row, if fits { line.centered() } else { line });
        }

        let hints = self.hints(self.prompt, place.is_some(), whole);
        let foot = Rect { y: whole.bottom().saturating_sub(hints.len() as u16), ..whole };
        let foot = foot.intersection(whole);
        cells.merge(&theme::sheet(foot, NAVY));
        (0..).zip(hints).for_each(|(row, line)| put_row(&mut cells, foot, row, line.centered()));
        cells
    }

    fn draw_list(&mut self, cells: &mut Buffer) {
        let (area, rows) = (self.list_area, usize::from(self.list_area.height.max(1)));
        self.top = self.top.clamp((self.selected + 1).saturating_sub(rows), self.selected);
        self.top = self.top.min(self.shown.len().saturating_sub(rows));
        for (row, (place, shown)) in
            (0..).zip(self.shown.iter().enumerate().skip(self.top).take(rows))
        {
            let entry = &self.library.entries()[shown.index];
            let is_selected = place == self.selected;
            let ink = if entry.path.disk_path().is_some() { SILVER } else { BLUE };
            let (heading, rest) = captions(entry, area.width > LIST_WIDTH);
            let mut line = item(&heading, is_selected, ink);
            line.push_span(Span::styled(
                format!("  {rest}"),
                theme::ink(if is_selected { LILAC } else { SLATE }),
            ));
            put_row(cells, area, row, line);
            let mark =
                if shown.is_favourite { Some(" ★") } else { shown.is_recent.then_some(" •") };
            if let Some(mark) = mark {
                put_row(
                    cells,
                    area,
                    row,
                    Line::from(Span::styled(mark, theme::ink(YELLOW))).right_aligned(),
                );
            }
        }
    }

    fn status(&self) -> Line<'_> {
        let Some(prompt) = self.prompt else {
            let folder = self.entry().map_or("", |entry| &entry.folder);
            let place = format!("  {} of {}  {folder}", self.selected + 1, self.shown.len());
            return Line::styled(place, theme::ink(SLATE));
        };
        let question = if prompt == Prompt::Find { "Find: " } else { "Room code: " };
        let typed = Span::styled(format!("{}_", self.typed), theme::ink(WHITE));
        Line::from_iter([Span::styled(question, theme::ink(YELLOW)), typed])
    }

    fn hints(&self, prompt: Option<Prompt>, has_place: bool, whole: Rect) -> Vec<Line<'static>> {
        let rooms = [("j", "join"), ("w", "watch")].into_iter().filter(|_| self.has_rooms);
        let enter = ("enter", if has_place { "continue" } else { "play" });
        let hints = match prompt {
            Some(Prompt::Find) => vec![("↑↓", "choose"), enter, ("esc", "cancel")],
            Some(_) if !self.parties.listed.is_empty() => {
                vec![("↑↓", "choose, or type a code"), ("enter", "go in"), ("esc", "cancel")]
            }
            Some(_) => vec![("enter", "go in"), ("esc", "cancel")],
            // It is one row in 80 columns.
            None => (Some(("↑↓", "choose")).filter(|_| !self.has_rooms && !has_place).into_iter())
                .chain([enter])
                .chain(has_place.then_some(("a", "afresh")))
                .chain([("/", "find"), ("f", "star")])
                .chain(rooms)
                .chain([
                    ("?", if self.has_rooms { "check" } else { "terminal check" }),
                    ("q", "quit"),
                ])
                .collect(),
        };
        theme::hint_rows(&hints, whole.width)
    }
}

fn item(text: &str, is_selected: bool, ink: u8) -> Line<'static> {
    match is_selected {
        true => Line::styled(format!("> {text}"), theme::on(WHITE, PLUM)),
        false => Line::styled(format!("  {text}"), theme::ink(ink)),
    }
}

/// What a cart's row begins with, and what else may help to know it by.
fn captions(entry: &Entry, is_wide: bool) -> (String, String) {
    let (details, heading) = (entry.details(), entry.heading());
    let letters = |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let is_news = |text: &&String| letters(text) != letters(heading);
    let other = Some(&entry.name).filter(|name| is_news(name) || !entry.folder.is_empty());
    let other = other.or(Some(&details.title).filter(is_news));
    let has_room = is_wide || other.is_none() && entry.path.disk_path().is_some();
    let author = details.author.as_ref().filter(|_| has_room);
    let rest = [other.cloned(), author.cloned()].into_iter().flatten().collect::<Vec<_>>();
    (heading.to_owned(), format!("{}{}", entry.folder, rest.join(", ")))
}

/// The list's column and the label's square, which leave two rows for the caption and one for keys.
fn layout(whole: Rect) -> (Rect, Rect) {
    let room = Rect { height: whole.height.saturating_sub(1), ..whole }.inner(Margin::new(1, 1));
    let list_width = LIST_WIDTH.min(room.width / 2);
    let beside = room.width.saturating_sub(list_width + GAP);
    let rows = (beside / 2).min(room.height.saturating_sub(1)).min(EXACT_CELLS.height);
    let width = Constraint::Length(list_width + GAP + rows * 2);
    let both = room.centered(width, Constraint::Length(room.height.min(rows.max(20) + 1)));
    let label = Rect::new(both.x + list_width + GAP, both.y, rows * 2, rows);
    (Rect { width: list_width, ..both }, label.intersection(whole))
}

#[cfg(all(test, feature = "window"))]
mod tests {
    use super::*;
    use crate::player::ui::pixel_cells;

    #[test]
    fn every_hint_shows_whole_in_a_window_and_on_any_narrow_terminal() {
        for width in pixel_cells::CELLS.width..=80 {
            let mut launcher = Launcher::new(Library::scan(&[]), None, true);
            let cells = launcher.render(Rect { width, ..pixel_cells::CELLS }, None);
            let text: String = cells.content.iter().map(Cell::symbol).collect();
            for wanted in ["1 of", "enter play", "/ find", "j join", "w watch", "? check", "q quit"]
            {
                assert!(text.contains(wanted), "{wanted} in {width} columns");
            }
        }
    }
}
