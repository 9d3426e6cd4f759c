//! One student's games and puzzles.

use std::path::Path;

use ai_api::Side;
use inarow_game::{EngineSpec, PluginRef, Tally};
use inarow_host::{Engine, Launcher, Source, log_tail};

use super::puzzles::{self, Answers};
use super::{Grade, GradingError, Score, Terms};
use crate::class::Submission;
use crate::tournament::{Skipped, TournamentGame};
use crate::without_paths;

/// The student's number among the entrants of a game. The opponents follow.
pub const STUDENT: usize = 0;
/// A program that forfeits this many games without ever moving has lost the rest too. Otherwise
/// one that hangs would take longer to grade than any other.
const MOST_GAMES_WITHOUT_A_MOVE: usize = 4;
const SHOWN_LOG_BYTES: u64 = 20_000;

pub struct Exam<'a> {
    pub launcher: &'a Launcher,
    pub terms: &'a Terms,
    pub cancelled: &'a (dyn Fn() -> bool + Sync),
}

/// All that happened to one student's program. Its texts hold no paths.
#[derive(Default)]
pub struct Paper {
    /// The first fault, or why there was nothing to run.
    pub error: Option<String>,
    pub games: Vec<TournamentGame>,
    pub answers: Option<Answers>,
    pub log: String,
}

impl Exam<'_> {
    /// Returns `None` if it is cancelled. An error is never the student's.
    pub fn sit(&self, submission: &Submission) -> Result<Option<Paper>, GradingError> {
        let program = match &submission.program {
            Ok(program) => std::path::absolute(program)?,
            Err(reason) => {
                return Ok(Some(Paper { error: Some(without_paths(reason)), ..Paper::default() }));
            }
        };
        let logs = tempfile::tempdir()?;
        let mut launcher = self.launcher.clone();
        launcher.folders.logs = logs.path().to_owned();
        let mut paper = Paper::default();
        self.examine(&launcher, &program, &mut paper)?;
        let log = log_tail(&launcher.log_path(&Source::File(program)), SHOWN_LOG_BYTES);
        paper.log = Vec::from_iter(log.lines().map(without_paths)).join("\n");
        Ok(if (self.cancelled)() { None } else { Some(paper) })
    }

    fn examine(
        &self,
        launcher: &Launcher,
        program: &Path,
        paper: &mut Paper,
    ) -> Result<(), GradingError> {
        let Terms { plan, opponents, has_puzzles } = self.terms;
        let spec =
            EngineSpec { plugin: PluginRef::path(program), level: None, options: Vec::new() };
        let mut student = match Engine::start(launcher, &spec, plan.rules) {
            Ok(engine) => engine,
            Err(error) => {
                paper.error = Some(Skipped::new(launcher, &spec, error).error);
                return Ok(());
            }
        };
        let mut has_moved = false;
        for (number, opponent) in (STUDENT + 1..).zip(opponents) {
            // The opponent is new for each student, so that what it remembers of one costs no other.
            let mut engines = [student, Engine::start(launcher, &opponent.engine, plan.rules)?];
            for index in 0..u64::from(plan.games_a_pair) {
                let Some(played) = plan.play(index, &mut engines, self.cancelled, &|_, _| {})
                else {
                    return Ok(());
                };
                let mut played = played?;
                played.number = paper.games.len() as u64 + 1;
                let side = student_side(&played);
                played.entrants[!side] = number;
                if played.culprit() == Some(STUDENT) {
                    let board = played.game.board();
                    let mut plies = played.game.details().opening_plies..board.moves().len();
                    has_moved |= plies.any(|ply| board.side_at(ply) == side);
                    paper.error = paper.error.take().or(played.public_remark());
                } else {
                    has_moved = true;
                }
                paper.games.push(played);
                if !has_moved && paper.games.len() == MOST_GAMES_WITHOUT_A_MOVE {
                    return Ok(());
                }
            }
            [student, _] = engines;
        }
        if *has_puzzles {
            let answers = puzzles::set(&mut student, plan, self.cancelled);
            paper.error = paper.error.take().or(answers.fault.clone());
            paper.answers = Some(answers);
        }
        Ok(())
    }
}

impl Paper {
    /// The student's results against the opponent with this number. A game that it never came to is
    /// lost.
    pub fn tally(&self, opponent: usize, terms: &Terms) -> Tally {
        let mut tally = Tally::default();
        for played in &self.games {
            let side = student_side(played);
            if played.entrants[!side] == opponent
                && let Some(result) = played.game.result_for(side)
            {
                tally.add(result);
            }
        }
        tally.losses += terms.plan.games_a_pair - tally.games();
        tally
    }

    pub fn grade(&self, name: &str, terms: &Terms) -> Grade {
        let against = (STUDENT + 1..).zip(&terms.opponents).map(|(number, opponent)| Score {
            engine: opponent.label.to_string(),
            score: self.tally(number, terms).score(),
        });
        let solved = self.answers.as_ref().map_or(0.0, Answers::share_solved);
        Grade {
            name: name.to_owned(),
            passed: self.error.is_none(),
            error: self.error.clone(),
            against: against.collect(),
            puzzles: terms.has_puzzles.then_some(solved),
        }
    }
}

fn student_side(played: &TournamentGame) -> Side {
    if played.entrants.first == STUDENT { Side::First } else { Side::Second }
}
