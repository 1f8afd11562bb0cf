//! Running git.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Output, Stdio};

use super::{GitError, write};
use crate::cart::MAX_FILE_BYTES;

/// The clone that the current folder is in.
pub struct Repository {
    pub root: PathBuf,
}

/// A file as the common ancestor, our side and their side have it.
pub type Versions<T> = [T; 3];

impl Repository {
    pub fn here() -> Result<Self, GitError> {
        Self::around(".".as_ref())
    }

    pub(super) fn around(folder: &Path) -> Result<Self, GitError> {
        let root = Self { root: folder.into() }.text(&["rev-parse", "--show-toplevel"])?;
        Ok(Self { root: root.into() })
    }

    pub(super) fn run(&self, arguments: &[&str]) -> Result<Vec<u8>, GitError> {
        output(git(&self.root).args(arguments), 0)
    }

    pub(super) fn text(&self, arguments: &[&str]) -> Result<String, GitError> {
        Ok(String::from_utf8_lossy(&self.run(arguments)?).trim_end_matches('\n').to_owned())
    }

    /// Runs a command that reads `input`.
    pub(super) fn text_from(&self, arguments: &[&str], input: &str) -> Result<String, GitError> {
        let as_file = || {
            let mut file = tempfile::tempfile()?;
            file.write_all(input.as_bytes())?;
            file.rewind().map(|()| file)
        };
        let file = as_file().map_err(|why| GitError::Io(std::env::temp_dir(), why))?;
        let printed = output(git(&self.root).args(arguments).stdin(file), 0)?;
        Ok(String::from_utf8_lossy(&printed).into_owned())
    }

    pub(super) fn past(&self) -> Result<Past, GitError> {
        let mut git = git(&self.root);
        git.args(["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut git = git.stderr(Stdio::null()).spawn().map_err(GitError::NoGit)?;
        Ok(Past { answers: git.stdout.take().map(BufReader::new), git })
    }

    /// A file of the clone's own, which is never committed.
    pub(super) fn private_file(&self, name: &str) -> Result<PathBuf, GitError> {
        Ok(self.root.join(self.text(&["rev-parse", "--git-path", name])?))
    }

    /// In a rebase, "ours" is the work that was pulled.
    pub fn is_rebasing(&self) -> bool {
        let exists = |name| self.private_file(name).is_ok_and(|path| path.exists());
        exists("rebase-merge") || exists("rebase-apply")
    }

    /// The files in conflict, each with the names of the objects that hold its versions.
    pub(super) fn unmerged(&self) -> Result<BTreeMap<String, Versions<Option<String>>>, GitError> {
        let mut files = BTreeMap::<_, Versions<_>>::new();
        for entry in self.text(&["ls-files", "--unmerged", "-z"])?.split('\0') {
            let Some((details, path)) = entry.split_once('\t') else { continue };
            if let [_mode, object, stage] = details.split(' ').collect::<Vec<_>>()[..]
                && let Ok(stage @ 1..=3) = stage.parse::<usize>()
            {
                files.entry(path.to_owned()).or_default()[stage - 1] = Some(object.to_owned());
            }
        }
        Ok(files)
    }
}

/// Reads files as earlier commits have them, with one run of git for all.
pub(super) struct Past {
    git: Child,
    answers: Option<BufReader<ChildStdout>>,
}

impl Past {
    pub fn file(&mut self, commit: &str, path: &str) -> Option<Vec<u8>> {
        let (questions, answers) = (self.git.stdin.as_mut()?, self.answers.as_mut()?);
        let question = Some(format!("{commit}:{path}\n")).filter(|_| !path.contains('\n'))?;
        questions.write_all(question.as_bytes()).ok()?;
        let (mut heading, mut file) = (String::new(), Vec::new());
        answers.read_line(&mut heading).ok()?;
        // For a file that is not there, the last word is "missing".
        let size: u64 = heading.trim_end().rsplit(' ').next()?.parse().ok()?;
        let mut answer = answers.take(size + 1);
        answer.by_ref().take(size.min(MAX_FILE_BYTES as u64)).read_to_end(&mut file).ok()?;
        io::copy(&mut answer, &mut io::sink()).ok()?;
        Some(file)
    }
}

impl Drop for Past {
    fn drop(&mut self) {
        self.answers = None;
        _ = self.git.wait();
    }
}

fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.arg("--literal-pathspecs").current_dir(folder).stdin(Stdio::null());
    // A partial clone would fetch what it lacks, by whatever command its settings name.
    git.env("GIT_ALLOW_PROTOCOL", "none");
    git
}

/// What git printed, if its exit status is no higher than `highest`.
fn output(git: &mut Command, highest: i32) -> Result<Vec<u8>, GitError> {
    let Output { status, stdout, stderr } = git.output().map_err(GitError::NoGit)?;
    if status.code().is_some_and(|code| (0..=highest).contains(&code)) {
        return Ok(stdout);
    }
    Err(GitError::Refused(String::from_utf8_lossy(&stderr).trim().to_owned()))
}

/// Runs a command that reads texts from files, which are named after its other arguments.
fn on_texts(arguments: &str, texts: &[(&str, &[u8])], highest: i32) -> Result<Vec<u8>, GitError> {
    let folder = tempfile::tempdir().map_err(|why| GitError::Io(std::env::temp_dir(), why))?;
    let mut git = git(folder.path());
    git.args(arguments.split(' '));
    for (name, text) in texts {
        write(&folder.path().join(name), text)?;
        git.arg(name);
    }
    // Inside a driver these name the clone, from a folder that is no longer the current one.
    output(git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE"), highest)
}

/// With git's marks around any lines that conflict.
pub(super) fn merge_lines(versions: Versions<&[u8]>) -> Result<Vec<u8>, GitError> {
    merge_lines_by("merge-file --stdout", versions)
}

/// As `git merge` does it. This fails before git 2.44.
pub(super) fn merge_lines_by_histogram(versions: Versions<&[u8]>) -> Result<Vec<u8>, GitError> {
    merge_lines_by("merge-file --stdout --diff-algorithm=histogram", versions)
}

fn merge_lines_by(
    command: &str,
    [base, ours, theirs]: Versions<&[u8]>,
) -> Result<Vec<u8>, GitError> {
    on_texts(command, &[("ours", ours), ("base", base), ("theirs", theirs)], 127)
}

/// The hunks of a unified diff.
pub(super) fn diff_lines(old: &[u8], new: &[u8]) -> Result<String, GitError> {
    let arguments = "diff --no-index --no-ext-diff --no-color --text";
    let diff = on_texts(arguments, &[("old", old), ("new", new)], 1)?;
    let diff = String::from_utf8_lossy(&diff);
    Ok(diff.split_inclusive('\n').skip_while(|line| !line.starts_with("@@")).collect())
}
