//! In a Row without a window: the game session, the plugin host, the stores and matches.

pub mod elo;
mod engine_spec;
mod folders;
pub mod form;
pub mod host;
pub mod matches;
pub mod session;
pub mod store;
pub mod training;
pub mod worker;

pub use engine_spec::{EngineSpec, SpecError};
pub use folders::Folders;
