//! What several parts ask of a board, beyond what a plugin needs.

use ai_api::{Board, BySide, Cell, Rules};

/// Whether the game has threes and fours in the sense of gomoku.
pub fn is_five_in_a_row(rules: Rules) -> bool {
    rules.line() == 5 && !rules.gravity()
}

/// The move that a click on `cell` means. With gravity, any cell stands for its column.
pub fn move_at(board: &Board, cell: Cell) -> Option<Cell> {
    if board.rules().gravity() { board.landing(cell.column) } else { Some(cell) }
}

pub fn stones_by_side(board: &Board) -> BySide<Vec<Cell>> {
    let owned_by = |owner| board.stones().filter(move |&(_, side)| side == owner);
    BySide::from_fn(|owner| owned_by(owner).map(|(cell, _)| cell).collect())
}

/// Takes back all but the first `plies` moves.
pub fn take_back_to(board: &mut Board, plies: usize) {
    while board.moves().len() > plies {
        board.undo();
    }
}
