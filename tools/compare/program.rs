//! Running the console or a peer.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::Result;

const TIME_LIMIT: Duration = Duration::from_secs(60);

/// A command, split at spaces, with places in braces to fill in.
#[derive(Clone)]
pub struct Program(Vec<String>);

impl From<&str> for Program {
    fn from(command: &str) -> Self {
        Self(command.split_whitespace().map(str::to_owned).collect())
    }
}

pub struct Outcome {
    /// From standard output.
    pub lines: Vec<String>,
    /// Nothing, if it had to be stopped.
    pub status: Option<ExitStatus>,
    pub time: Duration,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }
}

impl Program {
    pub fn with_file(&self, flag: &str, file: &Path) -> Self {
        Self([&self.0[..], &[flag.to_owned(), file.display().to_string()]].concat())
    }

    /// As run by another program, such as a profiler.
    pub fn under(&self, other: &str) -> Self {
        Self([Self::from(other).0, self.0.clone()].concat())
    }

    pub fn command(&self, places: &[(&str, String)]) -> Result<Command> {
        let fill = |word: &String| {
            places.iter().fold(word.clone(), |word, (place, value)| word.replace(place, value))
        };
        let mut words = self.0.iter().map(fill);
        let mut command = Command::new(words.next().ok_or("a command is empty")?);
        command.args(words).stdin(Stdio::null());
        Ok(command)
    }

    /// Runs a cart until the program ends, prints `last_line` or runs out of time.
    pub fn play(&self, cart: &Path, ticks: u32, last_line: Option<&str>) -> Result<Outcome> {
        let places = [("{cart}", cart.display().to_string()), ("{ticks}", ticks.to_string())];
        let (reader, writer) = io::pipe()?;
        let (sender, printed) = mpsc::channel();
        std::thread::spawn(move || {
            let mut lines = BufReader::new(reader).split(b'\n').map_while(io::Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
        });

        let start = Instant::now();
        let spawned = self.command(&places)?.stdout(writer).stderr(Stdio::null()).spawn();
        let mut child = spawned.map_err(|why| format!("cannot run {}: {why}", self.0[0]))?;
        let mut lines = Vec::new();
        let has_ended = loop {
            let time_left = TIME_LIMIT.saturating_sub(start.elapsed());
            match printed.recv_timeout(time_left) {
                Ok(line) => lines.push(line),
                Err(why) => break why == RecvTimeoutError::Disconnected,
            }
            if time_left.is_zero() || lines.last().map(String::as_str) == last_line {
                break false;
            }
        };
        let time = start.elapsed();
        if !has_ended {
            child.kill()?;
        }
        Ok(Outcome { lines, status: Some(child.wait()?).filter(|_| has_ended), time })
    }
}
