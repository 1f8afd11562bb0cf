//! A cart being played in real time. It knows nothing of who is looking.

mod places;
mod replay_turns;
mod travel;

use std::iter::Peekable;
use std::time::{Duration, Instant};

pub use replay_turns::ReplayTurns;
pub use travel::Travel;

use super::history::{History, Limits, Reel, Timeline};
use super::recording::{Choice, Recording, Step};
use super::storage::places::PlaceWriter;
use crate::cart::Cart;
use crate::machine::memory::DEVKIT;
use crate::machine::{Frame, Input, Mouse};
use crate::runtime::{CartError, Console, Host, MenuItem, Stops};

pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// Time lost beyond this, as while the process was stopped, is not made up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(200);
/// A cart too heavy for this machine still leaves turns for keys and the screen.
const LONGEST_TURN: Duration = Duration::from_millis(30);

pub struct Game {
    pub title: String,
    /// Where there is one, every tick is added to it.
    pub recording: Option<Recording>,
    pub replay_turns: Option<ReplayTurns>,
    /// The author's breakpoints.
    pub stops: Stops,
    /// An error, if the cart could not start.
    timeline: Result<Timeline, CartError>,
    script: Option<Peekable<Box<dyn Iterator<Item = Step>>>>,
    /// The rewinding and the menu items since the last tick.
    unrecorded: Step,
    /// Nothing while paused.
    next_tick: Option<Instant>,
    next_replay: Option<Instant>,
    /// The next tick is a 30 fps cart's idle one.
    is_resting: bool,
    revision: u64,
    mouse: Mouse,
    /// Only while rewinding.
    reel: Option<Reel>,
    rewound_from: u64,
    /// What is on show while the console catches up.
    still: Option<Frame>,
    place: Option<PlaceWriter>,
    /// When the first tick ran that its place lacks.
    unkept_since: Option<Instant>,
    is_left: bool,
    told_of_limit: bool,
    news: Option<String>,
}

impl Game {
    /// It first catches up with any ticks that the history has.
    pub fn new(cart: &Cart, host: Box<dyn Host>, history: History, limits: Limits) -> Self {
        Self::with(cart.title(), Timeline::new(cart, host, history, limits))
    }

    /// A game that has only its error to show.
    pub fn failed(title: String, why: &dyn std::error::Error) -> Self {
        let error = CartError { message: why.to_string(), place: None, traceback: Vec::new() };
        Self::with(title, Err(error))
    }

    fn with(title: String, timeline: Result<Timeline, CartError>) -> Self {
        Self {
            title,
            recording: None,
            replay_turns: None,
            stops: Stops::default(),
            timeline,
            script: None,
            unrecorded: Step::default(),
            next_tick: None,
            next_replay: None,
            is_resting: false,
            revision: 1,
            mouse: Mouse::default(),
            reel: None,
            rewound_from: 0,
            still: None,
            place: None,
            unkept_since: None,
            is_left: false,
            told_of_limit: false,
            news: None,
        }
    }

    /// Plays a recording in place of the players, who take over at its end.
    pub fn replay(&mut self, script: Recording) {
        let ticks = script.ticks() as usize;
        let steps: Box<dyn Iterator<Item = Step>> = Box::new(script.into_steps().take(ticks));
        self.script = Some(steps.peekable());
    }

    pub fn is_replaying(&self) -> bool {
        self.script.is_some()
    }

    /// Nothing, if the cart could not start.
    pub fn timeline(&mut self) -> Option<&mut Timeline> {
        self.timeline.as_mut().ok()
    }

    /// Nothing, if the cart has failed.
    pub fn console(&mut self) -> Option<&mut Console> {
        let has_failed = self.error().is_some();
        self.timeline().filter(|_| !has_failed).map(Timeline::console_mut)
    }

    fn live_console(&self) -> Option<&Console> {
        self.timeline.as_ref().ok().filter(|_| self.error().is_none()).map(Timeline::console)
    }

    /// An error that is being undone does not count.
    pub fn error(&self) -> Option<&CartError> {
        match &self.timeline {
            Ok(timeline) if self.reel.is_some() || timeline.is_opening() => None,
            Ok(timeline) => timeline.console().failure().filter(|_| self.script.is_none()),
            Err(error) => Some(error),
        }
    }

    /// A game that has failed has no frame.
    pub fn title_and_frame(&mut self) -> (&str, Option<&Frame>) {
        let has_failed = self.error().is_some();
        let still = self.reel.as_ref().map(|reel| &reel.frame).or(self.still.as_ref());
        let frame = match (still, &mut self.timeline) {
            (None, Ok(timeline)) => Some(timeline.console_mut().frame()),
            _ => still,
        };
        (&self.title, frame.filter(|_| !has_failed))
    }

    /// The last tick's sound.
    pub fn samples(&self) -> &[i16] {
        let own = || self.live_console().map_or(&[][..], Console::samples);
        self.reel.as_ref().map_or_else(own, |reel| &reel.samples)
    }

    /// The console, unless it is at some other tick than the game.
    fn present_console(&self) -> Option<&Console> {
        self.live_console().filter(|_| self.travel().is_none() && !self.is_catching_up())
    }

    pub fn menu_items(&self) -> Vec<MenuItem> {
        self.present_console().map(Console::menu_items).unwrap_or_default()
    }

