//! `check`: reports a cart's mistakes and its size.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use super::{Outcome, Reported};
use crate::author::check::{Finding, MOST_FINDINGS, Severity, review};
use crate::author::git::wrong_merges_of;
use crate::author::{Size, size_tables};
use crate::cart::{Cart, CartPath};

const EXAMPLES: &str = "\
Examples:
  fantasy-console check .
  fantasy-console check . --sizes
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
    /// Also list the tokens of each file and function
    #[arg(long)]
    sizes: bool,
    /// Print each finding as one `file:line:column:` line, for text editors
    #[arg(long)]
    short: bool,
}

pub fn run(args: &Args) -> Outcome {
    let path = CartPath::find(&args.cart);
    let cart = path.load()?;
    let findings = review(&cart.code);
    for finding in &findings {
        if args.short {
            writeln!(io::stdout(), "{}", finding.to_line(&cart.code, path.folder()))?;
        } else {
            report(finding, &cart, &path)?;
        }
    }
    if findings.len() == MOST_FINDINGS {
        writeln!(io::stderr(), "These are only the first {MOST_FINDINGS}.\n")?;
    }
    let size = Size::of(&cart.code.text);
    if args.sizes {
        write!(io::stdout(), "{}", size_tables(&cart.code))?;
    }
    if !args.short || !size.fits() {
        write!(io::stdout(), "{size}")?;
    }
    super::apply::tell(&path);
    let is_sound = !tell_of_wrong_merges(&path, "error")?
        && findings.iter().all(|finding| finding.severity == Severity::Hint);
    let passes = is_sound && (size.fits() || args.ignore_limits);
    if passes { Ok(()) } else { Err(Reported.into()) }
}

/// Tells of findings in brief. Only an error stops an export, and only of a form that `must_run`.
pub(super) fn before_export(cart: &Cart, path: &CartPath, must_run: bool) -> Outcome {
    const MOST_TOLD: usize = 5;
    let findings = review(&cart.code);
    if let Some(error) =
        findings.first().filter(|first| must_run && first.severity == Severity::Error)
    {
        report(error, cart, path)?;
        return Err(Reported.into());
    }
    for finding in findings.iter().take(MOST_TOLD) {
        writeln!(io::stderr(), "{}", finding.to_line(&cart.code, path.folder()))?;
    }
    if findings.len() > MOST_TOLD {
        writeln!(io::stderr(), "`fantasy-console check` lists more.")?;
    }
    super::apply::tell(path);
    tell_of_wrong_merges(path, "warning")?;
    Ok(())
}

/// Tells whether there are any.
fn tell_of_wrong_merges(path: &CartPath, severity: &str) -> io::Result<bool> {
    let merges = wrong_merges_of(path);
    for merge in &merges {
        writeln!(io::stderr(), "{severity}: {merge}; `fantasy-console merge` repairs that")?;
    }
    Ok(!merges.is_empty())
}

pub(super) fn report(finding: &Finding, cart: &Cart, path: &CartPath) -> io::Result<()> {
    let in_colour = io::stderr().is_terminal() && !crossterm::style::Colored::ansi_color_disabled();
    writeln!(io::stderr(), "{}\n", finding.render(&cart.code, path.folder(), in_colour))
}
