//! What can be read off the board by looking two moves ahead.

use ai_api::{Board, Cell, Direction, Side};

/// A move that leaves its maker several ways to win at once, and the other side none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fork {
    pub cell: Cell,
    /// At least two.
    pub threats: Vec<Cell>,
}

/// The legal moves with which `side` would complete a line, whoever is to move.
pub fn winning_cells(board: &Board, side: Side) -> Vec<Cell> {
    board.legal_moves().filter(|&cell| board.would_win(cell, side)).collect()
}

/// The pieces of `side` that would make a line with one on `cell`.
pub fn partners(board: &Board, cell: Cell, side: Side) -> Vec<Cell> {
    let rules = board.rules();
    let along = |direction| {
        let (behind, ahead) = board.run_around(cell, direction, side);
        let wins = board.wins_along(cell, direction, side);
        let steps = (-behind..=ahead).filter(move |&steps| wins && steps != 0);
        steps.filter_map(move |steps| rules.step(cell, direction, steps))
    };
    Direction::ALL.into_iter().flat_map(along).collect()
}

/// The fork that the side to move makes by playing `cell`, if it makes one.
pub fn fork_at(board: &Board, cell: Cell) -> Option<Fork> {
    let (side, after) = (board.to_move(), board.after(cell));
    let threats = winning_cells(&after, side);
    // In Caro one stone can take the cell of one five and shut in the other.
    let is_parried = || after.rules().caro() && blocks(&after).next().is_some();
    let is_fork = threats.len() > 1 && winning_cells(&after, !side).is_empty() && !is_parried();
    is_fork.then_some(Fork { cell, threats })
}

/// The fair moves after which the other side cannot complete a line.
pub fn blocks(board: &Board) -> impl Iterator<Item = Cell> {
    let other = !board.to_move();
    board.fair_moves().filter(move |&cell| winning_cells(&board.after(cell), other).is_empty())
}

/// Every fork that the side to move can make.
pub fn forks(board: &Board) -> impl Iterator<Item = Fork> {
    // Without gravity, a new threat needs a piece of the same side close by.
    let is_hopeful = |cell: &Cell| {
        let mut own = board.stones().filter(|&(_, side)| side == board.to_move());
        board.rules().gravity() || own.any(|(piece, _)| piece.distance(*cell) <= 2)
    };
    board.legal_moves().filter(is_hopeful).filter_map(|cell| fork_at(board, cell))
}

/// A fork that the other side would make if the side to move played somewhere out of the way.
pub fn looming_fork(board: &Board) -> Option<Fork> {
    /// One idle move may happen to lie in the fork's way, but hardly all of these.
    const IDLE_MOVES_TRIED: usize = 3;
    let (last, _) = board.stones().filter(|&(_, side)| side != board.to_move()).last()?;
    let gravity = board.rules().gravity();
    let mut idle: Vec<Cell> = board.legal_moves().collect();
    idle.sort_by_key(|&cell| std::cmp::Reverse(cell.distance(last)));
    idle.into_iter().take(IDLE_MOVES_TRIED).find_map(|idle| {
        let rests_on_it = |cell: &Cell| gravity && cell.column == idle.column;
        forks(&board.after(idle))
            .find(|fork| !rests_on_it(&fork.cell) && !fork.threats.iter().any(rests_on_it))
    })
}
