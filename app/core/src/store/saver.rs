use std::sync::{Arc, Mutex, mpsc};

use super::{GameId, Games, Journal, Listed, Reporter, SavedGame, Settings, SettingsFile};
use crate::job::Queue;
use crate::job::lock;

/// Writes on a thread of its own, since a commit waits for the disk. What could not be written is
/// tried again at the next change, and when the saver is dropped, which waits for it.
pub struct Saver {
    settings: Unsaved,
    queue: Queue<Stores>,
}

/// On a slow disk only the latest settings are worth writing.
type Unsaved = Arc<Mutex<Option<Settings>>>;

struct Stores {
    games: Games,
    journal: Journal,
    settings_file: SettingsFile,
    settings: Unsaved,
    report: Reporter,
}

impl Saver {
    pub fn new(
        games: Games,
        journal: Journal,
        settings_file: SettingsFile,
        report: Reporter,
    ) -> Saver {
        let settings = Unsaved::default();
        let stores = Stores { games, journal, settings_file, settings: settings.clone(), report };
        Saver { settings, queue: Queue::new(stores) }
    }

    /// Writes the changes that the games and the journal have queued.
    pub fn flush(&self) {
        self.queue.push(Stores::flush);
    }

    /// Flushes, and waits until that and all before it is done.
    pub fn finish(&self) {
        let (done, waiting) = mpsc::channel::<()>();
        self.flush();
        self.queue.push(move |_| drop(done));
        let _ = waiting.recv();
    }

    pub fn save_settings(&self, settings: Settings) {
        *lock(&self.settings) = Some(settings);
        self.flush();
    }

    /// Gives `then` the store and its list, in turn with the writes and on their thread.
    /// A failure is reported instead.
    pub fn list(&self, then: impl FnOnce(&Games, &[Listed]) + Send + 'static) {
        self.queue.push(|Stores { games, report, .. }| match games.list() {
            Ok(listed) => then(games, &listed),
            Err(error) => report(error),
        });
    }

    /// The same for one game, if it is still there.
    pub fn fetch(&self, id: GameId, then: impl FnOnce(SavedGame) + Send + 'static) {
        self.queue.push(move |Stores { games, report, .. }| match games.get(id) {
            Ok(saved) => saved.map_or((), then),
            Err(error) => report(error),
        });
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        self.flush();
    }
}

impl Stores {
    fn flush(&mut self) {
        self.games.flush().unwrap_or_else(&*self.report);
        self.journal.flush().unwrap_or_else(&*self.report);
        let unsaved = || lock(&self.settings);
        let Some(settings) = unsaved().take() else { return };
        if let Err(error) = self.settings_file.save(&settings) {
            unsaved().get_or_insert(settings);
            (self.report)(error);
        }
    }
}