    /// Grows whenever there may be something new to show.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn has_ended(&self) -> bool {
        self.present_console().is_some_and(Console::has_ended)
    }

    /// Whether the cart has asked for the mouse and keyboard.
    pub fn reads_mouse(&self) -> bool {
        self.live_console().is_some_and(|console| console.machine().ram().bytes[DEVKIT] & 1 == 1)
    }

    pub fn counts_direction_presses(&self) -> bool {
        self.live_console().is_some_and(|console| console.machine().counts_direction_presses())
    }

    /// A cart that has ended lets go.
    pub fn locks_pointer(&self) -> bool {
        !self.has_ended()
            && self.live_console().is_some_and(|console| console.machine().locks_pointer())
    }

    /// The ticks in one of the cart's frames.
    pub fn frame_ticks(&self) -> u32 {
        self.live_console().map_or(1, Console::frame_ticks)
    }

    /// An input with nothing pressed, and the mouse where it was left.
    pub fn idle_input(&self) -> Input {
        Input { mouse: Mouse { buttons: 0, wheel: 0, ..self.mouse }, ..Input::default() }
    }

    /// Starts or stops the clock.
    pub fn set_running(&mut self, is_running: bool, now: Instant) {
        self.next_tick = self.next_tick.or(Some(now)).filter(|_| is_running && self.can_tick());
    }

    fn can_tick(&self) -> bool {
        self.reel.is_some() || self.present_console().is_some_and(|console| !console.is_stopped())
    }

    /// When to call [`Self::advance`]. An idle tick waits for the one after it, which halves the
    /// number of times that the process wakes.
    pub fn deadline(&self) -> Option<Instant> {
        if self.is_catching_up() {
            return self.next_replay.or(Some(Instant::now()));
        }
        let next = self.next_tick.filter(|_| self.can_tick())?;
        Some(if self.is_resting { next + TICK } else { next })
    }

    /// Calls `step`, which calls [`Self::tick`], once for each tick that is due.
    pub fn advance(&mut self, now: Instant, mut step: impl FnMut(&mut Self)) {
        if self.next_tick.is_some() && self.deadline().is_some_and(|due| due <= now) {
            let started = Instant::now();
            self.next_tick = self.next_tick.max(now.checked_sub(LONGEST_CATCH_UP));
            while let Some(due) = self.next_tick.filter(|&due| due <= now && self.can_tick()) {
                self.next_tick = Some(due + TICK);
                self.unkept_since.get_or_insert(now);
                step(self);
                if started.elapsed() > LONGEST_TURN {
                    break;
                }
            }
        }
        self.keep_if_due(now);
    }

    /// Runs one of the cart's menu items, and tells whether the menu should stay open.
    pub fn choose(&mut self, slot: u8, buttons: u8) -> bool {
        if self.present_console().is_none() {
            return false;
        }
        self.unrecorded.choices.push(Choice::MenuItem { slot, buttons });
        self.revision += 1;
        self.timeline().is_some_and(|timeline| timeline.choose(slot, buttons) == Ok(true))
    }

    /// Goes on by a tick, or back while it is rewinding.
    pub fn tick(&mut self, input: Input) {
        if self.reel.is_some() {
            return self.rewind_tick();
        }
        let (had_ended, can_tick) = (self.has_ended(), self.can_tick());
        let Some(timeline) = self.timeline.as_mut().ok().filter(|_| can_tick) else { return };
        let scripted = self.script.as_mut().and_then(Iterator::next);
        let mut step = scripted.unwrap_or(Step { input, ..Step::default() });
        timeline.console_mut().stop_at(&self.stops);
        let tick = timeline.tick(&step);
        // A script goes on after an error only by undoing it.
        self.script
            .take_if(|script| script.peek().is_none_or(|next| tick.is_err() && next.rewind == 0));
        self.mouse = step.input.mouse;
        // What the players did between ticks took effect then.
        let earlier = std::mem::take(&mut self.unrecorded);
        step.rewind += earlier.rewind;
        step.choices.splice(..0, earlier.choices);
        if let Some(recording) = &mut self.recording {
            recording.push(&step);
        }
        let is_same = tick.as_ref().is_ok_and(|tick| !tick.new_frame && tick.ended == had_ended);
        self.revision += u64::from(!is_same || step.rewind > 0);
        self.is_resting =
            tick.is_ok_and(|tick| tick.new_frame || tick.ended) && self.frame_ticks() == 2;
    }

    /// Whether a tick is waiting at one of the [stops](Self::stops).
    pub fn is_stopped(&self) -> bool {
        self.present_console().is_some_and(Console::is_stopped)
    }

    /// Goes on with that tick, to its end or the next stop, which may be the next line.
    pub fn go_on(&mut self, is_one_line: bool) {
        let stops = Stops { is_every_line: is_one_line, ..self.stops.clone() };
        let Some(console) = self.console().filter(|console| console.is_stopped()) else { return };
        console.stop_at(&stops);
        // The console keeps its error.
        _ = console.go_on();
        self.revision += 1;
    }

    /// Does something that may have to start the cart again, which can fail.
    fn change_timeline(&mut self, change: impl FnOnce(&mut Timeline) -> Result<(), CartError>) {
        if let Some(Err(error)) = self.timeline().map(change) {
            self.timeline = Err(error);
        }
        (self.revision, self.is_resting) = (self.revision + 1, false);
    }
}
