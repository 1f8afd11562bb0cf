//! PICO-8's random number generator, whose two words of state are in RAM.

use super::memory::RANDOM_STATE;
use super::{Fixed, Machine};

impl Machine {
    pub fn srand(&mut self, seed: Fixed) {
        let bits = seed.bits() as u32;
        self.start_random(if bits == 0 { 0xdead_beef } else { bits & 0x7fff_ffff });
    }

    /// Seeds a new machine. Unlike `srand`, it gives each of the 2^32 seeds its own sequence.
    pub fn start_random(&mut self, seed: u32) {
        self.set_random_state(seed ^ 0xbead_29ba, seed);
        for _ in 0..32 {
            self.next_random();
        }
    }

    /// A number from 0 up to `limit`, which is read as unsigned.
    #[inline]
    pub fn rnd(&mut self, limit: Fixed) -> Fixed {
        match limit.bits() as u32 {
            0 => Fixed::ZERO,
            limit => Fixed::from_bits((self.next_random() % limit) as i32),
        }
    }

    /// Which of `count` items `rnd(table)` picks, from 0. It uses other bits than `rnd` does.
    pub fn random_index(&mut self, count: u16) -> u32 {
        (self.next_random() >> 8).checked_rem(u32::from(count)).unwrap_or(0)
    }

    #[inline]
    fn next_random(&mut self) -> u32 {
        let word = |at: usize| u32::from_le_bytes(std::array::from_fn(|i| self.ram.bytes[at + i]));
        let (high, low) = (word(RANDOM_STATE), word(RANDOM_STATE + 4));
        let high = high.rotate_left(16).wrapping_add(low);
        self.set_random_state(high, low.wrapping_add(high));
        high
    }

    #[inline]
    fn set_random_state(&mut self, high: u32, low: u32) {
        self.ram.bytes[RANDOM_STATE..][..4].copy_from_slice(&high.to_le_bytes());
        self.ram.bytes[RANDOM_STATE + 4..][..4].copy_from_slice(&low.to_le_bytes());
    }
}
