//! Gamepads through Linux's `/dev/input/js*`, which takes no library and scales the axes for us.
//!
//! Its events number a device's buttons and axes from 0, in the order of their codes. Which
//! codes a device has is listed in sysfs.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::mapping::Controls;
use super::{Reading, lean};
use crate::machine::PLAYERS;
use crate::player::{GamepadMapping, RawGamepad};

const SEARCH_EVERY: Duration = Duration::from_secs(1);
const FIRST_JOYSTICK_BUTTON: usize = 0x120;
const LAST_GAMEPAD_BUTTON: usize = 0x13e;

struct Device {
    name: String,
    file: File,
    mapping: GamepadMapping,
    state: RawGamepad,
}

impl Device {
    fn open(root: &Path, name: String) -> Option<Self> {
        let facts = root.join("sys/class/input").join(&name).join("device");
        let mut buttons = codes(&facts.join("capabilities/key"))?;
        buttons.retain(|&code| code >= FIRST_JOYSTICK_BUTTON);
        // Motion sensors and some mice appear as joysticks too.
        buttons.first().filter(|&&code| code <= LAST_GAMEPAD_BUTTON)?;
        let axes = codes(&facts.join("capabilities/abs"))?;
        let id = ["bustype", "vendor", "product", "version"].map(|part| {
            let text = fs::read_to_string(facts.join("id").join(part)).unwrap_or_default();
            u16::from_str_radix(text.trim(), 16).unwrap_or(0)
        });
        let path = root.join("dev/input").join(&name);
        let file = crate::platform::open_nonblocking(&path).ok()?;
        let own_lines = std::env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default();
        let mapping = Controls { buttons, axes }.mapping(id, &own_lines);
        let state = RawGamepad { model: RawGamepad::model(id[1], id[2]), controls: 0 };
        Some(Self { name, file, mapping, state })
    }

    /// `None` once it is unplugged.
    fn poll(&mut self) -> Option<Reading> {
        const BUTTON: u8 = 1;
        const AXIS: u8 = 2;
        const FIRST_STATE: u8 = 0x80;
        let mut events = [[0; 8]; 256];
        let count = match self.file.read(events.as_flattened_mut()) {
            Ok(bytes) => bytes / 8,
            Err(why) if matches!(why.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => 0,
            Err(_) => return None,
        };
        let mut taps = 0;
        for &[_, _, _, _, low, high, kind, number] in &events[..count] {
            let (value, number) = (i16::from_ne_bytes([low, high]), usize::from(number));
            let controls = &mut self.state.controls;
            match kind & !FIRST_STATE {
                BUTTON if value == 0 => *controls &= !RawGamepad::button(number),
                BUTTON => {
                    *controls |= RawGamepad::button(number);
                    taps |= RawGamepad::button(number);
                }
                AXIS => {
                    *controls &= !(lean(number, -1.0) | lean(number, 1.0));
                    *controls |= lean(number, f32::from(value) / 32767.0);
                }
                _ => {}
            }
        }
        let controls = self.state.controls | taps;
        Some((RawGamepad { controls, ..self.state }, self.mapping.buttons(controls)))
    }
}

/// The bits set in a file of hexadecimal words, the highest word first.
fn codes(path: &Path) -> Option<Vec<usize>> {
    const WORD: usize = usize::BITS as usize;
    let text = fs::read_to_string(path).ok()?;
    let words = text.split_whitespace().rev().map(|word| usize::from_str_radix(word, 16).ok());
    let words: Vec<usize> = words.collect::<Option<_>>()?;
    let is_set = |code: &usize| words[code / WORD] >> (code % WORD) & 1 != 0;
    Some((0..words.len() * WORD).filter(is_set).collect())
}

pub struct Devices {
    root: PathBuf,
    /// A pad keeps its player when another is unplugged.
    players: [Option<Device>; PLAYERS],
    next_search: Instant,
}

impl Devices {
    pub fn open() -> Option<Self> {
        let root = std::env::var_os(super::ROOT_VARIABLE).unwrap_or("/".into());
        cfg!(target_os = "linux").then(|| Self::under(root.as_ref()))
    }

    fn under(root: &Path) -> Self {
        Self { root: root.to_owned(), players: Default::default(), next_search: Instant::now() }
    }

    pub fn poll(&mut self) -> [Reading; PLAYERS] {
        if Instant::now() >= self.next_search {
            self.search();
        }
        self.players.each_mut().map(|player| {
            player.as_mut().and_then(Device::poll).unwrap_or_else(|| {
                *player = None;
                Reading::default()
            })
        })
    }

    fn search(&mut self) {
        self.next_search = Instant::now() + SEARCH_EVERY;
        let entries = fs::read_dir(self.root.join("dev/input")).into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let is_open = |name: &String| self.players.iter().flatten().any(|pad| pad.name == *name);
        let mut new: Vec<_> =
            names.filter(|name| name.starts_with("js") && !is_open(name)).collect();
        new.sort();
        let opened = new.into_iter().filter_map(|name| Device::open(&self.root, name));
        for (player, device) in self.players.iter_mut().filter(|pad| pad.is_none()).zip(opened) {
            *player = Some(device);
        }
    }
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use std::io::Write;

    use super::super::Gamepads;
    use super::*;
    use crate::machine::Button;

    /// The buttons and axes of an Xbox 360 pad, and of a virtual machine's mouse.
    const XBOX: [&str; 2] = ["7cdb000000000000 0 0 0 0\n", "3003f\n"];
    const MOUSE: [&str; 2] = ["1f0000 0 0 0 0\n", "3\n"];

    fn plug_in(
        root: &Path,
        name: &str,
        [keys, axes]: [&str; 2],
    ) -> impl FnMut(u8, u8, i16) + use<> {
        let capabilities = root.join("sys/class/input").join(name).join("device/capabilities");
        fs::create_dir_all(&capabilities).unwrap();
        fs::create_dir_all(root.join("dev/input")).unwrap();
        fs::write(capabilities.join("key"), keys).unwrap();
        fs::write(capabilities.join("abs"), axes).unwrap();
        let mut file = File::create(root.join("dev/input").join(name)).unwrap();
        move |kind, number, value| {
            let [low, high] = value.to_ne_bytes();
            file.write_all(&[0, 0, 0, 0, low, high, kind, number]).unwrap();
        }
    }

    #[test]
    fn pads_press_their_players_buttons() {
        let root = tempfile::tempdir().unwrap();
        plug_in(root.path(), "js0", MOUSE)(2, 0, 32767);
        let mut first = plug_in(root.path(), "js1", XBOX);
        let mut pads =
            Gamepads { devices: Some(Devices::under(root.path())), ..Gamepads::default() };
        let [left, _, _, down, o, x] = Button::ALL.map(Button::mask);

        first(0x82, 2, -32767); // A trigger at rest.
        first(2, 1, 9000); // A worn stick.
        first(2, 0, -30000);
        first(1, 0, 1);
        assert_eq!(pads.poll().held[..2], [left | o, 0]);

        let mut second = plug_in(root.path(), "js2", XBOX);
        pads.devices.as_mut().unwrap().search();
        second(2, 7, 32767); // The hat.
        second(1, 1, 1);
        second(1, 1, 0);
        first(1, 7, 1); // Start.
        let state = pads.poll();
        assert_eq!(state.held[..2], [left | o, down | x]);
        assert_eq!((&state.pressed[..2], state.menu), (&[0, down | x][..], true));
        let state = pads.poll();
        assert_eq!((state.held[1], state.menu), (down, false));
    }
}
