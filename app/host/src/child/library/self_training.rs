//! A batch of self-play as a call through the ABI.

use ai_api::Cell;
use ai_api::abi::*;

use super::{Library, check, required};
use crate::{Fault, TrainingBatch};

impl Library {
    pub(super) fn play_itself(
        &self,
        batch: &TrainingBatch,
    ) -> Result<([u32; 3], Vec<Cell>), Fault> {
        let train = required(self.self_training.and_then(|it| it.train), "train")?;
        let TrainingBatch { seed, played, games, budget, .. } = *batch;
        let rules = batch.rules.into();
        let cells = |moves: &Vec<Cell>| Vec::from_iter(moves.iter().copied().map(InarowCell::from));
        let lines = Vec::from_iter(batch.openings.iter().map(cells));
        let openings = Vec::from_iter(lines.iter().map(|moves| InarowPosition {
            rules,
            moves: moves.as_ptr(),
            move_count: moves.len(),
        }));
        let request = InarowTrainingRequest {
            rules,
            openings: openings.as_ptr(),
            opening_count: openings.len(),
            seed,
            played,
            memory: budget.memory,
            games,
            time_ms: budget.time.as_millis().try_into().unwrap_or(u32::MAX),
            threads: budget.threads,
        };
        let (mut tally, mut samples) = (InarowTally::default(), Vec::new());
        self.services.allow(Some(budget.time));
        // SAFETY: the instance is the plugin's own, and the rest outlives the call.
        let status = collect_into(&mut samples, |sink| unsafe {
            train(self.instance, &request, &mut tally, sink)
        });
        self.services.allow(None);
        check(self.services, status)?;
        let sample = samples.pop().unwrap_or_default();
        let moves = sample.as_chunks().0.iter().map(|&[column, row]| Cell::new(column, row));
        Ok(([tally.wins, tally.draws, tally.losses], moves.collect()))
    }
}
