//! Checks that a plugin keeps the ABI, and says how to see and mend each failure.

mod advice;
mod episodes;
mod knowledge;
mod moves;
mod options;
mod search;
mod set_ups;

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;

use ai_api::{Board, Budget, Rules};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use crate::identity::Claims;
use crate::{Engine, EngineError, Fault, FileKind, Launcher, PluginError, PluginInfo};
use inarow_base::Folders;
use inarow_game::EngineSpec;
use inarow_store::Knowledge;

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

/// The boards of Gomocup's leagues. Many engines accept other sizes, and then fail on them.
const GOMOCUP_GAMES: [&str; 2] = ["gomoku", "20x20x5"];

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
    /// The plugin's file, if the sandbox may be the cause and the user can lift it.
    pub untrusted: Option<Box<Path>>,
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
        let problem = error.to_string();
        let untrusted = match error {
            EngineError::Plugin(error) => error.untrusted,
            _ => None,
        };
        Box::new(Failure { problem, advice, script_advice, case: None, untrusted })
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
        Box::new(Failure { problem, advice, script_advice: advice, case, untrusted: None })
    }

    fn seen_by(mut self: Box<Self>, command: &'static str) -> Box<Self> {
        if let Some(case) = &mut self.case {
            case.command = command;
        }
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
/// It is tried on `game` alone, or else on the games that its kind of plugin is meant for.
pub fn check(
    launcher: &Launcher,
    plugin: &str,
    game: Option<Rules>,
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
    let scratch = tempfile::tempdir().map_err(|error| PluginError {
        plugin: plugin.to_owned(),
        fault: Fault::CannotStart(error.to_string()),
        log: None,
        untrusted: None,
    })?;
    let spec = EngineSpec::new(plugin, None);
    let folders = Folders { data: scratch.path().to_owned(), ..launcher.folders.clone() };
    let mut launcher =
        Launcher { knowledge: Knowledge::new(&folders, Arc::new(drop)), ..launcher.clone() };
    if spec.path().is_some() {
        // Checking a stranger's file must not reserve its id.
        launcher.claims = Claims::new(&folders, Arc::new(drop));
    }
    let games_for = |info: &PluginInfo| game.map_or_else(|| usual_games(info), |it| vec![it]);
    let listing = match launcher.interview_about(&spec, games_for) {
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

    let candidate = Candidate {
        launcher,
        plugin: plugin.to_owned(),
        info: listing.info,
        games: listing.supported,
    };
    if !run("games", games(&candidate, game)) {
        return Ok(());
    } else if candidate.info.is_connectx_agent {
        run("legal moves", episodes::whole_games(&candidate));
        return Ok(());
    }
    // A plugin that cannot move would only fail the rest for the same reason.
    let mut late = Vec::new();
    if run("legal moves", moves::legal(&candidate, &mut late)) {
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

/// A ConnectX agent and a Gomocup engine cannot say which games they were written for.
fn usual_games(info: &PluginInfo) -> Vec<Rules> {
    let parse = |names: &[&str]| names.iter().filter_map(|name| name.parse().ok()).collect();
    if info.is_connectx_agent {
        vec![Rules::FOUR_IN_A_ROW]
    } else if info.kind == FileKind::Program {
        parse(&GOMOCUP_GAMES)
    } else {
        [Rules::PRESETS.iter().map(|&(_, rules)| rules).collect(), parse(&ODD_GAMES)].concat()
    }
}

fn games(candidate: &Candidate, asked: Option<Rules>) -> Checked {
    if candidate.games.is_empty() {
        let advice =
            "Return INAROW_OK, or true in Rust and Python, from supports for at least one game.";
        let problem = match asked {
            Some(rules) => format!("it does not play {rules}"),
            None => "it plays none of the games that were tried".to_owned(),
        };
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
