//! Finding and repairing the data that an earlier merge by lines has moved.
//!
//! A forge may read no attributes, and PICO-8 leaves the checksum line as it is. Nothing then stops
//! such a merge, but the commits still tell what each side meant.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;
use std::path::Path;

use super::merging::{Merge, Version};
use super::repository::{Past, Versions, merge_lines, merge_lines_by_histogram};
use super::{GitError, Repository, read, write};
use crate::cart::{CartPath, DataItem, Document, Format, describe, is_in_git};
use crate::files::{destination, printable};

const MOST_COMMITS: &str = "--max-count=200";
/// Any commit may be a squash, and each must be read to tell, so fewer are.
const MOST_SQUASHES: usize = 40;
const MOST_BRANCHES: &str = "--count=20";

pub struct WrongMerge {
    path: String,
    commit: String,
    /// What is wrong, and has not been changed since.
    items: BTreeSet<DataItem>,
    right: Version,
}

impl WrongMerge {
    pub fn repair(&self, repository: &Repository) -> Result<(), GitError> {
        let path = repository.root.join(&self.path);
        let mut document = Document::open(&path)?;
        let mut rom = document.rom()?;
        DataItem::copy(&self.items, &self.right.rom, &mut rom);
        document.set_rom(&rom);
        if let Some(label) = &self.right.label
            && self.items.contains(&DataItem::Label)
        {
            document.set_label(label);
        }
        document.set_checksum();
        write(&path, &document.to_bytes())
    }
}

impl fmt::Display for WrongMerge {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (path, commit, items) = (printable(&self.path), &self.commit, describe(&self.items));
        write!(out, "{path}: commit {commit:.7} merged it by lines, and got {items} wrong")
    }
}

/// Those of one cart. There are none where git cannot tell.
pub fn wrong_merges_of(cart: &CartPath) -> Vec<WrongMerge> {
    let find = || {
        let file = cart.data_document().filter(|file| is_in_git(file))?;
        let repository = Repository::around(&Path::new(".").join(file.parent()?)).ok()?;
        let file = destination(&file);
        wrong_merges(&repository, |path| destination(path) == file).ok()
    };
    find().unwrap_or_default()
}

/// Looks at recent merges, and at commits that may be the squash of a branch that is still here.
pub fn wrong_merges(
    repository: &Repository,
    is_wanted: impl Fn(&Path) -> bool,
) -> Result<Vec<WrongMerge>, GitError> {
    // A new repository has no commits to list.
    let Ok(commits) = repository.text(&["rev-list", "--parents", MOST_COMMITS, "HEAD", "--"])
    else {
        return Ok(Vec::new());
    };
    let list = ["for-each-ref", "--no-merged=HEAD", "--sort=-committerdate", MOST_BRANCHES];
    let branches = ["--format=%(objectname)", "refs/heads", "refs/remotes"];
    let branches = repository.text(&[&list[..], &branches].concat())?;
    let branches: BTreeSet<_> = branches.lines().collect();
    let commits = commits.lines().map(|line| line.split(' ').collect::<Vec<_>>());
    let squashes = if branches.is_empty() { 0 } else { MOST_SQUASHES };
    let may_be_merge =
        |(age, names): &(usize, Commit)| names.len() == 3 || names.len() == 2 && *age < squashes;
    let commits: Vec<_> = commits.enumerate().filter(may_be_merge).map(|(_, it)| it).collect();
    if commits.is_empty() {
        return Ok(Vec::new());
    }
    let (mut past, mut found) = (repository.past()?, Vec::new());
    for (path, commits) in by_changed_cart(repository, &commits)? {
        if is_wanted(&repository.root.join(&path)) {
            let mut file = File { repository, past: &mut past, path: &path };
            found.extend(file.wrong_merges(&commits, &branches));
        }
    }
    Ok(found)
}

/// A commit's name, and then those of its parents.
type Commit<'a> = Vec<&'a str>;

/// For each `.p8`, the commits in which it is unlike that of any parent.
fn by_changed_cart<'a>(
    repository: &Repository,
    commits: &'a [Commit],
) -> Result<BTreeMap<String, Vec<&'a Commit<'a>>>, GitError> {
    let names: String = commits.iter().map(|commit| format!("{}\n", commit[0])).collect();
    let changes =
        repository.text_from(&["diff-tree", "--stdin", "-r", "-c", "-z", "--name-only"], &names)?;
    let (mut carts, mut commit) = (BTreeMap::<_, Vec<_>>::new(), None);
    for word in changes.split('\0') {
        if Format::of(word.as_ref()) == Some(Format::P8) {
            carts.entry(word.to_owned()).or_default().extend(commit);
        } else {
            commit = commits.iter().find(|commit| commit[0] == word).or(commit);
        }
    }
    Ok(carts)
}

