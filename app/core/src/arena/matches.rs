//! Games between two engines.

use std::time::Instant;

use ai_api::{Budget, BySide, Side};

use super::take_turn;
use crate::game::{Action, Agent, Game, Referee, Seeds, TimeControl, whole_ms};
use crate::host::{Engine, PluginError};

/// Plays on from `opening` to the end, unless it is cancelled first. `cancelled` is asked at least
/// once in each position, and is shown the game. With the game comes the fault that forfeited it, if any.
/// The engines are given as the game begins, and may [swap](Game::is_swapped).
pub fn play(
    opening: impl Into<Game>,
    mut engines: BySide<&mut Engine>,
    budget: Budget,
    seed: u64,
    cancelled: &dyn Fn(&Game) -> bool,
) -> Option<(Game, Option<PluginError>)> {
    let mut game = opening.into();
    game.agents = BySide::from_fn(|side| Agent::Engine(engines[side].spec()));
    (game.seed, game.opening_plies) = (Some(seed), game.board().moves().len());
    game.time_control = Some(TimeControl::MoveMs(whole_ms(budget.time)));

    let (mut referee, mut seeds, mut fault) = (Referee::new(game), Seeds::new(Some(seed)), None);
    let mut actions = vec![Action::Resume];
    while actions.into_iter().all(|action| referee.act(action, Instant::now()).is_ok())
        && let Some(side) = referee.on_turn()
    {
        let game = referee.game();
        let engine = &mut engines[if game.is_swapped() { !side } else { side }];
        actions = match take_turn(engine, game, seeds.draw(), budget, &|| cancelled(game)) {
            _ if cancelled(game) => return None,
            Ok(steps) => steps.into_iter().map(Action::from).collect(),
            Err(error) => {
                let PluginError { plugin, fault, .. } = fault.insert(error);
                vec![Action::Forfeit(side, format!("{plugin} {fault}"))]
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
