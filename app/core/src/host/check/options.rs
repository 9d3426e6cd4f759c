//! The check of the options extension.

use ai_api::Budget;

use super::moves::{QUICK, early};
use super::{Bench, Case, Checked, Outcome};
use crate::game::EngineSpec;

/// The strongest level must move with each option at each of its extremes.
pub(super) fn options(bench: &Bench) -> Checked {
    let (rules, mut tried) = (bench.games[0], Vec::new());
    for option in &bench.info.options {
        for (value, board) in option.extremes().into_iter().zip(early(rules).into_iter().cycle()) {
            let options = vec![(option.id.clone(), option.spell(value))];
            let engine = EngineSpec { options, ..bench.spec(bench.strongest()[0]) };
            let case =
                Case { command: "move", engine, board, budget: Budget::of_time(QUICK), seed: 1 };
            case.ask(&mut bench.start(&case.engine, rules).map_err(|error| case.blame(error))?)?;
        }
        tried.push(option.id.as_str());
    }
    Ok(match tried.is_empty() {
        true => Outcome::Skipped("it has none"),
        false => Outcome::Passed(format!("{}, at each extreme", tried.join(", "))),
    })
}
