//! Gamepads plugged into this computer, at any time. The first is player 1's, and so on.

#[cfg(not(any(windows, target_os = "macos")))]
mod mapping;
#[cfg(not(any(windows, target_os = "macos")))]
#[path = "joydev.rs"]
mod system;
#[cfg(any(windows, target_os = "macos"))]
#[path = "gilrs.rs"]
mod system;

use crate::machine::PLAYERS;
use crate::player::{GamepadState, RawGamepad};

/// Names the folder that has Linux's `dev` and `sys`, if that is not `/`.
pub const ROOT_VARIABLE: &str = "FANTASY_CONSOLE_DEVICES";
/// How far a stick must lean to count.
const DEAD_ZONE: f32 = 0.4;

/// One gamepad's controls, and the buttons that they usually mean.
type Reading = (RawGamepad, u8);

#[derive(Default)]
pub struct Gamepads {
    devices: Option<system::Devices>,
    before: [u8; PLAYERS],
}

impl Gamepads {
    pub fn open() -> Self {
        Self { devices: system::Devices::open(), ..Self::default() }
    }

    /// Never waits. A press that came and went since the last poll is held for this one.
    pub fn poll(&mut self) -> GamepadState {
        let readings = self.devices.as_mut().map(system::Devices::poll).unwrap_or_default();
        let (raw, now) = (readings.map(|(raw, _)| raw), readings.map(|(_, buttons)| buttons));
        GamepadState { raw, ..GamepadState::between(std::mem::replace(&mut self.before, now), now) }
    }
}

/// The control that an axis presses, at a position from -1 to 1.
fn lean(axis: usize, position: f32) -> u64 {
    if position.abs() > DEAD_ZONE { RawGamepad::axis(axis, position > 0.0) } else { 0 }
}
