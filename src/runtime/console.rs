//! A running cart.

use super::{CartError, Host};
use crate::cart::Cart;
use crate::machine::{Frame, Input, Machine, Rom};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub seed: u32,
    /// Lets a frame use far more cycles than PICO-8 has.
    pub lift_cpu_limit: bool,
}

/// What one tick did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tick {
    /// The cart showed a frame, which may equal the last one.
    pub new_frame: bool,
    /// The cart ran off its end or called `stop`. Its last frame stays, and its sound plays on.
    pub ended: bool,
}

/// Something that the cart wants from the front end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Pause,
    Quit,
    Screenshot,
    StartVideo,
    SaveVideo,
    StartAudio,
    SaveAudio,
    SetTitle(String),
}

/// An entry that the cart adds to the pause menu, with `menuitem` or as a breadcrumb.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MenuItem {
    pub slot: u8,
    pub label: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Usage {
    /// The share of its cycles that the last frame used.
    pub cpu: f64,
    /// Lua memory in KiB, in PICO-8's terms.
    pub memory: f64,
    /// 30 or 60.
    pub frame_rate: u32,
}

pub struct Console {
    machine: Box<Machine>,
    frame: Frame,
}

impl Console {
    /// Compiles the cart. Its code starts to run at the first tick.
    pub fn new(cart: &Cart, _host: Box<dyn Host>, _options: Options) -> Result<Self, CartError> {
        Ok(Self { machine: Machine::new(&cart.rom), frame: cart.label.clone().unwrap_or_default() })
    }

    /// Runs for 1/60 s.
    pub fn tick(&mut self, _input: &Input) -> Result<Tick, CartError> {
        Ok(Tick { new_frame: true, ended: false })
    }

    /// The last frame that the cart showed.
    pub fn frame(&mut self) -> &Frame {
        &self.frame
    }

    /// Whether frames list their printed characters. Off at first, as it takes time.
    pub fn note_text(&mut self, _wanted: bool) {}

    /// Whether ticks make samples. Off at first; carts cannot tell the difference.
    pub fn make_sound(&mut self, _wanted: bool) {}

    /// The last tick's sound.
    pub fn samples(&self) -> &[i16] {
        &[]
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        Vec::new()
    }

    pub fn menu_items(&self) -> Vec<MenuItem> {
        Vec::new()
    }

    /// Runs a menu item for these [`Button`](crate::machine::Button) masks, and tells whether
    /// the menu should stay open.
    pub fn choose_menu_item(&mut self, _slot: u8, _buttons: u8) -> Result<bool, CartError> {
        Ok(false)
    }

    /// Starts the current cart again, as `run()` does.
    pub fn restart(&mut self) -> Result<(), CartError> {
        Ok(())
    }

    /// Runs a line of PICO-8 Lua among the cart's globals, and gives its values as text.
    /// It fails if it needs more than `ticks` ticks' worth of cycles.
    pub fn eval(&mut self, _code: &str, _ticks: u32) -> Result<String, CartError> {
        Ok(String::new())
    }

    /// Swaps in edited art and sound: only the bytes that differ from the cart's reach RAM.
    pub fn patch_rom(&mut self, _rom: &Rom) {}

    pub fn usage(&self) -> Usage {
        Usage::default()
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }
}
