//! `move` and `teach`.

use ai_api::{Side, notation};
use inarow_game::EngineSpec;
use serde::Serialize;

use super::args::{ENGINE_HELP, Thinking};
use super::positions::{self, Positions};
use super::{Context, Error, Result};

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
    #[command(flatten)]
    pub positions: Positions,
    #[command(flatten)]
    pub thinking: Thinking,
}

pub fn choose(context: &Context, args: &MoveArgs) -> Result {
    let rules = args.positions.game.rules;
    let mut engine = context.engine(&args.engine, rules)?;
    let mut seeds = args.thinking.seeds();
    args.positions.answer_each(context.output, |board| {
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
    #[command(flatten)]
    positions: Positions,
    /// The side that the engine played
    #[arg(long = "as", value_name = "SIDE")]
    side: Played,
}

pub fn teach(context: &Context, args: &TeachArgs) -> Result {
    let mut engine = context.pupil(&args.engine, args.positions.game.rules)?;
    let side = match args.side {
        Played::First => Side::First,
        Played::Second => Side::Second,
    };
    args.positions.answer_each(context.output, |board| {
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
