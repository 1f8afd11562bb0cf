//! The cart on disk, which other people and programs may change while it is being edited.

use std::collections::{BTreeSet, VecDeque};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::cart::{CartPath, DataFiles, DataItem, LoadError, MAIN_FILE};
use crate::files::{AtomicFile, printable_path};
use crate::machine::Rom;

/// How many of the versions that we saved over are recognised if they come back.
const REMEMBERED: usize = 64;

#[derive(Debug, thiserror::Error)]
pub enum ProjectError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error("cannot write {}: {why}", printable_path(path))]
    Write { path: PathBuf, why: io::Error },
    #[error("{0} is built in; copy it with `fantasy-console export {0} my-{0}/` and edit that")]
    Bundled(String),
}

/// The work being edited, brought together with what is on disk now.
pub struct Merge {
    files: DataFiles,
    /// With everything that changed on disk alone.
    pub rom: Box<Rom>,
    pub taken: BTreeSet<DataItem>,
    /// Changed on both sides. Here `rom` has ours.
    pub conflicts: BTreeSet<DataItem>,
}

impl Merge {
    pub fn on_disk(&self) -> &Rom {
        self.files.rom()
    }
}

type Stamps = Vec<Option<(SystemTime, u64)>>;

pub struct Project {
    path: PathBuf,
    files: Vec<PathBuf>,
    last_read: DataFiles,
    /// What the files held when they and the work last agreed.
    pub base: Box<Rom>,
    /// What has been changed by other means than drawing, so that it may be the map.
    pub undrawn: BTreeSet<DataItem>,
    saved_over: VecDeque<Box<Rom>>,
    /// The files' times and sizes at the last look, and when they were last read.
    seen: Stamps,
    read: Stamps,
}

impl Project {
    pub fn open(path: &Path) -> Result<Self, ProjectError> {
        let cart = CartPath::find(path);
        let path = cart.disk_path().ok_or_else(|| ProjectError::Bundled(cart.name()))?;
        let path = match path.parent() {
            Some(folder) if path.ends_with(MAIN_FILE) => Path::new(".").join(folder),
            _ => path.to_owned(),
        };
        let files = DataFiles::read(&path)?;
        // Better to hear of a mistyped folder now than at the first save.
        let folder = Path::new(".").join(CartPath::on_disk(&path).folder());
        fs::metadata(folder).map_err(|why| ProjectError::Write { path: path.clone(), why })?;
        let (base, files, last_read) = (Box::new(*files.rom()), files.paths(), files);
        let read = stamps(&files);
        Ok(Self {
            path,
            files,
            last_read,
            base,
            undrawn: BTreeSet::new(),
            saved_over: VecDeque::new(),
            seen: read.clone(),
            read,
        })
    }

    pub fn cart(&self) -> CartPath {
        CartPath::on_disk(&self.path)
    }

    pub fn is_new(&self) -> bool {
        !self.path.exists()
    }

    /// The one name of the cart, however it was reached.
    pub fn real_path(&self) -> PathBuf {
        let real_folder = || fs::canonicalize(Path::new(".").join(self.cart().folder()));
        let unborn = |_| real_folder().map(|at| at.join(self.path.file_name().unwrap_or_default()));
        fs::canonicalize(&self.path).or_else(unborn).unwrap_or_else(|_| self.path.clone())
    }

    /// Whether the files have changed, and have stayed so since the last call: a program that is
    /// still writing one may have left it half empty.
    pub fn has_changed(&mut self) -> bool {
        let before = std::mem::replace(&mut self.seen, stamps(&self.files));
        let has_changed = before == self.seen && self.seen != self.read;
        if has_changed {
            self.read = before;
        }
        has_changed
    }

    /// Keeps other editors from saving between our reading and our writing.
    pub fn lock(&self) -> Option<File> {
        let folder =
            crate::platform::open_folder_lock(&Path::new(".").join(self.cart().folder())).ok()?;
        folder.lock().ok().map(|()| folder)
    }

    pub fn merge(&self, ours: &Rom) -> Result<Merge, ProjectError> {
        let mut files = DataFiles::read(&self.path)?;
        files.remember(&self.last_read);
        let mut rom = Box::new(*ours);
        let theirs = files.rom();
        let news = &DataItem::differing(&self.base, theirs) & &DataItem::differing(ours, theirs);
        let mut taken = &news - &DataItem::differing(&self.base, ours);
        if !files.exist() {
            // A file that has gone is not an edit, though a `sprites.png` alone may be.
            let has_sheet = self.files.get(1).is_some_and(|sheet| sheet.exists());
            taken.retain(|item| has_sheet && matches!(item, DataItem::Sprite(_)));
        }
        // A text editor that had the .p8 open writes back the art that it read, undoing our save.
        for earlier in self.saved_over.iter().filter(|_| !news.is_empty()) {
            taken = &taken & &DataItem::differing(earlier, theirs);
        }
        DataItem::copy(&taken, theirs, &mut rom);
        Ok(Merge { conflicts: &news - &taken, files, rom, taken })
    }

    /// Notes that the work now has what the merge took.
    pub fn accept(&mut self, merge: &Merge) {
        self.last_read = merge.files.clone();
        let changed = DataItem::differing(&self.base, merge.on_disk());
        DataItem::copy(&(&changed - &merge.conflicts), merge.on_disk(), &mut self.base);
        // Work that was saved and has been lost from the disk has no ancestor there. Making one up,
        // unlike either side, keeps it unsaved and in conflict until somebody decides.
        let lost = &merge.conflicts - &DataItem::differing(&self.base, &merge.rom);
        DataItem::copy(&lost, &merge.rom.map(|byte| byte ^ 0x5a), &mut self.base);
    }

    /// Writes `rom` over the files as `merge` read them.
    pub fn save(&mut self, merge: &Merge, rom: &Rom) -> Result<(), ProjectError> {
        let failed = |path: &Path| {
            let path = path.to_owned();
            move |why| ProjectError::Write { path, why }
        };
        // Every file is written before any is replaced.
        let mut drafts = Vec::new();
        for (path, bytes) in merge.files.changed_to(rom, |item| !self.undrawn.contains(&item))? {
            if fs::metadata(&path).is_ok_and(|found| found.permissions().readonly()) {
                return Err(failed(&path)(io::Error::other("it is read-only")));
            }
            let mut draft = AtomicFile::create(&path).map_err(failed(&path))?;
            draft.write_all(&bytes).map_err(failed(&path))?;
            drafts.push((path, draft));
        }
        if !drafts.is_empty() {
            // The oldest stays, as it is what a text editor opened at the start would hold.
            if self.saved_over.len() == REMEMBERED {
                self.saved_over.remove(1);
            }
            self.saved_over.push_back(Box::new(*merge.on_disk()));
        }
        for (path, draft) in drafts {
            draft.commit().map_err(failed(&path))?;
        }
        *self.base = *rom;
        Ok(())
    }
}

fn stamps(files: &[PathBuf]) -> Stamps {
    let stamp = |found: fs::Metadata| Some((found.modified().ok()?, found.len()));
    files.iter().map(|path| stamp(fs::metadata(path).ok()?)).collect()
}
