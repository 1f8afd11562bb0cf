//! What to write here in place of standard Lua's libraries.

/// Each name, or whole library, with its advice.
const ADVICE: &[(&str, &str)] = &[
    ("math.floor", "use flr(x)"),
    ("math.ceil", "use ceil(x)"),
    ("math.abs", "use abs(x)"),
    ("math.min", "use min(a, b)"),
    ("math.max", "use max(a, b)"),
    ("math.sqrt", "use sqrt(x)"),
    ("math.sin", "use sin(turns), which takes turns rather than radians, and is upside down"),
    ("math.cos", "use cos(turns), which takes turns rather than radians"),
    ("math.tan", "use sin(turns)/cos(turns)"),
    ("math.atan", "use atan2(dx, dy), which gives turns"),
    ("math.atan2", "use atan2(dx, dy), which gives turns"),
    ("math.random", "use rnd(), or flr(rnd(n))+1 for a whole number from 1 to n"),
    ("math.randomseed", "use srand(seed)"),
    ("math.pi", "angles are in turns here, so half a circle is 0.5"),
    ("math.huge", "the largest whole number is 32767"),
    ("math.pow", "use a^b"),
    ("math.fmod", "use a%b"),
    ("math.", "maths functions are plain globals here, such as flr, abs, sqrt and sin"),
    ("table.insert", "use add(t, value), or add(t, value, index)"),
    ("table.remove", "use deli(t, index), or del(t, value)"),
    ("table.unpack", "use unpack(t)"),
    ("table.pack", "use pack(...)"),
    ("table.concat", "join the items with .. in a loop"),
    ("table.sort", "there is no sort: keep a list in order with add(t, value, index)"),
    ("table.", "table functions are plain globals here, such as add, del, deli and all"),
    ("string.sub", "use sub(s, from, to)"),
    ("string.len", "use #s"),
    ("string.byte", "use ord(s, index)"),
    ("string.char", "use chr(code)"),
    ("string.format", "join the parts with .. and tostr(value)"),
    ("string.gmatch", "use split(s, separator)"),
    ("string.", "the string functions here are sub, split, ord, chr, tostr and tonum"),
    ("coroutine.create", "use cocreate(f)"),
    ("coroutine.resume", "use coresume(c, ...)"),
    ("coroutine.yield", "use yield(...)"),
    ("coroutine.status", "use costatus(c)"),
    ("coroutine.", "use cocreate, coresume, costatus and yield"),
    ("os.exit", "use stop()"),
    ("os.", "use time() for the seconds played, and stat(90) to stat(95) for the date"),
    ("io.", "use printh(text) to log, and cartdata, dset and dget to save"),
    ("debug.", "use printh(text) to log, and trace() for a traceback"),
    ("bit.", "use the operators &, |, ^^, ~, << and >>"),
    ("bit32.", "use the operators &, |, ^^, ~, << and >>"),
    ("tonumber", "use tonum(value)"),
    ("error", "use assert(false, message)"),
    ("pcall", "use coresume(cocreate(f), ...)"),
    ("xpcall", "use coresume(cocreate(f), ...)"),
    ("require", "put #include file.lua on a line of its own"),
    ("dofile", "put #include file.lua on a line of its own"),
    ("collectgarbage", "use stat(0), which gives the memory in use"),
    ("_G", "use _ENV"),
];

/// The methods that standard Lua gives every string.
pub const STRING_METHODS: [&str; 12] = [
    "sub", "len", "byte", "format", "gmatch", "gsub", "find", "match", "rep", "upper", "lower",
    "reverse",
];

/// `name` is a global, or a global and its field.
pub fn advice(name: &str) -> Option<&'static str> {
    let find = |name| ADVICE.iter().find(|entry| entry.0 == name).map(|entry| entry.1);
    find(name).or_else(|| find(&name[..=name.find('.')?]))
}
