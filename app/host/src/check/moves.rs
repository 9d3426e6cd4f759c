//! The checks of `choose_move`.

use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Cell, Rules};

use super::{Candidate, Case, Checked, Failure, Outcome, Tried, random_game};
use crate::{Engine, EngineError, Fault, FileKind, PluginError};
use inarow_game::Seeds;

pub(super) const QUICK: Duration = Duration::from_millis(20);
const TIMED: Duration = Duration::from_millis(100);
const ALLOWED_OVERRUN: Duration = Duration::from_millis(100);
/// A busy machine can make any one answer late.
const ATTEMPTS: usize = 3;
const NOT_IN_GOMOCUP: &str = "the Gomocup protocol has no such thing";

/// The opening, the middle and the very end of a long game, and a position with a win in it.
pub(super) fn positions(rules: Rules) -> Vec<Board> {
    let (long, short) = (random_game(rules, 1, true), random_game(rules, 2, false));
    let (length, short_length) = (long.moves().len(), short.moves().len());
    let cuts = [
        (&long, 0),
        (&long, 1),
        (&long, 4),
        (&long, length / 2),
        (&long, length - 2),
        (&long, length - 1),
        (&short, short_length - 1),
    ];
    cuts.into_iter()
        .filter_map(|(game, plies)| {
            Board::from_moves(rules, game.moves()[..plies].iter().copied()).ok()
        })
        .collect()
}

impl Case {
    pub(super) fn fails(&self, problem: String, advice: &'static str) -> Box<Failure> {
        Failure::new(problem, advice, Some(self.clone()))
    }

    pub(super) fn blame(&self, error: impl Into<EngineError>) -> Box<Failure> {
        Box::new(Failure { case: Some(self.clone()), ..*Box::<Failure>::from(error.into()) })
    }

    /// The move, and how long it took.
    pub(super) fn ask(&self, engine: &mut Engine) -> Result<(Cell, Duration), Box<Failure>> {
        engine.get_ready(self.budget, false).map_err(|error| self.blame(error))?;
        let start = Instant::now();
        let chosen =
            engine.choose(&self.board, Seeds::new(Some(self.seed)).draw(), self.budget, &|| false);
        Ok((chosen.map_err(|error| self.blame(error))?, start.elapsed()))
    }
}

/// Tries each level on each game's `boards`, and counts the cases.
pub(super) fn for_each_case(
    candidate: &Candidate,
    levels: Vec<&str>,
    time: Duration,
    boards: impl Fn(Rules) -> Vec<Board>,
    mut attempt: impl FnMut(&mut Engine, &Case) -> Result<(), Box<Failure>>,
) -> Tried {
    let mut count = 0;
    for &rules in &candidate.games {
        let boards = boards(rules);
        for spec in levels.iter().map(|level| candidate.spec(level)) {
            let mut engine = candidate.start(&spec, rules)?;
            for board in boards.iter().cloned() {
                count += 1;
                attempt(
                    &mut engine,
                    &Case {
                        command: "move",
                        engine: spec.clone(),
                        board,
                        budget: Budget::of_time(time),
                        seed: count,
                    },
                )?;
            }
        }
    }
    Ok(count)
}

/// An early position, where a search is longest.
pub(super) fn early(rules: Rules) -> Vec<Board> {
    positions(rules).into_iter().skip(2).take(1).collect()
}

/// Notes the `late` cases, for [`punctual`] to try again.
pub(super) fn legal(candidate: &Candidate, late: &mut Vec<Case>) -> Checked {
    let count =
        for_each_case(candidate, candidate.info.level_ids(), QUICK, positions, |engine, case| {
            late.extend((case.ask(engine)?.1 > QUICK + ALLOWED_OVERRUN).then(|| case.clone()));
            Ok(())
        })?;
    Ok(Outcome::Passed(format!("{count} positions, at every level")))
}

