//! What a viewer makes of keys, the mouse and gamepads.

use std::time::Instant;

use super::{Front, Intent, Screen, Seat, Situation, Viewer};
use crate::player::game::Game;
use crate::player::settings::{Job, Settings, Shortcut};
use crate::player::ui::Step;
use crate::terminal::{Chord, Event, Features, KeyEvent, Motion};

impl Viewer {
    pub fn handle(
        &mut self,
        event: &Event,
        mut game: Option<&mut Game>,
        screen: &dyn Screen,
        now: Instant,
    ) -> Option<Intent> {
        let is_playing = game.is_some() && self.menu.is_none();
        let launcher = self.launcher.as_mut().filter(|_| game.is_none() && self.doctor.is_none());
        let intent = match (event, launcher) {
            (Event::Key(key), _) => self.key(key, game.as_deref_mut(), screen, now),
            (Event::Quit, _) => Some(Intent::Quit),
            (Event::Mouse(mouse), Some(launcher)) => launcher.mouse(mouse),
            (Event::Paste(text), Some(launcher)) => {
                launcher.paste(text);
                None
            }
            (Event::Mouse(mouse), _) if is_playing => {
                self.controls.mouse(screen.to_pixel(mouse.column, mouse.row), mouse.action);
                None
            }
            (Event::Paste(text), _) if is_playing => {
                self.controls.paste(text);
                None
            }
            (Event::Focus(false), _) => {
                self.controls.release_all();
                None
            }
            _ => None,
        };
        if !is_playing || *event == Event::Redraw {
            self.touch();
        }
        self.carry_out(intent?, game)
    }

    /// A gamepad's press, outside the game itself.
    pub fn step(
        &mut self,
        step: Step,
        mut game: Option<&mut Game>,
        features: &Features,
        now: Instant,
    ) -> Option<Intent> {
        let intent = self.navigate(step, game.as_deref_mut(), features, now)?;
        self.carry_out(intent, game)
    }

    fn key(
        &mut self,
        event: &KeyEvent,
        game: Option<&mut Game>,
        screen: &dyn Screen,
        now: Instant,
    ) -> Option<Intent> {
        let is_new = matches!(event.motion, Motion::Press | Motion::Stroke);
        let fixed = [
            ('c', Intent::Quit),
            ('q', Intent::Quit),
            ('z', Intent::Suspend),
            ('l', Intent::Refresh),
        ];
        if let Some((_, intent)) =
            fixed.into_iter().find(|(key, _)| Chord::control(*key) == event.chord())
            && is_new
        {
            return Some(intent);
        }
        if let Some(mut menu) = self.menu.take_if(|menu| menu.is_awaiting_key()) {
            let bind = |settings: &mut _, _: &_| menu.bind(event.key, settings);
            if is_new && let Some(former) = self.change_settings(now, bind) {
                self.tell(&format!("{} is no longer {former}.", Chord::plain(event.key)), now);
            }
            self.menu = Some(menu);
            return None;
        }
        let job = self.settings.bindings.job(event);
        let step = Step::of_key(event, &self.settings.bindings);
        let Some(game) = game else {
            return match (&mut self.doctor, &mut self.launcher) {
                (Some(doctor), _) if step != Some(Step::Back) => {
                    doctor.hear(event);
                    self.press(event, job, now);
                    None
                }
                (None, Some(launcher)) => launcher.key(event, &self.settings.bindings),
                _ => self.navigate(step?, None, &screen.features(), now),
            };
        };
        let is_playing = self.menu.is_none() && game.error().is_none();
        match (job, step) {
            (_, Some(step)) if !is_playing || step == Step::Back => {
                self.navigate(step, Some(game), &screen.features(), now)
            }
            (Some(Job::Shortcut(shortcut)), _) if is_new => {
                // A cart that reads the keyboard needs Enter and the space bar too.
                let is_typing = is_playing && game.reads_mouse();
                if is_typing {
                    self.press(event, None, now);
                }
                self.shortcut(shortcut, game, screen, now)
            }
            // Presses made while the game waits for somebody else would all land when it goes on.
            _ if self.situation.hold_up.is_some() && event.motion != Motion::Release => None,
            _ if is_playing => {
                self.press(event, job, now);
                None
            }
            _ => None,
        }
    }

