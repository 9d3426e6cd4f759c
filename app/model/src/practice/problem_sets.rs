//! Sets of problems out of the user's files: checking them, and keeping them. Everyone at the computer
//! shares them.

use std::fs;
use std::path::{Path, PathBuf};

use ai_api::{Attack, Cell, Rules, notation};
use inarow_base::named_files::{NamedFiles, name_after};
use inarow_base::{Folders, create_private_folder, whole_file};
use inarow_coach::problem::{Examiner, Problem, choose_examiner, posed_by};
use inarow_game::boards::is_five_in_a_row;
use inarow_host::{Catalog, Engine, Launcher};
use inarow_record::{self as record, RulesHint};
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

#[derive(Clone)]
pub struct SetFolder(NamedFiles);

impl SetFolder {
    pub fn new(folders: &Folders) -> SetFolder {
        SetFolder(NamedFiles { folder: folders.data.join("problem-sets"), extension: "json" })
    }

    /// The sets that can be read. Any other file is left as it is.
    pub fn list(&self) -> Vec<ProblemSet> {
        self.0.names().into_iter().filter_map(|name| self.read(name)).collect()
    }

    pub fn remove(&self, name: &str) -> Result<(), String> {
        self.0.path(name).and_then(fs::remove_file).map_err(|error| error.to_string())
    }

    /// Makes a set of the positions in a file that have a proven win. It takes the place of the set of
    /// that name, so a corrected file can be added again. `rules` are for a file that states none.
    pub fn add(
        &self,
        path: &Path,
        rules: Rules,
        launcher: &Launcher,
        cancelled: &dyn Fn() -> bool,
        checked: &dyn Fn(usize, usize),
    ) -> ai_api::Result<Added> {
        let hint = if is_five_in_a_row(rules) {
            RulesHint::Given(rules)
        } else {
            RulesHint::Preferred(rules)
        };
        let contents = record::read_file(path, hint)?;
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
        let set = ProblemSet { name: name_after(path), rules, problems };
        self.write(&set)?;
        Ok(Added { set, skipped })
    }

    fn read(&self, name: String) -> Option<ProblemSet> {
        let stored: StoredSet =
            serde_json::from_slice(&fs::read(self.0.path(&name).ok()?).ok()?).ok()?;
        let rules = stored.game;
        let read = |StoredProblem { position, attack, solution }| {
            let start = notation::parse(rules, &position).ok()?;
            let end = notation::parse(rules, &format!("{position} {solution}")).ok()?;
            let solution: Vec<Cell> = end.moves().get(start.moves().len()..)?.to_vec();
            (!solution.is_empty()).then_some(Problem { start, attack, solution })
        };
        let problems: Vec<Problem> =
            stored.problems.into_iter().map(read).collect::<Option<_>>()?;
        (stored.version <= VERSION && !problems.is_empty()).then_some(ProblemSet {
            name,
            rules,
            problems,
        })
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
