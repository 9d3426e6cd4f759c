//! The simplest opponent: chance, or three rules of thumb.

use ai_api::{Board, Cell, Host, Level, Plugin, Request, Result, export_plugin};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

#[derive(Default)]
struct Classic;

impl Plugin for Classic {
    const ID: &str = "classic";
    const NAME: &str = "Classic";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const DESCRIPTION: &str = "Plays by chance, or by simple rules of thumb";
    const LEVELS: &[Level] = &[
        Level::new("random", "Random", "Plays anywhere, with no plan at all"),
        Level::new("smart", "Smart", "Wins if it can, blocks if it must, and likes the centre"),
    ];

    fn choose_move(&mut self, request: &Request, _host: &dyn Host) -> Result<Cell> {
        let choices = match request.level {
            "random" => request.board.fair_moves().collect(),
            _ => smartest_moves(request.board),
        };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(request.seed);
        Ok(*choices.choose(&mut rng).ok_or("no legal move")?)
    }
}

export_plugin!(Classic, set_ups, renju, caro);

/// Reasons to play a cell, the most pressing first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    Wins,
    Blocks,
    Distance(u32),
}

fn smartest_moves(board: &Board) -> Vec<Cell> {
    let best = board.fair_moves().map(|cell| reason(board, cell)).min();
    board.fair_moves().filter(|&cell| Some(reason(board, cell)) == best).collect()
}

fn reason(board: &Board, cell: Cell) -> Reason {
    let rules = board.rules();
    let distance = rules.distance_from_centre(cell);
    if board.would_win(cell, board.to_move()) {
        Reason::Wins
    } else if board.would_win(cell, !board.to_move()) {
        Reason::Blocks
    } else if (rules.width(), rules.height()) == (3, 3) && (cell.column + cell.row) % 2 == 1 {
        // On 3×3 an edge is nearer the centre than a corner, but lies on fewer lines.
        Reason::Distance(u32::MAX)
    } else {
        Reason::Distance(distance)
    }
}

#[cfg(test)]
mod tests;
