//! The best move within a budget: a proven one if the search gets that far, and else the likeliest.

use std::time::Instant;

use ai_api::{Board, Budget, Host, Rules};

use crate::gravity::Estimates;
use crate::inquiry::Engine;
use crate::{BestMoves, Bounds, Error, Solver};

/// The share of the budget that a proof gets first. It finds the quick wins and losses.
const FIRST_SHARE: f64 = 0.12;
/// With this many free cells a proof is likely, and estimates get the least of the budget.
const FEW_CELLS: f64 = 30.0;
/// With this many, only a quick win can be proven, and estimates get the most.
const MANY_CELLS: f64 = 50.0;
const LEAST_SHARE: f64 = 0.25;
const MOST_SHARE: f64 = 0.85;

pub struct Decision {
    pub best: BestMoves,
    /// Empty if the best moves were proven at once, or there is no way to estimate.
    pub estimates: Estimates,
}

/// A budget, which is spent in stages.
struct Allowance<'a> {
    budget: Budget,
    host: &'a dyn Host,
    start: Instant,
    nodes: u64,
}

impl<'a> Allowance<'a> {
    /// The budget of a stage that ends once `share` of the whole is spent, and what stops it.
    fn until(&self, share: f64) -> (Budget, impl Fn() -> bool + Sync + use<'a>) {
        let mut budget = self.budget;
        budget.nodes =
            budget.nodes.map(|nodes| ((nodes as f64 * share) as u64).saturating_sub(self.nodes));
        let Allowance { host, start, .. } = *self;
        let seconds = if budget.nodes.is_some() || share >= 1.0 {
            f64::INFINITY
        } else {
            budget.time.as_secs_f64() * share
        };
        (budget, move || host.should_stop() || start.elapsed().as_secs_f64() >= seconds)
    }
}

impl Solver {
    /// Tells `progress` of the estimates as they improve.
    pub(crate) fn decide(
        &mut self,
        board: &Board,
        budget: Budget,
        seed: u64,
        host: &dyn Host,
        progress: &mut dyn FnMut(&Decision),
    ) -> Result<Decision, Error> {
        let rules = board.rules();
        let mut allowance = Allowance { budget, host, start: Instant::now(), nodes: 0 };
        // The book leaves nothing that takes long, and boards without gravity are small.
        let needs_no_estimates = rules == Rules::FOUR_IN_A_ROW || !rules.gravity();
        let (stage, should_stop) =
            allowance.until(if needs_no_estimates { 1.0 } else { FIRST_SHARE });
        let mut best = self.best_moves(board, stage, &should_stop)?;
        if best.proven || best.bounds.at_least > 0 || needs_no_estimates {
            return Ok(Decision { best, estimates: Estimates::default() });
        }

        allowance.nodes = best.nodes;
        let (stage, should_stop) = allowance.until(FIRST_SHARE + share_of_estimates(board));
        let mut inquiry = self.inquire(rules, stage, &should_stop)?;
        let mut estimates = Estimates::default();
        if let Engine::Gravity(solver) = inquiry.engine {
            estimates = solver.estimate(board, seed, &mut inquiry.effort, &mut |estimates| {
                progress(&Decision::likeliest(board, best.clone(), estimates.clone()));
            });
        }
        allowance.nodes += inquiry.effort.nodes;

        let (stage, should_stop) = allowance.until(1.0);
        let last = self.best_moves(board, stage, &should_stop)?;
        // After a stop, the second search has not even read what the first left in the table.
        if last.proven || last.bounds.at_least >= best.bounds.at_least {
            best = last.clone();
        }
        best.nodes = allowance.nodes + last.nodes;
        Ok(Decision::likeliest(board, best, estimates))
    }
}

impl Decision {
    /// Takes the most trusted move, unless the search has shown more than the estimates promise.
    fn likeliest(board: &Board, mut best: BestMoves, estimates: Estimates) -> Decision {
        if let Some(first) = estimates.moves.first()
            && !best.proven
            && (best.bounds.at_least < 0 || best.bounds.at_least == 0 && first.chance > 0.5)
            && best.cells != [first.cell]
        {
            best.cells = vec![first.cell];
            best.bounds = -Bounds::before_search(&board.after(first.cell));
        }
        Decision { best, estimates }
    }
}

fn share_of_estimates(board: &Board) -> f64 {
    let free = (board.rules().cell_count() - board.stone_count()) as f64;
    let openness = ((free - FEW_CELLS) / (MANY_CELLS - FEW_CELLS)).clamp(0.0, 1.0);
    LEAST_SHARE + openness * (MOST_SHARE - LEAST_SHARE)
}
