//! The live analysis of the position on a board, for Play and Study alike.

use ai_api::{Board, MoveValue};
use inarow_coach::{Advice, Finding};

#[derive(Debug, Default)]
pub struct LiveAnalysis {
    board: Option<Board>,
    /// The rated moves, the best first.
    pub values: Vec<MoveValue>,
    /// What the coach says about the best move.
    pub favourite: Option<Advice>,
}

impl LiveAnalysis {
    /// Forgets what was found if `board` is another position, and returns whether it is.
    pub fn follow(&mut self, board: &Board) -> bool {
        let is_new = !self.is_about(board);
        if is_new {
            *self = LiveAnalysis { board: Some(board.clone()), ..LiveAnalysis::default() };
        }
        is_new
    }

    pub fn is_about(&self, board: &Board) -> bool {
        self.board.as_ref() == Some(board)
    }

    pub fn take(&mut self, finding: &Finding) {
        if let Finding::Values(evaluation, favourite) = finding {
            self.values.clone_from(&evaluation.moves);
            self.favourite.clone_from(favourite);
        }
    }
}
