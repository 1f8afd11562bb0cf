//! A cart's code with its includes in place, and where each line came from.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// P8SCII, with `\n` line ends.
    pub text: Vec<u8>,
    file: String,
}

/// A line in one of the author's own files, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub file: &'a str,
    pub line: u32,
}

impl Source {
    /// Code that is all in one file.
    pub fn new(file: &str, text: Vec<u8>) -> Self {
        Self { text, file: file.to_owned() }
    }

    /// Where a line of [`Source::text`], counted from 1, was written.
    pub fn locate(&self, line: u32) -> Location<'_> {
        Location { file: &self.file, line }
    }
}
