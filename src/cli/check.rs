//! `check`: reports a cart's mistakes and its size.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use super::{Outcome, Reported};
use crate::author::Size;
use crate::author::check::{Finding, MOST_FINDINGS, check};
use crate::cart::{Cart, CartPath};

const EXAMPLES: &str = "\
Examples:
  fantasy-console check .
  fantasy-console check big-game.p8 --ignore-limits

To keep a name or number out of the report, write a comment: -- check: allow NAME";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A cart's file or folder, or a bundled cart's name
    cart: PathBuf,
    /// Pass even if the cart is too big for PICO-8
    #[arg(long)]
    ignore_limits: bool,
}

pub fn run(args: &Args) -> Outcome {
    let path = CartPath::find(&args.cart);
    let cart = path.load()?;
    let findings = check(&cart.code);
    for finding in &findings {
        report(finding, &cart, &path)?;
    }
    if findings.len() == MOST_FINDINGS {
        writeln!(io::stderr(), "These are only the first {MOST_FINDINGS}.\n")?;
    }
    let size = Size::of(&cart.code.text);
    write!(io::stdout(), "{size}")?;
    let passes = findings.is_empty() && (size.fits() || args.ignore_limits);
    if passes { Ok(()) } else { Err(Reported.into()) }
}

pub(super) fn report(finding: &Finding, cart: &Cart, path: &CartPath) -> io::Result<()> {
    let in_colour = io::stderr().is_terminal() && !crossterm::style::Colored::ansi_color_disabled();
    writeln!(io::stderr(), "{}\n", finding.render(&cart.code, path.folder(), in_colour))
}
