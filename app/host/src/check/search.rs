//! The checks of the analysis, solving, proving and showing extensions. Near the end of a game the
//! truth is known.

use ai_api::{Attack, Board, Finding, Outcome as Ending, Rules, SolveOptions, Value};

use super::candidate::{Candidate, NOT_OFFERED, Outcome, QUICK, Result, early};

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
        None => board.legal_moves().filter_map(|cell| Some(-truth(&board.after(cell))?)).max(),
    }
}

pub fn analysis(candidate: &Candidate, boards: fn(Rules) -> Vec<Board>) -> Result {
    if !candidate.info.analyzes() {
        return Ok(NOT_OFFERED);
    }
    let count =
        candidate.try_each(&[candidate.strongest()], QUICK, boards, |engine, mut case| {
            case.command = "analyze";
            let found = engine.analyze(&case.board, case.seed, case.budget, &|| false, |_| {});
            let claimed = match case.blame(found)?.value {
                Value::Win(_) => 1,
                Value::Draw => 0,
                Value::Loss(_) => -1,
                Value::Estimate(_) | Value::Unknown => return Ok(()),
            };
            if truth(&case.board).is_some_and(|truth| truth != claimed) {
                return case.fails("it claims to have proven a wrong result", ADVICE);
            }
            Ok(())
        })?;
    Ok(Outcome::Passed(format!("{count} positions")))
}

pub fn solving(candidate: &Candidate, boards: fn(Rules) -> Vec<Board>) -> Result {
    if !candidate.info.solves() {
        return Ok(NOT_OFFERED);
    }
    let count =
        candidate.try_each(&[candidate.strongest()], QUICK, boards, |engine, mut case| {
            case.command = "solve --engine";
            let found =
                case.blame(engine.solve(&case.board, case.budget, SolveOptions::default()))?;
            let signs = found.at_least.signum()..=found.at_most.signum();
            if truth(&case.board).is_some_and(|truth| !signs.contains(&truth)) {
                return case.fails("its score has the wrong sign", ADVICE);
            }
            Ok(())
        })?;
    Ok(Outcome::Passed(format!("{count} positions")))
}

pub fn proving(candidate: &Candidate, boards: fn(Rules) -> Vec<Board>) -> Result {
    if !candidate.info.proves() {
        return Ok(NOT_OFFERED);
    }
    let count =
        candidate.try_each(&[candidate.strongest()], QUICK, boards, |engine, mut case| {
            for (attack, command) in
                [(Attack::Fours, "prove --fours --engine"), (Attack::Threats, "prove --engine")]
            {
                case.command = command;
                let found =
                    case.blame(engine.prove(&case.board, attack, case.budget, &|| false))?;
                let board = &case.board;
                let is_wrong = match found.finding {
                    Finding::Win(_) => truth(board).is_some_and(|truth| truth < 1),
                    Finding::NoWin => {
                        board.legal_moves().any(|cell| board.would_win(cell, board.to_move()))
                    }
                    Finding::Unknown => false,
                };
                if is_wrong {
                    return case.fails("it claims to have proven a wrong result", ADVICE);
                }
            }
            Ok(())
        })?;
    Ok(Outcome::Passed(format!("{count} positions")))
}

pub fn showing(candidate: &Candidate) -> Result {
    if !candidate.info.shows_search() {
        return Ok(NOT_OFFERED);
    }
    let count =
        candidate.try_each(&candidate.levels()[..1], QUICK, early, |engine, mut case| {
            case.command = "analyze --tree tree.json";
            let tree =
                case.blame(engine.show_search(&case.board, case.seed, case.budget, &|| false))?;
            if tree.steps.is_empty() {
                return case
                    .fails("it shows no step", "Report each position that the search comes to.");
            }
            Ok(())
        })?;
    Ok(Outcome::Passed(format!("{count} positions")))
}
