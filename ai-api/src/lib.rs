//! All that an In a Row plugin needs: the rules of the games, a safe trait to implement, and the
//! C ABI that the trait is exported through.
//!
//! A plugin is a `cdylib` that implements [`Plugin`] and calls [`export_plugin!`]:
//!
//! ```
#![doc = include_str!("../examples/opportunist.rs")]
//! # fn main() {}
//! ```

#![deny(missing_docs)]

pub mod abi;
mod analysis;
mod board;
mod cell;
#[doc(hidden)]
pub mod export;
mod geometry;
mod host;
mod learning;
mod lessons;
pub mod notation;
mod options;
mod plugin;
mod proving;
mod rules;
mod self_training;
mod set_up;
mod showing;
mod side;
mod solving;
pub mod testing;
mod translation;

pub use analysis::{Analysis, Evaluation, MoveValue, Value};
pub use board::{Board, Foul, IllegalMove};
pub use cell::{Cell, Direction};
pub use geometry::{PositionKey, Symmetry, Window, scramble, stone_key};
pub use host::{Host, LocalHost, Store};
pub use learning::{FinishedGame, Learning};
pub use lessons::{Diagram, Lesson, Lessons, Mark, Syllabus};
pub use options::{Options, Resources, Setting};
pub use plugin::{Budget, Error, Level, Plugin, Request, Result};
pub use proving::{Attack, Finding, Proof, Proving};
pub use rules::{Rules, RulesError};
pub use self_training::{Progress, SelfTraining, TrainingRequest};
pub use set_up::{SetUp, SetUpError};
pub use showing::{SearchStep, Showing, Worth};
pub use side::{BySide, Outcome, Side};
pub use solving::{Solution, SolveOptions, Solving};
#[doc(hidden)]
pub use translation::fill_in;
