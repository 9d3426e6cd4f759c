//! Makes varied, balanced openings for any game.

use std::collections::HashSet;

use ai_api::{Board, Budget, Cell, Rules, Side};
use rand::RngExt;

use super::balance::Judge;
use inarow_host::PluginError;

/// How far from a half the chances may be.
const MOST_LEAD: f32 = 0.1;
/// Most positions are lopsided, which a glance of this share of the time shows.
const GLANCE_SHARE: u32 = 8;
/// After so many tries in a row, the game has no more to give.
const PATIENCE: usize = 500;

pub struct EvenOpenings<'a> {
    judge: Judge<'a>,
    plies: Option<usize>,
    budget: Budget,
    seen: HashSet<Vec<(Cell, Side)>>,
}

impl<'a> EvenOpenings<'a> {
    /// Each has `plies` moves, or else 3 to 6, and fewer on a small board. `budget` is for the
    /// analysis that accepts one.
    pub fn new(judge: Judge<'a>, plies: Option<usize>, budget: Budget) -> EvenOpenings<'a> {
        EvenOpenings { judge, plies, budget, seen: HashSet::new() }
    }

    /// One that is no mirror image or rotation of an earlier one. `None` when none is found.
    pub fn find(&mut self) -> Result<Option<Board>, PluginError> {
        let rules = self.judge.engine.rules();
        let most = (rules.cell_count() / 3).min(6);
        let mut glance = self.budget;
        glance.time /= GLANCE_SHARE;
        for _ in 0..PATIENCE {
            let plies = self.plies.unwrap_or_else(|| self.judge.rng.random_range(most / 2..=most));
            let board = self.judge.scatter(Board::new(rules), plies);
            if board.moves().len() == plies
                && self.seen.insert(least_image(&board))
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

/// The same for positions that are images of each other.
fn least_image(board: &Board) -> Vec<(Cell, Side)> {
    let rules = board.rules();
    let symmetries = match rules {
        _ if rules.gravity() => 2,
        _ if rules.width() == rules.height() => 8,
        _ => 4,
    };
    let image = |symmetry| {
        let moved = board.stones().map(|(cell, side)| (reflect(rules, cell, symmetry), side));
        let mut stones: Vec<_> = moved.collect();
        stones.sort();
        stones
    };
    (0..symmetries).map(image).min().unwrap_or_default()
}

/// The bits of `symmetry` flip the columns, flip the rows, and exchange the two.
fn reflect(rules: Rules, Cell { column, row }: Cell, symmetry: u8) -> Cell {
    let column = if symmetry & 1 == 0 { column } else { rules.width() - 1 - column };
    let row = if symmetry & 2 == 0 { row } else { rules.height() - 1 - row };
    if symmetry & 4 == 0 { Cell::new(column, row) } else { Cell::new(row, column) }
}
