//! Checks the solver, or the book, against positions with known scores.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use solver::Book;

use crate::cases::{Case, Timed};
use crate::{Options, mean};

#[derive(clap::Args)]
pub struct Check {
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Look each position up in the bundled book, and do not search
    #[arg(long)]
    book: bool,
    /// Search without vector instructions
    #[arg(long)]
    portable: bool,
}

impl Check {
    pub fn run(self, options: &Options) -> Result<()> {
        let mut wrong = 0;
        for path in &self.files {
            let cases = Case::read_all(path, options)?;
            let mut timed = Timed::new(options);
            timed.solver.set_vectors(!self.portable);
            let mut right = 0;
            for case in &cases {
                let found =
                    if self.book { Book::BUNDLED.score(&case.board) } else { timed.solve(case)? };
                match case.check(found) {
                    Ok(()) => right += 1,
                    Err(error) => eprintln!("{error}"),
                }
            }
            if !self.book {
                let wall = mean(&timed.times.wall);
                let cpu = mean(&timed.times.cpu);
                let nodes = timed.nodes / cases.len() as u64;
                println!("mean: {wall:.4} ms on the clock, {cpu:.4} ms of CPU, {nodes} nodes");
            }
            println!("{}: {right} of {} agree", path.display(), cases.len());
            wrong += cases.len() - right;
        }
        ensure!(wrong == 0, "{wrong} scores are wrong or missing");
        Ok(())
    }
}
