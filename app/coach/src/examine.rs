//! Spends a plugin's time on a game: a glance at every position, then more where it matters.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Evaluation, Value};
use inarow_host::{Engine, PluginError};
use inarow_tactics::Tactics;

use super::inquiry::{analyse_until, follow_to_end};
use super::oversight::NODES;
use super::{Found, Goal, Oversight, Review};

/// The time that all the first looks share. Each gets between the shortest and the longest glance.
const ALL_GLANCES: Duration = Duration::from_millis(5000);
const SHORTEST_GLANCE: Duration = Duration::from_millis(20);
const LONGEST_GLANCE: Duration = Duration::from_millis(150);
const ALL_SECOND_LOOKS: Duration = Duration::from_millis(2500);
const GLANCES_IN_A_SECOND_LOOK: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub struct ReviewBudget {
    /// The budget of the first look at each position.
    pub glance: Budget,
    /// The time for all the second looks together.
    pub second_looks: Duration,
    pub seed: u64,
}

impl ReviewBudget {
    /// Reviews a game of ordinary length in about eight seconds at most.
    pub fn brisk(game: &Board) -> ReviewBudget {
        let share = ALL_GLANCES / (game.moves().len() as u32 + 1);
        let glance = Budget::of_time(share.clamp(SHORTEST_GLANCE, LONGEST_GLANCE));
        ReviewBudget { glance, second_looks: ALL_SECOND_LOOKS, seed: 0 }
    }

    /// Gives every position `time`, and the second looks as much again as all the glances.
    pub fn steady(game: &Board, time: Duration) -> ReviewBudget {
        let second_looks = time * (game.moves().len() as u32).max(GLANCES_IN_A_SECOND_LOOK);
        ReviewBudget { glance: Budget::of_time(time), second_looks, seed: 0 }
    }
}

/// Analyses the positions that `review` lacks, and tells `found` as it goes. Once `cancelled` says
/// so it returns what it has.
pub fn examine(
    engine: &mut Engine,
    review: Review,
    pace: ReviewBudget,
    cancelled: &dyn Fn() -> bool,
    found: &mut dyn FnMut(&Found),
) -> Result<Review, PluginError> {
    let mut examiner = Examiner { engine, review, pace, cancelled, found };
    // From the end, where proofs are quick and leave the plugin's table ready for earlier ones.
    for plies in (0..examiner.review.open_positions()).rev() {
        if examiner.review.evaluation(plies).is_none() {
            examiner.look_at(plies, pace.glance.time)?;
        }
    }
    examiner.take_second_looks()?;
    examiner.compare_defences()?;
    examiner.follow_lines()?;
    examiner.improve_remedies();
    Ok(examiner.review)
}

struct Examiner<'a> {
    engine: &'a mut Engine,
    review: Review,
    pace: ReviewBudget,
    cancelled: &'a dyn Fn() -> bool,
    found: &'a mut dyn FnMut(&Found),
}