fn lines(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    file.split(|&byte| byte == b'\n')
}

/// Whether `merged` has the lines that each side added and lacks those removed, in any order.
fn adds_up([base, ours, theirs]: Versions<&[u8]>, merged: &[u8]) -> bool {
    let [before, after] = [[ours, theirs], [base, merged]].map(|files| {
        let mut lines: Vec<_> = files.into_iter().flat_map(lines).collect();
        lines.sort_unstable();
        lines
    });
    before == after
}

fn is_merge_by_lines(versions: Versions<&[u8]>, merged: &[u8]) -> bool {
    let ways = [merge_lines, merge_lines_by_histogram];
    ways.iter().any(|merge| merge(versions).is_ok_and(|file| file == merged))
}

/// One `.p8`, through its history.
struct File<'a> {
    repository: &'a Repository,
    past: &'a mut Past,
    path: &'a str,
}

impl File<'_> {
    fn at(&mut self, commit: &str) -> Vec<u8> {
        self.past.file(commit, self.path).unwrap_or_default()
    }

    fn version(&self, file: &[u8]) -> Option<Version> {
        Version::read(self.path.as_ref(), file).ok()
    }

    fn wrong_merges(&mut self, commits: &[&Commit], branches: &BTreeSet<&str>) -> Vec<WrongMerge> {
        let tips: Vec<_> = branches.iter().map(|&branch| (branch, self.at(branch))).collect();
        let tips: Vec<(_, HashSet<_>)> =
            tips.iter().map(|(branch, file)| (*branch, lines(file).collect())).collect();
        let mut found = Vec::new();
        for commit in commits {
            let merged = self.at(commit[0]);
            let document = Document::parse_marked(self.path.as_ref(), &merged);
            if document.is_ok_and(|document| !document.has_true_checksum()) {
                let others = match commit[..] {
                    [_, _, other] => vec![other],
                    _ => self.sources(&merged, commit[1], &tips),
                };
                found.extend(others.iter().find_map(|other| self.judge(commit, other, &merged)));
            }
        }
        found
    }

    /// The branches that have every line which is new in a file since `parent`.
    fn sources<'b>(
        &mut self,
        file: &[u8],
        parent: &str,
        tips: &[(&'b str, HashSet<&[u8]>)],
    ) -> Vec<&'b str> {
        let old = self.at(parent);
        let old: HashSet<_> = lines(&old).collect();
        let new: Vec<_> = lines(file).filter(|line| !old.contains(line)).collect();
        let sources = tips.iter().filter(|(_, tip)| new.iter().all(|line| tip.contains(line)));
        sources.map(|(branch, _)| *branch).collect()
    }

    /// What is still wrong, if `commit` merged `other` into its first parent by lines.
    fn judge(&mut self, commit: &Commit, other: &str, merged: &[u8]) -> Option<WrongMerge> {
        let base = self.repository.text(&["merge-base", commit[1], other]).ok()?;
        let files = [&base, commit[1], other].map(|commit| self.at(commit));
        let files = files.each_ref().map(Vec::as_slice);
        let [base, ours, theirs] = files.map(|file| self.version(file));
        let (versions, wrong) = ([base?, ours?, theirs?], self.version(merged)?);
        let merge = Merge::new(versions.each_ref());
        let right = merge.to_bytes(self.path.as_ref(), &versions[1].text()).ok()?;
        let right = self.version(&right)?;
        let mut items = &wrong.differing(&right) - &merge.conflicts;
        // Anything else that differs is somebody's own choice.
        let is_by_lines =
            || commit.len() > 2 && adds_up(files, merged) || is_merge_by_lines(files, merged);
        (!items.is_empty() && is_by_lines()).then_some(())?;

        let since = format!("{}..HEAD", commit[0]);
        let later = self.repository.text(&["rev-list", "--ancestry-path", &since, "--"]).ok()?;
        let working = read(&self.repository.root.join(self.path)).ok()?;
        items = &items - &wrong.differing(&self.version(&working)?);
        for commit in later.lines() {
            (!items.is_empty()).then_some(())?;
            let file = self.at(commit);
            items = &items - &wrong.differing(&self.version(&file)?);
        }
        let (path, commit) = (self.path.to_owned(), commit[0].to_owned());
        (!items.is_empty()).then_some(WrongMerge { path, commit, items, right })
    }
}
