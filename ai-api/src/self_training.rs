use crate::{Board, Budget, Host, Learning, Outcome, Result, Rules, Side};

/// A plugin that learns by playing itself, inside its own process. Export it with
/// `export_plugin!(Type, learning, self_training)`.
///
/// The host calls [`train`](SelfTraining::train) again and again, for a fraction of a second each
/// time, and [`save`](SelfTraining::save) every few seconds.
pub trait SelfTraining: Learning {
    /// Plays itself and learns, in memory, until it has played the games or
    /// [`Host::should_stop`] says so. It finishes at least one game.
    ///
    /// What is not yet saved is dropped when the store's [generation](crate::Store::generation)
    /// changes.
    fn train(&mut self, request: &TrainingRequest, host: &dyn Host) -> Result<Progress>;

    /// Writes all that it has learned about `rules` to [`Host::store`]. The writes are committed
    /// together if this succeeds.
    fn save(&mut self, rules: Rules, host: &dyn Host) -> Result<()>;
}

/// A part of a run of self-play.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TrainingRequest<'a> {
    /// The game.
    pub rules: Rules,
    /// Positions to start from in turn, none of them over. With none, the plugin varies its own.
    pub openings: &'a [Board],
    /// The run's seed. On one thread, the same seed and games teach the same, however they are
    /// split into calls.
    pub seed: u64,
    /// How many games of the run came before this call.
    pub played: u64,
    /// The most games to play in this call; at least 1.
    pub games: u32,
    /// What the call may cost.
    pub budget: Budget,
}

impl TrainingRequest<'_> {
    /// The start of a run, with no openings and the default budget.
    pub fn new(rules: Rules, seed: u64, games: u32) -> Self {
        TrainingRequest { rules, openings: &[], seed, played: 0, games, budget: Budget::default() }
    }
}

/// The games of one call. Results are the first side's in the even games of the run, counted from
/// 0, and the second side's in the odd ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// One of the games, for people to watch.
    pub sample: Option<Board>,
}

impl Progress {
    /// Counts the game with this `number` in the run.
    pub fn count(&mut self, number: u64, outcome: Outcome) {
        match outcome.winner() {
            None => self.draws += 1,
            Some(side) if side == Side::at_ply((number % 2) as usize) => self.wins += 1,
            Some(_) => self.losses += 1,
        }
    }

    /// How many games were played.
    pub fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }
}
