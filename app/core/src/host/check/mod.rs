//! Checks that a plugin keeps the ABI, and says how to see and mend each failure.

mod advice;
mod knowledge;
mod moves;
mod options;
mod search;
mod set_ups;

use std::cell::Cell;
use std::sync::Arc;

use ai_api::{Board, Budget, Rules};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use crate::Folders;
use crate::game::EngineSpec;
use crate::host::{Engine, EngineError, Fault, FileKind, Launcher, PluginError, PluginInfo};
use crate::store::Knowledge;

/// Beside the named games: the extremes, rectangles both ways, and each switch.
const ODD_GAMES: [&str; 8] = [
    "4x4x4",
    "3x9x5",
    "9x4x3,gravity",
    "3x3x3,gravity",
    "6x5x4,gravity,exact",
    "12x8x5,exact",
    "26x26x5",
    "26x26x26,gravity",
];

const NOT_OFFERED: &str = "it does not offer this extension";

#[derive(Debug)]
pub struct Check {
    pub name: &'static str,
    pub outcome: Outcome,
}

#[derive(Debug)]
pub enum Outcome {
    /// With what was tried.
    Passed(String),
    /// With why.
    Skipped(&'static str),
    Failed(Box<Failure>),
}

#[derive(Debug)]
pub struct Failure {
    pub problem: String,
    pub advice: &'static str,
    /// Takes the place of `advice` for a Python engine.
    script_advice: &'static str,
    pub case: Option<Case>,
}

/// A request that shows a failure.
#[derive(Clone, Debug)]
pub struct Case {
    /// The words before the engine on the command line.
    pub command: &'static str,
    pub engine: EngineSpec,
    pub board: Board,
    pub budget: Budget,
    /// As `--seed` takes it.
    pub seed: u64,
}

type Checked = Result<Outcome, Box<Failure>>;
/// How many cases passed.
type Tried = Result<u64, Box<Failure>>;

impl From<EngineError> for Box<Failure> {
    fn from(error: EngineError) -> Box<Failure> {
        let [advice, script_advice] = [false, true].map(|it| advice::for_error(&error, it));
        Box::new(Failure { problem: error.to_string(), advice, script_advice, case: None })
    }
}

/// The plugin under test, with a knowledge base that is thrown away.
struct Candidate {
    launcher: Launcher,
    plugin: String,
    info: PluginInfo,
    games: Vec<Rules>,
}

impl Failure {
    fn new(problem: String, advice: &'static str, case: Option<Case>) -> Box<Failure> {
        Box::new(Failure { problem, advice, script_advice: advice, case })
    }

    fn seen_by(mut self: Box<Self>, command: &'static str) -> Box<Self> {
        self.case.iter_mut().for_each(|case| case.command = command);
        self
    }
}

impl Candidate {
    fn strongest(&self) -> Vec<&str> {
        self.info.level_ids().split_off(self.info.levels.len() - 1)
    }

    fn spec(&self, level: &str) -> EngineSpec {
        EngineSpec::new(&self.plugin, Some(level))
    }

    fn start(&self, spec: &EngineSpec, rules: Rules) -> Result<Engine, EngineError> {
        Engine::start(&self.launcher, spec, rules)
    }
}

/// Runs every check on the plugin with this id or path, and gives each to `report` when it is done.
pub fn check(
    launcher: &Launcher,
    plugin: &str,
    mut report: impl FnMut(Check),
) -> Result<(), EngineError> {
    let is_script = Cell::new(FileKind::of(plugin.as_ref()) == Ok(FileKind::Script));
    let mut run = |name, mut checked: Checked| {
        if let Err(failure) = &mut checked
            && is_script.get()
        {
            failure.advice = failure.script_advice;
        }
        let passed = checked.is_ok();
        report(Check { name, outcome: checked.unwrap_or_else(Outcome::Failed) });
        passed
    };
    let odd = ODD_GAMES.iter().filter_map(|game| game.parse().ok());
    let candidates: Vec<Rules> =
        Rules::PRESETS.iter().map(|&(_, rules)| rules).chain(odd).collect();
    let listing = match launcher.interview(&EngineSpec::new(plugin, None), &candidates) {
        Ok(listing) => listing,
        Err(missing @ EngineError::NoPlugin(_)) => return Err(missing),
        Err(error) => {
            let wrong_abi = matches!(
                error,
                EngineError::Plugin(PluginError { fault: Fault::WrongAbi { .. }, .. })
            );
            run(if wrong_abi { "ABI version" } else { "loading" }, Err(error.into()));
            return Ok(());
        }
    };
    let PluginInfo { id, version, kind, .. } = &listing.info;
    is_script.set(*kind == FileKind::Script);
    run(
        "loading",
        Ok(Outcome::Passed(format!(
            "{}, with levels {}",
            format!("{id} {version}").trim_end(),
            listing.info.level_ids().join(", ")
        ))),
    );

    let scratch = tempfile::tempdir().map_err(|error| PluginError {
        plugin: id.clone(),
        fault: Fault::CannotStart(error.to_string()),
        log: None,
        untrusted: None,
    })?;
    let folders = Folders { data: scratch.path().to_owned(), ..launcher.folders.clone() };
    let knowledge = Knowledge::new(&folders, Arc::new(drop));
    let candidate = Candidate {
        launcher: Launcher { knowledge, ..launcher.clone() },
        plugin: plugin.to_owned(),
        info: listing.info,
        games: listing.supported,
    };
    // A plugin that cannot move would only fail the rest for the same reason.
    let mut late = Vec::new();
    if run("games", games(&candidate)) && run("legal moves", moves::legal(&candidate, &mut late)) {
        run("time budget", moves::punctual(&candidate, &late));
        run("cancellation", moves::cancellable(&candidate));
        run("same seed, same move", moves::repeatable(&candidate));
        run("analysis", search::analysis(&candidate));
        run("solving", search::solving(&candidate));
        if run("learning", knowledge::learning(&candidate)) {
            run("lessons", knowledge::lessons(&candidate));
        }
        run("set-ups", set_ups::set_ups(&candidate));
        run("options", options::options(&candidate));
    }
    Ok(())
}

fn games(candidate: &Candidate) -> Checked {
    if candidate.games.is_empty() {
        let advice =
            "Return INAROW_OK, or true in Rust and Python, from supports for at least one game.";
        let problem = "it plays none of the games that were tried".to_owned();
        return Err(Failure::new(problem, advice, None));
    }
    Ok(Outcome::Passed(candidate.games.iter().map(Rules::to_string).collect::<Vec<_>>().join(" ")))
}

/// A random game to its end. With `patient`, nobody wins while there is another move.
fn random_game(rules: Rules, seed: u64, patient: bool) -> Board {
    let (mut board, mut rng) = (Board::new(rules), Xoshiro256PlusPlus::seed_from_u64(seed));
    loop {
        let quiet =
            board.fair_moves().filter(|&cell| !(patient && board.would_win(cell, board.to_move())));
        match quiet.choose(&mut rng).or_else(|| board.fair_moves().next()) {
            Some(cell) => board.play(cell),
            None => return board,
        }
    }
}
