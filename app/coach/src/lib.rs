//! The coach: hints, reviews, puzzles and the course.
//!
//! A plugin supplies values and moves. The reasons are read off the board here, so they are the same
//! whichever plugin coaches, and none is guessed.

mod advice;
mod adviser;
mod blame;
mod combination;
mod consultation;
pub mod course;
mod examine;
mod examples;
pub mod forced_win;
mod goal;
mod hint;
mod inquiry;
pub mod landmarks;
pub mod lines;
mod long_win;
mod motif;
mod naming;
mod outlook;
mod oversight;
mod praise;
pub mod problem;
pub mod puzzle;
mod review;
mod threats;
pub mod value;
mod voice;

pub use advice::{Advice, MOST_PLIES_SHOWN, Reach, Reason};
pub use adviser::Adviser;
use ai_api::Rules;
pub use blame::{Blame, Cause, foul_sentence};
pub use combination::Combination;
pub use consultation::{Consultation, Finding, Purpose};
pub use examine::{ReviewBudget, examine};
pub use goal::Goal;
pub use hint::HintStep;
use inarow_game::EngineSpec;
use inarow_host::{Catalog, PluginInfo};
pub use long_win::LongWin;
pub use motif::Motif;
pub use naming::Naming;
pub use oversight::{Oversight, OversightKind};
pub use praise::Praise;
pub use review::{Found, Grade, Judgement, Review, Slip};
pub use voice::{Voice, Who};

/// Who gives hints and reviews: the first of these that plays the game.
const DEFAULT_COACHES: [&str; 3] = ["solver", "tactician", "alphabeta"];

/// The plugin that coaches at `rules`: the one preferred, else a default, else any that analyses.
pub fn choose(catalog: &Catalog, rules: Rules, preferred: Option<&str>) -> Option<EngineSpec> {
    choose_among(catalog, rules, preferred, PluginInfo::analyzes)
}

/// Likewise, the plugin that looks for forced wins.
pub fn choose_prover(
    catalog: &Catalog,
    rules: Rules,
    preferred: Option<&str>,
) -> Option<EngineSpec> {
    choose_among(catalog, rules, preferred, PluginInfo::proves)
}

fn choose_among(
    catalog: &Catalog,
    rules: Rules,
    preferred: Option<&str>,
    is_able: fn(&PluginInfo) -> bool,
) -> Option<EngineSpec> {
    let able =
        || catalog.supporting(rules).map(|listing| &listing.info).filter(|info| is_able(info));

    let mut wanted = preferred.into_iter().chain(DEFAULT_COACHES);
    let info = wanted.find_map(|id| able().find(|info| info.id == id)).or_else(|| able().next())?;
    Some(EngineSpec::new(&info.id, None))
}
