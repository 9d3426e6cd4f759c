//! Games between two engines.

use std::time::{Duration, Instant};

use ai_api::{Budget, BySide, Side};

use super::{MoveTimes, Timing, take_turn};
use crate::game::{Action, Agent, Ending, Game, Reason, Referee, Seeds, Step};
use crate::host::{Engine, Fault, PluginError};

/// What a move within the margin leaves on a clock that it ran out.
const LAST_MOMENT: Duration = Duration::from_millis(1);

pub struct Played {
    pub game: Game,
    /// What forfeited the game, if anything did.
    pub fault: Option<PluginError>,
    /// Of the engines as they were given.
    pub paces: BySide<MoveTimes>,
}

/// As [`play_timed`], where nobody loses on time.
pub fn play(
    opening: impl Into<Game>,
    engines: BySide<&mut Engine>,
    budget: Budget,
    seed: u64,
    cancelled: &dyn Fn(&Game) -> bool,
) -> Option<(Game, Option<PluginError>)> {
    play_timed(opening.into(), engines, budget.into(), seed, cancelled)
        .map(|played| (played.game, played.fault))
}

/// Plays on from `game` to the end, unless it is cancelled first. `cancelled` is asked at least
/// once in each position, and is shown the game. The engines are given as the game begins, and
/// may [swap](Game::is_swapped).
pub fn play_timed(
    mut game: Game,
    mut engines: BySide<&mut Engine>,
    timing: Timing,
    seed: u64,
    cancelled: &dyn Fn(&Game) -> bool,
) -> Option<Played> {
    game.agents = BySide::from_fn(|side| Agent::Engine(engines[side].spec()));
    (game.seed, game.opening_plies) = (Some(seed), game.board().moves().len());
    game.time_control = Some(timing.control());
    let (mut seeds, mut paces) = (Seeds::new(Some(seed)), BySide::<MoveTimes>::default());
    for side in Side::BOTH {
        if let Err(error) = engines[side].get_ready(timing.budget, timing.patience().is_some()) {
            return Some(forfeit(game, side, error, paces));
        }
    }

    // Only the engines' thinking moves the referee's time on.
    let (mut referee, mut now) = (Referee::new(game), Instant::now());
    let mut actions = vec![Action::Resume];
    while actions.into_iter().all(|action| referee.act(action, now).is_ok())
        && let Some(side) = referee.on_turn()
    {
        let (game, left) = (referee.game(), referee.time_left(side, now));
        let seat = if game.is_swapped() { !side } else { side };
        let mut turn = Turn { timing, left, budget: timing.budget, took: Duration::ZERO };
        turn.budget.time = referee.allowance(timing.budget.time, now);
        let steps = turn.take(engines[seat], game, seeds.draw(), &|| cancelled(game));
        if cancelled(game) {
            return None;
        }
        paces[seat].add(turn.pace());
        now += left.map_or(turn.took, |left| turn.took.min(left.saturating_sub(LAST_MOMENT)));
        match steps {
            Ok(steps) => actions = steps.into_iter().map(Action::from).collect(),
            Err(error) => {
                let _ = referee.act(Action::Pause, now);
                return Some(forfeit(referee.into_game(), side, error, paces));
            }
        }
    }
    Some(Played { game: referee.into_game(), fault: None, paces })
}

struct Turn {
    timing: Timing,
    /// On the player's clock.
    left: Option<Duration>,
    budget: Budget,
    took: Duration,
}

impl Turn {
    fn due(&self) -> Duration {
        self.left.unwrap_or(self.budget.time)
    }

    fn take(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        seed: u64,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Vec<Step>, PluginError> {
        let limit = self.timing.patience().map(|patience| self.due().saturating_add(patience));
        let (asked, is_late) = (Instant::now(), |took| limit.is_some_and(|limit| took > limit));
        let stop = || cancelled() || is_late(asked.elapsed());
        let steps = take_turn(engine, game, seed, self.budget, &stop);
        self.took = asked.elapsed();
        match (steps, limit.filter(|_| is_late(self.took))) {
            (Ok(_) | Err(PluginError { fault: Fault::Hung(_), .. }), Some(limit)) => {
                Err(engine.blamed_for(Fault::Late(limit)))
            }
            (steps, _) => steps,
        }
    }

    fn pace(&self) -> MoveTimes {
        MoveTimes::of_move(self.took, self.took > self.due() + self.timing.tolerance())
    }
}

fn forfeit(mut game: Game, loser: Side, error: PluginError, paces: BySide<MoveTimes>) -> Played {
    let PluginError { plugin, fault, .. } = &error;
    let reason = if matches!(fault, Fault::Late(_)) { Reason::Time } else { Reason::Forfeit };
    game.declare(Ending {
        remark: Some(format!("{plugin} {fault}")),
        ..Ending::win(!loser, reason)
    });
    Played { game, fault: Some(error), paces }
}

/// Seats `a` on `side` and `b` on the other.
pub fn seated<T>(side: Side, a: T, b: T) -> BySide<T> {
    match side {
        Side::First => BySide::new(a, b),
        Side::Second => BySide::new(b, a),
    }
}
