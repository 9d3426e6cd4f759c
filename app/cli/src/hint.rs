//! `hint`.

use std::cell::RefCell;

use ai_api::notation;
use inarow_coach::{Advice, Consultation, Finding, Naming, Purpose};
use inarow_game::EngineSpec;
use serde_json::json;

use super::args::Game;
use super::failure::Failure;
use super::{Context, positions};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = positions::HELP)]
    position: String,
    #[command(flatten)]
    game: Game,
    /// The plugin that analyses, in place of the usual one for the game
    #[arg(long, value_name = "ENGINE")]
    engine: Option<EngineSpec>,
}

pub fn run(context: &Context, args: &Args) -> Result<(), Failure> {
    let rules = args.game.rules;
    let mut engine = context.coach(args.engine.as_ref(), rules)?;
    positions::answer_each(&context.output, rules, &args.position, |board| {
        positions::require_unfinished(board)?;
        engine.accepts(board)?;
        let asked =
            Consultation { coach: engine.spec(), board: board.clone(), purpose: Purpose::Hint };
        let found = RefCell::new(None);
        asked.hold(&mut engine, &|| false, &|finding| _ = found.replace(Some(finding)))?;
        let Some(Finding::Hint(advice)) = found.into_inner() else {
            return Err(Failure::other("the coach gave no move"));
        };
        let advice = Advice { naming: Naming::BY_CELL, ..advice };
        let json = json!({
            "move": notation::format_move(rules, advice.cell),
            "reason": advice.to_string(),
            "motif": advice.motif,
            "cells": Vec::from_iter(advice.diagram.marks.iter().map(|(cell, _)| cell.to_string())),
        });
        Ok((advice.to_string(), json))
    })
}
