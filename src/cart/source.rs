//! A cart's code with its includes in place, and where each line came from.

use super::p8scii;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    /// P8SCII, with `\n` line ends.
    pub text: Vec<u8>,
    /// In order of `start`.
    runs: Vec<Run>,
    line_count: u32,
}

/// Lines that follow each other both in the text and in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Run {
    start: u32,
    file: String,
    line_in_file: u32,
}

/// A line in one of the author's own files, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    /// Relative to the cart's folder. It holds no control character.
    pub file: &'a str,
    pub line: u32,
}

impl Source {
    /// Code that is all in one file.
    pub fn new(file: &str, text: Vec<u8>) -> Self {
        let mut source = Self::default();
        source.append(Location { file, line: 1 }, &text);
        source
    }

    /// Adds P8SCII that was written at `from`, starting on a line of its own.
    pub fn append(&mut self, from: Location, text: &[u8]) {
        if !self.runs.is_empty() {
            self.text.push(b'\n');
        }
        let file = crate::files::printable(from.file);
        self.runs.push(Run { start: self.line_count + 1, file, line_in_file: from.line });
        self.line_count += 1 + super::text::count_line_ends(text);
        self.text.extend_from_slice(text);
    }

    /// Where a line of [`Source::text`], counted from 1, was written.
    pub fn locate(&self, line: u32) -> Location<'_> {
        let index = self.runs.partition_point(|run| run.start <= line).saturating_sub(1);
        self.runs.get(index).map_or(Location { file: "", line }, |run| Location {
            file: &run.file,
            line: run.line_in_file.saturating_add(line.saturating_sub(run.start)),
        })
    }

    pub(super) fn title(&self) -> Option<String> {
        self.heading().next()
    }

    pub(super) fn author(&self) -> Option<String> {
        let line = self.heading().nth(1)?;
        let name = ["by ", "By ", "BY ", "by: "].iter().find_map(|by| line.strip_prefix(by));
        Some(name.unwrap_or(&line).trim().to_owned())
    }

    /// The comment lines that open the code, less any that are only decoration.
    fn heading(&self) -> impl Iterator<Item = String> {
        const LONGEST: usize = 80;
        let lines = self.text.trim_ascii_start().split(|&code| code == b'\n');
        lines
            .map_while(|line| line.trim_ascii().strip_prefix(b"--"))
            .take_while(|comment| !comment.starts_with(b"[[") && *comment != b">8")
            .map(|comment| p8scii::to_printable(&comment[..comment.len().min(LONGEST)]))
            .map(|comment| comment.trim_matches([' ', '-']).to_owned())
            .filter(|comment| comment.chars().any(char::is_alphanumeric))
    }
}
