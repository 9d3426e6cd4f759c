//! The Play page without its widgets.

mod seating;
pub mod session;
pub mod streak;
pub mod worker;
