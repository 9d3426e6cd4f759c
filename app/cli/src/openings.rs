//! `openings`.

use std::time::Duration;

use ai_api::{Budget, notation};
use clap::value_parser;
use inarow_arena::{EvenOpenings, Judge};
use inarow_game::{EngineSpec, Seeds};
use serde_json::json;

use super::Context;
use super::args::Game;
use super::failure::Failure;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: Game,
    /// How many openings
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// The moves in each; by default 3 to 6, and fewer on a small board
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=40))]
    plies: Option<u8>,
    /// The plugin that judges them, in place of the usual one for the game
    #[arg(long, value_name = "ENGINE")]
    engine: Option<EngineSpec>,
    /// Milliseconds of analysis for each opening that is printed
    #[arg(long, value_name = "MS", default_value_t = 100)]
    time: u32,
    /// Makes the run repeatable, unless a clock cuts a search short
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(context: &Context, args: &Args) -> Result<(), Failure> {
    let Args { game: Game { rules }, count, plies, ref engine, time, seed } = *args;
    let mut engine = context.coach(engine.as_ref(), rules)?;
    let judge = Judge::new(&mut engine, Seeds::new(seed).draw(), &|| false);
    let budget = Budget::of_time(Duration::from_millis(time.into()));
    let mut openings = EvenOpenings::new(judge, plies.map(usize::from), budget);
    for found in 0..count {
        let too_few = || format!("found only {found} balanced openings; try another --plies");
        let board = openings.find()?.ok_or_else(|| Failure::other(too_few()))?;
        let position = notation::format_position(&board);
        context.output.print(&position, json!({ "position": position }))?;
    }
    Ok(())
}
