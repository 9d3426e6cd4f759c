//! Checks the solver, or the book, against files of positions with known scores.

mod common;

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use ai_api::Rules;
use anyhow::{Result, ensure};
use clap::Parser;
use common::{Case, Resources, cpu_time, millis, read_cases};
use solver::{Book, Score, Solver};

#[derive(Parser)]
#[command(about = "Checks scores against files whose lines are `MOVES SCORE`")]
struct Options {
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[arg(long, default_value = "connect4")]
    game: Rules,
    /// Read only this many lines of each file.
    #[arg(long)]
    lines: Option<usize>,
    /// Look each position up in the bundled book. Otherwise it is searched, with no book.
    #[arg(long)]
    book: bool,
    /// Empty the table before each position.
    #[arg(long)]
    cold: bool,
    /// Search without vector instructions.
    #[arg(long)]
    portable: bool,
    #[command(flatten)]
    resources: Resources,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut wrong = 0;
    for path in &options.files {
        let cases = read_cases(path, options.game, options.lines)?;
        let scores = if options.book {
            cases.iter().map(|case| Book::BUNDLED.score(&case.board)).collect()
        } else {
            search(&cases, &options)?
        };
        wrong += report(path, &cases, &scores)?;
    }
    ensure!(wrong == 0, "{wrong} scores are wrong or missing");
    Ok(())
}

fn search(cases: &[Case], options: &Options) -> Result<Vec<Option<Score>>> {
    let budget = options.resources.budget();
    let mut solver = Solver::with_book(Book::EMPTY);
    solver.set_vectors(!options.portable);
    let (mut scores, mut nodes) = (Vec::new(), 0);
    let (mut wall, mut cpu) = (Duration::ZERO, Duration::ZERO);
    for case in cases {
        if options.cold || scores.is_empty() {
            solver.empty_table(options.game, budget)?;
        }
        let start = (Instant::now(), cpu_time());
        let solution = solver.solve(&case.board, budget, &|| false)?;
        cpu += cpu_time() - start.1;
        wall += start.0.elapsed();
        nodes += solution.nodes;
        scores.push(solution.bounds.exact());
    }
    let count = cases.len() as f64;
    let (wall, cpu, nodes) = (millis(wall) / count, millis(cpu) / count, nodes as f64 / count);
    writeln!(stdout(), "mean: {wall:.4} ms on the clock, {cpu:.4} ms of CPU, {nodes:.0} nodes")?;
    Ok(scores)
}

/// Returns how many scores are wrong.
fn report(path: &Path, cases: &[Case], scores: &[Option<Score>]) -> Result<usize> {
    let mut wrong = 0;
    for (case, found) in
        cases.iter().zip(scores).filter(|(case, found)| **found != Some(case.score))
    {
        let found = found.map_or("none".to_owned(), |score| score.to_string());
        eprintln!("{:?}: expected {}, found {found}", case.moves, case.score);
        wrong += 1;
    }
    writeln!(stdout(), "{}: {} of {} agree", path.display(), cases.len() - wrong, cases.len())?;
    Ok(wrong)
}
