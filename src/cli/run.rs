//! `run`: plays a cart in this terminal, in a window, or with no screen at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::{Outcome, headless};
use crate::cart::CartPath;
use crate::files::{AtomicFile, write_atomically};
use crate::player::recording::Recording;
use crate::player::settings::Settings;
use crate::player::ui::Launcher;
use crate::player::{Front, Library, Session, Speaker, Viewer, Workshop};
use crate::terminal::Tty;

const HEADLESS: &str = "Without a screen";

#[derive(clap::Args, Clone, Debug)]
pub struct RunArgs {
    /// A .p8, .p8.png, .p8.rom or .lua file, a cart's folder, or a bundled cart's name
    pub cart: PathBuf,
    /// Play in a window
    #[arg(long, conflicts_with = "headless")]
    pub window: bool,
    /// Reload when a file changes, and show meters, the log and a Lua prompt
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
    let is_bare_name = args.cart.components().count() == 1 && args.cart.extension().is_none();
    if is_bare_name && path.disk_path().is_some_and(|path| !path.exists()) {
        let name = path.name();
        return Err(format!(
            "{name}: there is no such file, folder or bundled cart; `list` shows them"
        )
        .into());
    }
    if args.headless {
        return headless::run(&path, args);
    }
    // A cart that is being watched may start out broken.
    let cart = if args.watch && path.format().is_ok() { None } else { Some(path.load()?) };
    if args.watch && path.disk_path().is_none() {
        let name = path.name();
        return Err(
            format!("{name} is built in: copy it out with `new FOLDER --template {name}`").into()
        );
    }
    let script = args.input.as_deref().map(Recording::load).transpose()?;
    let unwritable = |path: &Path, why| format!("cannot write {}: {why}", path.display());
    if let Some(record) = &args.record {
        // Found out now, it costs nobody their best run.
        AtomicFile::create(record).map_err(|why| unwritable(record, why))?;
    }
    let (settings, problems) = Settings::load();
    let front = if args.window { Front::Window } else { Front::Terminal };
    with_session(Viewer::new(settings, front, None, Instant::now()), problems, |session| {
        session.seed = args.seed.or(script.as_ref().map(|script| script.seed.unwrap_or(0)));
        session.records = args.record.is_some();
        session.is_repeatable = session.records || script.is_some();
        if let Some(cart) = cart {
            session.play(cart, Some(path), Instant::now());
            if let Some((game, script)) = session.game.as_mut().zip(script) {
                game.replay(script);
            }
        } else {
            Workshop::open(session, path, script, Instant::now());
        }
        show(session)?;
        let recording = session.game.as_ref().and_then(|game| game.recording.as_ref());
        if let Some((record, recording)) = args.record.as_ref().zip(recording) {
            write_atomically(record, recording.to_text().as_bytes())
                .map_err(|why| unwritable(record, why))?;
        }
        session.error().map_or(Ok(()), |error| Err(error.clone().into()))
    })
}

pub fn launcher() -> Outcome {
    let (settings, problems) = Settings::load();
    let launcher = Launcher::new(Library::scan(&settings.cart_folders), false);
    let viewer = Viewer::new(settings, Front::Terminal, Some(launcher), Instant::now());
    with_session(viewer, problems, show)
}

/// Lends out a session, and afterwards says what the screen had no room for.
fn with_session(
    viewer: Viewer,
    problems: Vec<String>,
    play: impl FnOnce(&mut Session) -> Outcome,
) -> Outcome {
    let speaker = Speaker::open();
    let mut session = Session::new(viewer, &speaker);
    problems.into_iter().for_each(|problem| session.report(problem, Instant::now()));
    let outcome = play(&mut session);
    session.stop(Instant::now());
    let log = std::mem::take(&mut session.log);
    // Standard error is out of use while the speaker opens.
    drop(session);
    drop(speaker);
    let _ = log.iter().try_for_each(|line| writeln!(io::stderr(), "{line}"));
    outcome
}

fn show(session: &mut Session) -> Outcome {
    match session.viewer.situation.front {
        _ if session.error().is_some() && !session.outlasts_errors() => {}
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
