//! The checks of the analysis and solving extensions. Near the end of a game the truth is known.

use std::time::Duration;

use ai_api::{Board, Outcome as Ending, Rules, SolveOptions, Value};

use super::moves::{for_each_case, positions};
use super::{Candidate, Checked, NOT_OFFERED, Outcome, Tried};

const TIME: Duration = Duration::from_millis(20);
const ADVICE: &str =
    "Values are for the side to move. Call one proven only when every defence was covered.";

/// 1, 0 or -1 for the side to move, if it can win at once, or must play one of the last two cells.
fn truth(board: &Board) -> Option<i32> {
    let free = board.rules().cell_count() - board.stone_count();
    match board.outcome() {
        Some(Ending::Win(_)) => Some(-1),
        Some(Ending::Draw) => Some(0),
        None if board.legal_moves().any(|cell| board.would_win(cell, board.to_move())) => Some(1),
        None if free > 2 || board.rules().allows_passes() => None,
        None => board
            .legal_moves()
            .filter_map(|cell| {
                let after = board.after(cell);
                truth(&after).map(|result| -result)
            })
            .max(),
    }
}

pub(super) fn analysis(candidate: &Candidate) -> Checked {
    if !candidate.info.analyzes() {
        return Ok(Outcome::Skipped(NOT_OFFERED));
    }
    Ok(Outcome::Passed(format!("{} positions", try_analysis(candidate, positions)?)))
}

pub(super) fn try_analysis(candidate: &Candidate, boards: fn(Rules) -> Vec<Board>) -> Tried {
    for_each_case(candidate, candidate.strongest(), TIME, boards, |engine, case| {
        let evaluation = engine
            .analyze(&case.board, case.seed, case.budget, &|| false, |_| {})
            .map_err(|error| case.blame(error).seen_by("analyze"))?;
        let claimed = match evaluation.value {
            Value::Win(_) => 1,
            Value::Draw => 0,
            Value::Loss(_) => -1,
            Value::Estimate(_) | Value::Unknown => return Ok(()),
        };
        match truth(&case.board) {
            Some(truth) if truth != claimed => Err(case
                .fails("it claims to have proven a wrong result".to_owned(), ADVICE)
                .seen_by("analyze")),
            _ => Ok(()),
        }
    })
}

pub(super) fn solving(candidate: &Candidate) -> Checked {
    if !candidate.info.solves() {
        return Ok(Outcome::Skipped(NOT_OFFERED));
    }
    Ok(Outcome::Passed(format!("{} positions", try_solving(candidate, positions)?)))
}

pub(super) fn try_solving(candidate: &Candidate, boards: fn(Rules) -> Vec<Board>) -> Tried {
    for_each_case(candidate, candidate.strongest(), TIME, boards, |engine, case| {
        let found = engine
            .solve(&case.board, case.budget, SolveOptions::default())
            .map_err(|error| case.blame(error).seen_by("solve --engine"))?;
        match truth(&case.board) {
            Some(truth) if !(found.at_least.signum()..=found.at_most.signum()).contains(&truth) => {
                Err(case
                    .fails("its score has the wrong sign".to_owned(), ADVICE)
                    .seen_by("solve --engine"))
            }
            _ => Ok(()),
        }
    })
}
