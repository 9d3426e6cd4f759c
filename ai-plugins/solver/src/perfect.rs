//! Perfect play: the shortest win, the longest defence, and the most chances of a mistake.

use ai_api::{Board, Cell};

use crate::analysis::sort_best_first;
use crate::goal::Goal;
use crate::inquiry::Inquiry;
use crate::{Bounds, MoveScore, Score};

/// What [`Solver::best_moves`](crate::Solver::best_moves) found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestMoves {
    /// The moves, of which there is at least one. None is worse than another.
    pub cells: Vec<Cell>,
    /// The score of playing one of them.
    pub bounds: Bounds,
    /// Whether it is proven that no other move scores more.
    pub proven: bool,
    /// The positions searched.
    pub nodes: u64,
}

pub fn best_moves(inquiry: &mut Inquiry, board: &Board) -> BestMoves {
    let mut moves = inquiry.moves(board);
    let in_book = moves.clone();
    let bounds = solve_by_moves(inquiry, board, &mut moves);
    let cells = match bounds.exact() {
        Some(score @ 1..) => winning_moves(inquiry, board, &in_book, &mut moves, score),
        Some(score) => trickiest_moves(inquiry, board, &mut moves, score),
        None => Vec::new(),
    };
    if !cells.is_empty() {
        return BestMoves { cells, bounds, proven: true, nodes: inquiry.effort.nodes };
    }
    let MoveScore { cell, bounds } = best_so_far(inquiry, board, &mut moves);
    BestMoves { cells: vec![cell], bounds, proven: false, nodes: inquiry.effort.nodes }
}

/// Solves `board` one move at a time, so that a stop leaves something known about each move.
fn solve_by_moves(inquiry: &mut Inquiry, board: &Board, moves: &mut [MoveScore]) -> Bounds {
    let recalled = inquiry.recall(board);
    let ceiling = Bounds::before_search(board).at_most;
    loop {
        let known = Bounds::best_of(moves.iter().map(|scored| scored.bounds))
            .map_or(recalled, |best| best.and(recalled));
        match Goal::EXACT.next_target(known, ceiling) {
            Some(target) if !inquiry.effort.stopped => {
                first_to_reach(inquiry, board, moves, target)
            }
            _ => return known,
        };
    }
}

fn reaches(inquiry: &mut Inquiry, board: &Board, scored: &mut MoveScore, target: Score) -> bool {
    inquiry.narrow_move(board, scored, Goal::Reaches(target));
    scored.bounds.at_least >= target
}

fn first_to_reach(
    inquiry: &mut Inquiry,
    board: &Board,
    moves: &mut [MoveScore],
    target: Score,
) -> Option<Cell> {
    for scored in moves {
        if reaches(inquiry, board, scored, target) {
            return Some(scored.cell);
        }
    }
    None
}

/// The shortest wins that need no search, or else the most natural one. Keeping to the book's
/// moves keeps the game on the lines that the book follows further.
fn winning_moves(
    inquiry: &mut Inquiry,
    board: &Board,
    in_book: &[MoveScore],
    moves: &mut [MoveScore],
    score: Score,
) -> Vec<Cell> {
    let known = in_book.iter().filter(|scored| scored.bounds.at_least >= score);
    let mut cells: Vec<Cell> = known.map(|scored| scored.cell).collect();
    if cells.is_empty() {
        cells.extend(first_to_reach(inquiry, board, moves, score));
    }
    cells
}

/// Of the moves that keep `score`, those that leave the opponent the most ways to go wrong.
fn trickiest_moves(
    inquiry: &mut Inquiry,
    board: &Board,
    moves: &mut [MoveScore],
    score: Score,
) -> Vec<Cell> {
    let mut cells = Vec::new();
    for scored in moves {
        if reaches(inquiry, board, scored, score) {
            cells.push(scored.cell);
        }
    }
    if cells.len() < 2 {
        return cells;
    }
    let counts: Vec<usize> =
        cells.iter().map(|&cell| mistakes(inquiry, &board.after(cell), -score)).collect();
    let most = counts.iter().max();
    let trickiest = cells.into_iter().zip(&counts).filter(|&(_, count)| Some(count) == most);
    trickiest.map(|(cell, _)| cell).collect()
}

/// How many moves are proven to throw away the win or the draw that `score` stands for.
fn mistakes(inquiry: &mut Inquiry, board: &Board, score: Score) -> usize {
    let same_result = score.signum();
    let mut moves = inquiry.moves(board);
    for scored in &mut moves {
        inquiry.narrow_move(board, scored, Goal::Reaches(same_result));
    }
    moves.iter().filter(|scored| scored.bounds.at_most < same_result).count()
}

fn best_so_far(inquiry: &mut Inquiry, board: &Board, moves: &mut [MoveScore]) -> MoveScore {
    // Even after a stop this finds the moves that lose at once, which takes no search.
    for scored in moves.iter_mut() {
        inquiry.narrow_move(board, scored, Goal::EXACT);
    }
    sort_best_first(moves);
    moves[0]
}
