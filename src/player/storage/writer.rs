//! Writing in the background, so that a slow disk never stalls a frame.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::folder::{Entry, Folder, Kind, MOST_LOG_BYTES};

/// The most files that may wait at once. Changes to one file wait as one.
const MOST_WAITING: usize = 256;

#[derive(Clone, Default)]
struct Change {
    data: Vec<u8>,
    /// Or else append.
    replace: bool,
}

#[derive(Default)]
struct Queue {
    waiting: BTreeMap<Entry, Change>,
    writing: Arc<BTreeMap<Entry, Change>>,
}

pub struct Writer {
    folder: Folder,
    queue: Arc<Mutex<Queue>>,
    /// Started at the first write, as most carts make none.
    thread: Option<(SyncSender<()>, JoinHandle<()>)>,
}

impl Writer {
    pub fn new(folder: Folder) -> Self {
        Self { folder, queue: Arc::default(), thread: None }
    }

    pub fn write(&mut self, entry: Entry, data: &[u8], replace: bool) {
        let mut queue = lock(&self.queue);
        let logged: usize = queue.waiting.values().map(|change| change.data.len()).sum();
        let is_full = queue.waiting.len() >= MOST_WAITING || logged > 2 * MOST_LOG_BYTES;
        // A flood of logs must not keep a save out.
        let same_kind = queue.waiting.keys().filter(|other| other.kind == entry.kind).count();
        if is_full && same_kind > 0 && !(replace && queue.waiting.contains_key(&entry)) {
            return self.folder.report_unwritten(&entry, "the cart writes faster than the disk");
        }
        let change = queue.waiting.entry(entry).or_default();
        if replace {
            *change = Change { data: Vec::new(), replace };
        }
        change.data.extend_from_slice(data);
        drop(queue);
        self.wake();
    }

    /// What a file will hold, if it has yet to reach the disk.
    pub fn unwritten(&self, entry: &Entry) -> Option<Vec<u8>> {
        let queue = lock(&self.queue);
        Some(queue.waiting.get(entry).or(queue.writing.get(entry))?.data.clone())
    }

    fn wake(&mut self) {
        if self.thread.is_none() {
            let (wake, woken) = mpsc::sync_channel(1);
            let (folder, queue) = (self.folder.clone(), Arc::clone(&self.queue));
            let work = move || {
                folder.sweep();
                woken.iter().for_each(|()| write_waiting(&folder, &queue));
            };
            let thread = thread::Builder::new().name("saves".into()).spawn(work);
            self.thread = thread.ok().map(|thread| (wake, thread));
        }
        if let Some((wake, _)) = &self.thread {
            _ = wake.try_send(());
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((wake, thread)) = self.thread.take() {
            drop(wake);
            _ = thread.join();
        }
        write_waiting(&self.folder, &self.queue);
    }
}

fn write_waiting(folder: &Folder, queue: &Mutex<Queue>) {
    let batch = {
        let mut queue = lock(queue);
        queue.writing = Arc::new(std::mem::take(&mut queue.waiting));
        Arc::clone(&queue.writing)
    };
    let mut failed = BTreeMap::new();
    for (entry, change) in batch.iter() {
        if let Err(why) = folder.write(entry, &change.data, change.replace) {
            folder.report_unwritten(entry, why);
            failed.insert(entry.clone(), change.clone());
        }
    }
    // A save that the disk refused is still the cart's to read, and is tried again with the next.
    let mut queue = lock(queue);
    queue.writing = Arc::default();
    for (entry, change) in failed.into_iter().filter(|(entry, _)| entry.kind == Kind::Save) {
        queue.waiting.entry(entry).or_insert(change);
    }
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}
