//! `merge`: resolves git's conflicts in carts, and sets the clone up to do so by itself.

use std::io::{self, Read, Write};
use std::path::PathBuf;

use super::{Outcome, Reported};
use crate::author::git::{self, ATTRIBUTES_FILE, Choices, FileOutcome, Repository, driver};
use crate::files::{printable_lines, printable_path};

const EXAMPLES: &str = "\
Run it once in each clone, and whenever git reports a conflict in a .p8 or sprites.png.

Examples:
  fantasy-console merge
  fantasy-console merge --theirs sprite 33 --ours map 48,11 sfx 20
  fantasy-console merge --theirs              their side of every conflict that is left
  fantasy-console merge --pixels sprite 200   where it offers that";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Keep our side of these sprites, tiles, sounds or patterns, or with no names, of the rest
    #[arg(long, value_name = "ITEM", num_args = 0..)]
    ours: Option<Vec<String>>,
    /// Take their side, in the same way
    #[arg(long, value_name = "ITEM", num_args = 0..)]
    theirs: Option<Vec<String>>,
    /// Take both sides' pixels, where these are sprites and not the map that shares their memory
    #[arg(long, value_name = "ITEM", num_args = 0..)]
    pixels: Option<Vec<String>>,
}

pub fn run(args: Args) -> Outcome {
    if args.ours.is_some() && args.ours == args.theirs {
        let message = "--ours and --theirs cannot both take the same conflicts\n";
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
    let (repository, mut out) = (Repository::here()?, io::stdout());
    let done = git::set_up(&repository, &std::env::current_exe()?)?;
    if done.added_driver {
        writeln!(
            out,
            "From now on, git merges and compares carts here by sprite, tile and sound."
        )?;
    }
    if done.added_marks {
        writeln!(out, "Added marks to {ATTRIBUTES_FILE}. Commit it: it keeps other clones safe.")?;
    }
    let choices = Choices { ours: args.ours, theirs: args.theirs, pixels: args.pixels };
    let files = git::resolve(&repository, &choices)?;
    if files.is_empty() {
        return repair(&repository);
    }
    files.iter().try_for_each(|file| writeln!(out, "{}", printable_lines(&report(file))))?;
    let is_rebasing = repository.is_rebasing();
    if let Some((name, _)) = files.iter().find_map(|file| file.conflicts.first()) {
        let name = name.split(" or ").next().unwrap_or(name).split(" and ").next().unwrap_or(name);
        let name = name.replace(['(', ')'], "");
        let ours =
            if is_rebasing { "In a rebase, ours is what you pulled" } else { "Ours is yours" };
        writeln!(out, "\nChoose a side for each. {ours}. For example:")?;
        writeln!(out, "  fantasy-console merge --theirs {name}")?;
    }
    if files.iter().any(|file| file.may_be_pixels) {
        writeln!(
            out,
            "If sprites 128 to 255 are pictures and not the map, keep both sides' pixels:"
        )?;
        writeln!(out, "  fantasy-console merge --pixels")?;
    }
    if !files.iter().all(FileOutcome::is_resolved) {
        return Err(Reported.into());
    }
    let next = if is_rebasing { "git rebase --continue" } else { "git commit" };
    Ok(writeln!(out, "Finish with `{next}`.")?)
}

fn repair(repository: &Repository) -> Outcome {
    let (merges, mut out) = (git::wrong_merges(repository, |_| true)?, io::stdout());
    for merge in &merges {
        merge.repair(repository)?;
        writeln!(out, "{merge}")?;
    }
    let ending = match merges.is_empty() {
        true => "Nothing is in conflict.",
        false => "That is now repaired. `git diff` shows how; commit it.",
    };
    Ok(writeln!(out, "{ending}")?)
}

fn report(file: &FileOutcome) -> String {
    let mut lines = Vec::new();
    if !file.conflicts.is_empty() {
        let items = file.conflicts.iter().map(|(name, sides)| format!("\n  {name}{sides}"));
        lines.push(format!("{}: both sides changed{}", file.path, items.collect::<String>()));
    }
    lines.extend(file.problem.iter().map(|problem| format!("{}: {problem}", file.path)));
    if lines.is_empty() { format!("{}: merged", file.path) } else { lines.join("\n") }
}

/// The commands that `merge` tells git to run.
#[derive(clap::Args)]
pub struct DriverArgs {
    #[command(subcommand)]
    job: DriverJob,
}

#[derive(clap::Subcommand)]
enum DriverJob {
    Merge { base: PathBuf, ours: PathBuf, theirs: PathBuf, name: PathBuf },
    Diff { arguments: Vec<PathBuf> },
    Text { file: PathBuf },
    Stage { name: PathBuf },
}

pub fn drive(args: &DriverArgs) -> Outcome {
    let text = match &args.job {
        DriverJob::Merge { base, ours, theirs, name } => {
            let conflicts = driver::merge([base, ours, theirs], name)?.join(", ");
            if conflicts.is_empty() {
                return Ok(());
            }
            let name = printable_path(name);
            let advice = "Run `fantasy-console merge`";
            writeln!(io::stderr(), "{name}: both sides changed {conflicts}. {advice}.")?;
            return Err(Reported.into());
        }
        DriverJob::Diff { arguments } => match &arguments[..] {
            // Each file is followed by its object's name and its mode, and a rename by the new name.
            [name, old, _, _, new, _, _, renamed @ ..] => {
                let [from, to] =
                    [name, renamed.first().unwrap_or(name)].map(|name| printable_path(name));
                format!("diff --git a/{from} b/{to}\n{}", driver::diff(name, old, new)?)
            }
            unmerged => {
                unmerged.iter().map(|name| format!("{} is in conflict\n", name.display())).collect()
            }
        },
        DriverJob::Text { file } => driver::text(file)?,
        DriverJob::Stage { name } => {
            let (mut file, mut out) = (Vec::new(), io::stdout());
            io::stdin().read_to_end(&mut file)?;
            out.write_all(&driver::stage(name, file))?;
            return Ok(out.flush()?);
        }
    };
    Ok(write!(io::stdout(), "{}", printable_lines(&text))?)
}
