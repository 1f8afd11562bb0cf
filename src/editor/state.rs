//! Everything that the editor holds. The files that handle input, draw and save add to [`Editor`].

use std::collections::BTreeSet;
use std::path::Path;

use ratatui::layout::Rect;

use super::clipboard::SharedClipboard;
use super::command::Screen;
use super::dialog::Dialog;
use super::history::History;
use super::paint_state::{PaintPosition, PaintState};
use super::playback::Playback;
use super::sound_state::{SoundPosition, SoundState};
use super::store::{Project, ProjectError, Recovery, UnsavedWork};
use super::ui::{ClickTarget, ClickTargets};
use crate::cart::DataItem;
use crate::machine::Rom;
use crate::player::MouseEvent;

pub const LEFT_BUTTON: u8 = 1;
pub const RIGHT_BUTTON: u8 = 2;

/// What only the loop around the editor can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorRequest {
    Run,
    Quit,
}

#[derive(Clone, Copy)]
pub(super) struct EditPosition(pub Screen, pub PaintPosition, pub SoundPosition);

/// A line for the status bar, which stays until the next key or click.
pub(super) struct StatusMessage {
    pub text: String,
    pub is_warning: bool,
}

/// The mouse, as the part of the screen that it was pressed on sees it.
#[derive(Clone, Copy)]
pub struct MouseInArea {
    pub event: MouseEvent,
    pub area: Rect,
}

impl MouseInArea {
    /// From the area's top left. A drag may leave the area.
    pub fn offset(self) -> (i32, i32) {
        let along = |at: u16, start: u16| i32::from(at) - i32::from(start);
        (along(self.event.column, self.area.x), along(self.event.row, self.area.y))
    }
}

pub struct Editor {
    pub(super) rom: Box<Rom>,
    pub(super) history: History<EditPosition>,
    pub(super) saving: Saving,
    pub(super) screen: Screen,
    pub(super) paint: PaintState,
    pub(super) sound: SoundState,
    pub(super) playback: Playback,
    pub(super) clipboard: SharedClipboard,
    pub(super) dialog: Option<Dialog>,
    pub(super) message: Option<StatusMessage>,
    pub(super) targets: ClickTargets,
    /// Where a mouse button went down that has not come up.
    pub(super) held: Option<(Rect, ClickTarget)>,
    pub(super) request: Option<EditorRequest>,
}

pub(super) struct Saving {
    pub project: Project,
    pub recovery: Option<Recovery>,
    /// Found at the start, and not yet restored or discarded.
    pub left_behind: Option<UnsavedWork>,
    /// Changed both here and on disk, at the last look.
    pub conflicts: BTreeSet<DataItem>,
    /// Whether the question about conflicts came up on the way out.
    pub is_quitting: bool,
}

impl Saving {
    pub fn new(project: Project) -> Self {
        let conflicts = BTreeSet::new();
        Self { project, recovery: None, left_behind: None, conflicts, is_quitting: false }
    }
}

impl Editor {
    /// Unsaved work is kept in `data_folder`.
    pub fn open(cart: &Path, data_folder: &Path) -> Result<Self, ProjectError> {
        let project = Project::open(cart)?;
        let rom = project.base.clone();
        let mut editor = Self {
            history: History::new(&rom),
            playback: Playback::new(&rom),
            rom,
            saving: Saving::new(project),
            screen: Screen::Sprites,
            paint: PaintState::default(),
            sound: SoundState::default(),
            clipboard: SharedClipboard::new(data_folder),
            dialog: None,
            message: None,
            targets: ClickTargets::default(),
            held: None,
            request: None,
        };
        editor.start_recovery(data_folder);
        Ok(editor)
    }

    pub fn take_request(&mut self) -> Option<EditorRequest> {
        self.request.take()
    }

    pub(super) fn say(&mut self, text: impl Into<String>) {
        self.message = Some(StatusMessage { text: text.into(), is_warning: false });
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.message = Some(StatusMessage { text: text.into(), is_warning: true });
    }

    pub(super) fn is_mid_edit(&self) -> bool {
        self.held.is_some() || self.paint.is_busy()
    }

    pub(super) fn commit(&mut self) {
        let place = EditPosition(self.screen, self.paint.place(), self.sound.place);
        if self.screen == Screen::Map {
            let changed = DataItem::differing(self.history.committed(), &self.rom);
            self.saving.project.undrawn.extend(changed);
        }
        self.history.commit(&self.rom, place);
    }

    pub(super) fn show(&mut self, screen: Screen) {
        self.screen = screen;
        self.sound.leave();
    }
}