impl Examiner<'_> {
    /// Analyses until the first proof. Returns `None` once the review is cancelled.
    fn analyse(
        &mut self,
        board: &Board,
        time: Duration,
    ) -> Result<Option<Evaluation>, PluginError> {
        let mut budget = self.pace.glance;
        budget.time = time;
        let is_proven = |evaluation: &Evaluation| evaluation.value.is_proven();
        analyse_until(self.engine, board, (self.pace.seed, budget), self.cancelled, is_proven)
    }

    fn tell(&mut self, found: Found) {
        (self.found)(&found);
        self.review.take(found);
    }

    fn look_at(&mut self, plies: usize, time: Duration) -> Result<(), PluginError> {
        if let Some(evaluation) = self.analyse(&self.review.position(plies), time)? {
            self.tell(Found::Position(plies, evaluation));
        }
        Ok(())
    }

    /// A second look can move the blame to an earlier move, which then gets one in its turn.
    fn take_second_looks(&mut self) -> Result<(), PluginError> {
        let deadline = Instant::now() + self.pace.second_looks;
        let mut seen = HashSet::new();
        while let Some((plies, time)) =
            self.in_doubt().into_iter().find(|(plies, _)| !seen.contains(plies))
        {
            let left = deadline.saturating_duration_since(Instant::now());
            if left <= self.pace.glance.time || (self.cancelled)() {
                break;
            }
            seen.insert(plies);
            self.look_at(plies, time.min(left))?;
        }
        Ok(())
    }

    /// The positions of which nothing is known, then the unproven ones on either side of a slip;
    /// each with the time that it deserves.
    fn in_doubt(&self) -> Vec<(usize, Duration)> {
        let value = |plies: &usize| self.review.evaluation(*plies).map(|known| known.value);
        let unknown = (0..self.review.open_positions())
            .rev()
            .filter(|plies| value(plies) == Some(Value::Unknown));
        let around_slips = self.slips().flat_map(|ply| [ply + 1, ply]);
        let unproven = around_slips.filter(|plies| value(plies).is_some_and(|it| !it.is_proven()));
        let longer = self.pace.glance.time * GLANCES_IN_A_SECOND_LOOK;
        let doubts = unknown.map(|plies| (plies, self.pace.second_looks));
        doubts.chain(unproven.map(|plies| (plies, longer))).collect()
    }

    /// The number of moves before each slip, the latest first.
    fn slips(&self) -> impl Iterator<Item = usize> + use<> {
        let judgements = self.review.judgements().into_iter().enumerate().rev();
        judgements.filter_map(|(ply, judgement)| judgement.slip.map(|_| ply))
    }

    /// Where a draw was thrown away, every move's value shows whether only one held it.
    fn compare_defences(&mut self) -> Result<(), PluginError> {
        for ply in self.slips() {
            if self.review.evaluation(ply).is_some_and(|known| known.value == Value::Draw) {
                let board = self.review.position(ply);
                let asked = (self.pace.seed, self.pace.glance);
                let is_whole =
                    |it: &Evaluation| it.moves.iter().all(|valued| valued.value.is_proven());
                let found = analyse_until(self.engine, &board, asked, self.cancelled, is_whole)?;
                if let Some(evaluation) = found {
                    self.tell(Found::Position(ply, evaluation));
                }
            }
        }
        Ok(())
    }

    /// A search that stopped at its proof has given only the start of the punishing line.
    fn follow_lines(&mut self) -> Result<(), PluginError> {
        for plies in self.slips().map(|ply| ply + 1) {
            let known = self.review.evaluation(plies).filter(|known| known.value.is_proven());
            let Some(mut evaluation) = known.cloned() else { continue };
            let time = self.pace.glance.time * GLANCES_IN_A_SECOND_LOOK;
            follow_to_end(self.review.position(plies), &mut evaluation, |it| {
                self.analyse(it, time)
            })?;
            self.tell(Found::Position(plies, evaluation));
        }
        Ok(())
    }

    /// Of the moves that avoid an oversight, the one that the plugin likes best is worth showing.
    fn improve_remedies(&mut self) {
        let mut tactics = Tactics::new(self.review.game().rules(), NODES);
        let cancelled = self.cancelled;
        for ply in (0..self.review.game().moves().len()).take_while(|_| !cancelled()) {
            let known = self.review.oversight(ply).zip(self.review.evaluation(ply));
            let Some((oversight, evaluation)) = known else { continue };
            let board = self.review.position(ply);
            let liked = evaluation.moves[0].cell;
            let is_defence = matches!(oversight.goal, Goal::Hold(_));
            if is_defence && oversight.goal.is_met_by(&mut tactics, &board, liked) == Ok(true) {
                self.tell(Found::Oversight(ply, Oversight { remedy: liked, ..oversight.clone() }));
            }
        }
    }
}
