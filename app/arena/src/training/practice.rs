//! Training games, from one commit to the next.

use std::time::{Duration, Instant};

use ai_api::{Board, Cell, Outcome, Side};
use inarow_game::{GameResult, Seeds, Tally};
use inarow_host::{EngineError, TrainingBatch};

use super::schedule::Stage;
use super::{News, Run, Training};
use crate::matches::{self, seated};

/// The time between commits. Each waits for the disk, which quick games would spend all their time
/// on.
const BETWEEN_COMMITS: Duration = Duration::from_millis(200);
/// The time between checkpoints, which may be megabytes. It is the most that a kill loses.
const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(2);
const BATCH_TIME: Duration = Duration::from_millis(200);

impl Run<'_> {
    /// Plays games through the host, the pupil taking each side in turn, and commits them.
    pub(super) fn play_here(&mut self, stage: &Stage) -> Result<(), EngineError> {
        let began = Instant::now();
        let mut tallies = Vec::new();
        let mut sample = None;
        let time = BETWEEN_COMMITS.min(stage.time - self.spent);
        let mut play = || {
            for number in self.stored..stage.games {
                let side = Side::at_ply(number as usize);
                let Some(board) = self.play_game(number, side)? else { break };
                self.training.pupil.study(&board, side)?;
                let winner = board.outcome().and_then(Outcome::winner);
                tallies.push(Tally::from_iter([GameResult::of(winner, side)]));
                sample = Some(board);
                if began.elapsed() >= time {
                    break;
                }
            }
            Ok(())
        };
        // The games before a fault are committed too.
        let played = play();
        self.training.pupil.commit()?;
        self.spent += began.elapsed();
        self.count_stored(tallies);
        self.tell_played(self.stored, self.spent, sample);
        played
    }

    /// Plays one game. The result is `None` if it is cancelled.
    fn play_game(&mut self, number: u32, side: Side) -> Result<Option<Board>, EngineError> {
        let Training { pupil, opponent, starts, budget, .. } = &mut self.training;
        let mut board = starts.board(pupil.rules(), self.seed, number);
        let seed = self.seeds.draw();
        let Some(opponent) = opponent else {
            // One process plays both sides, so that both know all that is not yet committed.
            let mut seeds = Seeds::new(Some(seed));
            while board.outcome().is_none() {
                board.play(pupil.choose(&board, seeds.draw(), *budget, self.cancelled)?);
                if (self.cancelled)() {
                    return Ok(None);
                }
            }
            return Ok(Some(board));
        };
        let game =
            matches::play(board, seated(side, pupil, opponent), *budget, seed, self.cancelled)?;
        Ok(game.map(|game| game.board().clone()))
    }

    /// Lets the pupil play itself in its own process, and makes a checkpoint.
    pub(super) fn play_inside(
        &mut self,
        stage: &Stage,
        openings: &[Vec<Cell>],
    ) -> Result<(), EngineError> {
        let began = Instant::now();
        let mut tallies = Vec::new();
        let mut played = self.stored;
        let time = BETWEEN_CHECKPOINTS.min(stage.time - self.spent);
        let mut batch = TrainingBatch {
            rules: self.training.pupil.rules(),
            openings: openings.to_vec(),
            seed: self.seed,
            played: 0,
            games: 0,
            budget: self.training.budget,
        };
        while tallies.is_empty()
            || played < stage.games && began.elapsed() < time && !(self.cancelled)()
        {
            batch.played = played.into();
            batch.games = stage.games - played;
            batch.budget.time = BATCH_TIME.min(time.saturating_sub(began.elapsed()));
            let (tally, sample) = self.training.pupil.play_itself(&batch)?;
            played += tally.games();
            tallies.push(tally);
            self.tell_played(played, self.spent + began.elapsed(), sample);
        }
        if self.training.pupil.checkpoint((played - self.stored).into())? {
            self.count_stored(tallies);
        }
        self.spent += began.elapsed();
        Ok(())
    }

    fn count_stored(&mut self, tallies: Vec<Tally>) {
        self.stored += tallies.iter().map(|tally| tally.games()).sum::<u32>();
        self.since_exam = tallies.iter().copied().chain([self.since_exam]).sum();
        (self.tell)(News::Stored(tallies));
    }

    fn tell_played(&mut self, games: u32, spent: Duration, sample: Option<Board>) {
        let share = self.training.length.share_done(games, spent);
        (self.tell)(News::Played { games, share, sample });
    }
}
