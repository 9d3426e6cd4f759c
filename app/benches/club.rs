//! `make bench-club`: collections of a real database's size, and an engine's choices in renju's openings.

#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod shared;

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Cell, PositionKey, Rules, Symmetry, notation};
use inarow_arena::take_turn;
use inarow_base::Folders;
use inarow_game::boards::turned;
use inarow_game::{Game, OpeningRule, RenjuOpening, Seat, Step, Tally, Task};
use inarow_host::{Engine, Launcher};
use inarow_store::collections::{Collections, Filter, explore};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use shared::{DATA, PROGRAM, Result};

const GAMES: usize = 150_000;
const PLAYERS: usize = 8000;
const TOURNAMENTS: usize = 3000;
const ASKED: usize = 200;
const GAMES_A_RULE: usize = 100;
const OPENING_STONES: usize = 5;
const MOVE_TIME: Duration = Duration::from_millis(20);

fn main() -> Result {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let games = Vec::from_iter((0..GAMES).map(|_| game_like_game(&mut rng)));
    for count in [GAMES / 10, GAMES] {
        collection(&games[..count], &mut rng)?;
    }
    for rule in OpeningRule::ALL.into_iter().filter(|rule| rule.is_for_renju()) {
        choices_against_chance(rule, &mut rng)?;
    }
    Ok(())
}

/// A game of 20 to 80 moves from one of the 26 openings. Its first moves are among few, as people's are.
fn game_like_game(rng: &mut Xoshiro256PlusPlus) -> Board {
    let opening = RenjuOpening::all().choose(rng).map(RenjuOpening::moves);
    let mut board = opening
        .into_iter()
        .flatten()
        .fold(Board::new(Rules::RENJU), |board, cell| board.after(cell));
    let length = rng.random_range(20..=80);
    while board.moves().len() < length && board.outcome().is_none() {
        let is_early = board.moves().len() < 10;
        let near = if is_early { board.last_move() } else { board.moves().choose(rng).copied() };
        let reach = if is_early && rng.random_ratio(4, 5) { 1 } else { 2 };
        let [across, up] = [(); 2].map(|()| rng.random_range(-reach..=reach));
        let cell = near.and_then(|it| {
            board.rules().cell_at(i32::from(it.column) + across, i32::from(it.row) + up)
        });
        if let Some(cell) = cell.filter(|&cell| board.is_legal(cell)) {
            board.play(cell);
        }
    }
    turned(&board, Symmetry::of_board(Rules::RENJU).choose(rng).unwrap_or_default())
}

fn database(games: &[Board], rng: &mut Xoshiro256PlusPlus) -> Result<String> {
    let mut text = "<?xml version=\"1.0\"?>\r\n<database><rule id=\"1\" name=\"Soosyrv-8\" category=\"1\"/>\r\n".to_owned();
    for id in 0..PLAYERS {
        write!(
            text,
            "<player id=\"{id}\" name=\"Given{id}\" surname=\"Family{id}\" country=\"1\"/>\r\n"
        )?;
    }
    for id in 0..TOURNAMENTS {
        write!(
            text,
            "<tournament id=\"{id}\" name=\"Tournament {id}\" start=\"{}-03-14\" rule=\"1\"/>\r\n",
            1990 + id % 36
        )?;
    }
    for (id, board) in games.iter().enumerate() {
        let [tournament, black, white, result] =
            [TOURNAMENTS, PLAYERS, PLAYERS, 3].map(|count| rng.random_range(0..count));
        write!(
            text,
            "<game id=\"{id}\" publisher=\"1\" tournament=\"{tournament}\" round=\"1\" rule=\"1\" black=\"{black}\" \
             white=\"{white}\" bresult=\"{}\" btime=\"\" wtime=\"\" opening=\"1\" alt=\"g7\" swap=\"R-\">\r\n\
             <move>{}</move>\r\n</game>\r\n",
            result as f32 / 2.0,
            notation::format_position(board)
        )?;
    }
    Ok(text + "</database>")
}

