//! A game, its players, and the referee that conducts it. Nothing here does I/O.

mod engine_spec;
pub mod form;
mod result;
mod seeds;

pub use engine_spec::{EngineSpec, MAX_ID_BYTES, SpecError, is_id};
pub use result::{GameResult, Tally};
pub use seeds::Seeds;
