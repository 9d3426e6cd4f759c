//! The checks of `choose_move`.

use std::time::{Duration, Instant};

use itertools::Itertools;

use super::candidate::{Candidate, Case, Outcome, QUICK, Result, early, positions};
use crate::{Fault, FileKind, PluginError};

const TIMED: Duration = Duration::from_millis(100);
const ALLOWED_OVERRUN: Duration = Duration::from_millis(100);
/// How often a late answer is asked for, since a busy machine can make any one late.
const ATTEMPTS: usize = 3;
const NOT_IN_GOMOCUP: Outcome = Outcome::Skipped("the Gomocup protocol has no such thing");

/// Checks that every move is legal, and notes the `late` cases for [`punctual`].
pub fn legal(candidate: &Candidate, late: &mut Vec<Case>) -> Result {
    let count = candidate.try_each(&candidate.levels(), QUICK, positions, |engine, case| {
        let (_, took) = case.ask(engine)?;
        if took > QUICK + ALLOWED_OVERRUN {
            late.push(case);
        }
        Ok(())
    })?;
    Ok(Outcome::Passed(format!("{count} positions, at every level")))
}

pub fn punctual(candidate: &Candidate, late: &[Case]) -> Result {
    let mut slowest = Duration::ZERO;
    candidate.try_each(&candidate.levels(), TIMED, early, |engine, case| {
        let (_, mut took) = case.ask(engine)?;
        if took > TIMED + ALLOWED_OVERRUN {
            took = try_afresh(candidate, &case)?;
        }
        slowest = slowest.max(took);
        Ok(())
    })?;
    for case in late {
        try_afresh(candidate, case)?;
    }
    Ok(Outcome::Passed(format!("at most {} ms of {} ms", slowest.as_millis(), TIMED.as_millis())))
}

/// Times a late case again, in a new process each time, or a plugin that is slow only at first
/// would pass.
fn try_afresh(candidate: &Candidate, case: &Case) -> Result<Duration> {
    let mut quickest = Duration::MAX;
    for _ in 0..ATTEMPTS {
        let (_, took) = case.ask(&mut candidate.start(case)?)?;
        if took <= case.budget.time + ALLOWED_OVERRUN {
            return Ok(took);
        }
        quickest = quickest.min(took);
    }
    let [took, budget] = [quickest, case.budget.time].map(|time| time.as_millis());
    case.fails(
        format!("it took {took} ms of a budget of {budget} ms"),
        "Ask should_stop about every millisecond, and give the best move so far. Prepare tables when the plugin is loaded.",
    )
}

pub fn cancellable(candidate: &Candidate) -> Result {
    if candidate.info.kind == FileKind::Program {
        return Ok(NOT_IN_GOMOCUP);
    }
    let ample = Duration::from_secs(10);
    let count = candidate.try_each(&[candidate.strongest()], ample, early, |engine, case| {
        for _ in 0..ATTEMPTS {
            let start = Instant::now();
            let stop = || start.elapsed() > QUICK;
            match engine.choose(&case.board, case.move_seed(), case.budget, &stop) {
                Err(PluginError { fault: Fault::Hung(_), .. }) => {}
                answered => return case.blame(answered).map(drop),
            }
        }
        case.fails(
            "it went on thinking after it was asked to stop",
            "Ask should_stop rather than watch the clock: it also says when a move is no longer wanted.",
        )
    })?;
    Ok(Outcome::Passed(format!("{count} requests")))
}

pub fn repeatable(candidate: &Candidate) -> Result {
    if candidate.info.kind == FileKind::Program {
        return Ok(NOT_IN_GOMOCUP);
    }
    // A search that the clock may have cut is allowed to differ.
    let is_uncut = |took| took < TIMED / 2;
    let mut compared = 0;
    candidate.try_each(&candidate.levels(), TIMED, early, |engine, case| {
        let (first, took) = case.ask(engine)?;
        if !is_uncut(took) {
            return Ok(());
        }
        compared += 1;
        for (other, took) in [case.ask(engine)?, case.ask(&mut candidate.start(&case)?)?] {
            if other != first && is_uncut(took) {
                return case.fails(
                    format!("the same request gave {first} and then {other}"),
                    "Take all chance from the request's seed, and let nothing from earlier calls change the move.",
                );
            }
        }
        Ok(())
    })?;
    if compared == 0 {
        return Ok(Outcome::Skipped("it always thinks until the clock stops it"));
    }
    Ok(Outcome::Passed(format!("{compared} requests, each three times")))
}

/// Checks that the strongest level moves with each option at each of its extremes.
pub fn options(candidate: &Candidate) -> Result {
    let options = &candidate.info.options;
    if options.is_empty() {
        return Ok(Outcome::Skipped("it has none"));
    }
    let mut case = Case::new(candidate.strongest(), early(candidate.games[0]).remove(0), QUICK);
    for option in options {
        for value in option.extremes() {
            case.engine.options = vec![(option.id.clone(), option.spell(value))];
            case.ask(&mut case.blame(candidate.start(&case))?)?;
        }
    }
    let ids = options.iter().map(|option| &option.id).join(", ");
    Ok(Outcome::Passed(format!("{ids}, at each extreme")))
}
