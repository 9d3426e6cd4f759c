//! Games from which an engine learns.

use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Side};

use crate::arena::matches::{self, seated};
use crate::game::GameResult;
use crate::game::Seeds;
use crate::host::{Engine, EngineError};

/// A commit waits for the disk, and quick games would spend all their time on that.
const BETWEEN_COMMITS: Duration = Duration::from_millis(200);

pub struct Training {
    pub pupil: Engine,
    pub opponent: Engine,
    pub games: u32,
    pub budget: Budget,
    pub seeds: Seeds,
}

impl Training {
    /// Plays the games, the pupil taking each side in turn, and gives `stored` their results once
    /// they are committed. However it ends, the games that were finished are kept.
    pub fn run(
        mut self,
        cancelled: &dyn Fn() -> bool,
        mut stored: impl FnMut(&[GameResult]),
    ) -> Result<(), EngineError> {
        let mut played = 0;
        while played < self.games && !cancelled() {
            let mut results = Vec::new();
            let batch = self.play_for_a_while(played, &mut results, cancelled);
            self.pupil.commit()?;
            stored(&results);
            played += results.len() as u32;
            batch?;
        }
        Ok(())
    }

    fn play_for_a_while(
        &mut self,
        played: u32,
        results: &mut Vec<GameResult>,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<(), EngineError> {
        let began = Instant::now();
        for number in (played..self.games).take_while(|_| began.elapsed() < BETWEEN_COMMITS) {
            let (side, board) = (Side::at_ply(number as usize), Board::new(self.pupil.rules()));
            let engines = seated(side, &mut self.pupil, &mut self.opponent);
            let (budget, seed) = (self.budget, self.seeds.draw());
            let game = match matches::play(board, engines, budget, seed, &|_| cancelled()) {
                None => break,
                Some((_, Some(fault))) => return Err(fault.into()),
                Some((game, None)) => game,
            };
            self.pupil.study(game.board(), side)?;
            results.extend(game.result_for(side));
        }
        Ok(())
    }
}
