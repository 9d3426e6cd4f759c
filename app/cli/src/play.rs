//! `move` and `teach`.

use ai_api::{Side, notation};
use inarow_game::EngineSpec;
use serde::Serialize;

use super::args::{ENGINE_HELP, Game, Thinking};
use super::context::Context;
use super::error::{Error, Result};
use super::positions;

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Json {
    Move(String),
    Learned(Vec<String>),
}

#[derive(clap::Args)]
pub struct MoveArgs {
    #[arg(help = ENGINE_HELP)]
    pub engine: EngineSpec,
    #[arg(help = positions::HELP)]
    pub position: String,
    #[command(flatten)]
    pub game: Game,
    #[command(flatten)]
    pub thinking: Thinking,
}

pub fn choose(context: &Context, args: &MoveArgs) -> Result {
    let rules = args.game.rules;
    let mut engine = context.engine(&args.engine, rules)?;
    let mut seeds = args.thinking.seeds();
    positions::answer_each(context.output, rules, &args.position, |board| {
        positions::require_unfinished(board)?;
        let cell = engine.choose(board, seeds.draw(), args.thinking.budget(), &|| false)?;
        let text = notation::format_move(rules, cell);
        Ok((text.clone(), Json::Move(text)))
    })
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Played {
    First,
    Second,
}

#[derive(clap::Args)]
pub struct TeachArgs {
    #[arg(help = ENGINE_HELP)]
    engine: EngineSpec,
    #[arg(help = positions::HELP)]
    position: String,
    #[command(flatten)]
    game: Game,
    /// The side that the engine played
    #[arg(long = "as", value_name = "SIDE")]
    side: Played,
}

pub fn teach(context: &Context, args: &TeachArgs) -> Result {
    let mut engine = context.pupil(&args.engine, args.game.rules)?;
    let side = match args.side {
        Played::First => Side::First,
        Played::Second => Side::Second,
    };
    positions::answer_each(context.output, args.game.rules, &args.position, |board| {
        if board.outcome().is_none() {
            let moves = board.moves().len();
            return Err(Error::bad_input(format!("the game is not finished after {moves} moves")));
        }
        let learned = engine.learn(board, side)?.report;
        let text = if learned.is_empty() {
            "Nothing new was learned.".to_owned()
        } else {
            learned.join(" ")
        };
        Ok((text, Json::Learned(learned)))
    })
}
