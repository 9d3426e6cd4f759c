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
mod goal;
mod hint;
mod inquiry;
pub mod landmarks;
mod motif;
mod naming;
mod outlook;
mod oversight;
mod praise;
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
use inarow_host::Catalog;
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
    let able = || catalog.supporting(rules).map(|listing| &listing.info).filter(|it| it.analyzes());
    let defaults =
        DEFAULT_COACHES.into_iter().filter(|&id| id != "solver" || is_soon_solved(rules));
    let mut wanted = preferred.into_iter().chain(defaults);
    let info = wanted.find_map(|id| able().find(|info| info.id == id)).or_else(|| able().next())?;
    Some(EngineSpec::new(&info.id, None))
}

/// Whether the Solver proves the first moves of a game within a hint's time. It has no estimates, so
/// elsewhere it would have nothing to say until the board had half filled.
fn is_soon_solved(rules: Rules) -> bool {
    let most_cells = match rules.line() {
        ..=3 => return true,
        // Wide and low boards take longest.
        4 if rules.width() <= 7 => 30,
        _ => 25,
    };
    // The usual four in a row has a book.
    rules == Rules::FOUR_IN_A_ROW || rules.cell_count() <= most_cells
}
