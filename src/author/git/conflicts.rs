//! `merge`: resolves the conflicts that git has left in carts' files.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::merging::{Merge, Version, is_cart_file};
use super::names::{is_named, names, split_names};
use super::repository::{Versions, merge_lines};
use super::{GitError, Repository, diff, read, write};
use crate::author::{DataError, write_data};
use crate::cart::{ASSETS_FILE, DataFiles, DataItem, Document, SPRITES_FILE, conflict_mark};
use crate::files::checksum;

/// The items to take from each side, by name. A side with no names takes all that are left.
#[derive(Default)]
pub struct Choices {
    pub ours: Option<Vec<String>>,
    pub theirs: Option<Vec<String>>,
    /// Those in the shared memory that are sprites, and so may have a pixel from each side.
    pub pixels: Option<Vec<String>>,
}

/// How one file stands afterwards. It is resolved if nothing is listed.
#[derive(Default)]
pub struct FileOutcome {
    pub path: String,
    /// The name of each item in conflict, and how each side has it.
    pub conflicts: Vec<(String, String)>,
    /// Whether any of those would merge if it were known to be pixels.
    pub may_be_pixels: bool,
    /// What must be done by hand.
    pub problem: Option<String>,
}

impl FileOutcome {
    pub fn is_resolved(&self) -> bool {
        self.conflicts.is_empty() && self.problem.is_none()
    }
}

/// Merges what it can of each file in conflict, and tells git of those that are done.
pub fn resolve(repository: &Repository, choices: &Choices) -> Result<Vec<FileOutcome>, GitError> {
    let unmerged = repository.unmerged()?.into_iter();
    let open = |(path, objects): (String, _)| {
        let file = is_cart_file(path.as_ref()).then(|| Unmerged::open(repository, &path, objects));
        (path, file)
    };
    let files: Vec<_> = unmerged.map(open).collect();
    let opened = files.iter().filter_map(|(_, file)| file.as_ref()?.as_ref().ok());
    let conflicts = opened.flat_map(|file| file.merge().conflicts).collect();
    let sides = choices.divide(&conflicts)?;

    let (mut outcomes, mut folders) = (Vec::new(), BTreeSet::new());
    for (path, file) in files {
        let by_hand = |problem| FileOutcome { problem: Some(problem), ..FileOutcome::default() };
        let outcome = match file {
            Some(file) => file.and_then(|file| file.settle(&sides)),
            None => Ok(by_hand("edit it by hand, then `git add` it".to_owned())),
        };
        let outcome = outcome.unwrap_or_else(|why| by_hand(why.to_string()));
        if outcome.is_resolved() {
            repository.run(&["add", "--", &path])?;
            folders.extend(folder_cart(&path));
        }
        outcomes.push(FileOutcome { path, ..outcome });
    }
    for folder in folders {
        if let Err(why) = share_sprites(repository, &folder) {
            let path = folder.join(SPRITES_FILE).to_string_lossy().into_owned();
            outcomes.push(FileOutcome {
                path,
                problem: Some(why.to_string()),
                ..FileOutcome::default()
            });
        }
    }
    Ok(outcomes)
}

fn folder_cart(path: &str) -> Option<PathBuf> {
    let path = Path::new(path);
    path.parent()
        .filter(|_| path.ends_with(ASSETS_FILE) || path.ends_with(SPRITES_FILE))
        .map(Into::into)
}

/// Puts the merged sprites in both of a folder's files, once both are staged as they stand.
fn share_sprites(repository: &Repository, folder: &Path) -> Result<(), GitError> {
    let names = [ASSETS_FILE, SPRITES_FILE].map(|name| folder.join(name).display().to_string());
    let git =
        |command: &[&str]| repository.text(&[command, &["--", &names[0], &names[1]]].concat());
    let folder = repository.root.join(folder);
    let are_staged = git(&["ls-files"])?.lines().count() == names.len()
        && git(&["diff", "--name-only"])?.is_empty();
    if are_staged && folder.join(crate::cart::MAIN_FILE).exists() {
        let files = DataFiles::read(&folder).map_err(DataError::from)?;
        write_data(&files, files.rom())?;
        git(&["add"])?;
    }
    Ok(())
}

struct Sides {
    ours: BTreeSet<DataItem>,
    theirs: BTreeSet<DataItem>,
    pixels: BTreeSet<DataItem>,
}

impl Choices {
    fn divide(&self, conflicts: &BTreeSet<DataItem>) -> Result<Sides, GitError> {
        let named = |side: &Option<Vec<String>>| {
            let mut items = BTreeSet::new();
            for name in split_names(&side.as_deref().unwrap_or_default().join(" ")) {
                let found: Vec<_> =
                    conflicts.iter().filter(|&&item| is_named(item, &name)).collect();
                if found.is_empty() {
                    return Err(GitError::NoSuchConflict(name));
                }
                items.extend(found);
            }
            Ok(items)
        };
        let mut sides = Sides {
            ours: named(&self.ours)?,
            theirs: named(&self.theirs)?,
            pixels: named(&self.pixels)?,
        };
        if self.pixels.as_ref().is_some_and(Vec::is_empty) {
            sides.pixels = &(conflicts - &sides.ours) - &sides.theirs;
        }
        if self.ours.as_ref().is_some_and(Vec::is_empty) {
            sides.ours = conflicts - &sides.theirs;
        } else if self.theirs.as_ref().is_some_and(Vec::is_empty) {
            sides.theirs = conflicts - &sides.ours;
        }
        Ok(sides)
    }
}

