//! The one owner of the stored games.
//!
//! A page holds an [`OpenGame`] and changes the game through it, so every page sees one and the
//! same game. A change is made in memory and never waits. [`Library::flush`] writes it, and what
//! cannot be written stays in memory, where reads see it.

mod entry;
mod import;
#[cfg(test)]
mod migration_tests;
mod open_game;
mod origin;
mod saver;
mod saving;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use ai_api::Rules;
use entry::Entry;
pub use entry::Progress;
use inarow_base::Folders;
use inarow_base::job::lock;
use inarow_game::Tree;
use inarow_record::Brief;
use inarow_store::collections::Collection;
use inarow_store::{
    GameId, GamesFile, Listed, Played, Reader, Reporter, SavedGame, StoreError, micros_since_1970,
};
pub use open_game::OpenGame;
pub use origin::Origin;
pub use saver::Saver;

use crate::export;

/// What the library tells its listener.
#[derive(Clone, Copy, Debug)]
pub enum Changed {
    /// An open game has changed. Its [`revision`](OpenGame::revision) says which.
    Game,
    /// Games have been deleted or brought back, or have changed in another window.
    List,
}

/// Clones are the same library.
#[derive(Clone)]
pub struct Library(Arc<Shared>);

type SharedEntry = Arc<Mutex<Entry>>;

struct Shared {
    file: Arc<GamesFile>,
    /// The games in memory. This lock is taken before that of any entry.
    shelf: Mutex<Shelf>,
    /// Held while entries are compared with the file, so that no write comes in between.
    file_turn: Mutex<()>,
    listener: OnceLock<Box<dyn Fn(Changed) + Send + Sync>>,
}

#[derive(Default)]
struct Shelf {
    /// An entry lives while a page holds it or it has changes to write.
    entries: Vec<Weak<Mutex<Entry>>>,
    unsaved: Vec<SharedEntry>,
    last_moment: u64,
    /// The files that games were opened from, or saved to, since the program began.
    origins: HashMap<GameId, Origin>,
}

impl Library {
    pub fn new(folders: &Folders, report: Reporter) -> Library {
        Library::on(Arc::new(GamesFile::new(folders, report)))
    }

    #[cfg(test)]
    pub(crate) fn in_memory(disk: &inarow_store::database::MemoryDisk) -> Library {
        Library::on(Arc::new(GamesFile::in_memory(disk)))
    }

    /// Another window's library, which shares only the file with this one.
    #[cfg(test)]
    pub(crate) fn of_another_window(&self) -> Library {
        Library::on(self.0.file.clone())
    }

    fn on(file: Arc<GamesFile>) -> Library {
        Library(Arc::new(Shared {
            file,
            shelf: Mutex::default(),
            file_turn: Mutex::default(),
            listener: OnceLock::new(),
        }))
    }

    /// Sets the one listener. It is called on the thread that made the change.
    pub fn listen(&self, listener: impl Fn(Changed) + Send + Sync + 'static) {
        let _ = self.0.listener.set(Box::new(listener));
    }

    /// Takes in a game that begins here, under the key that it has.
    pub fn add(&self, saved: SavedGame) -> OpenGame {
        let game = self.shelve(Entry::new(saved, Tree::default(), self.now()));
        game.keep();
        game
    }

    /// A stored game, with whatever another window has done to it. This may wait for the disk.
    pub fn open(&self, id: GameId) -> Result<Option<OpenGame>, StoreError> {
        let _turn = lock(&self.0.file_turn);
        self.open_in_turn(id)
    }

    fn open_in_turn(&self, id: GameId) -> Result<Option<OpenGame>, StoreError> {
        for game in self.open_games().into_iter().filter(|game| game.id() == id) {
            if !game.is_deleted() {
                // If the file cannot be read, what is in memory is the best there is.
                let _ = self.catch_up(&game);
                return Ok(Some(game));
            }
            // Once its deletion is written, a game under its key is one that another window stored.
            if game.entry().is_unsaved() {
                return Ok(None);
            }
        }
        let stored = self.0.file.read(|reader| {
            reader.played(id)?.map(|played| reader.with_written(played)).transpose()
        })?;
        Ok(stored.map(|(played, written)| self.shelve(Entry::from_file(played, written))))
    }

    /// Every game, the latest first.
    pub fn list(&self) -> Result<Vec<Listed>, StoreError> {
        // Memory is read first, so that a change which leaves it meanwhile is found in the file.
        let unsaved = self.unsaved_as(Entry::listed);
        let mut listed = self.0.file.read(Reader::list)?;
        listed.retain(|stored| !unsaved.contains_key(&stored.id));
        listed.extend(unsaved.into_values().flatten());
        listed.sort_unstable_by_key(|listed| Reverse((listed.played_at, listed.id)));
        Ok(listed)
    }

    /// The games whose moves or notes would be lost if the program ended now, the oldest first.
    pub fn unsaved_work(&self) -> Vec<Listed> {
        let with_work =
            |entry: &Entry| if entry.has_unsaved_work() { entry.listed() } else { None };
        let mut listed: Vec<Listed> = self.unsaved_as(with_work).into_values().flatten().collect();
        listed.sort_by_key(|listed| listed.played_at);
        listed
    }

    /// A copy of a game without its variations and notes, which is quick however many there are.
    pub fn get_played(&self, id: GameId) -> Result<Option<SavedGame>, StoreError> {
        Ok(self.copies(&[id], Depth::Played)?.pop())
    }

