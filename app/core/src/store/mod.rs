//! What is kept between runs. No store destroys a file that it cannot read, and none stops play.

mod database;
mod error;
mod games;
mod knowledge;
mod saver;
mod settings;

pub use error::{Reporter, StoreError};
pub use games::Games;
pub use knowledge::{Change, Entry, Knowledge, Namespace, Revision, Selection, Snapshot, Summary};
pub use saver::Saver;
pub use settings::{Look, Preferences, Settings, SettingsFile};
