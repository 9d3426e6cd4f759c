use std::path::Path;

use ai_api::{Board, BySide};
use inarow_game::Game;

use crate::{MoveTimes, without_paths};

/// A function that is shown each position of the first worker's games.
pub type Spectator<'a> = &'a (dyn Fn(BySide<usize>, &Board) + Sync);

#[derive(Clone, Debug)]
pub struct TournamentGame {
    /// Games are numbered from 1.
    pub number: u64,
    /// The index of the entrant on each side.
    pub entrants: BySide<usize>,
    pub game: Game,
    /// What the loser did, if it lost by a fault or on time. This may hold paths.
    pub fault: Option<String>,
    /// The loser's file, if the sandbox may have caused its fault.
    pub untrusted: Option<Box<Path>>,
    /// What went wrong when the entrants learned from the game. The result stands.
    pub learning_faults: Vec<String>,
    pub paces: BySide<MoveTimes>,
}

impl TournamentGame {
    /// What ended the game, as everyone may read it. The remarks in a journal of 0.2.0 hold paths.
    pub(crate) fn public_remark(&self) -> Option<String> {
        self.game.ending()?.remark.as_deref().map(without_paths)
    }

    /// The entrant whose fault ended the game.
    pub fn culprit(&self) -> Option<usize> {
        self.fault.as_ref()?;
        Some(self.entrants[!self.game.ending()?.winner?])
    }
}
