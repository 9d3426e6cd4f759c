//! The engine's part in training: games against itself, and the samples that they give.
//! `train/pipeline.py` runs it.

mod calibration;
mod file;
mod game;
mod opening;
mod samples;
mod tune;

use std::fs::{self, File};
use std::io::{BufWriter, Write, stdout};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::thread;

use ai_api::{Plugin, Rules, notation};
use anyhow::{Context, Error, Result, ensure};
use calibration::Calibration;
use clap::Parser;
use file::name;
use game::Game;
use tactician::Tactician;
use tactician::network::Network;

/// One game in this many is kept out of training, to measure the fit.
const HELD_OUT_EVERY: usize = 25;
const TRAINING_CHECKS: opening::Checks = &[(150, 300)];
const MATCH_CHECKS: opening::Checks = &[(150, 200), (3000, 120), (30_000, 80)];

#[derive(Parser)]
struct Arguments {
    #[arg(long, global = true, default_value = "gomoku", value_parser = five_in_a_row)]
    game: Rules,
    /// A network's file, in place of the bundled one
    #[arg(long, global = true)]
    network: Option<PathBuf>,
    /// Different seeds give different openings
    #[arg(long, global = true, default_value_t = 0)]
    seed: u32,
    /// How many games to play at once
    #[arg(long, global = true, default_value = "1")]
    threads: NonZero<usize>,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Add games to a file until it has enough
    Play {
        file: PathBuf,
        #[arg(long)]
        games: u64,
        /// Nodes for each move
        #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(u64).range(100..))]
        nodes: u64,
    },
    /// Fit the search's margins, in a folder; run it again to resume
    Tune {
        folder: PathBuf,
        /// Pairs of games
        #[arg(long)]
        pairs: u64,
        /// Nodes for each move
        #[arg(long, default_value_t = 4000, value_parser = clap::value_parser!(u64).range(100..))]
        nodes: u64,
    },
    /// Write the files `training` and `held-out` in a folder, from files of games
    Samples { folder: PathBuf, games: Vec<PathBuf> },
    /// Compare the chances that the search gave with the results, in files of games
    Calibration { games: Vec<PathBuf> },
    /// Print balanced openings for a match
    Openings { count: u64 },
}

fn five_in_a_row(text: &str) -> Result<Rules> {
    let rules: Rules = text.parse()?;
    let is_large = rules.width().min(rules.height()) >= 9;
    ensure!(Tactician::default().supports(rules) && is_large, "use five in a row, on 9×9 or more");
    Ok(rules)
}

fn main() -> Result<()> {
    let Arguments { game: rules, network, seed, threads, command } = Arguments::parse();
    let load = |path: &Path| Network::read(&fs::read(path)?).map_err(Error::msg);
    let own = network.map(|path| load(&path).with_context(|| name(&path))).transpose()?;
    let network = own.as_ref().unwrap_or_else(|| Network::of(rules));
    let seed = |number: u64| u64::from(seed) << 32 | number;
    let opening = |number| opening::balanced(rules, network, seed(number), TRAINING_CHECKS);
    match command {
        Command::Play { file, games, nodes } => {
            let play = |number| {
                Game::play(opening(number), network, [game::limits(nodes, seed(number)); 2])
            };
            file::complete(&file, games, threads, &play).with_context(|| name(&file))
        }
        Command::Tune { folder, pairs, nodes } => {
            let limits = game::limits(nodes, 0);
            let tuning = tune::Tuning { network, limits, opening: &opening, pairs };
            tuning.run(&folder, threads).with_context(|| name(&folder))
        }
        Command::Samples { folder, games } => write_samples(&folder, rules, &games),
        Command::Calibration { games } => {
            let mut calibration = Calibration::default();
            file::read_all(&games, rules, |_, game| {
                calibration.add(game);
                Ok(())
            })?;
            calibration.print();
            Ok(())
        }
        Command::Openings { count } => {
            for number in 0..count {
                let board = opening::balanced(rules, network, seed(number), MATCH_CHECKS);
                writeln!(stdout(), "{}", notation::format_position(&board))?;
            }
            Ok(())
        }
    }
}

fn on_threads(threads: NonZero<usize>, work: &(dyn Fn() -> Result<()> + Sync)) -> Result<()> {
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads.get()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("a game does not panic"))
    })
}

fn write_samples(folder: &Path, rules: Rules, files: &[PathBuf]) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| name(folder))?;
    let create = |name| File::create(folder.join(name)).map(BufWriter::new);
    let mut training = create("training")?;
    let mut held_out = create("held-out")?;
    let mut count = 0;
    file::read_all(files, rules, |line, game| {
        let out = if line % HELD_OUT_EVERY == 1 { &mut held_out } else { &mut training };
        count += samples::write(game, out)?;
        Ok(())
    })?;
    eprintln!("{count} positions");
    Ok(training.flush().and(held_out.flush())?)
}
