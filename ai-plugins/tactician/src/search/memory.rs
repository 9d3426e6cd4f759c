//! Keeps the transposition table from one move of a game to the next.

use std::time::Instant;

use ai_api::{Board, Host};

use super::table::Table;
use super::{Limits, Report, search_with};
use crate::network::Network;
use crate::position::Position;

/// What the search for the latest move found out.
#[derive(Default)]
pub struct Memory(Option<(Board, Table)>);

impl Memory {
    /// Like [`search`](super::search), but builds on the latest search if the game goes on from it.
    ///
    /// A request must give the same move whatever came before, unless the clock cuts in. So a
    /// search that ends early with an old table is made again with an empty one, as time allows.
    pub fn search(
        &mut self,
        board: &Board,
        network: &Network,
        limits: Limits,
        host: &dyn Host,
    ) -> Report {
        let start = Instant::now();
        let position = Position::new(board);
        let think = |table: &Table| {
            search_with(table, start, &position, network, limits, host, &mut |_| {})
        };
        let old = self.take_table(board, limits);
        let is_old = old.is_some();
        let mut table = old.unwrap_or_else(|| limits.table());
        let mut report = think(&table);
        // Making a table takes time too, and cannot be stopped.
        if is_old && !report.was_stopped && start.elapsed() <= limits.budget.time / 4 * 3 {
            let empty = limits.table();
            let second = think(&empty);
            if !second.was_stopped {
                report = second;
                table = empty;
            }
        }
        self.0 = Some((board.clone(), table));
        report
    }

    fn take_table(&mut self, board: &Board, limits: Limits) -> Option<Table> {
        let (earlier, table) = self.0.take()?;
        let goes_on = earlier.rules() == board.rules()
            && earlier.set_up() == board.set_up()
            && earlier.moves().len() < board.moves().len()
            && board.moves().starts_with(earlier.moves());
        // A match clock gives each move a slightly different time.
        let wanted = limits.table_bytes();
        let fits = (wanted / 2..=limits.most_table_bytes()).contains(&table.bytes());
        if goes_on && fits { Some(table) } else { None }
    }
}
