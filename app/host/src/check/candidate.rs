//! The plugin under test, the requests that it is tried with, and how it can fail.

use std::path::Path;
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Cell, Rules};
use inarow_game::{EngineSpec, Seeds};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::advice::Advice;
use crate::{Engine, EngineError, Launcher, PluginInfo};

pub const QUICK: Duration = Duration::from_millis(20);
pub const NOT_OFFERED: Outcome = Outcome::Skipped("it does not offer this extension");

pub type Result<T = Outcome, E = Box<CheckError>> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Outcome {
    /// The check passed, and this is what was tried.
    Passed(String),
    Skipped(&'static str),
    Failed(Box<CheckError>),
}

#[derive(Debug)]
pub struct CheckError {
    pub detail: String,
    pub advice: Advice,
    pub case: Option<Case>,
    /// The plugin's file, if the sandbox may be the cause and the user can lift it.
    pub untrusted: Option<Box<Path>>,
}

impl CheckError {
    pub fn new(detail: String, advice: &'static str) -> Box<CheckError> {
        Box::new(CheckError { detail, advice: advice.into(), case: None, untrusted: None })
    }
}

impl From<EngineError> for Box<CheckError> {
    fn from(error: EngineError) -> Box<CheckError> {
        let mut failed = CheckError::new(error.to_string(), "");
        failed.advice = Advice::for_error(&error);
        if let EngineError::Plugin(error) = error {
            failed.untrusted = error.untrusted;
        }
        failed
    }
}

/// One request to the plugin, as a command would make it.
#[derive(Clone, Debug)]
pub struct Case {
    /// The words before the engine on the command line.
    pub command: &'static str,
    pub engine: EngineSpec,
    pub board: Board,
    pub budget: Budget,
    /// The value of `--seed`.
    pub seed: u64,
}

impl Case {
    pub fn new(engine: EngineSpec, board: Board, time: Duration) -> Case {
        Case { command: "move", engine, board, budget: Budget::of_time(time), seed: 1 }
    }

    pub fn fails<T>(&self, detail: impl Into<String>, advice: &'static str) -> Result<T> {
        let error = CheckError::new(detail.into(), advice);
        Err(Box::new(CheckError { case: Some(self.clone()), ..*error }))
    }

    /// Adds this case to the error in `result`.
    pub fn blame<T>(&self, result: Result<T, impl Into<EngineError>>) -> Result<T> {
        result.map_err(|error| {
            let error: Box<CheckError> = error.into().into();
            Box::new(CheckError { case: Some(self.clone()), ..*error })
        })
    }

    pub fn move_seed(&self) -> u64 {
        Seeds::new(Some(self.seed)).draw()
    }

    /// Asks for a move, and returns it with the time that it took.
    pub fn ask(&self, engine: &mut Engine) -> Result<(Cell, Duration)> {
        self.blame(engine.get_ready(self.budget, false))?;
        let start = Instant::now();
        let chosen = engine.choose(&self.board, self.move_seed(), self.budget, &|| false);
        Ok((self.blame(chosen)?, start.elapsed()))
    }
}

/// The plugin under test, with a knowledge base that is thrown away.
pub struct Candidate {
    pub launcher: Launcher,
    pub plugin: EngineSpec,
    pub info: PluginInfo,
    pub games: Vec<Rules>,
}

impl Candidate {
    /// The plugin at each of its levels, the weakest first.
    pub fn levels(&self) -> Vec<EngineSpec> {
        let at = |level: &str| EngineSpec { level: Some(level.into()), ..self.plugin.clone() };
        self.info.level_ids().into_iter().map(at).collect()
    }

    pub fn strongest(&self) -> EngineSpec {
        self.levels().pop().unwrap_or_else(|| self.plugin.clone())
    }

    /// Starts a new process for `case`.
    pub fn start(&self, case: &Case) -> Result<Engine, EngineError> {
        Engine::start(&self.launcher, &case.engine, case.board.rules())
    }

    /// Calls `attempt` for each of `levels` on each game's `boards`, and counts the cases.
    pub fn try_each(
        &self,
        levels: &[EngineSpec],
        time: Duration,
        boards: fn(Rules) -> Vec<Board>,
        mut attempt: impl FnMut(&mut Engine, Case) -> Result<()>,
    ) -> Result<u64> {
        let mut count = 0;
        for &rules in &self.games {
            let boards = boards(rules);
            for spec in levels {
                let mut engine = Engine::start(&self.launcher, spec, rules)?;
                for board in boards.iter().cloned() {
                    count += 1;
                    let case = Case { seed: count, ..Case::new(spec.clone(), board, time) };
                    attempt(&mut engine, case)?;
                }
            }
        }
        Ok(count)
    }
}

/// The opening, the middle and the very end of a long game, and a position with a win in it.
pub fn positions(rules: Rules) -> Vec<Board> {
    let before = |game: &Board, plies| Board::from_moves(rules, game.moves()[..plies].to_vec());
    let long = random_game(rules, 1, true);
    let short = random_game(rules, 2, false);
    let length = long.moves().len();
    let cuts = [0, 1, 4, length / 2, length - 2, length - 1].map(|plies| before(&long, plies));
    cuts.into_iter().chain([before(&short, short.moves().len() - 1)]).flatten().collect()
}

/// One early position, where a search is longest.
pub fn early(rules: Rules) -> Vec<Board> {
    positions(rules).into_iter().skip(2).take(1).collect()
}

/// A random game to its end. With `patient`, nobody wins while there is another move.
pub fn random_game(rules: Rules, seed: u64, patient: bool) -> Board {
    let mut board = Board::new(rules);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    loop {
        let quiet =
            board.fair_moves().filter(|&cell| !(patient && board.would_win(cell, board.to_move())));
        match quiet.choose(&mut rng).or_else(|| board.fair_moves().next()) {
            Some(cell) => board.play(cell),
            None => return board,
        }
    }
}
