//! Games between engines, and what their results show.

mod balance;
pub mod class;
mod draws;
pub mod elo;
mod even_openings;
pub mod grading;
mod json_lines;
pub mod ladder;
pub mod matches;
mod random_opening;
mod redaction;
mod renju_turn;
pub mod strength;
mod timing;
pub mod tournament;
pub mod training;
mod turn;
pub mod viewer;

pub use balance::Judge;
pub use draws::takes_draw;
pub use even_openings::EvenOpenings;
use redaction::without_paths;
pub use timing::{MoveTimes, Timing};
pub use turn::take_turn;
