//! Games between two engines.

use std::time::Instant;

use ai_api::{Board, Budget, BySide, Side};

use crate::game::{Action, Agent, Game, Referee, Seeds, TimeControl, whole_ms};
use crate::host::{Engine, PluginError};

/// Plays on from `opening` to the end, unless it is cancelled first. `cancelled` is asked at least
/// once in each position, and is shown it. With the game comes the fault that forfeited it, if any.
pub fn play(
    opening: Board,
    mut engines: BySide<&mut Engine>,
    budget: Budget,
    seed: u64,
    cancelled: &dyn Fn(&Board) -> bool,
) -> Option<(Game, Option<PluginError>)> {
    let mut game = Game::from(opening);
    game.agents = BySide::from_fn(|side| Agent::Engine(engines[side].spec()));
    (game.seed, game.opening_plies) = (Some(seed), game.board().moves().len());
    game.time_control = Some(TimeControl::MoveMs(whole_ms(budget.time)));

    let (mut referee, mut seeds, mut fault) = (Referee::new(game), Seeds::new(Some(seed)), None);
    let mut action = Action::Resume;
    while let Some(side) = referee.act(action, Instant::now()).ok().and(referee.on_turn()) {
        let board = referee.board();
        action = match engines[side].choose(board, seeds.draw(), budget, &|| cancelled(board)) {
            _ if cancelled(board) => return None,
            Ok(cell) => Action::Move(cell),
            Err(error) => {
                let PluginError { plugin, fault, .. } = fault.insert(error);
                Action::Forfeit(side, format!("{plugin} {fault}"))
            }
        };
    }
    Some((referee.into_game(), fault))
}

/// Seats `a` on `side` and `b` on the other.
pub fn seated<T>(side: Side, a: T, b: T) -> BySide<T> {
    match side {
        Side::First => BySide::new(a, b),
        Side::Second => BySide::new(b, a),
    }
}
