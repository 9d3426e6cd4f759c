//! The Practice page: puzzles, one's own oversights, and progress.

mod entry;
mod model;
mod progress;
#[cfg(test)]
mod tests;
pub mod words;

pub use entry::{Entry, clear};
pub use model::{Effect, Event, Model};
pub use progress::{Progress, Rating};
