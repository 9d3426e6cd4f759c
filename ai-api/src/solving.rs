use std::time::Duration;

use crate::{Host, Plugin, Request, Result};

/// A plugin that finds the exact result of any game that it supports, given the time. Export it
/// with `export_plugin!(Type, solving)`.
pub trait Solving: Plugin {
    /// Searches until the score is known or [`Host::should_stop`] says so. The game may be over.
    fn solve(
        &mut self,
        request: &Request,
        options: SolveOptions,
        host: &dyn Host,
    ) -> Result<Solution>;
}

/// Options that let a search be measured without help from a book or from earlier searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SolveOptions {
    /// Use no opening book.
    pub no_book: bool,
    /// Forget earlier searches first.
    pub cold: bool,
}

/// What is proven of a position's score, for the side to move.
///
/// 0 is a draw. A win is half the cell count, rounded up, plus one, less the pieces that the winner
/// has played at the end. A loss is the negative of that. After a set-up, the winner counts as
/// having played half of all the pieces on the board, rounded up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Solution {
    /// The score is no lower.
    pub at_least: i32,
    /// The score is no higher.
    pub at_most: i32,
    /// The positions searched.
    pub nodes: u64,
    /// The time spent searching, without making or emptying tables.
    pub time: Duration,
}

impl Solution {
    /// The score, if the search got that far.
    pub fn exact(self) -> Option<i32> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }
}
