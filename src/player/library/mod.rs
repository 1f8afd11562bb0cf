//! The carts on offer.

mod parts;

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::cart::{CartPath, LoadError, MAIN_FILE, bundled};
use crate::files::printable;

/// A cart folder may be somebody's home, so the search of its subfolders is bounded.
const DEEPEST_SUBFOLDER: usize = 4;
const MOST_NAMES_SEARCHED: usize = 20_000;

/// Takes a cart folder, and the folder in it whose carts are wanted.
type CartsIn = fn(&Path, &Path) -> Vec<CartPath>;

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub path: CartPath,
    /// Empty, or such as `puzzles/`.
    pub folder: String,
    details: OnceLock<Details>,
}

/// What is learned by reading a cart.
#[derive(Clone, Debug, Default)]
pub struct Details {
    pub title: String,
    pub author: Option<String>,
    has_label: bool,
    is_only_data: bool,
    loads: Vec<parts::Loaded>,
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl Eq for Entry {}

impl Entry {
    fn new(path: CartPath, folder: &str) -> Self {
        Self { name: path.name(), path, folder: folder.into(), details: OnceLock::new() }
    }

    /// Its name, after any subfolder.
    pub fn full_name(&self) -> String {
        format!("{}{}", self.folder, self.name)
    }

    /// The first call reads the cart.
    pub fn details(&self) -> &Details {
        self.details.get_or_init(|| match self.path.load() {
            Ok(cart) => Details {
                title: cart.title(),
                author: cart.author(),
                has_label: cart.label.is_some(),
                is_only_data: parts::is_only_comments(&cart.code.text),
                loads: parts::loaded_by(&cart.code.text, &self.name),
            },
            Err(_) => Details { title: self.name.clone(), ..Details::default() },
        })
    }

    /// What to list it as. A cart's first comment is often no title, unless a second one follows.
    pub fn heading(&self) -> &str {
        let Details { title, author, .. } = self.details();
        let is_titled = author.is_some() || !self.name.contains(char::is_alphabetic);
        let says_more = self.path.disk_path().is_some()
            && !title.to_lowercase().contains(&self.name.to_lowercase());
        if is_titled && says_more { title } else { &self.name }
    }

    /// Its name, and its title and author if it has been read.
    fn texts(&self) -> impl Iterator<Item = &String> {
        let read = self.details.get().into_iter();
        [&self.name]
            .into_iter()
            .chain(read.flat_map(|read| [&read.title].into_iter().chain(&read.author)))
    }

    /// `words` are in lower case.
    pub fn has_words(&self, words: &str) -> bool {
        let all =
            self.texts().fold(self.folder.clone(), |all, text| all + text + " ").to_lowercase();
        words.split_whitespace().all(|word| all.contains(word))
    }

    pub fn is_called(&self, words: &str) -> bool {
        let is_same = |text: &String| {
            text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase() == words
        };
        self.texts().take(2).any(is_same)
    }

    /// Its title and author, for which the cart is read.
    pub fn describe(&self) -> Result<String, LoadError> {
        let cart = self.path.preview()?;
        Ok([Some(cart.title), cart.author].into_iter().flatten().collect::<Vec<_>>().join(", by "))
    }
}

/// Only names are read, so that thousands of carts list at once. Clones share them, and
/// all that is read later.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Library(Arc<[Entry]>);

impl Library {
    /// The bundled carts, then those in each folder and its subfolders.
    pub fn scan(folders: &[PathBuf]) -> Self {
        Self::scan_with(folders, |_, folder| CartPath::all_in(folder))
    }

    /// The same, for strangers to play.
    pub fn served(folders: &[PathBuf]) -> Self {
        Self::scan_with(folders, CartPath::all_served_from)
    }

