//! `make bench-window [PEER=COMMAND]`: the window's figures in docs/performance.md, under Xvfb with
//! the cairo renderer. Run it on an idle machine.

mod frames;
mod screen;

use std::process::Command;
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use ai_api::{Board, BySide, Rules};
use inarow_core::Folders;
use inarow_core::game::EngineSpec;
use inarow_core::play::session::{Aids, FinishedGame, Seat};
use inarow_core::store::History;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use screen::{Running, Screen};
use tempfile::TempDir;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const PROGRAM: &str = env!("CARGO_BIN_EXE_inarow");
const ROUNDS: usize = 21;
const STORED_GAMES: usize = 100_000;
/// Long enough for the plugins to have been listed.
const SETTLING: Duration = Duration::from_millis(700);

fn main() -> Result {
    let argument = std::env::args().skip(1).find(|argument| argument != "--bench");
    if argument.as_deref() == Some(frames::ARGUMENT) {
        return frames::measure();
    }
    let (screen, empty, full) = (Screen::start()?, tempfile::tempdir()?, tempfile::tempdir()?);
    fill_history(&full)?;
    let mut rivals = vec![("inarow", PROGRAM, &empty), ("inarow, full history", PROGRAM, &full)];
    rivals.extend(argument.as_deref().map(|peer| (peer, peer, &empty)));
    start_up(&screen, &rivals)?;
    opening_of_history(&screen, &full)?;
    screen.command(std::env::current_exe()?, &empty).arg(frames::ARGUMENT).status()?;
    Ok(())
}

/// The median, the least and the most.
fn spread(mut times: Vec<Duration>) -> (Duration, String) {
    times.sort();
    let median = times[times.len() / 2];
    (median, format!("median {median:.1?} ({:.1?} to {:.1?})", times[0], times[times.len() - 1]))
}

fn random_game(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Board {
    let mut board = Board::new(rules);
    while let Some(cell) = board.legal_moves().choose(rng) {
        board.play(cell);
    }
    board
}

/// Random games, of four in a row and gomoku by turns.
fn fill_history(home: &TempDir) -> Result {
    let folders =
        Folders { data: home.path().join(".local/share/inarow"), ..Folders::from_environment() };
    let history = History::new(&folders, Arc::new(|error| eprintln!("{error}")));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut game = |number: usize| {
        let (rules, plugin) =
            [(Rules::GOMOKU, "tactician"), (Rules::FOUR_IN_A_ROW, "solver")][number % 2];
        let seats =
            BySide::new(Seat::Person, Seat::Engine(EngineSpec::new(plugin, Some("normal"))));
        FinishedGame { board: random_game(rules, &mut rng), seats, aids: Aids::default() }
    };
    let batch: Vec<FinishedGame> = (0..1000).map(&mut game).collect();
    (0..STORED_GAMES / batch.len()).try_for_each(|_| history.keep(&batch))?;
    let size = std::fs::metadata(folders.data.join("history.redb"))?.len();
    println!("a history of {} games: {} MB", history.count()?, size / 1_000_000);
    Ok(())
}

/// From the start of the process to its first pixels on the screen, by turns.
fn start_up(screen: &Screen, rivals: &[(&str, &str, &TempDir)]) -> Result {
    let (mut times, mut memory) = (vec![Vec::new(); rivals.len()], vec![0; rivals.len()]);
    for round in 0..=ROUNDS {
        for (index, (_, program, home)) in rivals.iter().enumerate() {
            let start = Instant::now();
            let running = Running::start(&mut screen.command(program, home))?;
            screen.wait_for(screen::is_lit)?;
            // The first round fills the caches.
            times[index].extend((round > 0).then(|| start.elapsed()));
            sleep(SETTLING);
            memory[index] = memory[index].max(running.peak_kib()?);
            drop(running);
            screen.wait_for(|pixels| !screen::is_lit(pixels))?;
        }
    }
    let spreads: Vec<_> = times.into_iter().map(spread).collect();
    for (((name, ..), (median, spread)), kib) in rivals.iter().zip(&spreads).zip(memory) {
        let ratio = median.div_duration_f64(spreads[0].0);
        println!(
            "{name} starts in {spread}, {ratio:.2} of the first; at most {} MB",
            kib * 1024 / 1_000_000
        );
    }
    Ok(())
}

/// From the key press to the blue of a listed game's picture. The time includes starting xdotool.
fn opening_of_history(screen: &Screen, home: &TempDir) -> Result {
    let xdotool = |words: &str| -> Result<_> {
        let mut command: Command = screen.command("xdotool", home);
        Ok(command.args(words.split(' ')).output()?)
    };
    let mut times = Vec::new();
    for _ in 0..ROUNDS / 2 {
        let running = Running::start(&mut screen.command(PROGRAM, home))?;
        screen.wait_for(screen::is_lit)?;
        sleep(2 * SETTLING);
        xdotool("search --onlyvisible --name ^In.a.Row$ windowfocus --sync")?;
        let start = Instant::now();
        xdotool("key --delay 0 ctrl+shift+h")?;
        screen.wait_for(screen::shows_a_rack)?;
        times.push(start.elapsed());
        drop(running);
        screen.wait_for(|pixels| !screen::is_lit(pixels))?;
    }
    println!("History, opened for the first time in a run: {}", spread(times).1);
    Ok(())
}
