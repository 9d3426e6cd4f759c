//! Measures the solver: its scores, its speed and its play.

mod cases;
mod check;
mod latency;
mod play;
mod scaling;
mod side_by_side;

use std::time::{Duration, Instant};

use ai_api::{Budget, Rules};
use anyhow::Result;
use clap::Parser;
use rustix::time::{ClockId, clock_gettime};

/// Files hold a position a line, as `MOVES SCORE`, where `-` is the empty board.
#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    options: Options,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Args)]
struct Options {
    #[arg(long, global = true, default_value = "connect4")]
    game: Rules,
    /// Read only this many lines of each file
    #[arg(long, global = true)]
    lines: Option<usize>,
    /// Empty this solver's table before each position of a file
    #[arg(long, global = true)]
    cold: bool,
    #[arg(long, global = true, default_value_t = 1)]
    seed: u64,
    #[arg(long, global = true, default_value_t = 1)]
    threads: u32,
    /// The memory for tables
    #[arg(long, global = true, default_value_t = 64)]
    mebibytes: u32,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Check scores against files
    Check(check::Check),
    /// Time this solver, with no book, beside others
    SideBySide(side_by_side::SideBySide),
    /// Time one thread, several in a team, and as many that work apart
    Scaling(scaling::Scaling),
    /// Time the analysis of random positions, and cancelling
    Latency(latency::Latency),
    /// Play a level against opponents, and report its score and its move times
    Play(play::Play),
}

impl Options {
    fn budget(&self) -> Budget {
        let mut budget = Budget::default();
        budget.threads = self.threads;
        budget.memory = u64::from(self.mebibytes) << 20;
        budget
    }
}

fn main() -> Result<()> {
    let Arguments { options, command } = Arguments::parse();
    match command {
        Command::Check(command) => command.run(&options),
        Command::SideBySide(command) => command.run(&options),
        Command::Scaling(command) => command.run(&options),
        Command::Latency(command) => command.run(&options),
        Command::Play(command) => command.run(&options),
    }
}

/// The milliseconds that each of some pieces of work took, on the clock and on the processor.
#[derive(Default)]
struct Times {
    wall: Vec<f64>,
    cpu: Vec<f64>,
}

impl Times {
    fn of<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let cpu_time =
            || Duration::try_from(clock_gettime(ClockId::ProcessCPUTime)).unwrap_or_default();
        let start = Instant::now();
        let cpu_start = cpu_time();
        let result = work();
        self.cpu.push(millis(cpu_time() - cpu_start));
        self.wall.push(millis(start.elapsed()));
        result
    }

    fn print(&mut self, subject: &str) {
        println!("{subject} on the clock: {}", spread(&mut self.wall));
        println!("{subject} in CPU time: {}", spread(&mut self.cpu));
    }
}

fn millis(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

/// The median, the 95th and 99th percentile and the longest of `times`.
fn spread(times: &mut [f64]) -> String {
    times.sort_by(f64::total_cmp);
    let at = |percent: usize| {
        let rank = (times.len() * percent).div_ceil(100).saturating_sub(1);
        times.get(rank).copied().unwrap_or(f64::NAN)
    };
    format!("median {:.2}, 95% {:.2}, 99% {:.2}, longest {:.2} ms", at(50), at(95), at(99), at(100))
}
