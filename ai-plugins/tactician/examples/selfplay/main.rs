//! The engine's part in training: games against itself, and the samples that they give.
//! `train/pipeline.py` runs it.

mod game;
mod opening;
mod samples;
mod tune;

use std::fs::{self, File, OpenOptions};
use std::io::{BufWriter, Read, Write, stdout};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use ai_api::{Budget, Plugin, Rules, notation};
use anyhow::{Context, Error, Result, ensure};
use clap::Parser;
use game::Game;
use tactician::Tactician;
use tactician::network::Network;
use tactician::search::Limits;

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
        /// For each move
        #[arg(long, default_value_t = 3000, value_parser = clap::value_parser!(u64).range(100..))]
        nodes: u64,
    },
    /// Fit the search's margins, in a folder; run it again to resume
    Tune {
        folder: PathBuf,
        /// Of games
        #[arg(long)]
        pairs: u64,
        /// Milliseconds for each move
        #[arg(long, default_value_t = 5)]
        time: u64,
    },
    /// Write the files `training` and `held-out` in a folder, from files of games
    Samples { folder: PathBuf, games: Vec<PathBuf> },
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
            complete(&file, games, threads, &play).with_context(|| name(&file))
        }
        Command::Tune { folder, pairs, time } => {
            let limits = Limits::of(Budget::of_time(Duration::from_millis(time)));
            let tuning = tune::Tuning { network, limits, opening: &opening, pairs };
            tuning.run(&folder, threads).with_context(|| name(&folder))
        }
        Command::Samples { folder, games } => write_samples(&folder, rules, &games),
        Command::Openings { count } => (0..count).try_for_each(|number| {
            let board = opening::balanced(rules, network, seed(number), MATCH_CHECKS);
            Ok(writeln!(stdout(), "{}", notation::format_position(&board))?)
        }),
    }
}

fn name(path: &Path) -> String {
    path.display().to_string()
}

/// An interrupted run may have left half a line.
fn whole_lines(text: &str) -> &str {
    &text[..text.rfind('\n').map_or(0, |end| end + 1)]
}

fn complete(
    path: &Path,
    count: u64,
    threads: NonZero<usize>,
    play: &(dyn Fn(u64) -> Game + Sync),
) -> Result<()> {
    let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
    let mut text = String::new();
    file.read_to_string(&mut text)?;
    file.set_len(whole_lines(&text).len() as u64)?;
    let next = AtomicU64::new(whole_lines(&text).lines().count() as u64);
    let work = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let mut games = numbers.take_while(|&number| number < count).map(play);
        games.try_for_each(|game| Ok((&file).write_all(format!("{game}\n").as_bytes())?))
    };
    on_threads(threads, &work)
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
    let (mut training, mut held_out, mut count) = (create("training")?, create("held-out")?, 0);
    for path in files {
        let text = fs::read_to_string(path).with_context(|| name(path))?;
        for (line, number) in whole_lines(&text).lines().zip(1..) {
            let at = || format!("{}, line {number}", path.display());
            let game: Game = line.parse().with_context(at)?;
            ensure!(game.board.rules() == rules, "{}: it is not a game of {rules}", at());
            let out = if number % HELD_OUT_EVERY == 1 { &mut held_out } else { &mut training };
            count += samples::write(&game, out)?;
        }
    }
    eprintln!("{count} positions");
    Ok(training.flush().and(held_out.flush())?)
}
