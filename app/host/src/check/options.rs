//! The check of the options extension.

use ai_api::Budget;

use super::moves::{QUICK, early};
use super::{Candidate, Case, Checked, Outcome};
use inarow_game::EngineSpec;

/// The strongest level must move with each option at each of its extremes.
pub(super) fn options(candidate: &Candidate) -> Checked {
    let (rules, mut tried) = (candidate.games[0], Vec::new());
    for option in &candidate.info.options {
        for (value, board) in option.extremes().into_iter().zip(early(rules).into_iter().cycle()) {
            let options = vec![(option.id.clone(), option.spell(value))];
            let engine = EngineSpec { options, ..candidate.spec(candidate.strongest()[0]) };
            let case =
                Case { command: "move", engine, board, budget: Budget::of_time(QUICK), seed: 1 };
            case.ask(
                &mut candidate.start(&case.engine, rules).map_err(|error| case.blame(error))?,
            )?;
        }
        tried.push(option.id.as_str());
    }
    Ok(match tried.is_empty() {
        true => Outcome::Skipped("it has none"),
        false => Outcome::Passed(format!("{}, at each extreme", tried.join(", "))),
    })
}
