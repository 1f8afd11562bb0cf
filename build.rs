//! Builds everything in `carts/` into the binary, as a sorted table of paths and contents.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=carts");
    let mut paths = Vec::new();
    collect("", &mut paths)?;
    paths.sort();

    let mut table = String::from("&[\n");
    for path in paths {
        let file = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/carts/\", {path:?})");
        writeln!(table, "({path:?}, include_bytes!({file})),").map_err(io::Error::other)?;
    }
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(Path::new(&out).join("bundled.rs"), table + "]")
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