/// The file that says how far a merge of these versions has come. If it exists, the code in the
/// working file is merged already. Its lines name the items that stay as they are there.
pub(super) fn progress_file(
    repository: &Repository,
    versions: Versions<&[u8]>,
) -> Result<PathBuf, GitError> {
    let name: String = versions.map(|bytes| format!("{:08x}", checksum(bytes))).concat();
    repository.private_file(&format!("fantasy-console/{name}"))
}

struct Unmerged {
    path: PathBuf,
    /// Ours is the working file, so that what was done to it during the merge is kept.
    versions: Versions<Version>,
    progress_file: PathBuf,
    progress: Option<String>,
    /// The merged code, where the file is only code under a cart's ending.
    plain_code: Option<Vec<u8>>,
}

impl Unmerged {
    fn open(
        repository: &Repository,
        name: &str,
        objects: Versions<Option<String>>,
    ) -> Result<Self, GitError> {
        if objects[1..].contains(&None) {
            return Err(GitError::Deleted);
        }
        let [base, ours, theirs] = objects.map(|object| {
            object.map_or(Ok(Vec::new()), |object| repository.run(&["cat-file", "blob", &object]))
        });
        let (base, ours, theirs, path) = (base?, ours?, theirs?, repository.root.join(name));
        let progress_file = progress_file(repository, [&base, &ours, &theirs])?;
        let mut working = read(&path)?;
        // Where nothing forbade it, git has merged by lines, and may have moved rows.
        let has_marks = conflict_mark(&working).is_some();
        let is_readable = Version::read(name.as_ref(), &working).is_ok();
        let progress =
            fs::read_to_string(&progress_file).ok().filter(|_| is_readable || !has_marks);
        if progress.is_none() && has_marks {
            working = ours;
        }
        let plain_code = match is_plain_code(name.as_ref(), [&base, &working, &theirs]) {
            false => None,
            true if progress.is_some() || has_marks => Some(read(&path)?),
            true => Some(merge_lines([&base, &working, &theirs])?),
        };
        let version = |bytes: &[u8]| {
            Version::read(name.as_ref(), if plain_code.is_some() { &[] } else { bytes })
        };
        let versions = [version(&base)?, version(&working)?, version(&theirs)?];
        Ok(Self { path, versions, progress_file, progress, plain_code })
    }

    fn merge(&self) -> Merge<'_> {
        let mut merge = Merge::new(self.versions.each_ref());
        let kept: BTreeSet<_> = self.progress.iter().flat_map(|text| text.lines()).collect();
        merge.conflicts.retain(|item| !kept.contains(&*item.to_string()));
        merge
    }

    fn settle(&self, sides: &Sides) -> Result<FileOutcome, GitError> {
        let (mut merge, [_, ours, theirs]) = (self.merge(), &self.versions);
        let kept = &merge.take_as_pixels(&sides.pixels) | &(&merge.conflicts & &sides.ours);
        merge.conflicts = &merge.conflicts - &kept;
        merge.take_theirs(&(&merge.conflicts & &sides.theirs));
        let text = if self.progress.is_some() { ours.text() } else { merge.merged_text()? };
        let bytes =
            self.plain_code.clone().map_or_else(|| merge.to_bytes(&self.path, &text), Ok)?;
        write(&self.path, &bytes)?;

        let show = |item: &DataItem| diff::side_by_side(*item, ours, theirs);
        let (shared, apart): (BTreeSet<DataItem>, BTreeSet<_>) =
            merge.conflicts.iter().partition(|item| item.shared_sprite().is_some());
        let conflicts = (apart.iter().map(|item| (item.to_string(), show(item))))
            .chain(names(&shared).into_iter().map(|name| (name, String::new())));
        let problem = conflict_mark(&bytes).map(|line| {
            format!("both sides changed the code at line {line}; edit it, then run `merge` again")
        });
        let (conflicts, may_be_pixels) =
            (conflicts.collect(), !merge.take_as_pixels(&shared).is_empty());
        let outcome = FileOutcome { path: String::new(), conflicts, may_be_pixels, problem };
        if outcome.is_resolved() {
            _ = fs::remove_file(&self.progress_file);
        } else {
            let kept: String = kept.iter().map(|item| format!("{item}\n")).collect();
            let progress = self.progress.clone().unwrap_or_default() + &kept;
            write(&self.progress_file, progress.as_bytes())?;
        }
        Ok(outcome)
    }
}

/// Published games keep code to include in files that are named .p8.
pub(super) fn is_plain_code(path: &Path, versions: Versions<&[u8]>) -> bool {
    !path.ends_with(SPRITES_FILE) && !versions.into_iter().any(Document::is_cart)
}
