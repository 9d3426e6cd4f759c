//! The Practice page without its widgets: a puzzle being solved, and a player's progress.

mod entry;
mod progress;
#[cfg(test)]
mod tests;

pub use entry::{Entry, catch_up, clear};
pub use progress::{Progress, Rating};
