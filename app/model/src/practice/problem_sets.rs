//! Sets of problems out of the user's files: checking them, and keeping them. Everyone at the computer
//! shares them.

use std::fs;
use std::path::{Path, PathBuf};

use ai_api::{Attack, Cell, Rules, notation};
use inarow_base::named_files::{NamedFiles, name_after};
use inarow_base::{Folders, create_private_folder, whole_file};
use inarow_coach::problem::{Examiner, Problem, choose_examiner, posed_by};

use inarow_host::{Catalog, Engine, Launcher};
use inarow_record::{self as record, RulesHint};
use inarow_store::StoreError;
use serde::{Deserialize, Serialize};
use tr::tr;

use crate::wording::capitalised;

pub const MOST_PROBLEMS: usize = 2000;
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProblemSet {
    pub name: String,
    pub rules: Rules,
    /// There is at least one.
    pub problems: Vec<Problem>,
}

#[derive(Debug)]
pub enum SetEvent {
    Add(PathBuf),
    CancelAdding,
    Open(String),
    /// Removes the set that is open.
    Remove,

    /// So many of so many positions have been checked.
    Checked(usize, usize),
    Added(Result<Added, String>),
    Removed(Result<(), String>),
}

#[derive(Debug)]
pub struct Added {
    pub set: ProblemSet,
    /// A sentence on each position that is left out.
    pub skipped: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredSet {
    version: u32,
    game: Rules,
    problems: Vec<StoredProblem>,
}

#[derive(Serialize, Deserialize)]
struct StoredProblem {
    position: String,
    attack: Option<Attack>,
    solution: String,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl StoredProblem {
    fn replayed(&self, rules: Rules) -> Option<Problem> {
        let start = notation::parse(rules, &self.position).ok()?;
        let end = notation::parse(rules, &format!("{} {}", self.position, self.solution)).ok()?;
        let solution: Vec<Cell> = end.moves().get(start.moves().len()..)?.to_vec();
        (!solution.is_empty()).then_some(Problem { start, attack: self.attack, solution })
    }
}

#[derive(Clone)]
pub struct SetFolder(NamedFiles);

impl SetFolder {
    pub fn new(folders: &Folders) -> SetFolder {
        SetFolder(NamedFiles { folder: folders.data.join("problem-sets"), extension: "json" })
    }

    /// Each set, or why its file cannot be read. Such a file is left as it is.
    pub fn list(&self) -> Vec<Result<ProblemSet, StoreError>> {
        self.0.names().into_iter().map(|name| self.read(name)).collect()
    }

    pub fn remove(&self, name: &str) -> Result<(), String> {
        self.0.path(name).and_then(fs::remove_file).map_err(|error| error.to_string())
    }

    /// Makes a set of the positions in a file that have a proven win. `rules` are for a file that
    /// states none.
    pub fn add(
        &self,
        path: &Path,
        rules: Rules,
        launcher: &Launcher,
        cancelled: &dyn Fn() -> bool,
        checked: &dyn Fn(usize, usize),
    ) -> ai_api::Result<Added> {
        let contents = record::read_file(path, RulesHint::in_view(rules))?;
        if contents.len() > MOST_PROBLEMS {
            return Err(tr!("a set has at most {most} problems", most = MOST_PROBLEMS).into());
        }
        let rules = contents[0].rules();
        let spec = choose_examiner(&Catalog::of_bundled_ids(launcher, &[rules]), rules);
        let engine = &mut Engine::start(
            launcher,
            &spec.ok_or(tr!("No plugin can analyse this game."))?,
            rules,
        )?;
        let mut examiner = Examiner { engine, cancelled };
        let mut skipped =
            Vec::from_iter(contents.refused.iter().map(|error| capitalised(&format!("{error}."))));
        let mut problems = Vec::new();
        for (done, game) in contents.iter().enumerate() {
            checked(done, contents.len());
            let number = game.number;
            if game.rules() != rules {
                skipped.push(tr!("Position {number} is of another game than the first.", number));
            } else if let Some(problem) = examiner.solve(&posed_by(game))? {
                problems.push(problem);
            } else {
                skipped
                    .push(tr!("Position {number}: no win was found for the side to move.", number));
            }
        }
        if problems.is_empty() || cancelled() {
            return Err(tr!("no win was found for the side to move in any of its positions").into());
        }
        let set = ProblemSet { name: self.name_for(path, &problems), rules, problems };
        self.write(&set)?;
        Ok(Added { set, skipped })
    }

    /// The file's own name, with a number if a set of that name has a problem that would be lost.
    fn name_for(&self, path: &Path, problems: &[Problem]) -> String {
        let taken = self.0.names();
        let is_kept = |old: &Problem| problems.iter().any(|new| new.start == old.start);
        let is_free = |name: &String| {
            !taken.contains(name)
                || self.read(name.clone()).is_ok_and(|set| set.problems.iter().all(is_kept))
        };
        let stem = name_after(path);
        let mut name = stem.clone();
        let mut number = 1;
        while !is_free(&name) {
            number += 1;
            name = format!("{stem} {number}");
        }
        name
    }

    fn read(&self, name: String) -> Result<ProblemSet, StoreError> {
        let path = self.0.path(&name).map_err(|error| StoreError::read(&self.0.folder, error))?;
        let bytes = fs::read(&path).map_err(|error| StoreError::read(&path, error))?;
        let damaged = || StoreError::read(&path, tr!("the set is damaged: add its file again"));
        let Versioned { version } = serde_json::from_slice(&bytes).map_err(|_| damaged())?;
        if version > VERSION {
            return Err(StoreError::Newer { path });
        }
        let StoredSet { game: rules, problems, .. } =
            serde_json::from_slice(&bytes).map_err(|_| damaged())?;
        let problems: Option<Vec<Problem>> = problems.iter().map(|it| it.replayed(rules)).collect();
        let problems = problems.filter(|all| !all.is_empty()).ok_or_else(damaged)?;
        Ok(ProblemSet { name, rules, problems })
    }

    fn write(&self, set: &ProblemSet) -> ai_api::Result<()> {
        let store = |problem: &Problem| StoredProblem {
            position: notation::format_position(&problem.start),
            attack: problem.attack,
            solution: notation::format(set.rules, &problem.solution),
        };
        let stored = StoredSet {
            version: VERSION,
            game: set.rules,
            problems: set.problems.iter().map(store).collect(),
        };
        create_private_folder(&self.0.folder)?;
        Ok(whole_file::replace(&self.0.path(&set.name)?, serde_json::to_vec_pretty(&stored)?)?)
    }
}
