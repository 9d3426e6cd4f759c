//! In a Row without a window: the game session, the plugin host, the stores and matches.

pub mod coach;
pub mod conformance;
pub mod elo;
mod engine_spec;
mod folders;
pub mod form;
pub mod gomocup;
pub mod host;
pub mod matches;
pub mod record;
pub mod session;
pub mod store;
pub mod streak;
mod text_file;
pub mod tournament;
pub mod training;
pub mod translation;
pub mod worker;

pub use engine_spec::{EngineSpec, SpecError};
pub use folders::Folders;
