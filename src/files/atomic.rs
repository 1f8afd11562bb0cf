//! Writing files so that a crash leaves the old contents or the new, never a mix.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use tempfile::NamedTempFile;

use super::{destination, refuse_reserved_name};

/// On Windows a file cannot be replaced while a virus scanner or an indexer has it open, which is
/// briefly, just after it was written. These are the waits between tries, in ms.
const RETRIES: &[u64] = if cfg!(windows) { &[1, 4, 15, 60, 120, 300, 500] } else { &[] };
const SHARING_VIOLATION: i32 = 32;

/// Replaces the file at `path` with `bytes` in one step.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// A file that appears at its path only once it is committed.
pub struct AtomicFile {
    draft: NamedTempFile,
    path: PathBuf,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        refuse_reserved_name(path)?;
        // Renaming over a symbolic link would replace the link, not the file that it names.
        let path = destination(path);
        let existing = fs::symlink_metadata(&path).ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        let folder = path.parent().unwrap_or(Path::new("."));
        let draft = tempfile::Builder::new()
            .make_in(folder, |draft_path| fs::File::create_new(draft_path))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self { draft, path })
    }

    pub fn commit(self) -> io::Result<()> {
        self.draft.as_file().sync_all()?;
        let mut draft = self.draft.into_temp_path();
        let is_busy = |why: &io::Error| {
            why.kind() == io::ErrorKind::PermissionDenied
                || why.raw_os_error() == Some(SHARING_VIOLATION)
        };
        // Unlike tempfile's, std's renaming replaces a file on Windows that is open for reading.
        let mut renamed = fs::rename(&draft, &self.path);
        for &wait in RETRIES {
            if renamed.as_ref().is_err_and(is_busy) {
                thread::sleep(Duration::from_millis(wait));
                renamed = fs::rename(&draft, &self.path);
            }
        }
        if cfg!(windows) && renamed.as_ref().is_err_and(is_busy) {
            renamed = replace_in_two_steps(&draft, &self.path).or(renamed);
        }
        draft.disable_cleanup(renamed.is_ok());
        renamed
    }
}

/// FAT, network shares and Wine let an open file be moved, but not replaced. A crash between the
/// steps leaves both versions under the draft's name, so this is the last resort.
fn replace_in_two_steps(draft: &Path, path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let old = draft.with_added_extension("old");
    fs::rename(path, &old)?;
    fs::rename(draft, path).inspect_err(|_| _ = fs::rename(&old, path))?;
    _ = fs::remove_file(old);
    Ok(())
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Going through the draft itself would put its random name in the error.
        self.draft.as_file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.as_file().flush()
    }
}

impl io::Seek for AtomicFile {
    fn seek(&mut self, position: io::SeekFrom) -> io::Result<u64> {
        self.draft.as_file().seek(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_uncommitted_write_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("save");
        write_atomically(&path, b"old").unwrap();
        AtomicFile::create(&path).unwrap().write_all(b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_that_is_being_read_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("save");
        write_atomically(&path, b"old").unwrap();
        let reader = fs::File::open(&path).unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(io::read_to_string(reader).unwrap(), "old");
        write_atomically(&path, b"newer").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"newer");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_write_goes_through_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert_eq!(fs::read(&real).unwrap(), b"new");
    }

    #[cfg(unix)]
    #[test]
    fn a_link_to_a_missing_file_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let links = [("a", "b"), ("b", "./real"), ("lost", "nowhere/real"), ("cycle", "cycle")];
        for (link, target) in links {
            std::os::unix::fs::symlink(target, path(link)).unwrap();
        }
        write_atomically(&path("a"), b"new").unwrap();
        assert_eq!(fs::read(path("real")).unwrap(), b"new");
        assert!(write_atomically(&path("lost"), b"new").is_err());
        assert!(write_atomically(&path("cycle"), b"new").is_err());
        assert!(links.iter().all(|(link, _)| path(link).is_symlink()));
    }
}
