//! What a move does for the lines that are still far from complete.

use ai_api::{Board, Cell, Mark, Side};

use super::Reason;
use super::threats::{Marks, threat_marks};

/// The most telling of these that is true of `cell`: it makes a threat that must wait, it takes the
/// middle, it builds a line, or it spoils one.
pub fn of_move(board: &Board, cell: Cell) -> Option<(Reason, Marks)> {
    let side = board.to_move();
    if cell == Cell::PASS {
        return None;
    }
    if let Some(threat) = new_waiting_threats(board, cell).next() {
        return Some((Reason::Waits(threat), threat_marks(&board.after(cell), &[threat], side)));
    }
    let built = best_line(board, cell, side);
    let spoiled = best_line(board, cell, !side);
    let marks = |pieces: &[Cell]| pieces.iter().map(|&piece| (piece, Mark::Winner)).collect();
    if built.len().max(spoiled.len()) < 2 && is_middle(board, cell) {
        Some((Reason::Middle, Vec::new()))
    } else if spoiled.len() >= 2 && spoiled.len() > built.len() {
        Some((Reason::Spoils(spoiled.len()), marks(&spoiled)))
    } else if !built.is_empty() {
        Some((Reason::Builds(built.len() + 1), marks(&built)))
    } else {
        None
    }
}

/// With gravity, the cells where the mover would win after `cell` and not before, and where no piece
/// can land yet.
pub fn new_waiting_threats(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> {
    let side = board.to_move();
    let after = board.after(cell);
    board.rules().cells().filter(move |&threat| {
        after.outcome().is_none()
            && after.get(threat).is_none()
            && !after.is_legal(threat)
            && after.would_win(threat, side)
            && !board.would_win(threat, side)
    })
}

/// Whether no other move is part of more lines.
pub fn is_in_most_lines(board: &Board, cell: Cell) -> bool {
    let windows = board.rules().windows();
    let lines = |cell| windows.iter().filter(|window| window.cells.contains(&cell)).count();
    board.legal_moves().map(lines).max() == Some(lines(cell))
}

fn is_middle(board: &Board, cell: Cell) -> bool {
    let rules = board.rules();
    let is_central = |place: u8, size: u8| 2 * place + 1 == size;
    is_central(cell.column, rules.width())
        && (rules.gravity() || is_central(cell.row, rules.height()))
        && is_in_most_lines(board, cell)
}

/// The pieces of `side` in its fullest line through `cell` that the other side has not spoiled.
fn best_line(board: &Board, cell: Cell, side: Side) -> Vec<Cell> {
    let mut best = Vec::new();
    for window in board.rules().windows() {
        let mut cells = window.cells;
        if !cells.contains(&cell) || cells.iter().any(|&it| board.get(it) == Some(!side)) {
            continue;
        }
        cells.retain(|&it| board.get(it).is_some());
        // A line that this fills and that does not win is too long or shut in, and so is worthless.
        if cells.len() > best.len() && cells.len() + 1 < board.rules().line().into() {
            best = cells;
        }
    }
    best
}