    fn scan_with(folders: &[PathBuf], carts_in: CartsIn) -> Self {
        let mut seen = HashSet::new();
        let folders = folders.iter().filter(|folder| seen.insert(folder.canonicalize().ok()));
        let mut listed = HashSet::new();
        // One of the folders may be inside another.
        let entries = folders.flat_map(|at| {
            let (real, entries) =
                (at.canonicalize().unwrap_or_default(), entries_under(at, carts_in));
            entries
                .into_iter()
                .map(move |entry| (real.join(&entry.folder).join(entry.path.file_name()), entry))
        });
        let entries = entries.filter_map(|(path, entry)| listed.insert(path).then_some(entry));
        Self(entries_of(bundled::all(), "").into_iter().chain(entries).collect())
    }

    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// For each entry, whether another stands for its game. Before every cart has been read, that
    /// is known only from their names.
    pub fn parts(&self, is_all_read: bool) -> Vec<bool> {
        parts::find(&self.0, is_all_read)
    }

    /// The name may have its subfolder. It is only ever compared, never used as a path.
    pub fn find(&self, name: &str) -> Option<&Entry> {
        let misfit = |entry: &Entry| {
            let names = [&entry.full_name(), &entry.name];
            let exact = names.map(|own| own == name);
            let in_any_case = names.map(|own| own.eq_ignore_ascii_case(name));
            exact.into_iter().chain(in_any_case).position(|fits| fits)
        };
        let fitting = self.0.iter().filter_map(|entry| Some((misfit(entry)?, entry)));
        fitting.min_by_key(|(misfit, _)| *misfit).map(|(_, entry)| entry)
    }

    /// The names that somebody who typed this one may have meant, likeliest first.
    pub fn names_like(&self, typed: &str) -> Vec<String> {
        const LONGEST_COMPARED: usize = 64;
        let typed = typed[..typed.floor_char_boundary(LONGEST_COMPARED)].to_lowercase();
        let compared = |entry: &Entry| {
            if typed.contains('/') { entry.full_name() } else { entry.name.clone() }
        };
        let mut near: Vec<_> = (self.0.iter())
            .map(|entry| (compared(entry).to_lowercase(), entry.full_name()))
            .map(|(lower, name)| {
                (strsim::osa_distance(&lower, &typed), lower.contains(&typed), name)
            })
            .filter(|&(distance, is_within, _)| is_within || distance <= typed.len().div_ceil(3))
            .collect();
        near.sort();
        near.into_iter().map(|(.., name)| name).collect()
    }
}

fn entries_of(paths: Vec<CartPath>, folder: &str) -> Vec<Entry> {
    paths.into_iter().map(|path| Entry::new(path, folder)).collect()
}

/// The nearest come first. Links, hidden folders and carts' own folders are not gone into.
fn entries_under(top: &Path, carts_in: CartsIn) -> Vec<Entry> {
    let (mut entries, mut names_left) = (Vec::new(), MOST_NAMES_SEARCHED);
    let mut waiting = VecDeque::from([(top.to_owned(), String::new())]);
    while let Some((folder, shown)) = waiting.pop_front().filter(|_| names_left > 0) {
        let most = if shown.is_empty() { usize::MAX } else { names_left };
        let mut found: Vec<_> =
            fs::read_dir(&folder).into_iter().flatten().flatten().take(most).collect();
        // A folder costs more than a name.
        names_left = names_left.saturating_sub(if shown.is_empty() { 0 } else { found.len() + 2 });
        if found.len() < most {
            entries.extend(entries_of(carts_in(top, &folder), &shown));
        }
        found.retain(|at| at.file_type().is_ok_and(|kind| kind.is_dir()));
        found.sort_by_key(fs::DirEntry::file_name);
        for subfolder in found.iter().filter(|_| shown.matches('/').count() < DEEPEST_SUBFOLDER) {
            let (name, path) =
                (printable(&subfolder.file_name().to_string_lossy()), subfolder.path());
            if !name.starts_with('.') && !path.join(MAIN_FILE).is_file() {
                waiting.push_back((path, format!("{shown}{name}/")));
            }
        }
    }
    entries
}
