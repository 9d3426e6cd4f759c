//! The Practice page: the course, the ladder, puzzles, and progress.

mod entry;
mod exercise;
mod lesson;
mod model;
mod problem_sets;
mod problems;
mod progress;
mod puzzles;
#[cfg(test)]
mod storm_tests;
#[cfg(test)]
mod tests;
mod words;

pub use entry::{Entry, beaten_opponent, clear};
pub use exercise::Sheet;
pub use lesson::{LessonEvent, OpenLesson};
pub use model::{Effect, Event, Model, Part};
pub use problem_sets::{MOST_PROBLEMS, ProblemSet, SetEvent, SetFolder};
pub use problems::OpenSet;
pub use progress::{Progress, Rating};
pub use puzzles::{PuzzleEvent, Puzzles};
