//! The check of the set-ups extension: the other checks again, on positions that no game reaches.

use ai_api::{Board, BySide, Cell, Rules, SetUp, Side};

use super::moves::{self, positions};
use super::{Bench, Checked, NOT_OFFERED, Outcome, knowledge, random_game, search};
use crate::host::Abilities;

pub(super) fn set_ups(bench: &Bench) -> Checked {
    if !bench.info.abilities.contains(Abilities::SET_UPS) {
        return Ok(Outcome::Skipped(NOT_OFFERED));
    }
    let count = moves::try_moves(bench, unfinished)?;
    if bench.info.analyzes() {
        search::try_analysis(bench, unfinished)?;
    }
    if bench.info.solves() {
        search::try_solving(bench, unfinished)?;
    }
    if bench.info.learns() {
        knowledge::try_learning(bench, finished)?;
    }
    Ok(Outcome::Passed(format!("{count} positions, at every level")))
}

/// Each usual position with the sides exchanged, and with the wrong side to move. An ordinary game
/// comes last, to show a plugin that holds on to a set-up.
fn unfinished(rules: Rules) -> Vec<Board> {
    let games = positions(rules);
    let with_wrong_turn =
        |game: &Board| Board::from_set_up(rules, SetUp::new(stones_of(game), !game.to_move())).ok();
    let exchanged = games.iter().filter_map(with_sides_exchanged);
    exchanged.chain(games.iter().filter_map(with_wrong_turn)).chain(games.last().cloned()).collect()
}

fn finished(rules: Rules) -> Option<Board> {
    with_sides_exchanged(&random_game(rules, 3, false))
}

/// The same game begun by the second side. Its first half is a set-up, and the rest are moves.
fn with_sides_exchanged(game: &Board) -> Option<Board> {
    let (placed, played) = game.moves().split_at(game.moves().len() / 2);
    let half = Board::from_moves(game.rules(), placed.iter().copied()).ok()?;
    let set_up = SetUp::new(stones_of(&half).swapped(), !half.to_move());
    let mut board = Board::from_set_up(game.rules(), set_up).ok()?;
    played.iter().try_for_each(|&cell| board.try_play(cell)).ok()?;
    Some(board)
}

fn stones_of(board: &Board) -> BySide<Vec<Cell>> {
    let owned_by = |owner: Side| board.stones().filter(move |&(_, side)| side == owner);
    BySide::from_fn(|owner| owned_by(owner).map(|(cell, _)| cell).collect())
}
