//! Builds the bundled carts and the compiled prelude into the binary.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

/// In order: each part may use the locals of `core`, and the helpers of those before it.
const PRELUDE_PARTS: &[&str] = &[
    "numbers",
    "operators",
    "values",
    "strings",
    "bookkeeping",
    "holes",
    "order",
    "walks",
    "metatables",
    "stores",
    "tables",
    "replaced",
    "memory",
    "graphics",
    "tasks",
    "system",
    "usage",
    "globals",
];
/// These need LuaJIT, and a browser has no use for them.
const AUTHORS_PARTS: &[&str] = &["probes", "debugger"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let out = env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?;
    let is_for_browser = env::var("CARGO_CFG_TARGET_OS")? == "emscripten";
    fs::write(Path::new(&out).join("bundled.rs"), bundled_carts(is_for_browser)?)?;
    fs::write(Path::new(&out).join("prelude"), prelude(is_for_browser)?)?;
    // Windows gives the main thread an eighth of the stack that Linux and macOS do.
    if env::var("CARGO_CFG_TARGET_OS")? == "windows" {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV")? == "msvc";
        let option = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={option}{}", 8 << 20);
    }
    fs::write(Path::new(&out).join("gamepads.txt"), linux_gamepads()?)?;
    Ok(())
}

/// SDL's mappings for Linux, one to a line. Its header has them as C strings, a block for each system.
fn linux_gamepads() -> Result<String, Box<dyn std::error::Error>> {
    let header = Path::new(sdl3_src::SOURCE_DIR).join("src/joystick/SDL_gamepad_db.h");
    let header = fs::read_to_string(header)?;
    let (_, rest) = header.split_once("SDL_JOYSTICK_LINUX").ok_or("SDL lists no Linux gamepads")?;
    let block = rest.lines().take_while(|line| !line.starts_with("#endif"));
    Ok(block.filter_map(|line| line.split('"').nth(1)).collect::<Vec<_>>().join("\n"))
}

/// The parts are one chunk, so that they all share the cycle counter.
fn prelude(is_for_browser: bool) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src/runtime/prelude");
    let read = |part: &str| fs::read_to_string(format!("src/runtime/prelude/{part}.lua"));
    let mut source = read("core")?;
    for part in PRELUDE_PARTS.iter().chain(AUTHORS_PARTS.iter().filter(|_| !is_for_browser)) {
        write!(source, "do\n{}end\n", read(part)?)?;
    }
    source += "return control";
    if is_for_browser {
        let code = source.lines().map(str::trim_start).filter(|line| !line.starts_with("--"));
        return Ok(code.collect::<Vec<_>>().join("\n").into());
    }
    // LuaJIT's bytecode differs between 32 and 64 bits, and the target may not be this machine.
    let mode = if env::var("CARGO_CFG_TARGET_POINTER_WIDTH")? == "64" { "tX" } else { "tW" };
    let compile =
        "local source, mode = ... return string.dump(assert(loadstring(source, '=prelude', mode)))";
    let bytecode: mlua::BString = mlua::Lua::new().load(compile).call((source, mode))?;
    Ok(bytecode.into())
}

/// Everything in `carts/`, as a sorted table of paths and contents.
fn bundled_carts(is_for_browser: bool) -> io::Result<String> {
    if is_for_browser {
        return Ok("&[]".to_owned());
    }
    println!("cargo::rerun-if-changed=carts");
    let mut paths = Vec::new();
    collect("", &mut paths)?;
    paths.sort();

    let mut table = String::from("&[\n");
    for path in paths {
        let file = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/carts/\", {path:?})");
        writeln!(table, "({path:?}, include_bytes!({file})),").map_err(io::Error::other)?;
    }
    Ok(table + "]")
}

/// `folder` is relative to `carts/`, and empty or ending in a slash.
fn collect(folder: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(Path::new("carts").join(folder))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        // Players have no use for a game's tests. A template's, one level down, are part of it.
        let is_a_games_tests = name == "tests" && folder.matches('/').count() == 1;
        if name.starts_with('.') || is_a_games_tests {
            continue;
        }
        if entry.path().is_dir() {
            collect(&format!("{folder}{name}/"), paths)?;
        } else {
            paths.push(format!("{folder}{name}"));
        }
    }
    Ok(())
}