    fn press(&mut self, event: &KeyEvent, job: Option<Job>, now: Instant) {
        let role = match job {
            Some(Job::Button(player, button)) => Some((player, button)),
            _ => None,
        };
        self.controls.key(event, role, self.settings.holds, now);
    }

    fn shortcut(
        &mut self,
        shortcut: Shortcut,
        game: &mut Game,
        screen: &dyn Screen,
        now: Instant,
    ) -> Option<Intent> {
        match shortcut {
            Shortcut::Pause if self.menu.is_some() => return Some(Intent::Resume),
            // It goes through the cart, which may keep the key for itself.
            Shortcut::Pause
                if game.deadline().is_some()
                    && !game.is_replaying()
                    && self.situation.seat != Seat::Watching =>
            {
                self.controls.press_pause();
                self.pressed_pause = Some(now);
            }
            Shortcut::Pause => self.open_menu(game),
            Shortcut::Stop => self.controls.stop(),
            Shortcut::Restart => return self.situation.is_host.then_some(Intent::Restart),
            Shortcut::Screenshot => return Some(Intent::Screenshot),
            Shortcut::Gif => return Some(Intent::Gif),
            Shortcut::Fullscreen => return Some(Intent::Fullscreen),
            Shortcut::Display if self.situation.front != Front::Window => {
                let mode = self.settings.mode.next(&screen.features());
                self.tell(&format!("Display: {}", mode.name()), now);
                self.change_settings(now, |settings, _| settings.mode = mode);
            }
            Shortcut::Mute if self.situation.front != Front::Ssh => {
                self.tell(if self.settings.mute { "Sound on" } else { "Sound off" }, now);
                self.change_settings(now, |settings, _| settings.mute = !settings.mute);
            }
            Shortcut::Panel
            | Shortcut::Freeze
            | Shortcut::Step
            | Shortcut::Prompt
            | Shortcut::Label => {
                if self.panel.is_none() && self.situation.front != Front::Ssh {
                    self.tell("That key is for authors: run the cart with --watch.", now);
                }
            }
            Shortcut::Display | Shortcut::Mute => {}
        }
        None
    }

    fn navigate(
        &mut self,
        step: Step,
        game: Option<&mut Game>,
        features: &Features,
        now: Instant,
    ) -> Option<Intent> {
        self.touch();
        match (game, self.menu.take()) {
            (None, _) if self.doctor.take().is_some() => {
                self.launcher.is_none().then_some(Intent::Quit)
            }
            (None, _) => self.launcher.as_mut()?.step(step),
            (Some(game), _) if game.error().is_some() => {
                (step == Step::Back).then_some(Intent::Leave)
            }
            (Some(_), Some(mut menu)) => {
                let intent = self.change_settings(now, |settings, situation| {
                    menu.step(step, settings, situation, features)
                });
                self.menu = Some(menu);
                intent
            }
            (Some(game), None) => {
                if step == Step::Back {
                    self.open_menu(game);
                }
                None
            }
        }
    }

    fn carry_out(&mut self, intent: Intent, game: Option<&mut Game>) -> Option<Intent> {
        self.touch();
        match (intent, game) {
            (Intent::Resume, _) => self.menu = None,
            (Intent::Doctor, _) => self.open_doctor(),
            (Intent::CartItem { slot, buttons }, Some(game)) => {
                if game.choose(slot, buttons) {
                    self.open_menu(game);
                } else {
                    self.menu = None;
                }
            }
            (intent, _) => return Some(intent),
        }
        None
    }

    fn change_settings<T>(
        &mut self,
        now: Instant,
        change: impl FnOnce(&mut Settings, &Situation) -> T,
    ) -> T {
        let before = self.settings.clone();
        let outcome = change(&mut self.settings, &self.situation);
        if let Err(problem) = self.settings.keep_changes(&before) {
            self.tell(&problem, now);
        }
        outcome
    }
}
