//! A tournament on disk, from which it is resumed and reported: a line of JSON for its terms, and
//! one for each game as it ends.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use ai_api::BySide;
use inarow_record::{self as record, Format, RulesHint};
use serde::{Deserialize, Serialize};
use tr::tr;

use super::{Field, Plan, TournamentError, TournamentGame};
use crate::MoveTimes;
use crate::json_lines::{append_line, whole_lines};

const FILE: &str = "journal.jsonl";
/// The files of the report, which lie beside the journal.
pub(super) const REPORT_FILES: [&str; 4] =
    ["index.html", "standings.csv", "games.csv", "results.json"];
const VERSION: u32 = 2;

/// All that must stay the same when a tournament goes on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Terms {
    pub plan: Plan,
    pub field: Field,
    pub(super) entrant_folders: Vec<PathBuf>,
    /// The files of all that were entered, those left out too. No entrant may read another's.
    #[serde(default)]
    pub(super) entered_files: Vec<PathBuf>,
    pub(super) start_time: Option<Duration>,
}

impl Terms {
    /// Version 1 had no reserve, and had paths in what the report shows.
    fn migrate_from_version_1(&mut self) {
        self.plan.timing = self.plan.timing.or_usual_reserve();
        let files = self.field.entrants.iter().filter_map(|entrant| entrant.engine.path());
        self.entered_files = files.map(Path::to_owned).collect();
        self.field.take_out_paths();
    }
}

#[derive(Serialize, Deserialize)]
struct Header<T> {
    version: u32,
    terms: T,
}

#[derive(Serialize, Deserialize)]
struct Line {
    number: u64,
    entrants: BySide<usize>,
    /// The game as a move list.
    game: String,
    fault: Option<String>,
    paces: BySide<MoveTimes>,
}

/// An open journal. Its file is locked, and only the user can read it, since it holds paths.
pub struct Journal {
    pub(super) folder: PathBuf,
    file: File,
    pub(super) begun: SystemTime,
    pub(super) games: BTreeMap<u64, TournamentGame>,
}

impl Journal {
    /// Creates the folder, and refuses one where a report would replace something.
    pub(super) fn make_room(folder: &Path) -> Result<(), TournamentError> {
        let mut names = [FILE].into_iter().chain(REPORT_FILES);
        match names.find(|name| folder.join(name).symlink_metadata().is_ok()) {
            Some(FILE) => Err(TournamentError::Begun(folder.to_owned())),
            Some(name) => Err(TournamentError::InTheWay(folder.join(name))),
            None => fs::create_dir_all(folder).map_err(|it| TournamentError::writing(folder, it)),
        }
    }

    pub(super) fn create(folder: &Path, terms: &Terms) -> Result<Journal, TournamentError> {
        let create = || {
            let mut options = File::options();
            let file = options.append(true).create_new(true).mode(0o600).open(folder.join(FILE))?;
            file.try_lock()?;
            append_line(&file, &Header { version: VERSION, terms })?;
            Ok(file)
        };
        let file = create().map_err(|error| TournamentError::writing(folder, error))?;
        let folder = folder.to_owned();
        Ok(Journal { folder, file, begun: SystemTime::now(), games: BTreeMap::new() })
    }

    pub fn open(folder: &Path) -> Result<(Journal, Terms), TournamentError> {
        let path = folder.join(FILE);
        let refuse = |reason: String| TournamentError::CannotResume(folder.to_owned(), reason);
        if !path.is_file() {
            return Err(refuse(tr!("it holds no tournament; only one with a report can go on")));
        }
        let unreadable = |error: io::Error| refuse(error.to_string());
        let file = File::options().read(true).append(true).open(&path).map_err(unreadable)?;
        file.try_lock().map_err(|_| refuse(tr!("that tournament is being played now")))?;
        let bytes = whole_lines(&file).map_err(unreadable)?;
        let damaged =
            |line: usize| refuse(tr!("line {line} of {file} is damaged", line, file = FILE));

        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let header = serde_json::from_slice(lines.next().unwrap_or_default());
        let Header::<serde_json::Value> { version, terms } = header.map_err(|_| damaged(1))?;
        if version > VERSION {
            return Err(refuse(tr!("it is from a newer version of In a Row")));
        }
        let mut terms: Terms = serde_json::from_value(terms).map_err(|_| damaged(1))?;
        if version == 1 {
            terms.migrate_from_version_1();
        }
        let mut games = BTreeMap::new();
        for (place, line) in (2..).zip(lines) {
            let game = read_game(line, &terms).ok_or_else(|| damaged(place))?;
            games.insert(game.number, game);
        }
        let metadata = file.metadata().map_err(unreadable)?;
        let begun = metadata.created().or_else(|_| metadata.modified()).map_err(unreadable)?;
        if metadata.len() != bytes.len() as u64 {
            file.set_len(bytes.len() as u64).map_err(unreadable)?;
        }
        Ok((Journal { folder: folder.to_owned(), file, begun, games }, terms))
    }

    pub(super) fn add(&mut self, played: &TournamentGame) -> Result<(), TournamentError> {
        let TournamentGame { number, entrants, ref game, ref fault, paces, .. } = *played;
        self.games.insert(number, played.clone());
        let game = record::write(game, Format::Moves).map_err(io::Error::other);
        let line = game.map(|game| Line { number, entrants, game, fault: fault.clone(), paces });
        line.and_then(|line| append_line(&self.file, &line))
            .map_err(|error| TournamentError::writing(&self.folder, error))
    }
}

fn read_game(line: &[u8], Terms { plan, field, .. }: &Terms) -> Option<TournamentGame> {
    let Line { number, entrants, game, fault, paces } = serde_json::from_slice(line).ok()?;
    let game = record::read_text(&game, RulesHint::Given(plan.rules)).ok()?.records.pop()?.game;
    let count = field.entrants.len();
    let fits = (1..=plan.games(count)).contains(&number)
        && entrants.first.max(entrants.second) < count
        && game.is_over();
    if !fits {
        return None;
    }
    let learning_faults = Vec::new();
    Some(TournamentGame { number, entrants, game, fault, untrusted: None, learning_faults, paces })
}
