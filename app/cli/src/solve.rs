use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Cell, Rules, Solution, SolveOptions, notation};
use inarow_game::EngineSpec;
use inarow_host::{Catalog, Engine, PluginInfo};
use inarow_record as record;
use itertools::Itertools;
use serde::Serialize;

use super::args::{Spelling, Thinking};
use super::positions::{self, Positions};
use super::{Context, Error, Result};

#[derive(clap::Args)]
#[command(mut_arg("time", |time| time.help("Milliseconds for each position; by default, as long as it takes")))]
pub struct Args {
    #[command(flatten)]
    positions: Positions,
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
    #[command(flatten)]
    thinking: Thinking,
}

#[derive(Serialize)]
struct Json {
    position: String,
    score: Option<i32>,
    proven: bool,
    at_least: Option<i32>,
    at_most: Option<i32>,
    nodes: u64,
    micros: u64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    scores: Vec<Option<i32>>,
}

pub fn run(context: &Context, args: &Args) -> Result {
    let rules = args.positions.game.rules;
    let mut engine = find_solver(context, args.engine.as_ref(), rules)?;
    let budget = args.thinking.budget_or(u32::MAX);
    let mut options = SolveOptions::default();
    options.no_book = args.no_book;
    options.cold = args.cold;
    args.positions.answer_each_text(context.output, |text| {
        let read = record::read_position(rules, text, args.spelling.options());
        let board = &read.map_err(Error::bad_input)?;
        positions::require_unfinished(board)?;
        let scores = if args.each {
            solve_each(&mut engine, board, budget, options)?
        } else {
            vec![Some(engine.solve(board, budget, options)?)]
        };
        Ok(describe(board, &scores, args.each))
    })
}

fn find_solver(context: &Context, named: Option<&EngineSpec>, rules: Rules) -> Result<Engine> {
    let solver_in = |catalog: &Catalog| {
        let found = catalog.supporting(rules).find(|listing| listing.info.solves())?;
        Some(EngineSpec::new(&found.info.id, None))
    };
    let Some(spec) = named.cloned().or_else(|| context.usual(rules, solver_in)) else {
        return Err(Error::bad_input(format!(
            "no plugin can solve {rules}: the board is too large, or the game has the exact, renju or Caro rule"
        )));
    };
    context.engine_to("solve", PluginInfo::solves, &spec, rules)
}

/// What each move scores for the side that makes it. They share the table and the time.
fn solve_each(
    engine: &mut Engine,
    board: &Board,
    budget: Budget,
    mut options: SolveOptions,
) -> Result<Vec<Option<Solution>>> {
    let rules = board.rules();
    let start = Instant::now();
    let places: Vec<Option<Cell>> = if rules.gravity() {
        (0..rules.width()).map(|column| board.landing(column)).collect()
    } else {
        rules.cells().map(|cell| board.is_legal(cell).then_some(cell)).collect()
    };
    let mut solve_after = |cell| {
        let mut left = budget;
        left.time = budget.time.saturating_sub(start.elapsed());
        let found = engine.solve(&board.after(cell), left, options)?;
        options.cold = false;
        Ok(Solution { at_least: -found.at_most, at_most: -found.at_least, ..found })
    };
    places.into_iter().map(|place| place.map(&mut solve_after).transpose()).collect()
}

fn describe(board: &Board, scores: &[Option<Solution>], each: bool) -> (String, Json) {
    let found = || scores.iter().flatten();
    let word = |score: &Option<Solution>| match score {
        None => "x".to_owned(),
        Some(score) if score.exact().is_some() => score.at_least.to_string(),
        Some(score) => format!("{}..{}", score.at_least, score.at_most),
    };
    let at_least = found().map(|score| score.at_least).max();
    let at_most = found().map(|score| score.at_most).max();
    let json = Json {
        position: notation::format_position(board),
        score: if at_least == at_most { at_least } else { None },
        proven: found().all(|score| score.exact().is_some()),
        at_least,
        at_most,
        nodes: found().map(|score| score.nodes).sum(),
        micros: found().map(|score| score.time).sum::<Duration>().as_micros() as u64,
        scores: if each {
            scores.iter().map(|it| it.and_then(Solution::exact)).collect()
        } else {
            vec![]
        },
    };
    let doubt = if json.proven { "" } else { " (not proven)" };
    (format!("{} {}{doubt}", json.position, scores.iter().map(word).join(" ")), json)
}
