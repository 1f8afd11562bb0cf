//! The pause menu, with its options and key bindings. It fits in 32x21 cells, which a window has.

mod input;
mod party;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use input::InputItem;
pub use party::LONGEST_NAME;
use party::PartyItem;

use super::navigation::Navigation;
use super::text::{put_row, wrap};
use super::theme::{self, LILAC, NAVY, PINK, PLUM, SILVER, WHITE, YELLOW};
use crate::machine::{Button, PLAYERS};
use crate::player::client::{Command, KeySupport, Screen};
use crate::player::controls::GamepadBinding;
use crate::player::event::{Chord, Key};
use crate::player::intent::{Intent, PartyAction, PlaceAction};
use crate::player::mode::Mode;
use crate::player::seat_info::{Pads, SeatInfo};
use crate::player::settings::{
    BUTTON_NAMES, COLOURS, HOLD_STYLES, KeyAction, LOUDEST, Settings, Shortcut, name_of,
};
use crate::runtime::MenuItem;

const WIDTH: u16 = 30;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Main,
    Options,
    Keys,
    ExactKeys,
    Party,
    People,
    Person(usize),
    Sound,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Resume,
    Cart(u8),
    Restart,
    Places,
    Open(Page),
    Leave,
    Display,
    Colours,
    Holds,
    Volume,
    Fullscreen,
    Screenshot,
    Player,
    Bind(Button),
    DefaultKeys,
    Input(InputItem),
    Party(PartyItem),
}

struct Row {
    item: Item,
    label: String,
    value: String,
}

#[derive(Default)]
pub struct Menu {
    /// What the cart adds, which may change whenever one is chosen.
    pub cart_items: Vec<MenuItem>,
    pub has_places: bool,
    pub can_rewind: bool,
    /// The title that the cart's hold style is kept under.
    pub cart: String,
    pub has_gamepad: bool,
    page: Page,
    selected: usize,
    /// Whose keys are shown.
    player: usize,
    /// The button that the next key will be given to.
    awaiting: Option<Button>,
    typed_name: Option<String>,
    gamepad_setup: Option<GamepadBinding>,
    keys: KeySupport,
    modes: Vec<Mode>,
    has_fullscreen: bool,
}

impl Menu {
    /// Offers only the options that this screen has.
    pub fn suit(&mut self, screen: &dyn Screen) {
        (self.modes, self.has_fullscreen) = (screen.modes(), screen.has_fullscreen());
        self.keys = screen.keys();
    }

    pub fn is_awaiting_key(&self) -> bool {
        self.awaiting.is_some()
    }

    /// Gives a key to the button that awaits one, and tells which other action has lost it. Escape
    /// leaves the button as it was.
    pub fn bind(&mut self, key: Key, settings: &mut Settings) -> Option<KeyAction> {
        // Control and Alt would turn every other key into a command.
        let button = self.awaiting.take_if(|_| !matches!(key, Key::Control | Key::Alt))?;
        let (action, chord) = (KeyAction::Button(self.player, button), Chord::plain(key));
        let former = settings.bindings.action_of(chord);
        settings.bindings.bind(action, &[chord]).ok()?;
        former.filter(|&former| former != action)
    }

