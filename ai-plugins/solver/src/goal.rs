//! How much is wanted of a score, and the null-window probes that find it out.

use inarow_vectors::Instructions;

use crate::{Bounds, Score, Weights};

/// How many scores the first probes move inwards at a time. A probe for an extreme score is a
/// shallow search, which finds a quick win or loss cheaply.
const STRIDE: Score = 3;
/// How many extreme scores are cheap to probe. Past them it pays to work outwards from a draw.
const SHALLOW_SCORES: Score = 8;

/// The margin around a draw to narrow to from `margin`, where a win at once would score `ceiling`.
pub fn next_margin(margin: Score, ceiling: Score) -> Score {
    if ceiling - margin < SHALLOW_SCORES { (margin - STRIDE).max(0) } else { 0 }
}

#[derive(Clone, Copy)]
pub enum Goal {
    /// Whether the score is at least this.
    Reaches(Score),
    /// The exact score, unless it is within these bounds.
    ExactOutside(Bounds),
}

impl Goal {
    pub const EXACT: Goal = Goal::ExactOutside(Bounds::exactly(0));

    /// The same question about the position after a move.
    pub fn for_opponent(self) -> Goal {
        match self {
            Goal::Reaches(target) => Goal::Reaches(1 - target),
            Goal::ExactOutside(bounds) => Goal::ExactOutside(-bounds),
        }
    }

    /// Whether enough is known.
    pub fn is_met(self, known: Bounds) -> bool {
        self.next_target(known, 0).is_none()
    }

    /// What to probe for next, where a win at once would score `ceiling`.
    pub fn next_target(self, known: Bounds, ceiling: Score) -> Option<Score> {
        let Bounds { at_least: low, at_most: high } = known;
        match self {
            Goal::Reaches(target) if known.answer(target).is_some() => None,
            Goal::Reaches(target) => Some(target),
            Goal::ExactOutside(_) if low == high => None,
            Goal::ExactOutside(inner) => {
                let is_open_above = high > inner.at_most;
                let is_open_below = low < inner.at_least;
                if is_open_above && (high >= -low || !is_open_below) {
                    Some((next_margin(high, ceiling) + 1).max(inner.at_most + 1).max(low + 1))
                } else if is_open_below {
                    Some((-next_margin(-low, ceiling)).min(inner.at_least).min(high))
                } else {
                    None
                }
            }
        }
    }

    /// Probes until enough is known, or until a probe is stopped and so gives `None`.
    pub fn pursue(
        self,
        mut known: Bounds,
        ceiling: Score,
        effort: &mut Effort,
        mut probe: impl FnMut(Score, &mut Effort) -> Option<Score>,
    ) -> Bounds {
        while !effort.stopped
            && let Some(target) = self.next_target(known, ceiling)
        {
            if effort.nodes >= effort.most_nodes {
                effort.stopped = true;
                break;
            }
            match probe(target, effort) {
                Some(result) => known = known.with_result(target, result),
                None => effort.stopped = true,
            }
        }
        known
    }
}

/// What one call of the solver may spend, and has spent.
pub struct Effort<'a> {
    pub threads: u32,
    pub instructions: Instructions,
    pub weights: &'a Weights,
    pub should_stop: &'a (dyn Fn() -> bool + Sync),
    pub most_nodes: u64,
    pub nodes: u64,
    /// Whether a probe has been stopped, after which no other starts.
    pub stopped: bool,
}
