//! Makes varied, balanced openings for any game.

use std::collections::HashSet;

use ai_api::{Board, Budget, PositionKey};
use inarow_host::PluginError;
use rand::RngExt;

use super::balance::{Judge, share};

/// How far from a half an even position's chances may be.
const MOST_LEAD: f32 = 0.1;
/// A first glance takes the budget divided by this. It is enough to show that most positions are
/// lopsided.
const GLANCE_SHARE: u32 = 8;
/// After this many failed tries in a row, the game has no more openings to give.
const PATIENCE: usize = 500;

pub struct EvenOpenings<'a> {
    judge: Judge<'a>,
    plies: Option<usize>,
    budget: Budget,
    /// The canonical keys of the positions tried.
    seen: HashSet<u64>,
}

impl<'a> EvenOpenings<'a> {
    /// Makes openings of `plies` moves, or else of 3 to 6, and fewer on a small board. `budget` is
    /// for the analysis that accepts one.
    pub fn new(judge: Judge<'a>, plies: Option<usize>, budget: Budget) -> EvenOpenings<'a> {
        EvenOpenings { judge, plies, budget, seen: HashSet::new() }
    }

    /// Finds an opening that is no mirror image or rotation of an earlier one.
    pub fn find(&mut self) -> Result<Option<Board>, PluginError> {
        let rules = self.judge.engine.rules();
        let most = (rules.cell_count() / 3).min(6);
        let glance = share(self.budget, GLANCE_SHARE);
        for _ in 0..PATIENCE {
            let plies = self.plies.unwrap_or_else(|| self.judge.rng.random_range(most / 2..=most));
            let board = self.judge.scatter(Board::new(rules), plies);
            if board.moves().len() == plies
                && self.seen.insert(PositionKey::of(&board).canonical())
                && self.is_even(&board, glance, 1.5 * MOST_LEAD)?
                && self.is_even(&board, self.budget, MOST_LEAD)?
            {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }

    fn is_even(&mut self, board: &Board, budget: Budget, lead: f32) -> Result<bool, PluginError> {
        Ok(self.judge.chances(board, budget)?.is_some_and(|it| (it - 0.5).abs() <= lead))
    }
}
