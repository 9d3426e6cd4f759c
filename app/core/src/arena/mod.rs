//! Games between engines, and what their results show.

pub mod elo;
pub mod matches;
pub mod strength;
pub mod tournament;
pub mod training;
