//! Gamepads on Windows and macOS, where gilrs needs only what the system has. It knows SDL's
//! mappings.

use std::collections::HashSet;

use gilrs::ev::Code;
use gilrs::{Axis, Button as Control, EventType, Gamepad, GamepadId, Gilrs};

use super::{Reading, lean};
use crate::machine::PLAYERS;
use crate::player::{GamepadMapping, RawGamepad};

/// Each with its usual role. They are a gamepad's first buttons here, and the rest follow by code.
const CONTROLS: [(Control, usize); 9] = [
    (Control::DPadLeft, 0),
    (Control::DPadRight, 1),
    (Control::DPadUp, 2),
    (Control::DPadDown, 3),
    (Control::South, 4),
    (Control::North, 4),
    (Control::East, 5),
    (Control::West, 5),
    (Control::Start, 6),
];
const OTHER_BUTTONS: usize = RawGamepad::FIRST_AXIS as usize - CONTROLS.len();

pub struct Devices {
    gilrs: Gilrs,
    mapping: GamepadMapping,
    players: [Option<GamepadId>; PLAYERS],
    /// Each button that is down, with its number.
    down: HashSet<(GamepadId, usize)>,
}

impl Devices {
    pub fn open() -> Option<Self> {
        let mut mapping = GamepadMapping::default();
        for (index, (_, role)) in CONTROLS.into_iter().enumerate() {
            mapping.0[role] |= RawGamepad::button(index);
        }
        (0..4).for_each(|role| mapping.0[role] |= RawGamepad::axis(role / 2, role % 2 == 1));
        Some(Self {
            gilrs: Gilrs::new().ok()?,
            mapping,
            players: [None; PLAYERS],
            down: HashSet::new(),
        })
    }

    pub fn poll(&mut self) -> [Reading; PLAYERS] {
        let mut taps = Vec::new();
        while let Some(event) = self.gilrs.next_event() {
            match event.event {
                EventType::ButtonPressed(control, code) => {
                    self.down.insert((event.id, number(control, code)));
                    taps.push((event.id, number(control, code)));
                }
                EventType::ButtonReleased(control, code) => {
                    self.down.remove(&(event.id, number(control, code)));
                }
                EventType::Disconnected => self.down.retain(|&(id, _)| id != event.id),
                _ => {}
            }
        }
        let connected: Vec<_> = self.gilrs.gamepads().map(|(id, _)| id).collect();
        assign(&mut self.players, &connected);
        self.players.map(|player| {
            let Some(id) = player else { return Reading::default() };
            let pad = self.gilrs.gamepad(id);
            let stick =
                lean(0, pad.value(Axis::LeftStickX)) | lean(1, -pad.value(Axis::LeftStickY));
            let own = self.down.iter().chain(&taps).filter(|(owner, _)| *owner == id);
            let controls = own.fold(stick, |all, &(_, button)| all | RawGamepad::button(button));
            (RawGamepad { model: model(&pad), controls }, self.mapping.buttons(controls))
        })
    }
}

/// A pad keeps its player when another is unplugged, and a new one gets the first who has none.
fn assign<Id: Copy + PartialEq>(players: &mut [Option<Id>], connected: &[Id]) {
    players.iter_mut().for_each(|player| *player = player.filter(|id| connected.contains(id)));
    for &id in connected {
        if !players.contains(&Some(id))
            && let Some(free) = players.iter_mut().find(|player| player.is_none())
        {
            *free = Some(id);
        }
    }
}

fn number(control: Control, code: Code) -> usize {
    let known = CONTROLS.iter().position(|&(known, _)| known == control);
    known.unwrap_or(CONTROLS.len() + code.into_u32() as usize % OTHER_BUTTONS)
}

fn model(pad: &Gamepad) -> u32 {
    RawGamepad::model(pad.vendor_id().unwrap_or(0), pad.product_id().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::assign;

    #[test]
    fn a_pad_keeps_its_player_while_others_come_and_go() {
        let mut players = [None; 2];
        let mut after = |connected: &[char]| {
            assign(&mut players, connected);
            players
        };
        assert_eq!(after(&['a', 'b']), [Some('a'), Some('b')]);
        assert_eq!(after(&['b']), [None, Some('b')]);
        assert_eq!(after(&['b', 'c', 'd']), [Some('c'), Some('b')]);
        assert_eq!(after(&['c', 'd']), [Some('c'), Some('d')]);
    }
}
