//! Measures the console on public tests and carts, alone or beside other programs.
//! docs/compatibility.md and docs/performance.md give the commands.

mod bytes;
mod clones;
mod conformance;
mod costs;
mod program;
mod speed;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use clones::Clones;
use program::Program;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Measures the console on public tests and carts. A program is given as one argument: its
/// command, with {cart} and {ticks} where those go.
#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    task: Task,
    /// The program to measure
    #[arg(
        long,
        global = true,
        default_value = "target/release/fantasy-console run {cart} --headless --ticks {ticks}"
    )]
    console: Program,
    /// Only the carts whose names hold this
    #[arg(long, global = true, default_value = "")]
    only: String,
}

#[derive(clap::Args)]
struct Folder {
    /// A folder of git clones, each named OWNER+NAME
    clones: PathBuf,
}

#[derive(Subcommand)]
enum Task {
    /// List the GitHub repositories to clone
    Repositories,
    /// Compare printed results with those captured from PICO-8
    Suites(Folder),
    /// Compare screens with screenshots from PICO-8
    Screenshots(Folder),
    /// Run each public cart for ten seconds
    Boots(Folder),
    /// Time a replay of each public cart, against the fastest of the peers
    Speed {
        #[command(flatten)]
        folder: Folder,
        /// Other emulators
        #[arg(required = true)]
        peers: Vec<Program>,
    },
    /// Split the time of those replays by kind of cost, with perf
    Costs(Folder),
    /// Count the bytes that play sends to a terminal, against a peer's for the same frames
    Bytes {
        #[command(flatten)]
        folder: Folder,
        /// A program that reads {frames}, a file of 128x128 rgb24, and writes escape sequences
        peer: Program,
    },
}

fn main() -> ExitCode {
    let Err(error) = run(Args::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn run(Args { task, console, only }: Args) -> Result<()> {
    let open = |folder: Folder| Clones::open(folder.clones, only);
    match task {
        Task::Repositories => {
            clones::repositories().iter().for_each(|name| println!("{name}"));
            Ok(())
        }
        Task::Suites(folder) => conformance::suites(&open(folder)?, &console),
        Task::Screenshots(folder) => conformance::screenshots(&open(folder)?, &console),
        Task::Boots(folder) => conformance::boots(&open(folder)?, &console),
        Task::Speed { folder, peers } => speed::run(&open(folder)?, &console, &peers),
        Task::Costs(folder) => costs::run(&open(folder)?, &console),
        Task::Bytes { folder, peer } => bytes::run(&open(folder)?, &console, &peer),
    }
}

/// Prints the last line of a comparison.
fn summarise(ratios: &[f64], meaning: &str) -> Result<()> {
    let worst = ratios.iter().copied().reduce(f64::min).ok_or("no cart could be measured")?;
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!(
        "{mean:.2} {meaning}: the geometric mean of {} carts; the worst is {worst:.2}",
        ratios.len()
    );
    Ok(())
}
