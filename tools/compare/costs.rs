//! Where the time of the replays goes, by the names of the functions that Linux's `perf` finds running.

use std::fs;
use std::process::Command;

use fantasy_console::cart::Cart;

use crate::Result;
use crate::clones::Clones;
use crate::program::Program;
use crate::speed::{replay, scripted};

/// Each kind of cost, with parts of the names that belong to it. The first to match is taken.
const KINDS: [(&str, &str); 9] = [
    ("The kernel and the loader", "kernel.kallsyms ld-linux"),
    ("Traces, with the prelude's part of them", "/perf- //anon"),
    ("Drawing", "machine::draw machine::text api::graphics natives::print"),
    (
        "Our compiler, and LuaJIT's parser",
        "compiler:: lj_lex lj_parse lj_bcread lex_ parse_ expr_ bcemit fs_finish",
    ),
    (
        "The collector and Lua's allocator",
        "gc_ propagatemark lj_alloc lj_mem_ meter::allocate lj_tab_free",
    ),
    (
        "The interpreter, with the prelude's part of it",
        "lj_BC_ lj_ff lj_vm lj_cont lj_meta lj_cf_ ccall lj_cconv lj_lib",
    ),
    (
        "Recording and compiling traces",
        "lj_record lj_opt lj_asm lj_ir_ lj_trace lj_dispatch snap rec_ asm_ ra_ emit_ fold_ trace_",
    ),
    ("LuaJIT's tables, strings and closures", "lj_tab lj_str lj_buf lj_func hash_sparse hashkey"),
    ("All else", ""),
];

pub fn run(clones: &Clones, console: &Program) -> Result<()> {
    let (file, samples) = (clones.scratch("replay.p8"), clones.scratch("perf.data"));
    let perf = format!("perf record -q -N -B -e cpu-clock -F 20000 -o {}", samples.display());
    let (sampled, mut carts) = (console.under(&perf), Vec::new());
    for cart in clones.carts() {
        fs::write(&file, scripted(Cart::load(&cart?.1)?)?)?;
        if replay(console, &file)?.is_some() {
            sampled.play(&file, u32::MAX, None)?;
            let script = ["script", "-F", "ip,sym,dso", "-i"];
            let listing = Command::new("perf").args(script).arg(&samples).output()?.stdout;
            carts.push(shares(&String::from_utf8_lossy(&listing)));
        }
    }
    println!("| Cost | Mean share of {} carts' time |\n| --- | ---: |", carts.len());
    for (index, (kind, _)) in KINDS.iter().enumerate() {
        let total: f64 = carts.iter().map(|shares| shares[index]).sum();
        println!("| {kind} | {:.0}% |", 100.0 * total / carts.len() as f64);
    }
    Ok(())
}

/// `listing` has a line for each sample.
fn shares(listing: &str) -> [f64; KINDS.len()] {
    let (mut shares, each) = ([0.0; KINDS.len()], 1.0 / listing.lines().count() as f64);
    for line in listing.lines() {
        let matches = |(_, parts): &(_, &str)| parts.split(' ').any(|part| line.contains(part));
        shares[KINDS.iter().position(matches).expect("the last kind takes any name")] += each;
    }
    shares
}
