//! The Practice page without its widgets: a puzzle being solved, and a player's progress.

mod attempt;
mod entry;
mod progress;
#[cfg(test)]
mod tests;

pub use attempt::{Attempt, Question, Stage};
pub use entry::{Entry, catch_up, clear};
pub use progress::{Progress, Rating};
