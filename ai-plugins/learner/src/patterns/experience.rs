//! How the games went after each early move. It decides where no lesson does.

use ai_api::{FinishedGame, Outcome, Result, Rules, Store};

use super::memory::{Fingerprint, Positions};
use crate::turns;

/// How many plies of a game are remembered. Later positions hardly ever come again.
const EARLY_PLIES: usize = 14;
/// The largest board on which exact memory can settle every line that the learner keeps to.
pub const SMALL_BOARD_CELLS: usize = 16;
const PER_MILLE: u64 = 1000;

/// The results after each early move. An entry is stored as `played b2 a1` with the note `won 1,
/// drew 2, lost 0`, for the side that just moved.
pub struct Experience {
    rules: Rules,
    played: Positions,
}

impl Experience {
    pub fn load(rules: Rules, store: &dyn Store) -> Experience {
        Experience { rules, played: Positions::load("played ", rules, store) }
    }

    /// The wins, draws and losses that followed a position.
    fn results(&self, position: Fingerprint) -> Option<[u32; 3]> {
        let (won, rest) =
            self.played.note(position)?.strip_prefix("won ")?.split_once(", drew ")?;
        let (drew, lost) = rest.split_once(", lost ")?;
        Some([won.parse().ok()?, drew.parse().ok()?, lost.parse().ok()?])
    }

    /// How much the learner likes to move into `position`; more is better.
    pub fn liking(&self, position: Fingerprint) -> u64 {
        let results = self.results(position);
        if self.rules.cell_count() <= SMALL_BOARD_CELLS {
            // Familiar ground is learned sooner, so it keeps to a move until that is banned.
            return results.is_some().into();
        }
        // The share of the points. One imagined draw makes an untried move worth a half.
        let [won, drew, lost] = results.unwrap_or_default().map(u64::from);
        PER_MILLE * (2 * won + drew + 1) / (2 * (won + drew + lost + 1))
    }

    pub fn learn(&mut self, game: &FinishedGame, store: &dyn Store) -> Result<()> {
        let result = match game.board.outcome().and_then(Outcome::winner) {
            Some(winner) if winner == game.side => 0,
            None => 1,
            Some(_) => 2,
        };
        let own =
            turns(game.board).take(EARLY_PLIES).filter(|(board, _)| board.to_move() == game.side);
        for (mut board, cell) in own {
            board.play(cell);
            let mut results = self.results(Fingerprint::of(&board)).unwrap_or_default();
            results[result] = results[result].saturating_add(1);
            let [won, drew, lost] = results;
            self.played.set(&board, format!("won {won}, drew {drew}, lost {lost}"), store)?;
        }
        Ok(())
    }
}