pub(super) fn try_moves(candidate: &Candidate, boards: fn(Rules) -> Vec<Board>) -> Tried {
    for_each_case(candidate, candidate.info.level_ids(), QUICK, boards, |engine, case| {
        case.ask(engine).map(drop)
    })
}

pub(super) fn punctual(candidate: &Candidate, late: &[Case]) -> Checked {
    let mut slowest = Duration::ZERO;
    for_each_case(candidate, candidate.info.level_ids(), TIMED, early, |engine, case| {
        let took = case.ask(engine)?.1;
        let is_late = took > TIMED + ALLOWED_OVERRUN;
        slowest = slowest.max(if is_late { try_afresh(candidate, case)? } else { took });
        Ok(())
    })?;
    late.iter().try_for_each(|case| try_afresh(candidate, case).map(drop))?;
    Ok(Outcome::Passed(format!("at most {} ms of {} ms", slowest.as_millis(), TIMED.as_millis())))
}

/// Each attempt has a new process, or a plugin that is slow only at first would pass.
fn try_afresh(candidate: &Candidate, case: &Case) -> Result<Duration, Box<Failure>> {
    let mut quickest = Duration::MAX;
    for _ in 0..ATTEMPTS {
        quickest =
            quickest.min(case.ask(&mut candidate.start(&case.engine, case.board.rules())?)?.1);
        if quickest <= case.budget.time + ALLOWED_OVERRUN {
            return Ok(quickest);
        }
    }
    let [took, budget] = [quickest, case.budget.time].map(|time| time.as_millis());
    Err(case.fails(
        format!("it took {took} ms of a budget of {budget} ms"),
        "Ask should_stop about every millisecond, and give the best move so far. Prepare tables when the plugin is loaded.",
    ))
}

pub(super) fn cancellable(candidate: &Candidate) -> Checked {
    if candidate.info.kind == FileKind::Program {
        return Ok(Outcome::Skipped(NOT_IN_GOMOCUP));
    }
    let count = for_each_case(
        candidate,
        candidate.strongest(),
        Duration::from_secs(10),
        early,
        |engine, case| {
            for _ in 0..ATTEMPTS {
                let start = Instant::now();
                match engine.choose(
                    &case.board,
                    Seeds::new(Some(case.seed)).draw(),
                    case.budget,
                    &|| start.elapsed() > QUICK,
                ) {
                    Err(PluginError { fault: Fault::Hung(_), .. }) => {}
                    answered => return answered.map(drop).map_err(|error| case.blame(error)),
                }
            }
            let advice = "Ask should_stop rather than watch the clock: it also says when a move is no longer wanted.";
            Err(case.fails("it went on thinking after it was asked to stop".to_owned(), advice))
        },
    )?;
    Ok(Outcome::Passed(format!("{count} requests")))
}

pub(super) fn repeatable(candidate: &Candidate) -> Checked {
    if candidate.info.kind == FileKind::Program {
        return Ok(Outcome::Skipped(NOT_IN_GOMOCUP));
    }
    let mut compared = 0;
    for_each_case(candidate, candidate.info.level_ids(), TIMED, early, |engine, case| {
        let (first, took) = case.ask(engine)?;
        // A search that the clock may have cut is allowed to differ.
        let is_uncut = |took| took < TIMED / 2;
        if is_uncut(took) {
            compared += 1;
            let mut fresh = candidate.start(&case.engine, case.board.rules())?;
            for (other, _) in [case.ask(engine)?, case.ask(&mut fresh)?]
                .into_iter()
                .filter(|&(_, took)| is_uncut(took))
            {
                if other != first {
                    let advice = "Take all chance from the request's seed, and let nothing from earlier calls change the move.";
                    return Err(case
                        .fails(format!("the same request gave {first} and then {other}"), advice));
                }
            }
        }
        Ok(())
    })?;
    Ok(if compared == 0 {
        Outcome::Skipped("it always thinks until the clock stops it")
    } else {
        Outcome::Passed(format!("{compared} requests, each three times"))
    })
}
