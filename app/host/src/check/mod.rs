//! Checks that a plugin keeps the ABI, and says how to see and mend each error.

mod advice;
mod candidate;
mod episodes;
mod knowledge;
mod moves;
mod search;
mod set_ups;

use std::sync::Arc;

use ai_api::Rules;
use candidate::Candidate;
pub use candidate::{Case, CheckError, Outcome};
use inarow_base::Folders;
use inarow_game::EngineSpec;
use inarow_store::Knowledge;
use itertools::Itertools;

use crate::launcher::claims_in;
use crate::{EngineError, Fault, FileKind, Launcher, Listing, PluginError, PluginInfo};

/// The games that are tried besides the named ones: the extremes, rectangles, and each switch.
const ODD_GAMES: &str = "4x4x4 3x9x5 9x4x3,gravity 3x3x3,gravity 6x5x4,gravity,exact 12x8x5,exact 26x26x5 26x26x26,gravity";
/// The boards of Gomocup's leagues. Many engines accept other sizes, and then fail on them.
const GOMOCUP_GAMES: &str = "gomoku 20x20x5";

/// Runs every check on `plugin`, and gives `report` each one's name and outcome. The plugin is
/// tried on `game`, or else on the games that its kind is meant for.
pub fn check(
    launcher: &Launcher,
    plugin: &EngineSpec,
    game: Option<Rules>,
    mut report: impl FnMut(&'static str, Outcome),
) -> Result<(), EngineError> {
    let scratch = tempfile::tempdir().map_err(|error| {
        PluginError::new(&plugin.to_string(), Fault::CannotStart(error.to_string()))
    })?;
    let folders = Folders { data: scratch.path().to_owned(), ..launcher.folders.clone() };
    let mut launcher = launcher.clone();
    launcher.knowledge = Knowledge::new(&folders, Arc::new(drop));
    if plugin.path().is_some() {
        // Checking a stranger's file must not reserve its id.
        launcher.claims = claims_in(&folders.data, Arc::new(drop));
    }
    let games_for = |info: &PluginInfo| game.map_or_else(|| usual_games(info), |it| vec![it]);
    let listing = Listing::of(&launcher, plugin, games_for);
    let kind = match &listing {
        Ok(listing) => Some(listing.info.kind),
        Err(_) => plugin.path().and_then(|file| FileKind::of(file).ok()),
    };
    let mut run = |name, checked: candidate::Result| {
        let passed = checked.is_ok();
        let outcome = checked.unwrap_or_else(|mut error| {
            if kind == Some(FileKind::Script) {
                error.advice.text = error.advice.for_script;
            }
            Outcome::Failed(error)
        });
        report(name, outcome);
        passed
    };
    let Listing { info, supported, .. } = match listing {
        Ok(listing) => listing,
        Err(missing @ EngineError::NoPlugin(_)) => return Err(missing),
        Err(error) => {
            let name = match error {
                EngineError::Plugin(PluginError { fault: Fault::WrongAbi { .. }, .. }) => {
                    "ABI version"
                }
                _ => "loading",
            };
            run(name, Err(error.into()));
            return Ok(());
        }
    };
    let title = format!("{} {}", info.id, info.version);
    let levels = info.level_ids().join(", ");
    run("loading", Ok(Outcome::Passed(format!("{}, with levels {levels}", title.trim_end()))));
    if !run("games", games(&supported, game)) {
        return Ok(());
    }

    let candidate = &Candidate { launcher, plugin: plugin.clone(), info, games: supported };
    let mut late = Vec::new();
    if candidate.info.is_connectx_agent {
        run("legal moves", episodes::whole_games(candidate));
    } else if run("legal moves", moves::legal(candidate, &mut late)) {
        run("time budget", moves::punctual(candidate, &late));
        run("cancellation", moves::cancellable(candidate));
        run("same seed, same move", moves::repeatable(candidate));
        run("analysis", search::analysis(candidate, candidate::positions));
        run("solving", search::solving(candidate, candidate::positions));
        if run("learning", knowledge::learning(candidate, knowledge::ordinary_game)) {
            run("lessons", knowledge::lessons(candidate));
        }
        run("set-ups", set_ups::set_ups(candidate));
        run("options", moves::options(candidate));
        run("proving", search::proving(candidate, candidate::positions));
        run("shown search", search::showing(candidate));
    }
    Ok(())
}

/// The games to try. A ConnectX agent and a Gomocup engine cannot say which they were written for.
fn usual_games(info: &PluginInfo) -> Vec<Rules> {
    let parse = |names: &'static str| names.split(' ').filter_map(|name| name.parse().ok());
    if info.is_connectx_agent {
        vec![Rules::FOUR_IN_A_ROW]
    } else if info.kind == FileKind::Program {
        parse(GOMOCUP_GAMES).collect()
    } else {
        Rules::PRESETS.iter().map(|&(_, rules)| rules).chain(parse(ODD_GAMES)).collect()
    }
}

fn games(supported: &[Rules], asked: Option<Rules>) -> candidate::Result {
    if !supported.is_empty() {
        return Ok(Outcome::Passed(supported.iter().join(" ")));
    }
    let detail = match asked {
        Some(rules) => format!("it does not play {rules}"),
        None => "it plays none of the games that were tried".to_owned(),
    };
    let advice =
        "Return INAROW_OK, or true in Rust and Python, from supports for at least one game.";
    Err(CheckError::new(detail, advice))
}
