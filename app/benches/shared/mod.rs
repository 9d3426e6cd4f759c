//! What several benchmarks need.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use ai_api::{Board, Rules, notation};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use serde_json::json;

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_inarow");
pub const STORED_GAMES: u64 = 100_000;
pub const DATA: &str = ".local/share/inarow";

pub fn random_game(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Board {
    let mut board = Board::new(rules);
    while let Some(cell) = board.legal_moves().choose(rng) {
        board.play(cell);
    }
    board
}

/// The history of release 0.1.0, with random games of gomoku and four in a row by turns.
pub fn write_old_history(home: &Path) -> Result {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let kinds = [(Rules::GOMOKU, "tactician:normal"), (Rules::FOUR_IN_A_ROW, "solver:normal")];
    let games = Vec::from_iter(kinds.into_iter().cycle().take(1000).map(|(rules, engine)| {
        let moves = notation::format_position(&random_game(rules, &mut rng));
        json!({ "game": rules, "moves": moves, "engines": { "first": null, "second": engine } })
    }));
    std::fs::create_dir_all(home.join(DATA))?;
    let database = redb::Database::create(home.join(DATA).join("history.redb"))?;
    let transaction = database.begin_write()?;
    transaction.open_table(redb::TableDefinition::<&str, u32>::new("meta"))?.insert("schema", 1)?;
    let mut rows = transaction.open_table(redb::TableDefinition::<u64, &str>::new("games"))?;
    for (number, mut game) in (0..STORED_GAMES).zip(games.into_iter().cycle()) {
        game["ended"] = (1_700_000_000 + 300 * number).into();
        rows.insert(number, &*game.to_string())?;
    }
    drop(rows);
    Ok(transaction.commit()?)
}

/// The most memory that a running process has had so far.
pub fn peak_megabytes(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kib: u64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kib * 1024 / 1_000_000)
}

/// Runs a command, and returns its time and its peak memory in MB.
pub fn run(words: &str, home: &Path) -> Result<(Duration, u64)> {
    let mut command = Command::new(PROGRAM);
    command.args(words.split(' ')).env_clear().env("HOME", home).current_dir(home);
    let start = Instant::now();
    let mut child = command.stdout(Stdio::null()).spawn()?;
    let mut peak = 0;
    loop {
        peak = peak_megabytes(child.id()).unwrap_or(peak);
        match child.try_wait()? {
            Some(status) if status.success() => return Ok((start.elapsed(), peak)),
            Some(status) => return Err(format!("{words}: {status}").into()),
            None => std::thread::sleep(Duration::from_millis(2)),
        }
    }
}
