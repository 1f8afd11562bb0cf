//! What a viewer sees.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::Viewer;
use crate::machine::Button;
use crate::player::game::Game;
use crate::player::settings::{Bindings, Job, Shortcut};
use crate::player::ui::{self, Launcher, Theme};
use crate::terminal::{Link, MouseReports, Size};

impl Viewer {
    /// Draws on a terminal, if anything has changed and the link has room.
    pub fn present(&mut self, link: &mut Link, game: Option<&mut Game>, now: Instant) {
        if !self.is_stale(game.as_deref(), now) || !link.claim(now) {
            return;
        }
        link.prefer(self.settings.mode, self.settings.truecolor);
        let (whole, theme) = (link.size().area(), Theme(link.features()));
        let shows_launcher = game.is_none() && self.doctor.is_none();
        let beside_panel = self.panel.as_ref().and_then(|panel| panel.room_left(whole));
        link.display_mut()
            .confine(shows_launcher.then(|| Launcher::label_area(whole)).or(beside_panel));
        let picture = link.display().picture_area();
        (self.drawn, self.drawn_at) = (Some(0), now);
        if let Some(game) = game {
            let moves = game.reads_mouse() && self.menu.is_none();
            link.report_mouse(if moves { MouseReports::Moves } else { MouseReports::Off });
            let overlay =
                self.overlay(game, whole, picture, link.display().is_exact(), &theme, now);
            let was_crowded = link.display().is_crowded();
            match (game.frame(), overlay) {
                (Err(_), Some(fault)) => link.draw_buffer(&fault, now),
                (Ok(frame), overlay) => link.draw(frame, overlay.as_ref(), now),
                (Err(_), None) => {}
            }
            if link.display().is_crowded() && !was_crowded {
                let key = self.settings.bindings.describe(Job::Shortcut(Shortcut::Display), 1);
                self.tell(&format!("The link is too slow for images. {key}: other modes."), now);
            }
        } else if let Some(doctor) = &mut self.doctor {
            link.report_mouse(MouseReports::Off);
            let cells = doctor.render(link, &mut self.controls, now);
            link.draw_buffer(&cells, now);
        } else if let Some(launcher) = &mut self.launcher {
            link.report_mouse(MouseReports::Buttons);
            let mut cells = launcher.render(whole, picture, &theme);
            if let Some((text, _)) = &self.toast {
                cells.merge(&ui::toast(text, whole, whole, &theme));
            }
            link.draw(launcher.label(), Some(&cells), now);
        }
    }

    /// The cells that cover a game's picture, if any do. The game then counts as drawn.
    pub fn overlay(
        &mut self,
        game: &Game,
        whole: Rect,
        picture: Rect,
        is_exact: bool,
        theme: &Theme,
        now: Instant,
    ) -> Option<Buffer> {
        if game.has_ended() && !std::mem::replace(&mut self.told_of_end, true) {
            self.tell("The cart has ended. Esc opens the menu.", now);
        }
        self.drawn = Some(game.revision());
        let mut cells = match (game.error(), &self.menu) {
            (Some(error), _) => {
                let restart = self.settings.bindings.describe(Job::Shortcut(Shortcut::Restart), 1);
                let hints = [("esc", "leave"), (&restart, "restart"), ("save", "to carry on")];
                let mentions_saving = self.panel.is_some() && whole.width >= 48;
                let shown = 1 + usize::from(self.situation.is_host) + usize::from(mentions_saving);
                let mut fault = ui::render_fault(&game.title, error, &hints[..shown], whole, theme);
                self.panel.iter().for_each(|panel| panel.add_log_to(&mut fault, theme));
                Some(fault)
            }
            (None, Some(menu)) => {
                Some(menu.render(&game.title, &self.settings, &self.situation, whole, theme))
            }
            (None, None) => self
                .panel
                .as_mut()
                .and_then(|panel| panel.render(whole, &self.settings.bindings, theme)),
        };
        let greeting = self.greeting.map(|_| match self.panel {
            Some(_) => {
                let key = self.settings.bindings.describe(Job::Shortcut(Shortcut::Panel), 1);
                format!("Watching for changes. {key}: meters, log and keys.")
            }
            None => greeting(&self.settings.bindings, is_exact),
        });
        let standing =
            self.situation.hold_up.as_ref().or(greeting.as_ref()).filter(|_| cells.is_none());
        if let Some(text) = self.toast.as_ref().map(|(text, _)| text).or(standing) {
            let toast = ui::toast(text, whole, picture, theme);
            match &mut cells {
                Some(cells) => cells.merge(&toast),
                None => cells = Some(toast),
            }
        }
        cells
    }
}

fn greeting(bindings: &Bindings, is_exact: bool) -> String {
    let [o, x] = [Button::O, Button::X].map(|button| bindings.describe(Job::Button(0, button), 1));
    let Size { columns, rows } = Size::EXACT;
    let size_hint = format!("\nA {columns}x{rows} terminal shows every pixel.");
    format!(
        "Buttons O and X: keys {o} and {x}.\nEsc: menu.{}",
        if is_exact { "" } else { &size_hint }
    )
}
