//! What stands in front of a Lua state's allocator. It counts bytes, and hands small blocks out again.

#![allow(unsafe_code)]

use std::ffi::c_void;
use std::ptr::null_mut;

use mlua::ffi;

/// Small blocks are taken from the allocator in multiples of this, so that each fits others of its size.
const STEP: usize = size_of::<usize>();
const SMALL_SIZES: usize = 64;
/// Blocks of one size are of no use for another, so only this many bytes of them are kept.
const MOST_SPARE: usize = 8 << 20;

#[derive(Clone)]
pub(super) struct Meter {
    pub allocate: ffi::lua_Alloc,
    pub heap: *mut c_void,
    /// Bytes that may still be allocated.
    pub room: isize,
    /// For each small size, a list of freed blocks, each of which holds the address of the next.
    /// Taking one is several times quicker than the allocator's splitting and joining.
    spare: [*mut c_void; SMALL_SIZES],
    spare_bytes: usize,
}

/// The list for blocks of this many bytes, if there is one, and the size that they really have.
fn rounded(bytes: usize) -> (Option<usize>, usize) {
    let list = bytes.wrapping_sub(1) / STEP;
    if list < SMALL_SIZES { (Some(list), (list + 1) * STEP) } else { (None, bytes) }
}

impl Meter {
    pub fn new(allocate: ffi::lua_Alloc, heap: *mut c_void, cap: usize) -> Self {
        let spare = [null_mut(); SMALL_SIZES];
        Self { allocate, heap, room: cap as isize, spare, spare_bytes: 0 }
    }
}

/// Blocks from before the meter was put in place may be freed through it: both allocators give
/// every block room for a whole number of words.
///
/// # Safety
/// `meter` is the state's [`Meter`], and the rest is as `lua_Alloc` requires.
pub(super) unsafe extern "C" fn allocate(
    meter: *mut c_void,
    block: *mut c_void,
    old: usize,
    new: usize,
) -> *mut c_void {
    // SAFETY: only the state's own thread uses its meter, and never from inside this function.
    let meter = unsafe { &mut *meter.cast::<Meter>() };
    let growth = new as isize - old as isize;
    if growth > meter.room {
        return null_mut();
    }
    meter.room -= growth;
    let ((old_list, old), (new_list, new)) = (rounded(old), rounded(new));
    // SAFETY: a block in a list is free, aligned, and at least as large as that list's size, which
    // has room for an address. Any other request goes to the allocator that it was meant for.
    unsafe {
        match (old_list, new_list) {
            (None, Some(list)) if old == 0 && !meter.spare[list].is_null() => {
                let block = meter.spare[list];
                meter.spare[list] = block.cast::<*mut c_void>().read();
                meter.spare_bytes -= new;
                block
            }
            (Some(list), None) if new == 0 && meter.spare_bytes < MOST_SPARE => {
                block.cast::<*mut c_void>().write(meter.spare[list]);
                meter.spare[list] = block;
                meter.spare_bytes += old;
                null_mut()
            }
            _ => (meter.allocate)(meter.heap, block, old, new),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::state::State;

    #[test]
    fn a_small_block_fits_every_size_of_its_list() {
        assert_eq!(rounded(0), (None, 0));
        assert_eq!([rounded(1), rounded(STEP)], [(Some(0), STEP); 2]);
        assert_eq!(rounded(STEP + 1), (Some(1), 2 * STEP));
        assert_eq!(rounded(STEP * SMALL_SIZES + 1), (None, STEP * SMALL_SIZES + 1));
    }

    #[test]
    fn spare_blocks_of_other_sizes_do_not_fill_an_arena() {
        let state = State::copyable(24 << 20).unwrap();
        let code = "for size = 100, 480, 40 do local kept, tail = {}, ('x'):rep(size) \
            for i = 1, 12e6 / size do kept[i] = i .. tail end kept = nil collectgarbage() end";
        state.lua().load(code).exec().unwrap();
        assert!(state.used() < 4 << 20);
    }
}
