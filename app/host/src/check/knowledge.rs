//! The checks of the learning and lessons extensions.

use ai_api::{Board, Budget, Rules, Side};

use super::{Candidate, Case, Checked, NOT_OFFERED, Outcome, Tried, random_game};
use crate::Abilities;

fn ordinary_game(rules: Rules) -> Option<Board> {
    Some(random_game(rules, 3, false))
}

/// A finished `game` for each level and rules.
fn finished_games(
    candidate: &Candidate,
    game: fn(Rules) -> Option<Board>,
) -> impl Iterator<Item = Case> {
    candidate.games.iter().copied().filter_map(game).flat_map(move |board| {
        let case = move |level| Case {
            command: "teach --as first",
            engine: candidate.spec(level),
            board: board.clone(),
            budget: Budget::default(),
            seed: 1,
        };
        candidate.info.level_ids().into_iter().map(case)
    })
}

pub(super) fn learning(candidate: &Candidate) -> Checked {
    if !candidate.info.learns() {
        return Ok(Outcome::Skipped(NOT_OFFERED));
    }
    let count = try_learning(candidate, ordinary_game)?;
    Ok(Outcome::Passed(format!("{count} games, and a move after each")))
}

pub(super) fn try_learning(candidate: &Candidate, game: fn(Rules) -> Option<Board>) -> Tried {
    let mut count = 0;
    for mut case in finished_games(candidate, game) {
        let mut engine = candidate.start(&case.engine, case.board.rules())?;
        for side in Side::BOTH {
            engine.learn(&case.board, side).map_err(|error| case.blame(error))?;
            count += 1;
        }
        // A new instance must be able to play with what the first one stored.
        case.board.undo();
        case.command = "move";
        case.ask(&mut candidate.start(&case.engine, case.board.rules())?)?;
    }
    Ok(count)
}

pub(super) fn lessons(candidate: &Candidate) -> Checked {
    let mut count = 0;
    for case in finished_games(candidate, ordinary_game).filter(|_| candidate.info.learns()) {
        let mut engine = candidate.start(&case.engine, case.board.rules())?;
        engine.explain(&case.board).map_err(|error| case.blame(error))?;
        let mut list = || {
            engine.syllabus().map(|syllabus| syllabus.lessons).map_err(|error| case.blame(error))
        };
        let lessons = list()?;
        count += lessons.len();
        if lessons.iter().any(|lesson| lesson.text.is_empty()) {
            return Err(case.fails(
                "a lesson has no text".to_owned(),
                "Give every lesson one plain sentence.",
            ));
        }
        if let Some(first) =
            lessons.first().filter(|_| candidate.info.abilities.contains(Abilities::FORGET))
        {
            engine.forget(std::slice::from_ref(&first.id)).map_err(|error| case.blame(error))?;
            let left = engine.syllabus().map_err(|error| case.blame(error))?.lessons;
            if left.iter().any(|lesson| lesson.id == first.id) {
                let advice = "In forget, remove it from the store and from whatever is cached.";
                return Err(case.fails("a lesson is still listed after forget".to_owned(), advice));
            }
        }
    }
    Ok(if count == 0 {
        Outcome::Skipped("it shows no lessons")
    } else {
        Outcome::Passed(format!("{count} lessons"))
    })
}
