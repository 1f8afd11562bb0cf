//! `run`: plays a cart in this terminal, in a window, or with no screen at all.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use super::{Outcome, headless};
use crate::cart::CartPath;
use crate::player::settings::Settings;
use crate::player::ui::Launcher;
use crate::player::{Front, Library, Session, Speaker, Viewer};
use crate::terminal::Tty;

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
    let path = CartPath::find(&args.cart);
    if args.headless {
        return headless::run(&path, args);
    }
    let cart = path.load()?;
    let (settings, problems) = Settings::load();
    let front = if args.window { Front::Window } else { Front::Terminal };
    play(Viewer::new(settings, front, None, Instant::now()), problems, |session| {
        session.seed = args.seed;
        session.play(cart, Some(path), Instant::now());
        Ok(())
    })
}

pub fn launcher() -> Outcome {
    let (settings, problems) = Settings::load();
    let launcher = Launcher::new(Library::scan(&settings.cart_folders), false);
    let viewer = Viewer::new(settings, Front::Terminal, Some(launcher), Instant::now());
    play(viewer, problems, |_| Ok(()))
}

/// Runs a session to its end, and then says what the screen had no room for.
fn play(
    viewer: Viewer,
    problems: Vec<String>,
    begin: impl FnOnce(&mut Session) -> Outcome,
) -> Outcome {
    let speaker = Speaker::open();
    let mut session = Session::new(viewer, &speaker);
    problems.into_iter().for_each(|problem| session.report(problem, Instant::now()));
    let outcome = begin(&mut session).and_then(|()| show(&mut session));
    let error = session.error().filter(|_| session.viewer.launcher.is_none()).cloned();
    session.stop(Instant::now());
    let log = std::mem::take(&mut session.log);
    // Standard error is out of use while the speaker opens.
    drop(session);
    drop(speaker);
    let _ = log.iter().try_for_each(|line| writeln!(io::stderr(), "{line}"));
    outcome.and(error.map_or(Ok(()), |error| Err(error.into())))
}

fn show(session: &mut Session) -> Outcome {
    match session.viewer.situation.front {
        _ if session.error().is_some() => {}
        #[cfg(feature = "window")]
        Front::Window => crate::window::run(session)?,
        #[cfg(not(feature = "window"))]
        Front::Window => {
            return Err("this build has no window: it lacks the `window` feature".into());
        }
        _ => session.run_in(&mut Tty::open()?),
    }
    Ok(())
}
