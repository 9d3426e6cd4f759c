//! What is kept between runs. No store destroys a file that it cannot read, and none stops play.

pub mod collections;
pub mod database;
mod error;
mod games;
mod journal;
mod knowledge;
mod people;
mod settings;
#[cfg(test)]
mod tests;

pub use error::{Reporter, StoreError, set_aside};
pub use games::{
    Filing, GameId, GamesFile, Listed, Pairing, Played, Reader, Receipt, SavedGame, Score, Scores,
    State, Summary as GameSummary, Writer, Written, fingerprint, micros_since_1970,
};
pub use journal::Journal;
pub use knowledge::{
    Change, Entry, ExamResult, Export, ImportError, Imported, Knowledge, Namespace, OwnNetwork,
    Results, Revision, Selection, Snapshot, Summary, Update,
};
pub use people::{PeopleFolder, Person, PersonId};
pub use settings::{Look, PluginOptions, Preferences, Settings, SettingsFile, WindowSize};
