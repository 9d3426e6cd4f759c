use ai_api::{Attack, Board, Finding, Proof, notation};
use inarow_game::EngineSpec;
use inarow_host::{Catalog, PluginInfo};
use inarow_record as record;
use serde::Serialize;

use super::args::{Spelling, Thinking};
use super::positions::{self, Positions};
use super::{Context, Error, Result};

#[derive(clap::Args)]
#[command(mut_arg("time", |time| time.help("Milliseconds for each position; by default 1000")))]
pub struct Args {
    #[command(flatten)]
    positions: Positions,
    #[command(flatten)]
    spelling: Spelling,
    /// Attack with fours alone, and not with every threat
    #[arg(long)]
    fours: bool,
    /// The plugin to ask; by default the bundled tactician, or else another that proves this game
    #[arg(long)]
    engine: Option<EngineSpec>,
    #[command(flatten)]
    thinking: Thinking,
}

#[derive(Serialize)]
struct Json {
    result: &'static str,
    line: Vec<String>,
    nodes: u64,
    micros: u64,
}

pub fn run(context: &Context, args: &Args) -> Result {
    let rules = args.positions.game.rules;
    let usual = || {
        context.usual(rules, |catalog: &Catalog| inarow_coach::choose_prover(catalog, rules, None))
    };
    let Some(spec) = args.engine.clone().or_else(usual) else {
        return Err(Error::bad_input(format!(
            "no plugin proves wins in {rules}: the game must be five in a row without gravity"
        )));
    };
    let mut engine = context.engine_to("prove", PluginInfo::proves, &spec, rules)?;
    let attack = if args.fours { Attack::Fours } else { Attack::Threats };
    args.positions.answer_each_text(context.output, |text| {
        let board = &record::read_position(rules, text, args.spelling.options())
            .map_err(Error::bad_input)?;
        positions::require_unfinished(board)?;
        Ok(describe(board, engine.prove(board, attack, args.thinking.budget(), &|| false)?))
    })
}

fn describe(board: &Board, Proof { finding, nodes, time }: Proof) -> (String, Json) {
    let (result, line) = match finding {
        Finding::Win(line) => ("win", line),
        Finding::NoWin => ("none", Vec::new()),
        Finding::Unknown => ("unknown", Vec::new()),
    };
    let line =
        Vec::from_iter(line.into_iter().map(|cell| notation::format_move(board.rules(), cell)));
    let text = format!("{result} {}", line.join(" ")).trim_end().to_owned();
    (text, Json { result, line, nodes, micros: time.as_micros() as u64 })
}
