//! The solution of a defence that comes from a player's own game.

use ai_api::{Board, Cell};
use inarow_tactics::{Result, Tactics};

use super::Verdict;
use crate::Goal;
use crate::oversight::NODES;

/// How many of the opponent's moves ahead two defences are compared, with gravity and without.
const FALLING_HORIZON: u32 = 8;
const FREE_HORIZON: u32 = 5;

/// Of the moves that leave the opponent no win within `length` moves, one that holds out longest.
pub fn best_defence(board: &Board, length: u32) -> Option<Cell> {
    let mut tactics = Tactics::new(board.rules(), NODES);
    let (mut best, _) = holding_move(&mut tactics, board, length).ok()??;
    let horizon = if board.rules().gravity() { FALLING_HORIZON } else { FREE_HORIZON };
    for longer in length + 1..=horizon {
        match holding_move(&mut tactics, board, longer) {
            Ok(Some((cell, Verdict::Solved))) => best = cell,
            _ => break,
        }
    }
    Some(best)
}

/// A move that holds for `length` moves, with its verdict. One that only puts the danger off comes last.
fn holding_move(
    tactics: &mut Tactics,
    board: &Board,
    length: u32,
) -> Result<Option<(Cell, Verdict)>> {
    let mut delaying = None;
    for cell in tactics.moves(board) {
        if !tactics.holds(board, cell, length)? {
            continue;
        }
        match Goal::Hold(length).judge(tactics, board, cell)? {
            Verdict::Solved => return Ok(Some((cell, Verdict::Solved))),
            Verdict::Wrong(_) => {}
            goes_on => delaying = delaying.or(Some((cell, goes_on))),
        }
    }
    Ok(delaying)
}
