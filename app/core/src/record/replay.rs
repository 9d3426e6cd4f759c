//! What SGF and PSQ share: they state a size, and leave the rest of the rules to be understood.

use ai_api::{Board, Cell, Outcome, Rules, SetUp, SetUpError};

use super::error::quote;
use super::{FileProblem, MoveProblem, RulesHint};

pub const USUAL_LINE: u8 = 5;

/// A game being played over from a file.
pub struct Replay {
    pub board: Board,
    /// Nobody said whether a longer line wins.
    may_be_exact: bool,
}

impl Replay {
    pub fn stated(rules: Rules) -> Replay {
        Replay { board: Board::new(rules), may_be_exact: false }
    }

    /// `usual` is for the size that the file states.
    pub fn understood(usual: Rules, hint: RulesHint) -> Replay {
        match hint {
            RulesHint::Given(given) if same_size(given, usual) => Replay::stated(given),
            _ => Replay { board: Board::new(usual), may_be_exact: true },
        }
    }

    pub fn played(&self) -> usize {
        self.board.moves().len()
    }

    /// Before any move.
    pub fn set_up(&mut self, set_up: SetUp) -> Result<(), SetUpError> {
        let rules = self.board.rules();
        let board = Board::from_set_up(rules, set_up.clone());
        // The loser has moved since the line was made, so it may have been six that did not win.
        let went_on = board
            .as_ref()
            .map_or(true, |board| board.outcome() == Some(Outcome::Win(board.to_move())));
        if self.may_be_exact
            && went_on
            && let Ok(exact) = Board::from_set_up(rules.with_exact(true), set_up)
            && exact.outcome() != Some(Outcome::Win(exact.to_move()))
        {
            *self = Replay { board: exact, may_be_exact: false };
        } else {
            self.board = board?;
        }
        Ok(())
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), MoveProblem> {
        let rules = self.board.rules();
        // Play that goes on after six in a row shows that only exactly five wins.
        if self.may_be_exact
            && self.board.outcome().is_some()
            && let Some(board) = under_exact_rules(&self.board)
        {
            *self = Replay { board, may_be_exact: false };
        }
        self.board.try_play(cell).map_err(|reason| MoveProblem::illegal(reason, rules))
    }
}

fn under_exact_rules(board: &Board) -> Option<Board> {
    let rules = board.rules().with_exact(true);
    let mut exact = match board.set_up() {
        Some(set_up) => Board::from_set_up(rules, set_up.clone()).ok()?,
        None => Board::new(rules),
    };
    board.moves().iter().try_for_each(|&cell| exact.try_play(cell)).ok()?;
    Some(exact)
}

/// Five in a row, or the longest line that fits, on a board spelled `15`, `15:10` or `15x10`.
pub fn usual_rules(size: &str) -> Result<Rules, FileProblem> {
    let (width, height) = size.split_once([':', 'x', 'X', '×']).unwrap_or((size, size));
    let rules = || {
        let (width, height): (u32, u32) = (width.trim().parse().ok()?, height.trim().parse().ok()?);
        Rules::new(width, height, width.max(height).min(USUAL_LINE.into())).ok()
    };
    rules().ok_or_else(|| FileProblem::Size { text: quote(size) })
}

pub fn same_size(a: Rules, b: Rules) -> bool {
    (a.width(), a.height()) == (b.width(), b.height())
}
