//! The editor itself: events in, cells out. It knows nothing of the terminal.

use std::path::Path;

use ratatui::layout::{Position, Rect};

use super::command::{Command, Knob, Screen};
use super::dialog::Dialog;
use super::history::History;
use super::keys;
use super::paint::{PaintPlace, Painter};
use super::saving::Saving;
use super::sound::{Composer, Jukebox, SoundPlace};
use super::store::{Project, ProjectError};
use super::ui::{Target, Targets};
use crate::machine::Rom;
use crate::terminal::{Event, KeyEvent, Motion, MouseAction, MouseEvent};

pub const LEFT_BUTTON: u8 = 1;
pub const RIGHT_BUTTON: u8 = 2;

/// What only the loop around the editor can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Run,
    Quit,
}

#[derive(Clone, Copy)]
pub(super) struct Place(Screen, PaintPlace, SoundPlace);

/// A line for the status bar, which stays until the next key or click.
pub(super) struct Message {
    pub text: String,
    pub is_warning: bool,
}

/// The mouse, as the part of the screen that it was pressed on sees it.
#[derive(Clone, Copy)]
pub struct Touch {
    pub event: MouseEvent,
    pub area: Rect,
}

impl Touch {
    /// From the area's top left. A drag may leave the area.
    pub fn offset(self) -> (i32, i32) {
        let along = |at: u16, start: u16| i32::from(at) - i32::from(start);
        (along(self.event.column, self.area.x), along(self.event.row, self.area.y))
    }
}

pub struct Editor {
    pub(super) rom: Box<Rom>,
    pub(super) history: History<Place>,
    pub(super) saving: Saving,
    pub(super) screen: Screen,
    pub(super) painter: Painter,
    pub(super) composer: Composer,
    pub(super) jukebox: Jukebox,
    pub(super) dialog: Option<Dialog>,
    pub(super) message: Option<Message>,
    pub(super) targets: Targets,
    /// Where a mouse button went down that has not come up.
    held: Option<(Rect, Target)>,
    pub(super) request: Option<Request>,
}

impl Editor {
    /// Unsaved work is kept in `data_folder`.
    pub fn open(cart: &Path, data_folder: &Path) -> Result<Self, ProjectError> {
        let project = Project::open(cart)?;
        let rom = project.base.clone();
        let mut editor = Self {
            history: History::new(&rom),
            jukebox: Jukebox::new(&rom),
            rom,
            saving: Saving::new(project),
            screen: Screen::Sprites,
            painter: Painter::default(),
            composer: Composer::default(),
            dialog: None,
            message: None,
            targets: Targets::default(),
            held: None,
            request: None,
        };
        editor.start_recovery(data_folder);
        Ok(editor)
    }

    pub fn take_request(&mut self) -> Option<Request> {
        self.request.take()
    }

    pub fn handle(&mut self, event: &Event) {
        match event {
            Event::Key(key) if key.is_down() => self.press(key),
            Event::Mouse(mouse) => self.point(*mouse),
            Event::Paste(_) => {
                self.say("text cannot be pasted here; ctrl+v pastes what ctrl+c copied")
            }
            _ => return,
        }
        if !self.is_mid_edit() {
            self.commit();
        }
        self.keep_draft();
    }

    /// Whether [`Self::tick`] would change anything.
    pub fn is_lively(&self) -> bool {
        self.jukebox.is_sounding() || self.screen == Screen::Sprites && self.painter.is_animating()
    }

