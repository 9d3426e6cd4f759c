//! A proven win in five in a row that is too long to explain move by move.

use ai_api::{Board, Cell, Outcome, Value};
use inarow_game::boards::is_five_in_a_row;
use tr::tr;

use super::threats::winning_cells;
use super::value::moves_to_end;
use super::{Naming, Reach};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LongWin {
    pub first: Cell,
    /// The most moves that the winner needs.
    pub moves: u32,
    pub is_by_fours: bool,
}

impl LongWin {
    /// The win of the side to move on `board`, if `value` is a long one. `line` is the play that the
    /// analysis expects.
    pub fn of(board: &Board, line: &[Cell], value: Value) -> Option<LongWin> {
        let Value::Win(plies) = value else { return None };
        if !is_five_in_a_row(board.rules()) || Reach::Near.limit(value) == value {
            return None;
        }
        let is_by_fours = is_chain_of_fours(board, line);
        let moves = if is_by_fours { line.len() as u32 / 2 + 1 } else { moves_to_end(plies) };
        Some(LongWin { first: *line.first()?, moves, is_by_fours })
    }

    pub fn sentence(self, naming: Naming) -> String {
        let cell = naming.subject(self.first);
        if self.is_by_fours {
            tr!(
                "{cell} begins a win by fours alone, in {n} move."
                    | "{cell} begins a win by fours alone, in {n} moves." % self.moves,
                cell
            )
        } else {
            tr!(
                "{cell} begins a long forced win, in at most {n} move."
                    | "{cell} begins a long forced win, in at most {n} moves." % self.moves,
                cell
            )
        }
    }
}

/// Whether `line` wins with each of the loser's moves forced. In Caro a four may have a second block,
/// of which a line says nothing.
fn is_chain_of_fours(board: &Board, line: &[Cell]) -> bool {
    let winner = board.to_move();
    let mut ahead = board.clone();
    for &cell in line {
        let is_forced = ahead.to_move() == winner
            || winning_cells(&ahead, winner).contains(&cell)
                && winning_cells(&ahead, !winner).is_empty();
        if !is_forced || ahead.try_play(cell).is_err() {
            return false;
        }
    }
    ahead.outcome() == Some(Outcome::Win(winner)) && !board.rules().caro()
}
