//! The check of the set-ups extension: the other checks again, on positions that no game reaches.

use ai_api::{Board, Rules, SetUp};
use inarow_game::boards::stones_by_side;

use super::candidate::{Candidate, NOT_OFFERED, Outcome, QUICK, Result, positions};
use super::{knowledge, search};
use crate::Abilities;

pub fn set_ups(candidate: &Candidate) -> Result {
    if !candidate.info.abilities.contains(Abilities::SET_UPS) {
        return Ok(NOT_OFFERED);
    }
    let count = candidate.try_each(&candidate.levels(), QUICK, unfinished, |engine, case| {
        case.ask(engine).map(drop)
    })?;
    search::analysis(candidate, unfinished)?;
    search::solving(candidate, unfinished)?;
    search::proving(candidate, unfinished)?;
    knowledge::learning(candidate, |rules| {
        with_sides_exchanged(&knowledge::ordinary_game(rules)?)
    })?;
    Ok(Outcome::Passed(format!("{count} positions, at every level")))
}

/// Each usual position with the sides exchanged, and with the wrong side to move. An ordinary game
/// comes last, to show a plugin that holds on to a set-up.
fn unfinished(rules: Rules) -> Vec<Board> {
    let games = positions(rules);
    let with_wrong_turn = |game: &Board| {
        Board::from_set_up(rules, SetUp::new(stones_by_side(game), !game.to_move())).ok()
    };
    let exchanged = games.iter().filter_map(with_sides_exchanged);
    exchanged.chain(games.iter().filter_map(with_wrong_turn)).chain(games.last().cloned()).collect()
}

/// The same game begun by the second side. Its first half is a set-up, and the rest are moves.
fn with_sides_exchanged(game: &Board) -> Option<Board> {
    let (placed, played) = game.moves().split_at(game.moves().len() / 2);
    let half = Board::from_moves(game.rules(), placed.iter().copied()).ok()?;
    let set_up = SetUp::new(stones_by_side(&half).swapped(), !half.to_move());
    let mut board = Board::from_set_up(game.rules(), set_up).ok()?;
    for &cell in played {
        board.try_play(cell).ok()?;
    }
    Some(board)
}
