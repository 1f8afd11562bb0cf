//! Everything that players do in one tick.

pub const PLAYERS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Button {
    Left,
    Right,
    Up,
    Down,
    O,
    X,
}

impl Button {
    pub const ALL: [Self; 6] = [Self::Left, Self::Right, Self::Up, Self::Down, Self::O, Self::X];

    /// Its bit in the fields of a [`Pad`].
    pub const fn mask(self) -> u8 {
        1 << self as u8
    }
}

/// One player's buttons, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad {
    pub held: u8,
    /// Pressed anew in this tick although already held: a second tap on a terminal that
    /// reports no releases. It counts for `btnp`.
    pub tapped: u8,
    /// Held only by inference, so that `btnp` must not repeat it.
    pub guessed: u8,
}

impl Pad {
    /// The bit of the pause button, `btn(6)`, which a cart may keep from opening the menu.
    pub const PAUSE: u8 = 1 << 6;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mouse {
    pub x: i16,
    pub y: i16,
    /// Left is 1, right 2 and middle 4.
    pub buttons: u8,
    /// Notches turned in this tick, up being positive.
    pub wheel: i8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub pads: [Pad; PLAYERS],
    pub mouse: Mouse,
    /// P8SCII characters typed in this tick, for `stat(30)` and `stat(31)`.
    pub typed: Vec<u8>,
    /// USB HID scancodes of the keys that are down, for `stat(28, code)`.
    pub keys: Vec<u8>,
    /// P8SCII text pasted in this tick, for `stat(4)`.
    pub pasted: Option<Vec<u8>>,
}
