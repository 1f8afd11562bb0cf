//! What git itself runs, in a clone that has been set up.

use std::path::Path;

use super::conflicts::{is_plain_code, progress_file};
use super::merging::{Merge, Version};
use super::names::names;
use super::repository::{Versions, diff_lines, merge_lines};
use super::{GitError, Repository, diff, read, write};
use crate::cart::{Document, conflict_mark};
use crate::files::checksum;

/// Merges three files into the second. Gives the names of what is left in conflict.
pub fn merge(files: Versions<&Path>, name: &Path) -> Result<Vec<String>, GitError> {
    let [base, ours, theirs] = [read(files[0])?, read(files[1])?, read(files[2])?];
    let inputs = [&base[..], &ours, &theirs];
    let (merged, mut conflicts) = if is_plain_code(name, inputs) {
        (merge_lines(inputs)?, Vec::new())
    } else {
        let [base, ours, theirs] = inputs.map(|bytes| Version::read(name, bytes));
        let versions = [base?, ours?, theirs?];
        let merge = Merge::new(versions.each_ref());
        (merge.to_bytes(name, &merge.merged_text()?)?, names(&merge.conflicts))
    };
    conflicts.extend(conflict_mark(&merged).map(|line| format!("the code at line {line}")));
    write(files[1], &merged)?;
    if !conflicts.is_empty() {
        // A forge's bare repository has no working file to go on with.
        if let Ok(repository) = Repository::here() {
            write(&progress_file(&repository, inputs)?, b"")?;
        }
    }
    Ok(conflicts)
}

/// For `git add`: the file with a true checksum, which PICO-8 and text editors do not keep.
///
/// Git also asks this to learn whether a file has changed, so one that has not is left as it is.
pub fn stage(name: &Path, file: Vec<u8>) -> Vec<u8> {
    let with_checksum = || {
        let mut document = Document::parse(name, file.clone()).ok()?;
        (!document.has_true_checksum()).then_some(())?;
        let object = format!(":0:{}", name.to_str()?);
        let staged = Repository { root: ".".into() }.run(&["cat-file", "blob", &object]).ok()?;
        let (old, new) = (Version::read(name, &staged).ok()?, Version::read(name, &file).ok()?);
        if old.differing(&new).is_empty() && old.document()?.checksum() == document.checksum() {
            return None;
        }
        document.set_checksum();
        Some(document.to_bytes())
    };
    with_checksum().unwrap_or(file)
}

/// For `git diff`: the items that differ, then the lines of code that do.
pub fn diff(name: &Path, old: &Path, new: &Path) -> Result<String, GitError> {
    // Git names a missing side so on every system.
    let contents = |path: &Path| if path == "/dev/null" { Ok(Vec::new()) } else { read(path) };
    let (old, new) = (contents(old)?, contents(new)?);
    Ok(match (Version::read(name, &old), Version::read(name, &new)) {
        (Ok(old), Ok(new)) => {
            match diff::summary(&old, &new) + &diff_lines(&old.text(), &new.text())? {
                changes if changes.is_empty() => "the same art, sound and code\n".to_owned(),
                changes => changes,
            }
        }
        _ => diff_lines(as_text(&old).as_bytes(), as_text(&new).as_bytes())?,
    })
}

/// For `git log -p` and `git show`, which compare these texts.
pub fn text(file: &Path) -> Result<String, GitError> {
    let bytes = read(file)?;
    Ok(Version::read(file, &bytes).map_or_else(
        |_| as_text(&bytes),
        |version| String::from_utf8_lossy(&version.text()).into_owned() + &diff::listing(&version),
    ))
}

/// A file that is no cart's.
fn as_text(bytes: &[u8]) -> String {
    if bytes.contains(&0) {
        return format!("{} bytes, with checksum {:08x}\n", bytes.len(), checksum(bytes));
    }
    String::from_utf8_lossy(bytes).into_owned()
}
