//! `run --watch`: a game that follows its files, with tools for looking inside it.

mod files;
mod panel;
mod prompt;
mod saves;

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub(super) use panel::Panel;
pub(super) use saves::FirstSaves;

use super::recording::Recording;
use super::settings::{Job, Shortcut};
use super::{Game, Session};
use crate::author::{Size, save_label};
use crate::cart::{Cart, CartPath};
use crate::terminal::{Event, KeyEvent};
use files::Files;

/// A replay stops this often, to show how far it has got and to hear keys.
const REPLAY_SLICE: Duration = Duration::from_millis(15);
/// Figures that changed in every frame could not be read.
const METER_PERIOD: Duration = Duration::from_millis(250);

pub struct Workshop {
    files: Files,
    /// As it was last read, if it could be.
    cart: Option<Cart>,
    /// The run so far, while the game is not adding to it.
    history: Recording,
    /// Lines from the prompt, each with the number of ticks that came before it.
    typed: Vec<(u64, String)>,
    /// While the history is being replayed, the ticks done.
    replayed: Option<u64>,
    is_frozen: bool,
    news: String,
    /// Compressing takes too long to hold up a reload.
    measuring: Option<JoinHandle<Size>>,
    next_reading: Instant,
    fixed_seed: Option<u32>,
}

impl Workshop {
    /// Starts the cart in a session. A script is played at full speed, as if it were the run so far.
    pub fn open(session: &mut Session, cart: CartPath, script: Option<Recording>, now: Instant) {
        session.viewer.panel = Some(Panel::default());
        let mut workshop = Self {
            files: Files::new(cart, now),
            cart: None,
            history: Recording::default(),
            typed: Vec::new(),
            replayed: None,
            is_frozen: false,
            news: String::new(),
            measuring: None,
            next_reading: now,
            fixed_seed: session.seed,
        };
        workshop.start_afresh(session, script, now);
        session.workshop = Some(workshop);
    }

    pub(super) fn deadline(&self, now: Instant) -> Instant {
        if self.replayed.is_some() { now } else { self.files.next_look }
    }

    /// Whether the game's clock must stand still.
    pub(super) fn is_holding(&self) -> bool {
        self.is_frozen || self.replayed.is_some()
    }

    pub(super) fn start_afresh(
        &mut self,
        session: &mut Session,
        script: Option<Recording>,
        now: Instant,
    ) {
        let seed = self.fixed_seed.unwrap_or_else(rand::random);
        (session.seed, session.first_saves) = (Some(seed), Some(FirstSaves::default()));
        session.stop(now);
        self.history = script.unwrap_or_default();
        self.history.seed = Some(seed);
        self.typed.clear();
        (self.cart, self.is_frozen) = (None, false);
        self.reload(session, now);
        self.announce(session, "Watching for changes", now);
    }

    pub(super) fn advance(&mut self, session: &mut Session, now: Instant) {
        if self.files.have_changed(now) {
            self.reload(session, now);
        }
        if let Some(game) = &mut session.game {
            self.replay_some(game);
        }
        self.update_panel(session, now);
    }

    /// Tells whether the event was for us.
    pub(super) fn handle(&mut self, session: &mut Session, event: &Event, now: Instant) -> bool {
        let is_live = session.error().is_none() && !session.viewer.is_pausing();
        let Some(panel) = session.viewer.panel.as_mut().filter(|_| is_live) else { return false };
        match event {
            Event::Paste(text) if panel.prompt.is_open => panel.prompt.insert(text),
            Event::Key(key) if key.is_down() => {
                if !self.key(session, key, now) {
                    return false;
                }
            }
            _ => return false,
        }
        self.next_reading = now;
        session.viewer.touch();
        true
    }

    fn key(&mut self, session: &mut Session, key: &KeyEvent, now: Instant) -> bool {
        let Some(panel) = &mut session.viewer.panel else { return false };
        let is_typing = panel.prompt.is_open && key.text.is_some();
        match session.viewer.settings.bindings.job(key).filter(|_| !is_typing) {
            Some(Job::Shortcut(Shortcut::Panel)) => panel.toggle(),
            Some(Job::Shortcut(Shortcut::Prompt)) => panel.prompt.is_open ^= true,
            Some(Job::Shortcut(Shortcut::Freeze)) => self.is_frozen ^= true,
            Some(Job::Shortcut(Shortcut::Step)) if self.replayed.is_none() => {
                self.is_frozen = true;
                session.run_frame(now);
            }
            Some(Job::Shortcut(Shortcut::Label)) => self.take_label(session, now),
            _ if panel.prompt.is_open => {
                if let Some(line) = panel.prompt.key(key) {
                    self.run_line(session, line);
                }
                // Quitting and restarting work from the prompt too.
                return !key.modifiers.is_command();
            }
            _ => return false,
        }
        true
    }

