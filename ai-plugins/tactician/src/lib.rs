//! An engine for five in a row, on any board: freestyle, exactly five, renju and Caro.
//!
//! Each module builds on those before it: [`point`], [`line_code`], [`shape`], [`threat`],
//! [`stones`], [`position`], [`tactics`], [`network`], [`evaluator`], [`prover`], [`search`]. They are
//! public for the tools in `examples`.

mod analysis;
mod child;
pub mod evaluator;
mod helpers;
mod levels;
pub mod line_code;
pub mod network;
mod plugin;
pub mod point;
pub mod position;
pub mod prover;
pub mod score;
pub mod search;
pub mod shape;
mod slot;
pub mod stones;
pub mod tactics;
pub mod threat;

pub use plugin::Tactician;
