//! Telling git about carts.
//!
//! Git merges a file by lines if it names a driver that the clone lacks. So the committed marks
//! only forbid merging, and each clone names the driver in attributes of its own, which come first.

use std::io::ErrorKind;
use std::path::Path;

use super::{GitError, Repository, read, write};

pub const ATTRIBUTES_FILE: &str = ".gitattributes";
const MARKS: &str = "\
# Merged by lines, a cart's data can move. Run `fantasy-console merge` once in each clone.
*.[Pp]8 -merge diff=fantasy-console
sprites.png -merge diff=fantasy-console
";
const DRIVER: &str = "\
*.[Pp]8 merge=fantasy-console diff=fantasy-console filter=fantasy-console
sprites.png merge=fantasy-console diff=fantasy-console
";

/// What [`set_up`] had to do.
pub struct SetUp {
    pub added_marks: bool,
    pub added_driver: bool,
}

/// Adds the marks to a folder's attributes. Tells whether they were missing.
pub fn add_marks(folder: &Path) -> Result<bool, GitError> {
    add_lines(&folder.join(ATTRIBUTES_FILE), MARKS)
}

/// `program` is what git will run.
pub fn set_up(repository: &Repository, program: &Path) -> Result<SetUp, GitError> {
    // Git runs these through `sh`, on Windows too.
    let program = format!("'{}' git-driver", program.to_string_lossy().replace('\'', "'\\''"));
    for (key, value) in [
        ("merge.fantasy-console.name", "a cart's sprites, map and sound".to_owned()),
        ("merge.fantasy-console.driver", format!("{program} merge -- %O %A %B %P")),
        // Where there are several common ancestors, a conflict among them has nobody to settle it.
        ("merge.fantasy-console.recursive", "binary".to_owned()),
        ("diff.fantasy-console.command", format!("{program} diff --")),
        ("diff.fantasy-console.textconv", format!("{program} text --")),
        ("filter.fantasy-console.clean", format!("{program} stage -- %f")),
    ] {
        repository.run(&["config", "--local", key, &value])?;
    }
    let added_driver = add_lines(&repository.private_file("info/attributes")?, DRIVER)?;
    let added_marks = add_marks(&repository.root)?;
    if added_marks {
        repository.run(&["add", "--force", "--", ATTRIBUTES_FILE])?;
    }
    Ok(SetUp { added_marks, added_driver })
}

fn add_lines(path: &Path, lines: &str) -> Result<bool, GitError> {
    let mut file = match read(path) {
        Err(GitError::Io(_, why)) if why.kind() == ErrorKind::NotFound => Vec::new(),
        file => file?,
    };
    let text = String::from_utf8_lossy(&file);
    let mut rules = lines.lines().filter(|line| !line.starts_with('#'));
    if rules.all(|rule| text.lines().any(|line| line.trim() == rule)) {
        return Ok(false);
    }
    if file.last().is_some_and(|&last| last != b'\n') {
        file.push(b'\n');
    }
    file.extend(lines.bytes());
    write(path, &file).map(|()| true)
}
