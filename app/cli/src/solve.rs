//! `solve`.

use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Cell, Rules, Solution, SolveOptions, notation};
use clap::value_parser;
use inarow_game::EngineSpec;
use inarow_host::{Catalog, Engine};
use inarow_record as record;
use serde_json::{Value, json};

use super::args::{Game, Spelling};
use super::failure::Failure;
use super::{Context, positions};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = positions::HELP)]
    position: String,
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    spelling: Spelling,
    /// A score for each column, or without gravity for each cell from a1; x where it is full
    #[arg(long)]
    each: bool,
    /// Search without the opening book
    #[arg(long)]
    no_book: bool,
    /// Empty the table before each position
    #[arg(long)]
    cold: bool,
    /// The plugin to ask; by default the bundled solver, or else another that solves this game
    #[arg(long)]
    engine: Option<EngineSpec>,
    /// Milliseconds for each position; by default, as long as it takes
    #[arg(long, value_name = "MS")]
    time: Option<u32>,
    /// Accepted like the other commands; a score does not depend on it
    #[arg(long, value_name = "N", hide = true)]
    seed: Option<u64>,
    /// Threads to search on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1024))]
    threads: u32,
}

pub fn run(context: &Context, args: &Args) -> Result<(), Failure> {
    let rules = args.game.rules;
    let mut engine = find_solver(context, args.engine.as_ref(), rules)?;
    let mut budget = Budget::of_time(Duration::from_millis(args.time.unwrap_or(u32::MAX).into()));
    let mut options = SolveOptions::default();
    (budget.threads, options.no_book, options.cold) = (args.threads, args.no_book, args.cold);
    positions::answer_each_text(&context.output, &args.position, |text| {
        let read = record::read_position(rules, text, args.spelling.options());
        let board = &read.map_err(Failure::bad_input)?;
        positions::require_unfinished(board)?;
        let scores = if args.each {
            solve_each(&mut engine, board, budget, options)?
        } else {
            vec![Some(engine.solve(board, budget, options)?)]
        };
        Ok(describe(board, &scores, args.each))
    })
}

fn find_solver(
    context: &Context,
    named: Option<&EngineSpec>,
    rules: Rules,
) -> Result<Engine, Failure> {
    let solver_in = |catalog: Catalog| {
        let found = catalog.supporting(rules).find(|listing| listing.info.solves());
        found.map(|listing| EngineSpec::new(&listing.info.id, None))
    };
    // A score is shown as proven, so no file gets to give it in the bundled solver's place.
    let first = || {
        solver_in(Catalog::of_bundled_ids(&context.launcher, &[rules]))
            .or_else(|| solver_in(Catalog::survey(&context.launcher, &[rules])))
    };
    let spec = named.cloned().or_else(first).ok_or_else(|| {
        Failure::bad_input(format!(
            "no plugin can solve {rules}: the board is too large, or the game has the exact, renju or Caro rule"
        ))
    })?;
    let engine = context.engine(&spec, rules)?;
    if engine.info().solves() {
        Ok(engine)
    } else {
        Err(Failure::bad_input(format!("{} does not solve", engine.info().id)))
    }
}

/// What each move scores for the side that makes it. They share the table and the time.
fn solve_each(
    engine: &mut Engine,
    board: &Board,
    budget: Budget,
    mut options: SolveOptions,
) -> Result<Vec<Option<Solution>>, Failure> {
    let (rules, start) = (board.rules(), Instant::now());
    let places: Vec<Option<Cell>> = if rules.gravity() {
        (0..rules.width()).map(|column| board.landing(column)).collect()
    } else {
        rules.cells().map(|cell| board.is_legal(cell).then_some(cell)).collect()
    };
    let mut solve_after = |cell| {
        let (mut after, mut left) = (board.clone(), budget);
        after.play(cell);
        left.time = budget.time.saturating_sub(start.elapsed());
        let found = engine.solve(&after, left, options)?;
        options.cold = false;
        Ok(Solution { at_least: -found.at_most, at_most: -found.at_least, ..found })
    };
    places.into_iter().map(|place| place.map(&mut solve_after).transpose()).collect()
}

fn describe(board: &Board, scores: &[Option<Solution>], each: bool) -> (String, Value) {
    let found = || scores.iter().flatten();
    let word = |score: &Option<Solution>| match score {
        None => "x".to_owned(),
        Some(score) => score.exact().map_or_else(
            || format!("{}..{}", score.at_least, score.at_most),
            |exact| exact.to_string(),
        ),
    };
    let proven = found().all(|score| score.exact().is_some());
    let position = notation::format_position(board);
    let words: Vec<String> = scores.iter().map(word).collect();
    let text =
        format!("{position} {}{}", words.join(" "), if proven { "" } else { " (not proven)" });

    let (at_least, at_most) =
        (found().map(|score| score.at_least).max(), found().map(|score| score.at_most).max());
    let mut value = json!({
        "position": position,
        "score": at_least.filter(|_| at_least == at_most),
        "proven": proven,
        "at_least": at_least,
        "at_most": at_most,
        "nodes": found().map(|score| score.nodes).sum::<u64>(),
        "micros": found().map(|score| score.time).sum::<Duration>().as_micros() as u64,
    });
    if each {
        value["scores"] = scores.iter().map(|score| score.and_then(Solution::exact)).collect();
    }
    (text, value)
}
