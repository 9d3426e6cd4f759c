//! The checks of the learning and lessons extensions.

use ai_api::{Board, Budget, Rules, Side};

use super::candidate::{Candidate, Case, NOT_OFFERED, Outcome, Result, random_game};
use crate::Abilities;

pub fn ordinary_game(rules: Rules) -> Option<Board> {
    Some(random_game(rules, 3, false))
}

/// A finished `game` for each level and rules, or none if the plugin does not learn.
fn finished_games(candidate: &Candidate, game: fn(Rules) -> Option<Board>) -> Vec<Case> {
    let mut cases = Vec::new();
    if candidate.info.learns() {
        for board in candidate.games.iter().copied().filter_map(game) {
            for level in candidate.levels() {
                let case = Case::new(level, board.clone(), Budget::default().time);
                cases.push(Case { command: "teach --as first", ..case });
            }
        }
    }
    cases
}

pub fn learning(candidate: &Candidate, game: fn(Rules) -> Option<Board>) -> Result {
    if !candidate.info.learns() {
        return Ok(NOT_OFFERED);
    }
    let mut count = 0;
    for mut case in finished_games(candidate, game) {
        let mut engine = candidate.start(&case)?;
        for side in Side::BOTH {
            case.blame(engine.learn(&case.board, side))?;
            count += 1;
        }
        // A new instance must be able to play with what the first one stored.
        case.board.undo();
        case.command = "move";
        case.ask(&mut candidate.start(&case)?)?;
    }
    Ok(Outcome::Passed(format!("{count} games, and a move after each")))
}

pub fn lessons(candidate: &Candidate) -> Result {
    let mut count = 0;
    for case in finished_games(candidate, ordinary_game) {
        let mut engine = candidate.start(&case)?;
        case.blame(engine.explain(&case.board))?;
        let lessons = case.blame(engine.syllabus())?.lessons;
        count += lessons.len();
        if lessons.iter().any(|lesson| lesson.text.is_empty()) {
            return case.fails("a lesson has no text", "Give every lesson one plain sentence.");
        }
        if let Some(first) = lessons.first()
            && candidate.info.abilities.contains(Abilities::FORGET)
        {
            case.blame(engine.forget(std::slice::from_ref(&first.id)))?;
            if case.blame(engine.syllabus())?.lessons.iter().any(|it| it.id == first.id) {
                let advice = "In forget, remove it from the store and from whatever is cached.";
                return case.fails("a lesson is still listed after forget", advice);
            }
        }
    }
    if count == 0 {
        return Ok(Outcome::Skipped("it shows no lessons"));
    }
    Ok(Outcome::Passed(format!("{count} lessons")))
}
