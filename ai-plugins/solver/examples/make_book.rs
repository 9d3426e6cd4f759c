//! Makes the opening book. It can be killed at any time: run again, it goes on from the file.

use std::collections::{BTreeMap, HashSet};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Rules, Side};
use anyhow::{Context, Result};
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use solver::{Book, Score, Solver};

const SAVE_EVERY: Duration = Duration::from_secs(15);

#[derive(Parser)]
#[command(about = "Makes the opening book, or goes on with an unfinished one")]
struct Options {
    book: PathBuf,
    /// Every position with up to this many pieces is solved.
    #[arg(long, default_value_t = 8)]
    full_plies: usize,
    /// The solver's own lines are followed at least to this many pieces.
    #[arg(long, default_value_t = 10)]
    line_plies: usize,
    /// Past that, a line goes on for as long as a move takes this many nodes.
    #[arg(long, default_value_t = 200_000)]
    slow_nodes: u64,
    #[arg(long, default_value_t = 1)]
    threads: u32,
    /// The memory for tables.
    #[arg(long, default_value_t = 2050)]
    mebibytes: u32,
}

fn main() -> Result<()> {
    let mut maker = Maker::resume(Options::parse())?;
    maker.solve_every_opening()?;
    for side in Side::BOTH {
        maker.follow_own_lines(side)?;
    }
    eprintln!("The book is complete, with {} positions.", maker.draft.scores.len());
    Ok(())
}

struct Maker {
    options: Options,
    budget: Budget,
    solver: Solver,
    draft: Draft,
}

impl Maker {
    fn resume(options: Options) -> Result<Maker> {
        let mut draft = Draft::open(options.book.clone())?;
        let mut budget = Budget::default();
        budget.threads = options.threads;
        budget.memory = u64::from(options.mebibytes) << 20;
        Ok(Maker { options, budget, solver: Solver::with_book(draft.save()?), draft })
    }

    /// Searches the deepest positions, and backs the others up from them.
    fn solve_every_opening(&mut self) -> Result<()> {
        let mut layers = vec![vec![Board::new(Rules::FOUR_IN_A_ROW)]];
        for ply in 0..self.options.full_plies {
            layers.push(distinct(layers[ply].iter().flat_map(children)));
        }
        for (ply, mut layer) in layers.into_iter().enumerate().rev() {
            layer.retain(|board| !self.draft.knows(board));
            let progress = progress(format!("ply {ply}"), layer.len())?;
            if ply == self.options.full_plies {
                self.solver.solve_all(&layer, self.budget, |board, score| {
                    progress.inc(1);
                    self.draft.record(board, score)
                })?;
            } else {
                for board in progress.wrap_iter(layer.iter()) {
                    self.back_up(board)?;
                }
            }
            self.solver.set_book(self.draft.save()?);
        }
        Ok(())
    }

    fn back_up(&mut self, board: &Board) -> Result<()> {
        let analysis = self.solver.score_moves(board, self.budget, &|| false, |_, _| {})?;
        self.draft.record(board, analysis.bounds.exact().context("a search ended early")?)
    }

    /// Walks the games in which the solver plays `side`, and the opponent anything.
    fn follow_own_lines(&mut self, side: Side) -> Result<()> {
        let start = Board::new(Rules::FOUR_IN_A_ROW);
        let mut layer = if side == Side::First { vec![start] } else { distinct(children(&start)) };
        while let Some(ply) = layer.first().map(|board| board.moves().len()) {
            let progress = progress(format!("own lines, ply {ply}"), layer.len())?;
            let mut followed = Vec::new();
            for board in progress.wrap_iter(layer.iter()) {
                followed.extend(self.prepare_move(board)?);
            }
            layer = distinct(distinct(followed.into_iter()).iter().flat_map(children));
            self.solver.set_book(self.draft.save()?);
        }
        Ok(())
    }

    /// Records what the solver needs to move on `board`, unless it is quick enough without.
    /// Returns the positions that the recorded moves lead to.
    fn prepare_move(&mut self, board: &Board) -> Result<Vec<Board>> {
        let best = self.solver.best_moves(board, self.budget, &|| false)?;
        let is_early = board.moves().len() <= self.options.line_plies;
        if !is_early && best.nodes < self.options.slow_nodes && !self.draft.knows(board) {
            return Ok(Vec::new());
        }
        let score = best.bounds.exact().context("a search ended early")?;
        let chosen: Vec<Board> = best.cells.iter().map(|&cell| board.after(cell)).collect();
        for next in &chosen {
            self.draft.record(next, -score)?;
        }
        self.draft.record(board, score)?;
        Ok(chosen)
    }
}

/// The book so far, and its file.
struct Draft {
    path: PathBuf,
    scores: BTreeMap<u64, Score>,
    saved_at: Instant,
}

impl Draft {
    fn open(path: PathBuf) -> Result<Draft> {
        let cannot_read = || format!("cannot read {}", path.display());
        let book = match std::fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Book::EMPTY,
            bytes => {
                Book::from_bytes(bytes.with_context(cannot_read)?).with_context(cannot_read)?
            }
        };
        Ok(Draft { path, scores: book.entries().collect(), saved_at: Instant::now() })
    }

    fn knows(&self, board: &Board) -> bool {
        Book::key(board).is_some_and(|key| self.scores.contains_key(&key))
    }

    fn record(&mut self, board: &Board, score: Score) -> Result<()> {
        if board.outcome().is_none() {
            self.scores.extend(Book::key(board).map(|key| (key, score)));
        }
        if self.saved_at.elapsed() >= SAVE_EVERY {
            self.save()?;
        }
        Ok(())
    }

    /// Replaces the file in one step, so that a kill never leaves half of one.
    fn save(&mut self) -> Result<Book> {
        let book: Book = self.scores.iter().map(|(&key, &score)| (key, score)).collect();
        let path = &self.path;
        let fresh = self.path.with_added_extension("new");
        std::fs::write(&fresh, book.as_bytes())
            .and_then(|()| std::fs::rename(&fresh, path))
            .with_context(|| format!("cannot write {}", path.display()))?;
        self.saved_at = Instant::now();
        Ok(book)
    }
}

/// The unfinished games that one more move leads to.
fn children(board: &Board) -> impl Iterator<Item = Board> {
    board.legal_moves().map(|cell| board.after(cell)).filter(|next| next.outcome().is_none())
}

/// Drops repeats and mirror images, and keeps the order.
fn distinct(boards: impl Iterator<Item = Board>) -> Vec<Board> {
    let mut seen = HashSet::new();
    boards.filter(|board| seen.insert(Book::key(board))).collect()
}

fn progress(stage: String, positions: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left")?;
    let bar = ProgressBar::new(positions as u64).with_style(style);
    if bar.is_hidden() {
        eprintln!("{stage}: {positions} positions");
    }
    Ok(bar.with_message(stage))
}
