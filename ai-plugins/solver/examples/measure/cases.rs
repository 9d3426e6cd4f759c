//! Positions with known scores, and a solver that is timed on them.

use std::path::Path;

use ai_api::{Board, Budget, Rules, notation};
use anyhow::{Context, Result, ensure};
use solver::{Book, Score, Solver};

use crate::{Options, Times};

pub struct Case {
    pub moves: String,
    pub board: Board,
    pub score: Score,
}

impl Case {
    pub fn read_all(path: &Path, options: &Options) -> Result<Vec<Case>> {
        let name = path.display();
        let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {name}"))?;
        let mut cases = Vec::new();
        for (number, line) in (1..).zip(text.lines()).take(options.lines.unwrap_or(usize::MAX)) {
            cases
                .push(Case::parse(options.game, line).with_context(|| format!("{name}:{number}"))?);
        }
        ensure!(!cases.is_empty(), "{name} has no positions");
        Ok(cases)
    }

    fn parse(rules: Rules, line: &str) -> Result<Case> {
        let (moves, score) = line.trim().rsplit_once(' ').context("expected moves and a score")?;
        let moves = if moves == "-" { "" } else { moves };
        let score = score.parse().with_context(|| format!("{score:?} is not a score"))?;
        Ok(Case { moves: moves.to_owned(), board: notation::parse(rules, moves)?, score })
    }

    pub fn check(&self, found: Option<Score>) -> Result<()> {
        ensure!(found == Some(self.score), "{:?} scores {}, not {found:?}", self.moves, self.score);
        Ok(())
    }
}

/// A solver with no book, and what it has spent so far.
pub struct Timed {
    pub solver: Solver,
    pub budget: Budget,
    pub cold: bool,
    pub times: Times,
    pub nodes: u64,
}

impl Timed {
    pub fn new(options: &Options) -> Timed {
        Timed {
            solver: Solver::with_book(Book::EMPTY),
            budget: options.budget(),
            cold: options.cold,
            times: Times::default(),
            nodes: 0,
        }
    }

    /// Making or emptying the table is not timed.
    pub fn solve(&mut self, case: &Case) -> Result<Option<Score>> {
        if self.cold || self.times.wall.is_empty() {
            self.solver.empty_table(case.board.rules(), self.budget)?;
        }
        let solution = self.times.of(|| self.solver.solve(&case.board, self.budget, &|| false))?;
        self.nodes += solution.nodes;
        Ok(solution.bounds.exact())
    }
}
