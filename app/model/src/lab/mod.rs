//! The Lab page: training a plugin, and tournaments.

pub mod learning;
pub mod tournament;
