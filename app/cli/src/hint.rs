use std::cell::RefCell;

use ai_api::notation;
use inarow_coach::{Consultation, Finding, Motif, Purpose};
use inarow_game::EngineSpec;
use serde::Serialize;

use super::positions::{self, Positions};
use super::{Context, Error, Result, voice};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    positions: Positions,
    /// The plugin that analyses, in place of the usual one for the game
    #[arg(long, value_name = "ENGINE")]
    engine: Option<EngineSpec>,
}

#[derive(Serialize)]
struct Json {
    r#move: String,
    reason: String,
    motif: Option<Motif>,
    cells: Vec<String>,
}

pub fn run(context: &Context, args: &Args) -> Result {
    let rules = args.positions.game.rules;
    let mut engine = context.coach(args.engine.as_ref(), rules)?;
    args.positions.answer_each(context.output, |board| {
        positions::require_unfinished(board)?;
        engine.accepts(board)?;
        let asked =
            Consultation { coach: engine.spec(), board: board.clone(), purpose: Purpose::Hint };
        let found = RefCell::new(None);
        asked.hold(&mut engine, &|| false, &|finding| *found.borrow_mut() = Some(finding))?;
        let Some(Finding::Hint(advice)) = found.into_inner() else {
            return Err(Error::other("the coach gave no move"));
        };
        let reason =
            advice.recommendation(&voice::speaking_to(Some(board.to_move()), rules, false));
        let json = Json {
            r#move: notation::format_move(rules, advice.cell),
            reason: reason.clone(),
            motif: advice.motif,
            cells: advice.diagram.marks.iter().map(|(cell, _)| cell.to_string()).collect(),
        };
        Ok((reason, json))
    })
}
