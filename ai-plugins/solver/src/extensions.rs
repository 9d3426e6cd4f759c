//! The solver's answers to `inarow solve` and `inarow analyze`.

use std::time::Instant;

use ai_api::{
    Analysis, Board, Budget, Cell, Evaluation, Host, MoveValue, Request, Result, Solution,
    SolveOptions, Solving, Value,
};

use crate::{Book, Bounds, Solver, plies_to_end};

impl Solving for Solver {
    fn solve(
        &mut self,
        request: &Request,
        options: SolveOptions,
        host: &dyn Host,
    ) -> Result<Solution> {
        let board = request.board;
        let budget = self.prepare(request)?;
        let should_stop = || host.should_stop();
        // Both branches make the table, so that the time of the search leaves that out.
        if options.cold {
            self.empty_table(board.rules(), budget)?;
        } else {
            self.inquire(board.rules(), budget, &should_stop)?;
        }
        if options.no_book {
            self.set_book(Book::EMPTY);
        }
        let start = Instant::now();
        let solved = Solver::solve(self, board, budget, &should_stop);
        let time = start.elapsed();
        self.set_book(Book::BUNDLED);
        let crate::Solution { bounds: Bounds { at_least, at_most }, nodes } = solved?;
        Ok(Solution { at_least, at_most, nodes, time })
    }
}

impl Analysis for Solver {
    /// Finds the best move first, since that is wanted most; then every move's score; then the
    /// line.
    fn analyze(
        &mut self,
        request: &Request,
        host: &dyn Host,
        report: &mut dyn FnMut(&Evaluation),
    ) -> Result<()> {
        let board = request.board;
        let budget = self.prepare(request)?;
        let should_stop = || host.should_stop();
        let best = self.best_moves(board, budget, &should_stop)?;
        let first = best.cells[0];
        let known = Bounds::before_search(board);
        let position = if best.proven {
            best.bounds
        } else {
            Bounds { at_least: best.bounds.at_least, ..known }
        };
        let mut evaluation = Evaluation {
            value: value(board, position),
            moves: board.legal_moves().map(|cell| valued(board, cell, known)).collect(),
            line: vec![first],
            depth: position.exact().map_or(0, |score| plies_to_end(board, score)),
            nodes: best.nodes,
        };
        let revise = |evaluation: &mut Evaluation, cell, bounds| {
            let moves = &mut evaluation.moves;
            if let Some(old) = moves.iter_mut().find(|old| old.cell == cell && old.score.is_none())
            {
                *old = valued(board, cell, bounds);
            }
            moves.sort_by_key(|other| (other.cell != first, -other.score.unwrap_or_default()));
        };
        revise(&mut evaluation, first, best.bounds);
        report(&evaluation);

        let scored =
            self.score_moves(board, less(budget, best.nodes), &should_stop, |cell, score| {
                revise(&mut evaluation, cell, Bounds::exactly(score));
                report(&evaluation);
            })?;
        for other in scored.moves.iter().filter(|other| other.cell != first) {
            revise(&mut evaluation, other.cell, other.bounds);
        }
        evaluation.nodes += scored.nodes;

        let mut ahead = board.after(first);
        while best.proven && ahead.outcome().is_none() {
            let next = self.best_moves(&ahead, less(budget, evaluation.nodes), &should_stop)?;
            evaluation.nodes += next.nodes;
            if !next.proven {
                break;
            }
            ahead.play(next.cells[0]);
            evaluation.line.push(next.cells[0]);
        }
        report(&evaluation);
        Ok(())
    }
}

/// What is left of `budget` once so many nodes are `spent`.
fn less(mut budget: Budget, spent: u64) -> Budget {
    budget.nodes = budget.nodes.map(|nodes| nodes.saturating_sub(spent));
    budget
}

fn valued(board: &Board, cell: Cell, bounds: Bounds) -> MoveValue {
    MoveValue { cell, value: value(board, bounds), score: bounds.exact() }
}

fn value(board: &Board, bounds: Bounds) -> Value {
    match (bounds.at_least, bounds.at_most) {
        (at_least @ 1.., _) => Value::Win(plies_to_end(board, at_least)),
        (_, at_most @ ..0) => Value::Loss(plies_to_end(board, at_most)),
        (0, 0) => Value::Draw,
        _ => Value::Unknown,
    }
}
