//! What a console asks of the world outside it.

use std::collections::HashMap;

use jiff::civil::{DateTime, datetime};

use crate::cart::Cart;
use crate::machine::Rom;
use crate::machine::memory::SAVE_SIZE;

pub type SaveData = [u8; SAVE_SIZE];

/// Every name and text here comes from the cart, and is not to be trusted.
pub trait Host {
    /// A line from `printh`, with no control characters but tabs and line ends.
    fn log(&mut self, _line: &str) {}

    /// `printh` to a named file.
    fn log_to_file(&mut self, _name: &str, _line: &str, _overwrite: bool) {}

    /// The date and time in UTC, or else in the player's zone.
    fn now(&mut self, _utc: bool) -> DateTime {
        datetime(2020, 1, 1, 12, 0, 0, 0)
    }

    fn load_save(&mut self, id: &str) -> Option<SaveData>;

    /// Called within half a second of a change, and when the cart ends.
    fn store_save(&mut self, id: &str, data: &SaveData);

    /// A cart beside the running one, for `load` and `reload`. The name may lack its ending.
    fn sibling(&mut self, _name: &str) -> Option<Cart> {
        None
    }

    /// File names for `ls`.
    fn sibling_names(&mut self) -> Vec<String> {
        Vec::new()
    }

    /// What `cstore` last wrote to the cart of this name.
    fn load_rom(&mut self, name: &str) -> Option<Box<Rom>>;

    fn store_rom(&mut self, name: &str, rom: &Rom);
}

/// A host with a fixed date and no other carts, which forgets everything when dropped.
#[derive(Clone, Default)]
pub struct MemoryHost {
    saves: HashMap<String, SaveData>,
    roms: HashMap<String, Box<Rom>>,
}

impl Host for MemoryHost {
    fn load_save(&mut self, id: &str) -> Option<SaveData> {
        self.saves.get(id).copied()
    }

    fn store_save(&mut self, id: &str, data: &SaveData) {
        self.saves.insert(id.to_owned(), *data);
    }

    fn load_rom(&mut self, name: &str) -> Option<Box<Rom>> {
        self.roms.get(name).cloned()
    }

    fn store_rom(&mut self, name: &str, rom: &Rom) {
        self.roms.insert(name.to_owned(), Box::new(*rom));
    }
}
