//! A game, its players, and the referee that conducts it. Nothing here does I/O.

mod area;
pub mod boards;
mod clock;
mod ending;
mod engine_spec;
pub mod form;
mod game;
pub mod gomocup;
mod notes;
mod opening;
mod player;
mod referee;
mod renju_opening;
mod result;
mod seeds;
mod step;
#[cfg(test)]
mod tests;
mod tree;

pub use area::Area;
pub use clock::{Clock, TimeControl, whole_ms};
pub use ending::{Ending, Reason};
pub use engine_spec::{EngineSpec, MAX_ID_BYTES, PluginRef, SpecError, is_id};
pub use game::{Aids, Details, Game, are_symmetrical};
pub use notes::{Mark, Notes};
pub use opening::{Opening, OpeningRule};
pub use player::{Agent, Player, Seat, lone_person};
pub use referee::{Action, Offer, Referee};
pub use renju_opening::RenjuOpening;
pub use result::{GameResult, Tally};
pub use seeds::Seeds;
pub use step::{Choice, Refusal, Step, TakenStep, Task, Turn};
pub use tree::{Addition, Branch, NodeId, Tree, TreeEdit, Twin};
