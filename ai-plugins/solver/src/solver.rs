//! The solver as its callers see it.

use ai_api::{Board, Budget, Cell, Rules};
use inarow_vectors::Instructions;

use crate::goal::{Effort, Goal};
use crate::inquiry::{Engine, Inquiry};
use crate::{Analysis, BestMoves, Book, Bounds, Error, Score, Weights, analysis, batch, perfect};

/// More threads than this only get in each other's way.
const MOST_THREADS: u32 = 64;

/// Says when to give up. Every search thread asks it, many times a millisecond.
pub type ShouldStop<'a> = &'a (dyn Fn() -> bool + Sync);

/// What [`Solver::solve`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The position's score, which is exact unless the search was stopped.
    pub bounds: Bounds,
    /// The positions searched.
    pub nodes: u64,
}

/// An exact solver, and the plugin that plays with it.
///
/// It allocates its table at the first search, and keeps it until the rules or the memory budget
/// change. Of a [`Budget`] it reads all but the time, which is up to [`ShouldStop`]. A limit in
/// nodes holds for each call, and puts the search on one thread.
pub struct Solver {
    book: Book,
    instructions: Instructions,
    weights: Weights,
    /// Options of the plugin. The library's methods take the budget as it is given.
    pub(crate) resources: ai_api::Resources,
    /// The search and its table, with the rules and the memory that they were made for.
    engine: Option<((Rules, u64), Engine)>,
}

impl Default for Solver {
    /// A solver with the bundled book.
    fn default() -> Solver {
        Solver::with_book(Book::BUNDLED)
    }
}

impl Solver {
    /// A solver with another book, such as [`Book::EMPTY`].
    pub fn with_book(book: Book) -> Solver {
        Solver {
            book,
            instructions: Instructions::best(),
            weights: Weights::FITTED,
            resources: Default::default(),
            engine: None,
        }
    }

    /// Changes the book and keeps the table, which never holds anything from a book.
    pub fn set_book(&mut self, book: Book) {
        self.book = book;
    }

    /// Whether to use vector instructions where the processor has them, as it does by default.
    pub fn set_vectors(&mut self, allowed: bool) {
        self.instructions = if allowed { Instructions::best() } else { Instructions::PORTABLE };
    }

    /// Sets the weights of the move ordering, for the tool that fits them. It is not a stable API.
    #[doc(hidden)]
    pub fn set_weights(&mut self, weights: Weights) {
        self.weights = weights;
    }

    /// Makes an empty table for these rules, so that the next search starts cold and spends no time
    /// on allocation.
    ///
    /// # Errors
    ///
    /// When the rules are not supported, or the memory does not suffice.
    pub fn empty_table(&mut self, rules: Rules, budget: Budget) -> Result<(), Error> {
        engine_for(&mut self.engine, rules, budget).map(Engine::clear)
    }

    /// The score of `board`. A game that is over is scored for the side that would move next.
    ///
    /// # Errors
    ///
    /// As for [`empty_table`](Solver::empty_table).
    pub fn solve(
        &mut self,
        board: &Board,
        budget: Budget,
        should_stop: ShouldStop,
    ) -> Result<Solution, Error> {
        let mut inquiry = self.inquire(board.rules(), budget, should_stop)?;
        let bounds = inquiry.narrow(board, inquiry.recall(board), Goal::EXACT);
        Ok(Solution { bounds, nodes: inquiry.effort.nodes })
    }

    /// Solves many positions of one game, each on one thread and all with one table, which wastes
    /// less than several threads on one position. `on_solved` is called on this thread. A limit in
    /// nodes is ignored.
    ///
    /// # Errors
    ///
    /// As for [`empty_table`](Solver::empty_table), and when the boards differ in their rules.
    /// The first error of `on_solved` ends the work and is passed on.
    pub fn solve_all<E: From<Error>>(
        &mut self,
        boards: &[Board],
        mut budget: Budget,
        on_solved: impl FnMut(&Board, Score) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(rules) = boards.first().map(Board::rules) else { return Ok(()) };
        if boards.iter().any(|board| board.rules() != rules) {
            return Err(Error::MixedRules.into());
        }
        budget.nodes = None;
        batch::solve_all(&self.inquire(rules, budget, &|| false)?, boards, on_solved)
    }

    /// The score of every move. `on_proven` is called on this thread, once for each move, as soon
    /// as its score is exact. After a stop, the moves that it was not called for have only bounds.
    ///
    /// # Errors
    ///
    /// As for [`empty_table`](Solver::empty_table), and when the game is over.
    pub fn score_moves(
        &mut self,
        board: &Board,
        budget: Budget,
        should_stop: ShouldStop,
        on_proven: impl FnMut(Cell, Score),
    ) -> Result<Analysis, Error> {
        let mut inquiry = self.inquire_into_moves(board, budget, should_stop)?;
        Ok(analysis::score_moves(&mut inquiry, board, on_proven))
    }

    /// The moves that perfect play chooses among: a shortest win, or else the draws or longest
    /// defences that leave the opponent the most losing or drawing replies. After a stop, the best
    /// move so far. It costs less than scoring every move.
    ///
    /// # Errors
    ///
    /// As for [`score_moves`](Solver::score_moves).
    pub fn best_moves(
        &mut self,
        board: &Board,
        budget: Budget,
        should_stop: ShouldStop,
    ) -> Result<BestMoves, Error> {
        let mut inquiry = self.inquire_into_moves(board, budget, should_stop)?;
        Ok(perfect::best_moves(&mut inquiry, board))
    }

    pub(crate) fn inquire_into_moves<'a>(
        &'a mut self,
        board: &Board,
        budget: Budget,
        should_stop: ShouldStop<'a>,
    ) -> Result<Inquiry<'a>, Error> {
        if board.outcome().is_some() {
            return Err(Error::GameOver);
        }
        self.inquire(board.rules(), budget, should_stop)
    }

    pub(crate) fn inquire<'a>(
        &'a mut self,
        rules: Rules,
        budget: Budget,
        should_stop: ShouldStop<'a>,
    ) -> Result<Inquiry<'a>, Error> {
        let threads = if budget.nodes.is_some() { 1 } else { budget.threads.min(MOST_THREADS) };
        Ok(Inquiry {
            engine: engine_for(&mut self.engine, rules, budget)?,
            book: &self.book,
            effort: Effort {
                threads,
                instructions: self.instructions,
                weights: &self.weights,
                should_stop,
                most_nodes: budget.most_nodes(),
                nodes: 0,
                stopped: false,
            },
        })
    }
}

fn engine_for(
    slot: &mut Option<((Rules, u64), Engine)>,
    rules: Rules,
    budget: Budget,
) -> Result<&mut Engine, Error> {
    let wanted = (rules, budget.memory);
    // The old table is freed before the new one is made.
    let kept = slot.take().filter(|(made_for, _)| *made_for == wanted);
    let engine = match kept {
        Some((_, engine)) => engine,
        None => Engine::new(rules, budget.memory)?,
    };
    Ok(&mut slot.insert((wanted, engine)).1)
}
