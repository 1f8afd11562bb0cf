//! A Lua state on LuaJIT's own allocator, with a cap.
//!
//! mlua would use the system's allocator, in which carts that make many tables spend a third of
//! their time. LuaJIT's also gives all of its memory back to the system when the state closes.

#![allow(unsafe_code)]

use std::ptr::{NonNull, null_mut};
use std::rc::Rc;

use mlua::{Lua, StdLib, Table, ffi};

use super::arena::{Arena, ArenaCopy};
use super::meter::{Meter, allocate};

/// More of mlua's handles than any call has at once.
const SPARE_HANDLES: usize = 64;

pub(super) struct State {
    raw: NonNull<ffi::lua_State>,
    /// From a `Box`, which is kept raw because LuaJIT writes through a copy of the pointer.
    meter: *mut Meter,
    cap: usize,
    /// In place of LuaJIT's allocator, if the state can be copied.
    arena: Option<Arena>,
    /// Shared with its copies, so that no other state can take one.
    identity: Rc<()>,
}

pub(super) struct StateCopy {
    arena: ArenaCopy,
    /// Its lists lead into the heap, so they go back with it.
    meter: Meter,
    of: Rc<()>,
}

impl StateCopy {
    /// The memory that it takes, apart from what it shares with `other`.
    pub fn size_beside(&self, other: Option<&Self>) -> usize {
        self.arena.size_beside(other.map(|other| &other.arena))
    }
}

impl State {
    /// Past `cap` bytes, garbage included, an allocation is a Lua error.
    pub fn new(cap: usize) -> mlua::Result<Self> {
        Self::open(cap, None)
    }

    /// The same, but it can be copied once it is sealed, if the system has room for an arena.
    pub fn copyable(cap: usize) -> mlua::Result<Self> {
        // Gaps between blocks take room too.
        Self::open(cap, Arena::new(cap + cap / 2))
    }

    fn open(cap: usize, own_arena: Option<Arena>) -> mlua::Result<Self> {
        let no_memory = || mlua::Error::MemoryError("no room for a Lua state".to_owned());
        // SAFETY: these are the C API's calls for making a state and replacing its allocator.
        // Opening the base library can fail only for want of memory, which the state has just got.
        let state = unsafe {
            let raw = own_arena.as_ref().map_or_else(|| ffi::luaL_newstate(), Arena::state);
            let raw = NonNull::new(raw).ok_or_else(no_memory)?;
            let mut heap = null_mut();
            let inner = ffi::lua_getallocf(raw.as_ptr(), &mut heap);
            let meter = Box::into_raw(Box::new(Meter::new(inner, heap, cap)));
            ffi::lua_setallocf(raw.as_ptr(), allocate, meter.cast());
            ffi::luaL_requiref(raw.as_ptr(), c"_G".as_ptr(), ffi::luaopen_base, 1);
            ffi::lua_settop(raw.as_ptr(), 0);
            Self { raw, meter, cap, arena: own_arena, identity: Rc::default() }
        };
        // Only the prelude sees `ffi` and `debug`: a cart's code is compiled by us, and runs with
        // a table of globals of its own.
        let basics = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::BIT;
        state.lua().load_std_libs(basics | StdLib::JIT | StdLib::FFI | StdLib::DEBUG)?;
        Ok(state)
    }

    /// Tables and functions that come from it must be dropped before the state is.
    pub fn lua(&self) -> &Lua {
        // SAFETY: the state stays open until `self` is dropped.
        unsafe { Lua::get_or_init_from_ptr(self.raw.as_ptr()) }
    }

    /// Ends the setting up. `callbacks` must lead to every Rust closure that Lua has been given.
    pub fn seal(&mut self, callbacks: Vec<Table>) -> mlua::Result<()> {
        if self.arena.is_none() {
            return Ok(());
        }
        let lua = self.lua();
        {
            // mlua makes room for handles, and for a callback's error, when it first needs to.
            let spare = (0..SPARE_HANDLES).map(|_| lua.create_table());
            let _spare = spare.collect::<mlua::Result<Vec<_>>>()?;
            let (kept, first) =
                (lua.create_sequence_from(callbacks)?, lua.create_function(|_, ()| Ok(()))?);
            first.call::<()>(())?;
            kept.push(first)?;
            lua.set_named_registry_value("callbacks", kept)?;
        }
        // SAFETY: only mlua's objects have finalisers, and the registry now keeps them all.
        self.arena.iter_mut().for_each(|arena| unsafe { arena.seal() });
        Ok(())
    }

    pub fn copy(&self, previous: Option<&StateCopy>, most_bytes: usize) -> Option<StateCopy> {
        let arena = self.arena.as_ref()?.copy(previous.map(|copy| &copy.arena), most_bytes)?;
        // SAFETY: the meter lives as long as `self`, and Lua is not allocating during this call.
        Some(StateCopy {
            arena,
            meter: unsafe { (*self.meter).clone() },
            of: self.identity.clone(),
        })
    }

    /// Tells whether it could.
    pub fn restore(&self, copy: &StateCopy) -> bool {
        let arena = self.arena.as_ref().filter(|_| Rc::ptr_eq(&self.identity, &copy.of));
        // SAFETY: the copy is of this arena, and the meter is as in `copy`.
        unsafe {
            let is_restored = arena.is_some_and(|arena| arena.restore(&copy.arena));
            if is_restored {
                *self.meter = copy.meter.clone();
            }
            is_restored
        }
    }

    /// The bytes that are allocated, garbage included.
    pub fn used(&self) -> usize {
        // SAFETY: the meter lives as long as `self`, and Lua is not allocating during this call.
        self.cap.saturating_sub(unsafe { (*self.meter).room } as usize)
    }
}

impl Drop for State {
    fn drop(&mut self) {
        // SAFETY: the meter came from `Box::into_raw`. LuaJIT frees its arena only if it finds its
        // own allocator in place, and nothing uses the state or the meter afterward.
        unsafe {
            let meter = Box::from_raw(self.meter);
            ffi::lua_setallocf(self.raw.as_ptr(), meter.allocate, meter.heap);
            ffi::lua_close(self.raw.as_ptr());
        }
    }
}