    pub fn step(
        &mut self,
        step: Navigation,
        settings: &mut Settings,
        info: &SeatInfo,
    ) -> Option<Intent> {
        self.awaiting = None;
        if self.gamepad_setup.take().is_some() {
            return None;
        }
        let rows = self.rows(settings, info);
        self.selected = self.selected.min(rows.len() - 1);
        let turn = |index: usize, count: usize| match step {
            Navigation::Left | Navigation::Up => (index + count - 1) % count,
            _ => (index + 1) % count,
        };
        match (step, rows[self.selected].item) {
            (Navigation::Up | Navigation::Down, _) => {
                self.selected = turn(self.selected, rows.len())
            }
            (Navigation::Back, _) if self.page != Page::Main => {
                self.open(Page::Main, settings, info)
            }
            (Navigation::Back, _) | (Navigation::Choose, Item::Resume) => {
                return Some(Intent::Resume);
            }
            (_, Item::Cart(slot)) => {
                let buttons = match step {
                    Navigation::Left => Button::Left.mask(),
                    Navigation::Right => Button::Right.mask(),
                    // PICO-8 reports O, X and the menu button together.
                    _ => 0x70,
                };
                return Some(Intent::CartItem { slot, buttons });
            }
            (Navigation::Left, Item::Display) => {
                settings.mode = settings.mode.previous(&self.modes)
            }
            (_, Item::Display) => settings.mode = settings.mode.next(&self.modes),
            (_, Item::Colours) => {
                let current = COLOURS.iter().position(|&(_, one)| one == settings.truecolor);
                settings.truecolor = COLOURS[turn(current.unwrap_or(0), COLOURS.len())].1;
            }
            (_, Item::Holds) => {
                let next = turn(settings.holds_in(&self.cart) as usize, HOLD_STYLES.len());
                settings.set_holds_in(&self.cart, HOLD_STYLES[next].1);
            }
            (Navigation::Choose, Item::Volume) => settings.mute = !settings.mute,
            (_, Item::Volume) => {
                let change = if step == Navigation::Left { -1 } else { 1 };
                settings.volume = settings.volume.saturating_add_signed(change).min(LOUDEST);
                settings.mute = false;
            }
            (_, Item::Player) => self.player = turn(self.player, PLAYERS),
            (_, Item::Party(item)) => {
                let action = self.step_party(step, item, info.party.as_ref()?)?;
                match item {
                    PartyItem::Close => self.open(Page::Main, settings, info),
                    PartyItem::GivePad(_) | PartyItem::SharePad(_) | PartyItem::Remove(_) => {
                        self.open(Page::People, settings, info);
                    }
                    _ => {}
                }
                return Some(Intent::Party(action));
            }
            (_, Item::Input(item @ InputItem::Passthrough)) => self.choose_input(item, settings),
            (Navigation::Left | Navigation::Right, _) => {}
            (_, Item::Open(page)) => {
                self.open(page, settings, info);
                return (page == Page::Party).then_some(Intent::Party(PartyAction::Open));
            }
            (_, Item::Input(item)) => self.choose_input(item, settings),
            (_, Item::Bind(button)) => self.awaiting = Some(button),
            (_, Item::DefaultKeys) => settings.bindings = Settings::default().bindings,
            (_, Item::Restart) => return Some(Intent::Restart),
            (_, Item::Places) => return Some(Intent::Place(PlaceAction::Browse)),
            (_, Item::Leave) => return Some(Intent::Leave),
            (_, Item::Fullscreen) => return Some(Intent::Command(Command::ToggleFullscreen)),
            (_, Item::Screenshot) => return Some(Intent::Screenshot),
        }
        None
    }

    /// Coming back to the main page selects the way that was taken out of it.
    fn open(&mut self, page: Page, settings: &Settings, info: &SeatInfo) {
        let from = Item::Open(std::mem::replace(&mut self.page, page));
        let rows = self.rows(settings, info);
        self.selected =
            rows.iter().position(|row| page == Page::Main && row.item == from).unwrap_or(0);
    }

