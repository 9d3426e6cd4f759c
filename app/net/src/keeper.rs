//! Keeping a table: in a file from which it can be resumed, and its games in the library.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use inarow_base::job::Queue;
use inarow_base::{Folders, create_private_folder, whole_file};
use inarow_model::library::{Library, OpenGame, Progress};
use inarow_store::{Filing, GameId, Reporter, SavedGame, State};
use serde::{Deserialize, Serialize};

use crate::gate::Gate;
use crate::room::Journal;
use crate::server::Place;
use crate::table::{StoredTable, Table, Terms};

#[derive(Debug, thiserror::Error)]
pub enum KeeperError {
    #[error("there is no game to resume")]
    NothingToResume,
    #[error("the last game is still being served")]
    StillServed,
    #[error("cannot read {0}: {1}")]
    Unreadable(PathBuf, String),
    #[error("cannot write {0}: {1}")]
    Unwritable(PathBuf, io::Error),
}

/// A table, who may come to it, and where.
pub struct Sitting {
    pub place: Place,
    pub(crate) table: Table,
    pub(crate) gate: Gate,
    /// The key of its first game. Each rematch takes the next.
    first_id: GameId,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    place: Place,
    terms: Terms,
    gate: Gate,
    first_id: GameId,
    table: StoredTable,
}

impl Sitting {
    pub fn new(table: Table, place: Place) -> Sitting {
        Sitting { place, table, gate: Gate::fresh(), first_id: GameId::fresh() }
    }

    /// Goes on at `place`. At another address no browser has its token, so the links are new.
    pub fn settle_at(&mut self, place: Place) {
        if place.url() != self.place.url() {
            self.gate = Gate::fresh();
        }
        self.place = place;
    }

    fn stored(&self) -> io::Result<Stored> {
        Ok(Stored {
            place: self.place.clone(),
            terms: self.table.terms(),
            gate: self.gate.clone(),
            first_id: self.first_id,
            table: StoredTable::of(&self.table)?,
        })
    }

    fn read(bytes: &[u8]) -> ai_api::Result<Sitting> {
        let Stored { place, terms, gate, first_id, table } = serde_json::from_slice(bytes)?;
        Ok(Sitting { place, table: table.into_table(terms)?, gate, first_id })
    }
}

/// A table or a room, with what keeps it.
pub enum Hosted {
    Table(Keeper, Box<Sitting>),
    Room(Box<Journal>),
}

/// Takes up the table or the room that was begun last.
pub fn resume(folders: &Folders, report: Reporter) -> Result<Hosted, KeeperError> {
    let table = sittings(folders).into_iter().max();
    let room = Journal::latest(folders);
    // A room's folder is named after the moment when it was made, and a table's after its first game.
    let number = |folder: &Path| folder.file_name()?.to_str()?.parse::<u64>().ok();
    let room_made_at = room.as_deref().and_then(number);
    let is_later = |table: &PathBuf| number(table).map(|id| GameId(id).made_at()) > room_made_at;
    match (table.filter(is_later), room) {
        (Some(folder), _) => {
            let (keeper, sitting) = Keeper::resume(folder, folders, report)?;
            Ok(Hosted::Table(keeper, sitting.into()))
        }
        (None, Some(folder)) => Ok(Hosted::Room(Journal::resume(folder)?.into())),
        (None, None) => Err(KeeperError::NothingToResume),
    }
}

/// Each sitting has a folder, which is locked while it is served. So several can be served at once.
pub struct Keeper {
    file: PathBuf,
    _lock: File,
    /// Writes to the library, which may wait for the disk or for a window.
    games: Queue<Shelf>,
}

struct Shelf {
    library: Library,
    latest: Option<(GameId, OpenGame)>,
    report: Reporter,
}

impl Keeper {
    /// Begins to keep a new sitting. Earlier ones that are no longer served cannot be resumed after this.
    pub fn begin(
        folders: &Folders,
        sitting: &Sitting,
        report: Reporter,
    ) -> Result<Keeper, KeeperError> {
        let keeper =
            Keeper::of(root(folders).join(sitting.first_id.0.to_string()), folders, report)?;
        for earlier in sittings(folders) {
            if lock(&earlier).is_ok() {
                let _ = fs::remove_dir_all(earlier);
            }
        }
        Ok(keeper)
    }

    fn resume(
        folder: PathBuf,
        folders: &Folders,
        report: Reporter,
    ) -> Result<(Keeper, Sitting), KeeperError> {
        let keeper = Keeper::of(folder, folders, report)?;
        let read =
            fs::read(&keeper.file).map_err(Into::into).and_then(|bytes| Sitting::read(&bytes));
        let sitting =
            read.map_err(|error| KeeperError::Unreadable(keeper.file.clone(), error.to_string()))?;
        Ok((keeper, sitting))
    }

    fn of(folder: PathBuf, folders: &Folders, report: Reporter) -> Result<Keeper, KeeperError> {
        let _lock = claim(&folder)?;
        let shelf = Shelf { library: Library::new(folders, report.clone()), latest: None, report };
        Ok(Keeper { file: folder.join("table.json"), _lock, games: Queue::new(shelf) })
    }

    /// Writes the sitting before it returns, so that no guest is told of a move that a kill would lose.
    pub fn keep(&self, sitting: &Sitting) -> Result<(), KeeperError> {
        let game = sitting.table.game().clone();
        let id = GameId(sitting.first_id.0.wrapping_add(sitting.table.standing().round.into()));
        // The guests played it, so it counts in nobody's results here.
        let red_began = sitting.table.red_began();
        let filing =
            Filing { id, red_began, state: State::PutAway, imported: true, ..Filing::default() };
        self.games.push(move |shelf| shelf.record(SavedGame { game, filing }));
        let write = || whole_file::replace(&self.file, serde_json::to_vec(&sitting.stored()?)?);
        write().map_err(|error| KeeperError::Unwritable(self.file.clone(), error))
    }
}

impl Shelf {
    fn record(&mut self, saved: SavedGame) {
        let id = saved.filing.id;
        if self.latest.as_ref().is_none_or(|(latest, _)| *latest != id) {
            self.latest = self.library.open(id).ok().flatten().map(|game| (id, game));
        }
        match &self.latest {
            Some((_, game)) if game.played().0.game == saved.game => return,
            Some((_, game)) => {
                game.record(saved, Progress::NewStep, game.played_revision());
            }
            None if saved.game.is_blank() => return,
            None => self.latest = Some((id, self.library.add(saved))),
        }
        if let Err(error) = self.library.flush() {
            (self.report)(error);
        }
    }
}

impl Drop for Shelf {
    fn drop(&mut self) {
        self.library.close();
    }
}

fn root(folders: &Folders) -> PathBuf {
    folders.data.join("serving")
}

fn sittings(folders: &Folders) -> Vec<PathBuf> {
    folders_in(&root(folders))
}

pub(crate) fn folders_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Makes a folder, and keeps other processes from serving it for as long as the file is open.
pub(crate) fn claim(folder: &Path) -> Result<File, KeeperError> {
    create_private_folder(folder).and_then(|()| lock(folder)).map_err(|error| match error.kind() {
        ErrorKind::WouldBlock => KeeperError::StillServed,
        _ => KeeperError::Unwritable(folder.to_owned(), error),
    })
}

fn lock(folder: &Path) -> io::Result<File> {
    let file = File::open(folder)?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(ErrorKind::WouldBlock.into()),
        Err(TryLockError::Error(error)) => Err(error),
    }
}
