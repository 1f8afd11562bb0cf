//! The 64 KiB of RAM, and the names of its regions and registers.

pub const RAM_SIZE: usize = 0x10000;
/// A cart's data covers RAM up to here.
pub const ROM_SIZE: usize = 0x4300;
pub type Rom = [u8; ROM_SIZE];

pub const SPRITES: usize = 0x0000;
/// The lower half of the sprite sheet is also the lower half of the map.
pub const SHARED: usize = 0x1000;
pub const MAP: usize = 0x2000;
pub const FLAGS: usize = 0x3000;
pub const MUSIC: usize = 0x3100;
pub const SFX: usize = 0x3200;
pub const CUSTOM_FONT: usize = 0x5600;
pub const SAVE: usize = 0x5e00;
pub const SAVE_SIZE: usize = 256;
pub const REGISTERS: usize = 0x5f00;
pub const DEVKIT: usize = 0x5f2d;
pub const RANDOM_STATE: usize = 0x5f44;
pub const BUTTON_STATE: usize = 0x5f4c;
pub const SPRITE_PAGE: usize = 0x5f54;
pub const SCREEN_PAGE: usize = 0x5f55;
pub const MAP_PAGE: usize = 0x5f56;
pub const MAP_WIDTH: usize = 0x5f57;
pub const REPEAT_DELAY: usize = 0x5f5c;
pub const REPEAT_INTERVAL: usize = 0x5f5d;
pub const SCREEN: usize = 0x6000;
/// The size of the screen, of the sprite sheet and of each block that can stand in for them.
pub const BANK_SIZE: usize = 0x2000;

/// Lua reads and writes this through an FFI view, so the layout is fixed.
#[repr(C)]
pub struct Memory {
    /// Physical RAM. A cart's addresses go through [`Memory::peek`] and [`Memory::poke`].
    pub bytes: [u8; RAM_SIZE],
    /// What to add to a cart's address in each bank to get the physical one.
    bank_offsets: [i32; RAM_SIZE / BANK_SIZE],
}

impl Default for Memory {
    fn default() -> Self {
        Self { bytes: [0; RAM_SIZE], bank_offsets: [0; RAM_SIZE / BANK_SIZE] }
    }
}

impl Memory {
    /// Follows a change to the page registers.
    pub fn remap(&mut self) {}

    #[inline]
    pub fn physical(&self, address: u16) -> usize {
        let offset = self.bank_offsets[usize::from(address) / BANK_SIZE];
        usize::from(address.wrapping_add(offset as u16))
    }

    #[inline]
    pub fn peek(&self, address: u16) -> u8 {
        self.bytes[self.physical(address)]
    }

    #[inline]
    pub fn poke(&mut self, address: u16, value: u8) {
        self.bytes[self.physical(address)] = value;
    }
}
