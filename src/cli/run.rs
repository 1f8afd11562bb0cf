//! `run`: plays a cart in this terminal, in a window, or with no screen at all.

use std::path::PathBuf;

use super::{Outcome, headless};
use crate::cart::{Cart, Source};

const HEADLESS: &str = "Without a screen";

#[derive(clap::Args, Clone, Debug)]
pub struct RunArgs {
    /// A .p8, .p8.png, .p8.rom or .lua file, a cart's folder, or a bundled cart's name
    pub cart: PathBuf,
    /// Play in a window
    #[arg(long, conflicts_with = "headless")]
    pub window: bool,
    /// Reload when a file changes
    #[arg(long, conflicts_with = "headless")]
    pub watch: bool,
    /// Start the cart's random numbers from this seed
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// Replay an input file
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Write what is played as an input file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,

    /// No screen or pacing, seed 0 and a fixed date; saves stay in memory
    #[arg(long, requires = "ticks", help_heading = HEADLESS)]
    pub headless: bool,
    /// How many ticks of 1/60 s to run
    #[arg(long, value_name = "N", requires = "headless", help_heading = HEADLESS)]
    pub ticks: Option<u64>,
    /// Save the screen after the last tick as a 128x128 PNG
    #[arg(long, value_name = "FILE", requires = "headless", help_heading = HEADLESS)]
    pub screenshot: Option<PathBuf>,
    /// Save the run as a GIF
    #[arg(long, value_name = "FILE", requires = "headless", help_heading = HEADLESS)]
    pub gif: Option<PathBuf>,
    /// Save the sound as a WAV
    #[arg(long, value_name = "FILE", requires = "headless", help_heading = HEADLESS)]
    pub wav: Option<PathBuf>,
    /// Save every tick as 128x128 rgb24
    #[arg(long, value_name = "FILE", requires = "headless", help_heading = HEADLESS)]
    pub raw: Option<PathBuf>,
    /// Save the bytes that a 128x64 truecolor terminal with every feature would get
    #[arg(long, value_name = "FILE", requires = "headless", help_heading = HEADLESS)]
    pub ansi: Option<PathBuf>,
}

pub fn run(args: &RunArgs) -> Outcome {
    let name = args.cart.display().to_string();
    let code = Source::new(&name, std::fs::read(&args.cart)?);
    let cart = Cart { name, rom: Box::new([0; _]), code, label: None };
    if args.headless { headless::run(&cart, args) } else { launcher() }
}

pub fn launcher() -> Outcome {
    Err("only --headless runs so far".into())
}
