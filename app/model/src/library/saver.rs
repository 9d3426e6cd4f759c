use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, mpsc};

use inarow_base::job::{Queue, lock};
use inarow_store::{Journal, Listed, Reporter, Settings, SettingsFile, StoreError};

use super::Library;

/// Writes on a thread of its own, since a commit waits for the disk. What could not be written is
/// tried again at the next change, and when the saver is dropped, which waits for it.
pub struct Saver {
    settings: Unsaved,
    /// Whether a flush is waiting for its turn. It will write all that has changed by then.
    is_flush_due: Arc<AtomicBool>,
    queue: Queue<Stores>,
}

/// The settings that wait to be written. Later ones replace them.
type Unsaved = Arc<Mutex<Option<Settings>>>;

type Write = Box<dyn Fn() -> Result<(), StoreError> + Send>;

struct Stores {
    library: Library,
    journal: Journal,
    settings_file: SettingsFile,
    settings: Unsaved,
    /// The other writes that are still to be made, in their order.
    others: VecDeque<Write>,
    report: Reporter,
}

impl Saver {
    pub fn new(
        library: Library,
        journal: Journal,
        settings_file: SettingsFile,
        report: Reporter,
    ) -> Saver {
        let settings = Unsaved::default();
        let stores = Stores {
            library,
            journal,
            settings_file,
            settings: settings.clone(),
            others: VecDeque::new(),
            report,
        };
        Saver { settings, is_flush_due: Arc::default(), queue: Queue::new(stores) }
    }

    /// Writes the changes that the library and the journal have in memory.
    pub fn flush(&self) {
        if !self.is_flush_due.swap(true, SeqCst) {
            let is_due = self.is_flush_due.clone();
            self.queue.push(move |stores| {
                is_due.store(false, SeqCst);
                stores.flush();
            });
        }
    }

    /// Flushes, leaves the files closed, and waits for that. Returns whether the games were written.
    pub fn finish(&self) -> bool {
        let (done, waiting) = mpsc::channel();
        self.queue.push(move |stores| {
            let has_games = stores.flush();
            stores.library.close();
            stores.journal.close();
            let _ = done.send(has_games);
        });
        waiting.recv().unwrap_or(false)
    }

    /// Writes what is left of one person's games and progress, and goes on with another's.
    pub fn turn_to(&self, library: Library, journal: Journal) {
        self.queue.push(move |stores| {
            stores.flush();
            std::mem::replace(&mut stores.library, library).close();
            let left = std::mem::replace(&mut stores.journal, journal);
            stores.others.push_back(Box::new(move || {
                let written = left.flush();
                left.close();
                written
            }));
            stores.flush();
        });
    }

    /// Writes something else, after all that was given here before it.
    pub fn write(&self, write: impl Fn() -> Result<(), StoreError> + Send + 'static) {
        self.queue.push(|stores| {
            stores.others.push_back(Box::new(write));
            stores.flush();
        });
    }

    pub fn save_settings(&self, settings: Settings) {
        *lock(&self.settings) = Some(settings);
        self.flush();
    }

    /// Gives `then` the library and its list, in turn with the writes and on their thread.
    /// A failure is reported instead.
    pub fn list(&self, then: impl FnOnce(&Library, &[Listed]) + Send + 'static) {
        self.queue.push(|Stores { library, report, .. }| match library.list() {
            Ok(listed) => then(library, &listed),
            Err(error) => report(error),
        });
    }

    /// Does work that may wait for the disk, in turn with the writes and on their thread.
    pub fn with_library(&self, work: impl FnOnce(&Library) + Send + 'static) {
        self.queue.push(|stores| work(&stores.library));
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.flush();
    }
}

impl Stores {
    /// Returns whether the games were written.
    fn flush(&mut self) -> bool {
        let games = self.library.flush();
        let has_games = games.is_ok();
        for written in [games, self.journal.flush(), self.flush_settings(), self.flush_others()] {
            if let Err(error) = written {
                (self.report)(error);
            }
        }
        has_games
    }

    fn flush_others(&mut self) -> Result<(), StoreError> {
        while let Some(write) = self.others.front() {
            write()?;
            self.others.pop_front();
        }
        Ok(())
    }

    fn flush_settings(&mut self) -> Result<(), StoreError> {
        let Some(settings) = lock(&self.settings).take() else { return Ok(()) };
        let written = self.settings_file.save(&settings);
        if written.is_err() {
            lock(&self.settings).get_or_insert(settings);
        }
        written
    }
}