    /// Copies of those of `listed` that are still there, with their variations and notes.
    pub fn get_each(
        &self,
        listed: &[Listed],
    ) -> impl Iterator<Item = Result<SavedGame, StoreError>> {
        self.copies_in_batches(listed, Depth::Whole)
    }

    /// Like [`get_played`](Library::get_played), for those of `listed` that are still there.
    pub fn get_each_played(
        &self,
        listed: &[Listed],
    ) -> impl Iterator<Item = Result<SavedGame, StoreError>> {
        self.copies_in_batches(listed, Depth::Played)
    }

    /// The games of one kind that were played here, for the explorer.
    pub fn as_collection(&self, rules: Rules) -> Result<Collection, StoreError> {
        let mut listed = self.list()?;
        listed.retain(|game| game.summary.rules == rules && !game.summary.foreign);
        listed.reverse();
        let mut games = Vec::new();
        for saved in self.get_each_played(&listed) {
            let saved = saved?;
            if !saved.filing.imported && !saved.game.is_blank() {
                games.extend(Brief::of(&export::dated(saved)));
            }
        }
        Collection::of_games(&games)
    }

    /// Deletes every game, so that none can be read from the file's bytes either.
    pub fn clear(&self) -> Result<(), StoreError> {
        let _turn = lock(&self.0.file_turn);
        self.0.file.clear()?;
        for game in self.open_games() {
            game.entry().forget();
        }
        lock(&self.0.shelf).unsaved.clear();
        self.tell(Changed::List);
        Ok(())
    }

    /// Leaves the file as one that needs no repair. The next use opens it again.
    pub fn close(&self) {
        self.0.file.close();
    }

    /// Each read takes the file's lock, so many games are read at a time.
    fn copies_in_batches(
        &self,
        listed: &[Listed],
        depth: Depth,
    ) -> impl Iterator<Item = Result<SavedGame, StoreError>> {
        const BATCH: usize = 1000;
        listed.chunks(BATCH).flat_map(move |batch| {
            let ids: Vec<GameId> = batch.iter().map(|listed| listed.id).collect();
            match self.copies(&ids, depth) {
                Ok(games) => games.into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error)],
            }
        })
    }

    fn copies(&self, ids: &[GameId], depth: Depth) -> Result<Vec<SavedGame>, StoreError> {
        let mut games = self.unsaved_as(|entry| entry.belongs_in_file().then(|| depth.of(entry)));
        let missing: Vec<GameId> =
            ids.iter().copied().filter(|id| !games.contains_key(id)).collect();
        // Unsaved games can be rescued though the file cannot be read.
        if !missing.is_empty() {
            let stored: Vec<SavedGame> = self.0.file.read(|reader| {
                let found = missing.iter().filter_map(|&id| reader.played(id).transpose());
                found.map(|played| depth.read(reader, played?)).collect()
            })?;
            games.extend(stored.into_iter().map(|saved| (saved.filing.id, Some(saved))));
        }
        Ok(ids.iter().filter_map(|id| games.remove(id).flatten()).collect())
    }

    fn unsaved_as<T>(&self, view: impl Fn(&Entry) -> T) -> HashMap<GameId, T> {
        let mut views = HashMap::new();
        for entry in &lock(&self.0.shelf).unsaved {
            let entry = lock(entry);
            views.insert(entry.id(), view(&entry));
        }
        views
    }

    fn open_games(&self) -> Vec<OpenGame> {
        let shelf = lock(&self.0.shelf);
        let entries = shelf.entries.iter().filter_map(Weak::upgrade);
        entries.map(|entry| OpenGame { library: self.clone(), entry }).collect()
    }

    fn shelve(&self, entry: Entry) -> OpenGame {
        let entry = Arc::new(Mutex::new(entry));
        let mut shelf = lock(&self.0.shelf);
        shelf.entries.retain(|other| other.strong_count() > 0);
        shelf.entries.push(Arc::downgrade(&entry));
        OpenGame { library: self.clone(), entry }
    }

    fn note_unsaved(&self, entry: &SharedEntry) {
        let mut shelf = lock(&self.0.shelf);
        if !shelf.unsaved.iter().any(|other| Arc::ptr_eq(other, entry)) {
            shelf.unsaved.push(entry.clone());
        }
    }

    /// The time in microseconds since 1970, and later than at the last call.
    fn now(&self) -> u64 {
        let mut shelf = lock(&self.0.shelf);
        shelf.last_moment = micros_since_1970().max(shelf.last_moment + 1);
        shelf.last_moment
    }

    fn tell(&self, changed: Changed) {
        if let Some(listener) = self.0.listener.get() {
            listener(changed);
        }
    }
}

/// How much of a game is copied.
#[derive(Clone, Copy)]
enum Depth {
    Played,
    Whole,
}

impl Depth {
    fn of(self, entry: &Entry) -> SavedGame {
        match self {
            Depth::Played => entry.played().clone(),
            Depth::Whole => entry.whole(),
        }
    }

    fn read(self, reader: &Reader, played: Played) -> Result<SavedGame, redb::Error> {
        match self {
            Depth::Played => Ok(played.saved),
            Depth::Whole => {
                let (SavedGame { game, filing }, written) = reader.with_written(played)?;
                Ok(SavedGame { game: game.annotated_with(&written.tree), filing })
            }
        }
    }
}
