//! An engine for five in a row, on any board: freestyle, exactly five, renju and Caro.
//!
//! Each module builds on those before it: [`point`], [`shape`], [`pattern`], [`position`],
//! [`tactics`], [`model`], [`search`]. They are public for the tools in `examples`.

mod analysis;
mod levels;
pub mod model;
mod novice;
pub mod pattern;
mod plugin;
pub mod point;
pub mod position;
pub mod score;
pub mod search;
pub mod shape;
pub mod tactics;
pub mod weights;

pub use plugin::Tactician;