    fn reload(&mut self, session: &mut Session, now: Instant) {
        let loaded = self.files.load();
        let old = std::mem::replace(&mut self.cart, loaded.as_ref().ok().cloned());
        if let (Some(old), Ok(new)) = (&old, &loaded)
            && old.code == new.code
        {
            if old.rom == new.rom {
                return;
            }
            // A game that is standing still would not draw the new art.
            let is_drawing = |game: &&mut Game| !game.has_ended() && !self.is_holding();
            if let Some(console) = session.game.as_mut().filter(is_drawing).and_then(Game::console)
            {
                console.patch_rom(&new.rom);
                return self.announce(session, "Art and sound updated", now);
            }
        }
        if let Some(so_far) = session.game.as_mut().and_then(|game| game.recording.take()) {
            self.history = so_far;
        }
        session.stop(now);
        session.viewer.panel.iter_mut().for_each(Panel::clear_log);
        match loaded {
            Ok(cart) => {
                let code = cart.code.text.clone();
                self.measuring = Some(thread::spawn(move || Size::of(&code)));
                session.play(cart, Some(self.files.cart.clone()), now);
            }
            Err(why) => session.game = Some(Game::failed(self.files.cart.name(), &why)),
        }
        if let Some(game) = &mut session.game {
            game.recording = None;
            game.replay(self.history.clone());
            game.console().into_iter().for_each(|console| console.note_text(true));
        }
        self.replayed = Some(0);
        self.announce(session, "Code reloaded", now);
    }

    fn replay_some(&mut self, game: &mut Game) {
        let started = Instant::now();
        while let Some(done) = self.replayed.filter(|_| started.elapsed() < REPLAY_SLICE) {
            if let Some(console) = game.console() {
                for (_, line) in self.typed.iter().filter(|(tick, _)| *tick == done) {
                    prompt::evaluate(console, line);
                }
                // Any screenshot or pause that the cart asks for was had the first time.
                console.take_requests();
            }
            if done == self.history.ticks() || game.error().is_some() {
                // After an error the rest of the history is kept, for the next attempt.
                game.recording = Some(std::mem::take(&mut self.history));
                self.replayed = None;
            } else {
                game.tick(game.idle_input());
                self.replayed = Some(done + 1);
            }
        }
    }

    fn run_line(&mut self, session: &mut Session, line: String) {
        let (Some(game), Some(panel)) = (&mut session.game, &mut session.viewer.panel) else {
            return;
        };
        let tick = game.recording.as_ref().map(Recording::ticks).or(self.replayed).unwrap_or(0);
        let Some(console) = game.console() else { return };
        panel.note(&format!("> {line}\n{}", prompt::evaluate(console, &line)));
        self.typed.push((tick, line));
    }

    fn take_label(&mut self, session: &mut Session, now: Instant) {
        let Some(frame) = session.game.as_mut().and_then(|game| game.frame().ok()) else { return };
        match save_label(&self.files.cart, frame) {
            Ok(()) => self.announce(session, "Label saved", now),
            Err(problem) => session.report(problem.to_string(), now),
        }
    }

    fn announce(&mut self, session: &mut Session, news: &str, now: Instant) {
        self.news = format!("{} {news}", jiff::Zoned::now().strftime("%H:%M:%S"));
        self.next_reading = now;
        if session.viewer.panel.as_ref().is_some_and(Panel::is_hidden) && session.error().is_none()
        {
            session.viewer.tell(news, now);
        }
    }

    fn update_panel(&mut self, session: &mut Session, now: Instant) {
        let (Some(game), Some(panel)) = (&mut session.game, &mut session.viewer.panel) else {
            return;
        };
        let ticks = game.recording.as_ref().map_or(0, Recording::ticks);
        let status = match self.replayed {
            Some(done) => format!("Replaying: {}%", done * 100 / self.history.ticks().max(1)),
            None if self.is_frozen => {
                format!("Frozen at frame {}", ticks.div_ceil(game.frame_ticks().into()))
            }
            None => self.news.clone(),
        };
        let before = (std::mem::replace(&mut panel.status, status), panel.usage, panel.size);
        panel.is_holding = self.is_holding();
        if let Some(measured) = self.measuring.take_if(|measuring| measuring.is_finished()) {
            panel.size = measured.join().ok();
        }
        if let Some(console) =
            game.console().filter(|_| !panel.is_hidden() && now >= self.next_reading)
        {
            (panel.usage, self.next_reading) = (console.usage(), now + METER_PERIOD);
        }
        if (&before.0, before.1, before.2) != (&panel.status, panel.usage, panel.size) {
            session.viewer.touch();
        }
    }
}
