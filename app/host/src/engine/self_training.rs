//! Self-play inside a plugin's process, and its checkpoints.

use ai_api::Board;
use inarow_game::Tally;
use inarow_store::{StoreError, Update};

use super::Engine;
use crate::limits::LEARNING_TIMEOUT;
use crate::protocol::{Call, TrainingBatch};
use crate::{EngineError, Fault, PluginError};

impl Engine {
    /// Lets the plugin play itself. What it learns stays in its process until
    /// [`checkpoint`](Self::checkpoint). With the results comes one of the games, if it shows any.
    ///
    /// A batch is short, so it is not cancelled: a plugin that was slow to stop would be killed,
    /// with all that it had not saved.
    pub fn play_itself(
        &mut self,
        batch: &TrainingBatch,
    ) -> Result<(Tally, Option<Board>), PluginError> {
        if self.loaded.is_none() {
            self.refresh()?;
        }
        let timeout = batch.budget.time + LEARNING_TIMEOUT;
        self.with_process(|process| {
            let (counts, moves) = process.call(Call::train(batch.clone()), timeout, &|| false)?;
            let games: u64 = counts.into_iter().map(u64::from).sum();
            if !(1..=batch.games.into()).contains(&games) {
                return Err(Fault::misfit());
            }
            let [wins, draws, losses] = counts;
            let sample = Board::from_moves(batch.rules, moves).map_err(|_| Fault::misfit())?;
            Ok((Tally { wins, draws, losses }, Some(sample).filter(|it| !it.moves().is_empty())))
        })
    }

    /// Stores what `games` of self-play have taught. If the knowledge was cleared or changed from
    /// elsewhere meanwhile, that stands, the games are dropped, and this returns false.
    pub fn checkpoint(&mut self, games: u64) -> Result<bool, EngineError> {
        let changes = self.ask(Call::save(self.rules()))?;
        let update = Update { changes, self_played: games, ..Update::default() };
        // The child's copy is now ahead of the store, so it is loaded anew unless this succeeds.
        let known = self.loaded.take();
        let stored = self.launcher.knowledge.update(&self.namespace, known, |newer| {
            if newer.is_none() { Ok(update) } else { Err(Unsaved::Overtaken) }
        });
        match stored {
            Ok(revision) => self.loaded = Some(revision),
            Err(Unsaved::Overtaken) => {}
            Err(Unsaved::Failed(error)) => return Err(error.into()),
        }
        Ok(self.loaded.is_some())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the checkpoint was not stored")]
enum Unsaved {
    Overtaken,
    Failed(#[from] StoreError),
}
