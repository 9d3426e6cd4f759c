//! Whether an engine takes a draw that it is offered.

use ai_api::{Board, Budget, Value};
use inarow_host::{Engine, PluginError};

/// An engine whose opponent has at least these chances is glad of a draw.
const BEHIND: f32 = 0.6;
/// An engine whose opponent has smaller chances than these plays on.
const AHEAD: f32 = 0.45;
/// A level game is played on until half of the board is full, or it has this many stones.
const LONG_GAME: usize = 40;

/// Whether the side that is not to move takes a draw, by the analysis of `judge`.
pub fn takes_draw(
    judge: &mut Engine,
    board: &Board,
    budget: Budget,
    cancelled: &dyn Fn() -> bool,
) -> Result<bool, PluginError> {
    let for_opponent = judge.analyze(board, 0, budget, cancelled, |_| {})?.value;
    Ok(is_worth_a_draw(board, for_opponent))
}

fn is_worth_a_draw(board: &Board, for_opponent: Value) -> bool {
    let is_late = board.stone_count() >= LONG_GAME.min(board.rules().cell_count() / 2);
    match for_opponent {
        Value::Win(_) => true,
        Value::Draw => is_late,
        Value::Estimate(chance) => chance >= BEHIND || (chance >= AHEAD && is_late),
        Value::Loss(_) | Value::Unknown => false,
    }
}

#[cfg(test)]
mod tests {
    use ai_api::testing;

    use super::*;

    #[test]
    fn a_draw_is_taken_when_behind_and_late_in_a_level_game_but_never_when_ahead() {
        let values = [
            Value::Win(9),
            Value::Estimate(0.7),
            Value::Draw,
            Value::Estimate(0.5),
            Value::Estimate(0.3),
            Value::Loss(8),
        ];
        let answers =
            |position| values.map(|it| is_worth_a_draw(&testing::board("tictactoe", position), it));
        assert_eq!(answers("b2 a1"), [true, true, false, false, false, false]);
        assert_eq!(answers("b2 a1 a2 c2"), [true, true, true, true, false, false]);
    }
}