    fn rows(&self, settings: &Settings, info: &SeatInfo) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut add = |is_offered: bool, item, label: &str, value: &str| {
            rows.extend(is_offered.then(|| Row { item, label: label.into(), value: value.into() }));
        };
        let is_terminal = !self.modes.is_empty();
        let plays = info.pads != Pads::None;
        match self.page {
            Page::Main => {
                add(true, Item::Resume, "Continue", "");
                for item in &self.cart_items {
                    add(plays, Item::Cart(item.slot), &item.label, "");
                }
                add(info.is_host, Item::Restart, "Restart", "");
                if let Some(party) = &info.party {
                    self.add_party_rows(party, info.is_host, &mut add);
                }
                add(info.is_host && self.has_places, Item::Places, "Save or load", "");
                if plays {
                    self.add_input_rows(settings, &mut add);
                }
                add(true, Item::Open(Page::Options), "Options", "");
                add(plays, Item::Open(Page::Keys), "Change keys", "");
                add(!info.has_sound, Item::Open(Page::Sound), "Get sound", "");
                let leave = if info.has_launcher { "Back to the launcher" } else { "Quit" };
                add(true, Item::Leave, leave, "");
            }
            Page::Options => {
                let volume =
                    if settings.mute { "muted".into() } else { settings.volume.to_string() };
                add(is_terminal, Item::Display, "Display", settings.mode.name());
                add(is_terminal, Item::Colours, "Colours", name_of(&COLOURS, settings.truecolor));
                let holds = name_of(&HOLD_STYLES, settings.holds_in(&self.cart));
                add(is_terminal, Item::Holds, "Held keys", holds);
                self.add_input_rows(settings, &mut add);
                add(info.has_sound, Item::Volume, "Volume", &volume);
                add(self.has_fullscreen, Item::Fullscreen, "Fullscreen", "");
                add(info.can_capture, Item::Screenshot, "Save a screenshot", "");
            }
            Page::Keys => {
                add(true, Item::Player, "Player", &format!("< {} >", self.player + 1));
                for (button, name) in Button::ALL.into_iter().zip(BUTTON_NAMES) {
                    let keys =
                        settings.bindings.describe(KeyAction::Button(self.player, button), 3);
                    let keys = if self.awaiting == Some(button) { "press a key" } else { &keys };
                    add(true, Item::Bind(button), &(name[..1].to_uppercase() + &name[1..]), keys);
                }
                add(true, Item::DefaultKeys, "Use the usual keys", "");
                self.add_input_rows(settings, &mut add);
            }
            Page::ExactKeys => self.add_input_rows(settings, &mut add),
            Page::Party | Page::People | Page::Person(_) | Page::Sound => {
                info.party
                    .iter()
                    .for_each(|party| self.add_party_rows(party, info.is_host, &mut add));
            }
        }
        add(self.page != Page::Main, Item::Open(Page::Main), "Back", "");
        rows
    }

    /// What is shown under the rows.
    fn notes(&self, settings: &Settings, info: &SeatInfo) -> Vec<Line<'static>> {
        match (self.page, &info.party, info.pads) {
            (Page::Main, _, Pads::All) => {
                let key = settings.bindings.describe(KeyAction::Shortcut(Shortcut::Rewind), 1);
                let rewind = Line::styled(format!("Hold {key} to rewind"), theme::ink(LILAC));
                let keys = controls(settings, &["Player 1", "Player 2"]);
                keys.into_iter().chain(self.can_rewind.then_some(rewind)).collect()
            }
            (Page::Main, _, Pads::One(pad)) => controls(settings, &[&format!("Pad {}", pad + 1)]),
            (Page::Party, Some(party), _) => party::invitation(party),
            _ => self.input_notes(info),
        }
    }

    pub fn render(&self, title: &str, settings: &Settings, info: &SeatInfo, whole: Rect) -> Buffer {
        if let (Page::Sound, Some(party)) = (self.page, &info.party) {
            return party::render_sound_help(party, whole);
        }
        let (rows, notes) = (self.rows(settings, info), self.notes(settings, info));
        let notes: Vec<_> =
            notes.into_iter().flat_map(|note| fit(note, whole.width.saturating_sub(4))).collect();
        let height = rows.len() + 2 + if notes.is_empty() { 0 } else { notes.len() + 1 };
        let width = notes.iter().map(|note| note.width() as u16 + 4).fold(WIDTH, u16::max);
        let area = whole.centered(Constraint::Length(width), Constraint::Length(height as u16));
        let mut cells = theme::sheet(area, NAVY);
        let title = match self.page {
            Page::Main => title,
            Page::Options => "Options",
            Page::Keys => "Keys",
            Page::ExactKeys => "Exact keys",
            Page::Party => "Play together",
            Page::People | Page::Sound => "Players and pads",
            Page::Person(number) => {
                let person = info.party.as_ref().and_then(|party| party.person(number));
                person.map_or("They have left", |person| &person.name)
            }
        };
        let title: String = title.chars().take(usize::from(WIDTH) - 6).collect();
        let frame =
            Block::bordered().border_type(BorderType::Rounded).border_style(theme::ink(LILAC));
        frame
            .title(Line::styled(format!(" {title} "), theme::ink(PINK)).centered())
            .render(area, &mut cells);

        let inner = area.inner(Margin::new(2, 1));
        let selected = self.selected.min(rows.len() - 1);
        let hidden = (selected + 1).saturating_sub(inner.height.into());
        for (line, (index, row)) in (0..inner.height).zip(rows.iter().enumerate().skip(hidden)) {
            if index == selected {
                let bar = Rect::new(inner.x - 1, inner.y + line, inner.width + 2, 1);
                cells.set_style(bar, theme::on(WHITE, PLUM));
            }
            put_row(&mut cells, inner, line, row.label.as_str());
            put_row(
                &mut cells,
                inner,
                line,
                Line::from(Span::styled(&row.value, theme::ink(YELLOW))).right_aligned(),
            );
        }
        for (line, note) in (rows.len() as u16 + 1..).zip(notes) {
            put_row(&mut cells, inner, line, note);
        }
        cells
    }
}

/// Breaks a plain note that is too long, such as a command in a window. Tables are left whole.
fn fit(note: Line<'static>, width: u16) -> Vec<Line<'static>> {
    match &note.spans[..] {
        [only] if note.width() > width.into() => {
            let rows = wrap(&only.content, width).into_iter();
            rows.map(|row| Line::styled(row, note.style.patch(only.style))).collect()
        }
        _ => vec![note],
    }
}

/// A column of keys for each of the keyboard's first players.
fn controls(settings: &Settings, players: &[&str]) -> Vec<Line<'static>> {
    let keys =
        |player, button, most| settings.bindings.describe(KeyAction::Button(player, button), most);
    let moves = |player| {
        let ways = [Button::Up, Button::Left, Button::Down, Button::Right];
        let names = ways.map(|way| keys(player, way, 1)).join(" ");
        if names == "up left down right" { "arrows".into() } else { names }
    };
    let line = |label: &str, ink, cell: &dyn Fn(usize) -> String| {
        let cells = (0..players.len())
            .map(|at| Span::styled(format!("{:<10.9}", cell(at)), theme::ink(ink)));
        Line::from_iter(
            [Span::styled(format!("{label:<6}"), theme::ink(LILAC))].into_iter().chain(cells),
        )
    };
    vec![
        line("", LILAC, &|player| players[player].to_owned()),
        line("Move", SILVER, &moves),
        line("O", SILVER, &|player| keys(player, Button::O, 2)),
        line("X", SILVER, &|player| keys(player, Button::X, 2)),
    ]
}
