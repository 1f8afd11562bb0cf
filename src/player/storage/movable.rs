//! A host that can be changed under a running game, for a party whose own host has left.

use std::cell::RefCell;
use std::rc::Rc;

use jiff::civil::DateTime;

use crate::cart::Cart;
use crate::machine::Rom;
use crate::runtime::{Host, SaveData};

struct Current {
    host: Box<dyn Host>,
    has_files: bool,
}

/// Its clones are one and the same.
#[derive(Clone)]
pub struct MovableHost(Rc<RefCell<Current>>);

impl MovableHost {
    pub fn new(host: Box<dyn Host>) -> Self {
        Self(Rc::new(RefCell::new(Current { host, has_files: true })))
    }

    /// Drops the former host, which stores what it still has to. Unless `has_files`, the game
    /// neither reads nor writes any of the new one's.
    pub fn move_to(&self, host: Box<dyn Host>, has_files: bool) {
        self.0.replace(Current { host, has_files });
    }

    fn with_files<T>(&self, action: impl FnOnce(&mut dyn Host) -> T) -> Option<T> {
        let Current { host, has_files } = &mut *self.0.borrow_mut();
        has_files.then(|| action(&mut **host))
    }
}

impl Host for MovableHost {
    fn log(&mut self, line: &str) {
        self.0.borrow_mut().host.log(line);
    }

    fn log_to_file(&mut self, name: &str, line: &str, overwrite: bool) {
        self.with_files(|host| host.log_to_file(name, line, overwrite));
    }

    fn now(&mut self, utc: bool) -> DateTime {
        self.0.borrow_mut().host.now(utc)
    }

    fn load_save(&mut self, id: &str) -> Option<SaveData> {
        self.with_files(|host| host.load_save(id))?
    }

    fn store_save(&mut self, id: &str, data: &SaveData) {
        self.with_files(|host| host.store_save(id, data));
    }

    fn sibling(&mut self, name: &str) -> Option<Cart> {
        self.0.borrow_mut().host.sibling(name)
    }

    fn sibling_names(&mut self, folder: &str) -> Vec<String> {
        self.0.borrow_mut().host.sibling_names(folder)
    }

    fn load_rom(&mut self, name: &str) -> Option<Box<Rom>> {
        self.with_files(|host| host.load_rom(name))?
    }

    fn store_rom(&mut self, name: &str, rom: &Rom) {
        self.with_files(|host| host.store_rom(name, rom));
    }
}
