//! A room on disk. Each line is the whole of its roll or of one game, and the last of each counts.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use inarow_base::Folders;
use inarow_base::job::{Job, Queue};
use inarow_store::micros_since_1970;
use serde::{Deserialize, Serialize};

use super::{Door, Roll, Room, report};
use crate::keeper::{KeeperError, claim, folders_in};
use crate::server::Place;
use crate::table::{StoredTable, Terms};

const FILE: &str = "room.jsonl";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Line {
    Room { place: Place, terms: Terms, door: Door, roll: Box<Roll> },
    Game(usize, StoredTable),
}

/// A room, who may come to it, and its folder, which is locked.
pub struct Journal {
    pub place: Place,
    pub(crate) room: Room,
    pub(crate) door: Door,
    folder: PathBuf,
    file: File,
    /// The thread that waits for the disk, and its latest wait. A later one takes the place of that.
    disk: Queue<File>,
    syncing: Option<Job>,
    _lock: File,
    /// The games that have yet to be written, and `None` for the roll.
    unwritten: BTreeSet<Option<usize>>,
}

impl Journal {
    pub fn begin(folders: &Folders, terms: Terms, place: Place) -> Result<Journal, KeeperError> {
        let folder = root(folders).join(micros_since_1970().to_string());
        let room = Room::new(terms, Roll::default());
        let mut journal = Journal::open(claim(&folder)?, folder, (place, room, Door::fresh()))?;
        journal.write(None)?;
        Ok(journal)
    }

    /// The folder of the room that was begun last.
    pub fn latest(folders: &Folders) -> Option<PathBuf> {
        folders_in(&root(folders)).into_iter().filter(|it| it.join(FILE).exists()).max()
    }

    pub fn resume(folder: PathBuf) -> Result<Journal, KeeperError> {
        let lock = claim(&folder)?;
        let file = folder.join(FILE);
        let contents = read(&file).map_err(|it| KeeperError::Unreadable(file, it.to_string()))?;
        Journal::open(lock, folder, contents)
    }

    fn open(
        _lock: File,
        folder: PathBuf,
        (place, room, door): (Place, Room, Door),
    ) -> Result<Journal, KeeperError> {
        let file = File::options().append(true).create(true).open(folder.join(FILE));
        let unwritable = |error| KeeperError::Unwritable(folder.join(FILE), error);
        let file = file.map_err(unwritable)?;
        let disk = Queue::new(file.try_clone().map_err(unwritable)?);
        let unwritten = BTreeSet::new();
        Ok(Journal { place, room, door, folder, file, disk, syncing: None, _lock, unwritten })
    }

    /// Goes on at `place`. At another address no browser has its token, so the links are new, and
    /// the pupils sit out until they have come back under their names.
    pub fn settle_at(&mut self, place: Place) -> Result<(), KeeperError> {
        let has_moved = place.url() != self.place.url();
        self.place = place;
        if !has_moved {
            return Ok(());
        }
        self.door = Door::fresh();
        for id in self.room.people() {
            self.room.dismiss(id);
        }
        self.write(None)
    }

    /// The report's page, which is written after each round and when the room closes.
    pub fn report(&self) -> PathBuf {
        self.folder.join("report").join(inarow_arena::tournament::report::PAGE)
    }

    /// Writes one game, or else the roll, and whatever could not be written before. Another thread
    /// waits for the disk, since that would keep every other table waiting.
    pub(crate) fn write(&mut self, game: Option<usize>) -> Result<(), KeeperError> {
        self.unwritten.insert(game);
        while let Some(&next) = self.unwritten.first() {
            self.append(next).map_err(|it| KeeperError::Unwritable(self.folder.join(FILE), it))?;
            self.unwritten.remove(&next);
        }
        // A failure is met again, and reported, when the report is written.
        self.syncing = Some(self.disk.job(|file, _| drop(file.sync_data())));
        Ok(())
    }

    /// Waits for the disk, and writes the report of the games that have ended.
    pub(crate) fn write_report(&self) -> Result<(), KeeperError> {
        let folder = self.folder.join("report");
        let written = self.file.sync_data().and_then(|()| report::of(&self.room).write(&folder));
        written.map_err(|error| KeeperError::Unwritable(folder, error))
    }

    pub(crate) fn report_page(&self) -> Option<String> {
        report::of(&self.room).page().ok()
    }

    fn append(&self, game: Option<usize>) -> io::Result<()> {
        let line = match game {
            Some(index) => Line::Game(index, StoredTable::of(&self.room.tables[index])?),
            None => Line::Room {
                place: self.place.clone(),
                terms: self.room.terms,
                door: self.door.clone(),
                roll: self.room.roll.clone().into(),
            },
        };
        // The break comes first, to part this line from one that a full disk cut short.
        (&self.file).write_all(&[b"\n", &serde_json::to_vec(&line)?[..]].concat())
    }
}

fn read(file: &Path) -> ai_api::Result<(Place, Room, Door)> {
    let mut latest = None;
    let mut games = BTreeMap::new();
    for line in fs::read(file)?.split(|&byte| byte == b'\n') {
        match serde_json::from_slice(line) {
            Ok(Line::Room { place, terms, door, roll }) => {
                latest = Some((place, terms, door, roll));
            }
            Ok(Line::Game(index, table)) => drop(games.insert(index, table)),
            Err(error) if error.is_eof() => {}
            Err(error) => return Err(error.into()),
        }
    }
    let (place, terms, door, roll) = latest.ok_or("it holds no room")?;
    if !roll.is_possible() {
        return Err("its players and its rounds do not agree".into());
    }
    let mut room = Room::new(terms, *roll);
    for (index, stored) in games {
        *room.tables.get_mut(index).ok_or("a game is of no round")? = stored.into_table(terms)?;
    }
    Ok((place, room, door))
}

fn root(folders: &Folders) -> PathBuf {
    folders.data.join("rooms")
}
