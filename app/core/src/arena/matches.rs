//! Games between two engines.

use ai_api::{Board, Budget, BySide, Outcome, Side};

use crate::game::{GameResult, Seeds};
use crate::host::{Engine, PluginError};

/// A game that ended on the board, or by the fault of the side to move.
#[derive(Debug)]
pub struct PlayedGame {
    pub board: Board,
    pub forfeit: Option<PluginError>,
}

impl PlayedGame {
    /// Plays on from `board` to the end, unless it is cancelled first. `cancelled` is asked at
    /// least once in each position, and is shown it.
    pub fn play(
        mut board: Board,
        mut engines: BySide<&mut Engine>,
        budget: Budget,
        mut seeds: Seeds,
        cancelled: &dyn Fn(&Board) -> bool,
    ) -> Option<PlayedGame> {
        while board.outcome().is_none() {
            match engines[board.to_move()]
                .choose(&board, seeds.draw(), budget, &|| cancelled(&board))
            {
                _ if cancelled(&board) => return None,
                Ok(cell) => board.play(cell),
                Err(fault) => return Some(PlayedGame { board, forfeit: Some(fault) }),
            }
        }
        Some(PlayedGame { board, forfeit: None })
    }

    pub fn result_for(&self, side: Side) -> GameResult {
        let outcome = self.board.outcome().unwrap_or(Outcome::Win(!self.board.to_move()));
        GameResult::of(outcome.winner(), side)
    }
}

/// Seats `a` on `side` and `b` on the other.
pub fn seated<T>(side: Side, a: T, b: T) -> BySide<T> {
    match side {
        Side::First => BySide::new(a, b),
        Side::Second => BySide::new(b, a),
    }
}
