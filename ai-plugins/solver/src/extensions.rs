//! The solver's answers to `inarow solve` and `inarow analyze`.

use std::cmp::Reverse;
use std::time::Instant;

use ai_api::{
    Analysis, Board, Budget, Cell, Evaluation, Host, MoveValue, Request, Result, Solution,
    SolveOptions, Solving, Value,
};

use crate::decision::Decision;
use crate::{Book, Bounds, Solver, plies_to_end};

/// An estimate keeps this far from 0 and 1, which would read as certainty.
const LEAST_DOUBT: f32 = 0.01;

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
        let decision = self.decide(board, budget, request.seed, host, &mut |decision| {
            report(&evaluation_of(board, decision));
        })?;
        let mut evaluation = evaluation_of(board, &decision);
        let best = decision.best;
        let first = best.cells[0];
        let revise = |evaluation: &mut Evaluation, cell, bounds| {
            let moves = &mut evaluation.moves;
            let proven = valued(board, cell, bounds);
            if let Some(old) = moves.iter_mut().find(|old| old.cell == cell && old.score.is_none())
                && proven.value.is_proven()
            {
                *old = proven;
            }
            sort(moves, first);
        };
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

fn evaluation_of(board: &Board, Decision { best, estimates }: &Decision) -> Evaluation {
    let first = best.cells[0];
    let unknown = Bounds::before_search(board);
    let position = if best.proven {
        best.bounds
    } else {
        Bounds { at_least: best.bounds.at_least, ..unknown }
    };
    let mut moves = Vec::new();
    for cell in board.legal_moves() {
        let mut valued = valued(board, cell, if cell == first { best.bounds } else { unknown });
        if let Some(estimate) = estimates.moves.iter().find(|estimate| estimate.cell == cell)
            && !valued.value.is_proven()
        {
            valued.value = Value::Estimate(estimate.chance.clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT));
        }
        moves.push(valued);
    }
    sort(&mut moves, first);
    let is_estimated = !best.proven && estimates.line.first() == Some(&first);
    Evaluation {
        value: match (value(board, position), moves[0].value) {
            (Value::Unknown, estimate @ Value::Estimate(_)) => estimate,
            (proven, _) => proven,
        },
        moves,
        line: if is_estimated { estimates.line.clone() } else { vec![first] },
        depth: position.exact().map_or(0, |score| plies_to_end(board, score)),
        nodes: best.nodes,
    }
}

/// Puts `first` first, and the others by their scores and then their chances.
fn sort(moves: &mut [MoveValue], first: Cell) {
    moves.sort_by_key(|other| {
        let (result, chance) = match other.value {
            Value::Win(_) => (1, 1.0),
            Value::Loss(_) => (-1, 0.0),
            Value::Estimate(chance) => (0, chance),
            Value::Draw | Value::Unknown => (0, 0.5),
        };
        (other.cell != first, Reverse((other.score.unwrap_or(result), f32::to_bits(chance))))
    });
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
