//! `doctor`: the launcher's terminal check, with its findings left on the screen afterwards.

use std::io::{self, Write};
use std::time::Instant;

use super::Outcome;
use crate::player::settings::Settings;
use crate::player::ui::diagnose;
use crate::player::{Front, Session, Speaker, Viewer};
use crate::terminal::Tty;

pub fn run() -> Outcome {
    let (settings, problems) = Settings::load();
    let mut viewer = Viewer::new(settings, Front::Terminal, None, Instant::now());
    viewer.open_doctor();
    let mut tty = Tty::open()?;
    Session::new(viewer, &Speaker::silent()).run_in(&mut tty);
    let diagnosis = diagnose(&tty.link);
    drop(tty);
    let findings = diagnosis.findings.iter().map(|(label, text)| format!("{label:<12}{text}"));
    let advice = diagnosis.advice.iter().map(|text| format!("- {text}"));
    let warnings = problems.iter().map(|problem| format!("warning: {problem}"));
    Ok(findings
        .chain(advice)
        .chain(warnings)
        .try_for_each(|line| writeln!(io::stdout(), "{line}"))?)
}
