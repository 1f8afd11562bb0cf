//! Saving, following the disk, and the questions that must be asked so that nothing is lost.

use std::path::Path;

use super::command::{Command, Side};
use super::dialog::Dialog;
use super::state::{Editor, EditorRequest};
use super::store::{Merge, ProjectError, Recovery, UnsavedWork};
use crate::cart::{CartPath, DataItem, describe};

impl Editor {
    pub fn is_unsaved(&self) -> bool {
        self.rom != self.saving.project.base
    }

    /// Whether unsaved work would be offered back after a kill.
    pub fn has_recovery(&self) -> bool {
        self.saving.recovery.is_some()
    }

    pub(super) fn cart_path(&self) -> CartPath {
        self.saving.project.cart()
    }

    /// Takes in what others have saved. Call it a few times a second; it says if anything changed.
    pub fn check_disk(&mut self) -> bool {
        if let Some(why) = self.saving.recovery.as_ref().and_then(Recovery::failure) {
            self.warn(format!("unsaved work would not survive a crash: {why}"));
            return true;
        }
        if self.is_mid_edit() || self.dialog.is_some() || !self.saving.project.has_changed() {
            return false;
        }
        if let Err(why) = self.merge() {
            self.warn(why.to_string());
        }
        self.keep_unsaved();
        true
    }

    fn merge(&mut self) -> Result<Merge, ProjectError> {
        let merge = self.saving.project.merge(&self.rom)?;
        self.saving.project.accept(&merge);
        self.saving.conflicts = merge.conflicts.clone();
        self.rom = merge.rom.clone();
        self.history.absorb(&self.rom);
        if !merge.taken.is_empty() {
            self.say(format!("changed on disk, and merged: {}", describe(&merge.taken)));
        }
        Ok(merge)
    }

    /// Says whether it saved. If not, a dialog says why.
    pub(super) fn save(&mut self, winner: Option<Side>) -> bool {
        self.saving.is_quitting = false;
        self.try_to_save(winner).unwrap_or_else(|why| {
            self.dialog = Some(Dialog::notice("Not saved", why.to_string()));
            false
        })
    }

    fn try_to_save(&mut self, winner: Option<Side>) -> Result<bool, ProjectError> {
        let _lock = self.saving.project.lock();
        let asked_about = self.saving.conflicts.clone();
        let merge = self.merge()?;
        let conflicts = &merge.conflicts;
        if !conflicts.is_empty() && (winner.is_none() || !conflicts.is_subset(&asked_about)) {
            let text = format!(
                "Here and on disk there are different changes to {}. Whose should be saved? \
                 Everything else is merged, and undo brings yours back.",
                describe(conflicts)
            );
            let choices = vec![
                ("m", "keep mine", Command::Settle(Side::Ours)),
                ("t", "take the disk's", Command::Settle(Side::Theirs)),
                ("esc", "not now", Command::Cancel),
            ];
            self.dialog = Some(Dialog::Question { title: "The cart has changed", text, choices });
            return Ok(false);
        }
        if winner == Some(Side::Theirs) {
            DataItem::copy(conflicts, merge.on_disk(), &mut self.rom);
            self.commit();
        }
        self.saving.project.save(&merge, &self.rom)?;
        self.saving.conflicts.clear();
        match &merge.taken {
            taken if taken.is_empty() => self.say("saved"),
            taken => self.say(format!("saved, and merged from disk: {}", describe(taken))),
        }
        Ok(true)
    }

    pub(super) fn settle(&mut self, winner: Side) {
        let is_quitting = self.saving.is_quitting;
        if self.save(Some(winner)) && is_quitting {
            self.request = Some(EditorRequest::Quit);
        }
    }

    pub(super) fn ask_to_quit(&mut self) {
        if self.saving.left_behind.is_none() {
            // The last moment to notice that a save has been overwritten.
            _ = self.merge();
        }
        if !self.is_unsaved() {
            return self.request = Some(EditorRequest::Quit);
        }
        let choices = vec![
            ("s", "save and quit", Command::SaveAndQuit),
            ("d", "discard and quit", Command::DiscardAndQuit),
            ("esc", "go back", Command::Cancel),
        ];
        let text = format!(
            "Not saved: {}.",
            describe(&DataItem::differing(&self.saving.project.base, &self.rom))
        );
        self.dialog = Some(Dialog::Question { title: "Quit", text, choices });
    }

    pub(super) fn save_and_quit(&mut self) {
        self.request = self.save(None).then_some(EditorRequest::Quit);
        self.saving.is_quitting = true;
    }

    pub(super) fn discard_and_quit(&mut self) {
        self.discard_unsaved();
        self.rom = self.saving.project.base.clone();
        self.request = Some(EditorRequest::Quit);
    }

    pub(super) fn start_recovery(&mut self, data_folder: &Path) {
        if self.saving.project.is_new() {
            self.say("a new cart: ctrl+s makes the file");
        }
        match Recovery::open(data_folder, &self.saving.project.real_path()) {
            Ok((recovery, left)) => {
                self.saving.recovery = Some(recovery);
                self.saving.left_behind = left.filter(|draft| draft.rom != self.rom);
            }
            Err(why) => self.warn(format!("unsaved work would not survive a crash: {why}")),
        }
        let Some(draft) = &self.saving.left_behind else { return };
        let changed = describe(&DataItem::differing(&draft.base, &draft.rom));
        let text = format!("The editor was cut off last time, with changes to {changed}.");
        let choices = vec![
            ("r", "restore them", Command::RestoreUnsaved),
            ("d", "discard them", Command::DiscardUnsaved),
            ("ctrl+q", "quit", Command::Quit),
        ];
        self.dialog = Some(Dialog::Question { title: "Unsaved work", text, choices });
    }

    pub(super) fn keep_unsaved(&mut self) {
        if let Some(recovery) = &mut self.saving.recovery
            && self.saving.left_behind.is_none()
        {
            recovery.keep(&self.saving.project.base, &self.rom);
        }
    }

    pub(super) fn restore_unsaved(&mut self) {
        let Some(UnsavedWork { base, rom }) = self.saving.left_behind.take() else { return };
        self.saving.project.undrawn.extend(DataItem::differing(&base, &rom));
        self.saving.project.base = base;
        let on_disk = std::mem::replace(&mut self.rom, rom);
        match self.merge() {
            Ok(_) => self.say("restored: ctrl+s saves it"),
            Err(why) => self.warn(why.to_string()),
        }
        // So that restoring can be undone like any other edit.
        self.history.absorb(&on_disk);
    }

    pub(super) fn discard_unsaved(&mut self) {
        self.saving.left_behind = None;
        self.saving.recovery.iter().for_each(Recovery::discard);
    }
}
