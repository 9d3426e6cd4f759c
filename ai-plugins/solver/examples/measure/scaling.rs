//! Measures what further threads gain, beside the most that this machine allows.
//!
//! The ways of solving take turns on each position, so a machine whose speed drifts slows all
//! alike.

use std::path::PathBuf;
use std::thread;

use anyhow::Result;

use crate::cases::{Case, Timed};
use crate::{Options, mean};

#[derive(clap::Args)]
pub struct Scaling {
    file: PathBuf,
}

impl Scaling {
    pub fn run(self, options: &Options) -> Result<()> {
        let count = options.threads.max(2);
        let on_threads = |threads| {
            let mut timed = Timed::new(options);
            timed.budget.threads = threads;
            timed.cold = true;
            timed
        };
        let mut alone = on_threads(1);
        let mut team = on_threads(count);
        let mut apart: Vec<Timed> = (0..count).map(|_| on_threads(1)).collect();
        for case in &Case::read_all(&self.file, options)? {
            case.check(alone.solve(case)?)?;
            case.check(team.solve(case)?)?;
            thread::scope(|scope| {
                for timed in &mut apart {
                    scope.spawn(|| case.check(timed.solve(case).unwrap()).unwrap());
                }
            });
        }
        let time = |timed: &Timed| mean(&timed.times.wall);
        println!("one thread: {:.1} ms a position", time(&alone));
        println!(
            "{count} in a team: {:.1} ms, {:.2} times as fast, with {:.2} times the nodes",
            time(&team),
            time(&alone) / time(&team),
            team.nodes as f64 / alone.nodes as f64
        );
        let times_apart: Vec<f64> = apart.iter().map(time).collect();
        let ceiling = f64::from(count) * time(&alone) / mean(&times_apart);
        println!("{count} apart: {ceiling:.2} times the work of one");
        Ok(())
    }
}