fn collection(games: &[Board], rng: &mut Xoshiro256PlusPlus) -> Result {
    let home = tempfile::tempdir()?;
    let text = database(games, rng)?;
    std::fs::write(home.path().join("all.rif"), &text)?;
    let (time, peak) = shared::run("collection import all.rif --name all", home.path())?;
    let size = home.path().join(DATA).join("collections/all.collection").metadata()?.len();
    println!(
        "{} games, {} MB: imported in {time:.2?} and {peak} MB, to {} MB",
        games.len(),
        text.len() / 1_000_000,
        size / 1_000_000
    );

    let asked = Vec::from_iter((0..ASKED).map(|number| {
        let moves = games[rng.random_range(0..games.len())].moves().iter().take(number % 10);
        moves.fold(Board::new(Rules::RENJU), |board, &cell| board.after(cell))
    }));
    let collection = [Collections::new(&folders(home.path())).open("all")?];
    let plain = plain_counts(games, &asked);
    let narrow =
        Filter { player: "family12".into(), years: Some(2000..=2020), ..Filter::default() };
    for (kind, filter) in [("all games", Filter::default()), ("a player and years", narrow)] {
        let mut times = Vec::new();
        for board in &asked {
            let start = Instant::now();
            let answer = explore(&collection, board, &filter, 20)?;
            times.push(start.elapsed());
            if filter == Filter::default()
                && answer.outcomes.games != plain[&PositionKey::of(board).canonical()]
            {
                return Err(format!("a wrong count in\n{board}").into());
            }
        }
        times.sort();
        println!(
            "  an answer for {kind}, with 20 listed: median {:.2?}, longest {:.2?}",
            times[ASKED / 2],
            times[ASKED - 1]
        );
    }
    let mut times = Vec::new();
    for _ in 0..21 {
        let start = Instant::now();
        Command::new(PROGRAM)
            .args(["explore", "h8", "--game", "renju"])
            .env_clear()
            .env("HOME", home.path())
            .output()?;
        times.push(start.elapsed());
    }
    times.sort();
    println!("  the whole command `explore h8`: median {:.2?}", times[10]);
    Ok(())
}

/// How many games come to each of the positions, by playing every game over.
fn plain_counts(games: &[Board], positions: &[Board]) -> HashMap<u64, u32> {
    let mut counts: HashMap<u64, u32> =
        positions.iter().map(|board| (PositionKey::of(board).canonical(), 0)).collect();
    for game in games {
        let mut key = PositionKey::new(Rules::RENJU);
        for (cell, side) in game.stones().take(10) {
            counts.entry(key.canonical()).and_modify(|count| *count += 1);
            key = key.with(cell, side);
        }
    }
    counts
}

fn folders(home: &Path) -> Folders {
    Folders { data: home.join(DATA), config: home.into(), logs: home.into(), plugins: Vec::new() }
}

/// Master plays both seats, but one of them makes every choice of the opening by chance: its swaps,
/// numbers and picks, and its stones, among the cells near the others.
fn choices_against_chance(rule: OpeningRule, rng: &mut Xoshiro256PlusPlus) -> Result {
    let home = tempfile::tempdir()?;
    let launcher = Launcher::new(
        PROGRAM.into(),
        vec!["tactician".to_owned()],
        folders(home.path()),
        Arc::new(|error| eprintln!("{error}")),
    );
    let start = || {
        Engine::start(&launcher, &"tactician:master".parse()?, Rules::RENJU)
            .map_err(Box::<dyn std::error::Error>::from)
    };
    let mut engines = [start()?, start()?];
    let mut tally = Tally::default();
    for chooser in [Seat::A, Seat::B].repeat(GAMES_A_RULE / 2) {
        let mut game = Game::opening_with(Rules::RENJU, Some(rule));
        while !game.is_over() {
            let turn = game.turn();
            let is_free = turn.task == Task::Move && game.board().moves().len() >= OPENING_STONES;
            let steps = if turn.seat == chooser || is_free {
                take_turn(
                    &mut engines[turn.seat as usize],
                    &game,
                    rng.random(),
                    Budget::of_time(MOVE_TIME),
                    &|| false,
                )?
            } else {
                Vec::from_iter(step_by_chance(&game, rng))
            };
            for step in steps {
                game.take(step, 0)?;
            }
        }
        tally.add(game.result_for(game.side_of(chooser)).ok_or("the game has no result")?);
    }
    println!("{rule}: {tally:?}, {:.0}%", 100.0 * tally.score());
    Ok(())
}

fn step_by_chance(game: &Game, rng: &mut Xoshiro256PlusPlus) -> Option<Step> {
    if let Task::Choose(choices) = game.turn().task {
        return choices.choose(rng).copied().map(Step::Choose);
    }
    let distance = |cell: Cell| game.board().moves().iter().map(|stone| stone.distance(cell)).min();
    let near = game.allowed_cells().filter(|&cell| distance(cell) <= Some(2)).choose(rng);
    near.or_else(|| game.allowed_cells().choose(rng)).map(|cell| game.step_at(cell))
}
