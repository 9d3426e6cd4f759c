use ai_api::notation;
use clap::value_parser;
use inarow_arena::{EvenOpenings, Judge};
use inarow_game::EngineSpec;
use serde::Serialize;

use super::args::{Game, Thinking};
use super::{Context, Error, Result};

#[derive(clap::Args)]
#[command(mut_arg("time", |time| time.help("Milliseconds of analysis for each opening; by default 100")))]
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
    #[command(flatten)]
    thinking: Thinking,
}

#[derive(Serialize)]
struct Json<'a> {
    position: &'a str,
}

pub fn run(context: &Context, args: &Args) -> Result {
    let mut engine = context.coach(args.engine.as_ref(), args.game.rules)?;
    let budget = match args.thinking.nodes {
        Some(_) => engine.fit(args.thinking.budget()),
        None => args.thinking.budget_or(100),
    };
    let judge = Judge::new(&mut engine, args.thinking.seeds().draw(), &|| false);
    let plies = args.plies.map(usize::from);
    let mut openings = EvenOpenings::new(judge, plies, budget);
    for found in 0..args.count {
        let Some(board) = openings.find()? else {
            let message = format!("found only {found} balanced openings; try another --plies");
            return Err(Error::other(message));
        };
        let position = &notation::format_position(&board);
        context.output.print(position, Json { position })?;
    }
    Ok(())
}
