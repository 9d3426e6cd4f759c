//! What several parts ask of a board, beyond what a plugin needs.

use ai_api::{Board, BySide, Cell, Rules, SetUp, Symmetry};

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

/// The same game on a board that is turned or flipped by one of [its symmetries](Symmetry::of_board).
pub fn turned(board: &Board, symmetry: Symmetry) -> Board {
    let rules = board.rules();
    let image = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&it| symmetry.apply(rules, it)));
    let start = board.set_up().and_then(|set_up| {
        let stones = BySide::from_fn(|side| image(&set_up.stones()[side]));
        Board::from_set_up(rules, SetUp::new(stones, set_up.turn())).ok()
    });
    let mut turned = start.unwrap_or_else(|| Board::new(rules));
    for cell in image(board.moves()) {
        turned.play(cell);
    }
    turned
}
