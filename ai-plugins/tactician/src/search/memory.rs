//! Keeps the tables from one move of a game to the next.

use std::time::Instant;

use ai_api::{Board, Host};

use super::{Knowledge, Limits, Report, search_with};
use crate::network::Network;
use crate::position::Position;

/// What the search for the latest move found out.
#[derive(Default)]
pub struct Memory(Option<(Board, Knowledge)>);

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
        let think = |knowledge: &mut Knowledge| {
            search_with(knowledge, start, &position, network, limits, host, &mut |_| {})
        };
        let old = self.take_knowledge(board, limits);
        let is_old = old.is_some();
        let mut knowledge = old.unwrap_or_else(|| Knowledge::new(limits));
        let mut report = think(&mut knowledge);
        // Making a table takes time too, and cannot be stopped.
        if is_old && !report.was_stopped && start.elapsed() <= limits.budget.time / 4 * 3 {
            let mut empty = Knowledge::new(limits);
            let second = think(&mut empty);
            if !second.was_stopped {
                report = second;
                knowledge = empty;
            }
        }
        self.0 = Some((board.clone(), knowledge));
        report
    }

    fn take_knowledge(&mut self, board: &Board, limits: Limits) -> Option<Knowledge> {
        let (earlier, knowledge) = self.0.take()?;
        let goes_on = earlier.rules() == board.rules()
            && earlier.set_up() == board.set_up()
            && earlier.moves().len() < board.moves().len()
            && board.moves().starts_with(earlier.moves());
        // A match clock gives each move a slightly different time.
        let wanted = limits.table_bytes();
        let fits =
            (wanted / 2..=limits.most_table_bytes()).contains(&knowledge.tables.positions.bytes());
        if goes_on && fits { Some(knowledge) } else { None }
    }
}
