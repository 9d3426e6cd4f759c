//! Games between two engines.

use std::time::{Duration, Instant};

use ai_api::{Board, Budget, BySide, Side};
use inarow_game::{Action, Agent, Ending, Game, OpeningRule, Reason, Referee, Seeds, Step};
use inarow_host::{Engine, Fault, PluginError, Stopwatch};

use super::{MoveTimes, Timing, take_turn, without_paths};

/// The time left on a clock that a move overran, if the move came within the margin.
const LAST_MOMENT: Duration = Duration::from_millis(1);

pub struct Played {
    pub game: Game,
    /// What forfeited the game, if anything did.
    pub fault: Option<PluginError>,
    /// The engines' times, by the sides that they began on.
    pub paces: BySide<MoveTimes>,
}

/// Plays a game in which nobody loses on time and a fault is an error. `None` if it is cancelled.
pub(super) fn play(
    opening: Board,
    engines: BySide<&mut Engine>,
    budget: Budget,
    seed: u64,
    cancelled: &dyn Fn() -> bool,
) -> Result<Option<Game>, PluginError> {
    match play_timed(opening.into(), engines, budget.into(), seed, &|_| cancelled()) {
        Some(Played { fault: Some(fault), .. }) => Err(fault),
        played => Ok(played.map(|played| played.game)),
    }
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
    game.set_agents(BySide::from_fn(|side| Agent::Engine(engines[side].spec())));
    game.details_mut().seed = Some(seed);
    game.details_mut().opening_plies = game.board().moves().len();
    game.details_mut().time_control = Some(timing.control());
    let mut seeds = Seeds::new(Some(seed));
    let mut paces = BySide::<MoveTimes>::default();
    let mut reserves = BySide::new(timing.reserve, timing.reserve);
    let opens_with_swap2 = game.opening_rule() == Some(OpeningRule::Swap2);
    for side in Side::BOTH {
        if let Err(error) = engines[side].get_ready(timing.budget, opens_with_swap2) {
            return Some(forfeit(game, side, error, paces));
        }
    }

    // Only the engines' thinking moves the referee's time on.
    let mut referee = Referee::new(game);
    let mut now = Instant::now();
    referee.resume(now);
    'game: while let Some(on_turn) = referee.on_turn() {
        let game = referee.game();
        let left = referee.time_left(on_turn, now);
        let seat = on_turn.starting_side();
        let mut budget = engines[seat].fit(timing.budget);
        budget.time = referee.allowance(budget.time, now);
        let mut turn = Turn { timing, left, reserve: reserves[seat], budget, took: Duration::ZERO };
        let steps = turn.take(engines[seat], game, seeds.draw(), &|| cancelled(game));
        if cancelled(game) {
            return None;
        }
        paces[seat].add(turn.pace());
        reserves[seat] = turn.reserve_left();
        now += left.map_or(turn.took, |left| turn.took.min(left.saturating_sub(LAST_MOMENT)));
        match steps {
            Ok(steps) => {
                for step in steps {
                    if referee.act(on_turn, Action::Take(step), now).is_err() {
                        break 'game;
                    }
                }
            }
            Err(error) => {
                referee.pause(now);
                let side = referee.game().side_of(on_turn);
                return Some(forfeit(referee.into_game(), side, error, paces));
            }
        }
    }
    Some(Played { game: referee.into_game(), fault: None, paces })
}

struct Turn {
    timing: Timing,
    /// The time on the player's clock.
    left: Option<Duration>,
    /// What is left of the player's reserve as the turn begins.
    reserve: Option<Duration>,
    budget: Budget,
    took: Duration,
}

impl Turn {
    /// When the move begins to be late.
    fn due(&self) -> Duration {
        self.left.unwrap_or(self.budget.time)
    }

    /// When the move loses, and the fault that it then is.
    fn limit(&self) -> Option<(Duration, Fault)> {
        let by_margin = self.timing.patience().map(|patience| {
            let limit = self.due().saturating_add(patience);
            (limit, Fault::Late(limit))
        });
        let by_reserve = self
            .reserve
            .zip(self.timing.reserve)
            .map(|(left, whole)| (self.due().saturating_add(left), Fault::ReserveSpent(whole)));
        by_margin.into_iter().chain(by_reserve).min_by_key(|&(limit, _)| limit)
    }

    fn take(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        seed: u64,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Vec<Step>, PluginError> {
        if engine.must_begin_anew(game.board()) {
            engine.get_ready(self.budget, false)?;
        }
        let limit = self.limit();
        engine.set_overage(limit.as_ref().map(|(limit, _)| limit.saturating_sub(self.budget.time)));
        let is_enforced = !engine.is_debugged();
        let stopwatch = Stopwatch::start();
        let stop = || {
            let took = stopwatch.elapsed();
            cancelled() || is_enforced && limit.as_ref().is_some_and(|(limit, _)| took > *limit)
        };
        let steps = take_turn(engine, game, seed, self.budget, &stop);
        self.took = stopwatch.elapsed();
        engine.set_overage(None);
        match (steps, limit) {
            (Ok(_) | Err(PluginError { fault: Fault::Hung(_), .. }), Some((limit, lateness)))
                if is_enforced && self.took > limit =>
            {
                Err(engine.blamed_for(lateness))
            }
            (steps, _) => steps,
        }
    }

    fn reserve_left(&self) -> Option<Duration> {
        let late_by = self.took.saturating_sub(self.due());
        self.reserve.map(|reserve| reserve.saturating_sub(late_by))
    }

    fn pace(&self) -> MoveTimes {
        MoveTimes::of_move(self.took, self.took > self.due() + self.timing.tolerance())
    }
}

fn forfeit(mut game: Game, loser: Side, error: PluginError, paces: BySide<MoveTimes>) -> Played {
    let PluginError { plugin, fault, .. } = &error;
    let reason = if fault.is_lateness() { Reason::Time } else { Reason::Forfeit };
    // The remark holds no path, since the game may be handed out.
    let remark = Some(without_paths(&format!("{plugin} {fault}")));
    game.declare(Ending { remark, ..Ending::win(!loser, reason) });
    Played { game, fault: Some(error), paces }
}

/// Seats `a` on `side` and `b` on the other.
pub fn seated<T>(side: Side, a: T, b: T) -> BySide<T> {
    match side {
        Side::First => BySide::new(a, b),
        Side::Second => BySide::new(b, a),
    }
}
