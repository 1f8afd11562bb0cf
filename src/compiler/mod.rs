//! Turns PICO-8 Lua into the Lua that LuaJIT runs.