    /// Lets 1/60 s pass.
    pub fn tick(&mut self, samples: Option<&mut Vec<i16>>) {
        self.painter.tick();
        self.jukebox.tick(&self.rom, samples);
        self.follow_music();
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_warning: false });
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_warning: true });
    }

    pub(super) fn is_mid_edit(&self) -> bool {
        self.held.is_some() || self.painter.is_busy()
    }

    pub(super) fn commit(&mut self) {
        let place = Place(self.screen, self.painter.place(), self.composer.place);
        self.history.commit(&self.rom, place);
    }

    fn press(&mut self, key: &KeyEvent) {
        let name = keys::name(key);
        if let Some(dialog) = &self.dialog {
            if let Some(answer) = dialog.answer(&name, self.screen) {
                self.answer(answer);
            }
        } else if self.screen.is_for_sound() && self.take_sound_key(&name) {
            self.message = None;
        } else if let Some(command) = keys::command(self.screen, &name) {
            // Held, these would flicker.
            if key.motion == Motion::Repeat && matches!(command, Command::Run | Command::Play) {
                return;
            }
            self.message = None;
            self.obey(command);
        }
    }

    fn answer(&mut self, command: Command) {
        self.dialog = None;
        if !matches!(command, Command::Cancel | Command::Help) {
            self.obey(command);
        }
    }

    fn point(&mut self, event: MouseEvent) {
        let under = self.targets.at(Position::new(event.column, event.row));
        let found = match event.action {
            MouseAction::Press(_) => {
                self.message = None;
                self.held =
                    under.filter(|(_, on)| matches!(on, Target::Paint(_) | Target::Sound(_)));
                under
            }
            MouseAction::Drag(_) => self.held,
            MouseAction::Release(_) => self.held.take(),
            MouseAction::Move | MouseAction::Wheel(_) => under,
        };
        let Some((area, target)) = found else { return };
        match (target, event.action) {
            (Target::Button(command), MouseAction::Press(_)) if self.dialog.is_some() => {
                self.answer(command);
            }
            _ if self.dialog.is_some() => {}
            (Target::Button(command), MouseAction::Press(LEFT_BUTTON)) => self.obey(command),
            (Target::Knob(knob), MouseAction::Press(button)) => {
                self.obey(Command::Step(knob, if button == RIGHT_BUTTON { -1 } else { 1 }));
            }
            (
                Target::Knob(knob) | Target::Button(Command::Step(knob, _) | Command::Set(knob, _)),
                MouseAction::Wheel(notches),
            ) => self.obey(Command::Step(knob, notches.into())),
            (Target::Paint(zone), _) => self.touch_paint(zone, Touch { event, area }),
            (Target::Sound(zone), _) => self.touch_sound(zone, Touch { event, area }),
            (Target::Button(_) | Target::Knob(_), _) => {}
        }
    }

    pub(super) fn obey(&mut self, command: Command) {
        use Command::*;
        if !matches!(command, Move(_) | Drag(_) | Apply | Cancel | Help) {
            self.painter.lift();
            self.held = None;
            self.commit();
        }
        match command {
            Show(screen) => self.show(screen),
            NextScreen => self.show(Screen::ALL[(self.screen as usize + 1) % Screen::ALL.len()]),
            Help => self.dialog = Some(Dialog::Help),
            Run => self.request = Some(Request::Run),
            Undo | Redo => self.travel(command == Redo),
            Save => _ = self.save(None),
            Settle(side) => self.settle(side),
            Quit => self.ask_to_quit(),
            SaveAndQuit => self.save_and_quit(),
            DiscardAndQuit => self.discard_and_quit(),
            RestoreDraft => self.restore_draft(),
            DiscardDraft => self.discard_draft(),
            Set(knob, value) => self.turn(knob, |_, _| value),
            Step(knob, by) => self.turn(knob, |value, _| value + by),
            Cycle(knob) => self.turn(knob, |value, most| if value < most { value + 1 } else { 0 }),
            _ if self.screen.is_for_sound() => self.obey_in_sound(command),
            _ => self.obey_in_paint(command),
        }
    }

    /// `change` gets a knob's value and its highest, and may ask for one that is out of range.
    fn turn(&mut self, knob: Knob, change: impl Fn(i32, i32) -> i32) {
        match knob {
            Knob::Paint(knob) => {
                let (value, range) = self.paint_knob(knob);
                self.set_paint_knob(
                    knob,
                    change(value, *range.end()).clamp(*range.start(), *range.end()),
                );
            }
            Knob::Sound(knob) => {
                let (value, most) = self.sound_knob(knob);
                self.set_sound_knob(knob, change(value, most).clamp(0, most));
            }
        }
    }

    pub(super) fn show(&mut self, screen: Screen) {
        self.screen = screen;
        self.composer.leave();
    }

    fn travel(&mut self, forward: bool) {
        let (history, rom) = (&mut self.history, &mut self.rom);
        match if forward { history.redo(rom) } else { history.undo(rom) } {
            Some(Place(screen, paint, sound)) => {
                self.show(screen);
                if screen.is_for_sound() {
                    self.composer.place = sound;
                } else {
                    self.painter.go_to(paint);
                }
            }
            None => self.say(if forward { "nothing to redo" } else { "nothing to undo" }),
        }
    }
}
