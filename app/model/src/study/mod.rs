//! The Study page: one game to step through and to try moves in, with what the coach finds.

mod analysis;
mod comment;
mod editing;
mod editor;
mod event;
mod explorer;
mod finder;
mod history;
#[cfg(test)]
mod history_tests;
mod layout;
#[cfg(test)]
mod library_tests;
mod model;
#[cfg(test)]
mod model_tests;
mod place;
#[cfg(test)]
mod place_tests;
#[cfg(test)]
mod storm_tests;

mod search;
mod twins;

pub use analysis::{Analysis, Stage};
pub use comment::{Badge, Comment, Illustration, View};
pub use editing::Deletion;
pub use editor::Editor;
pub use event::{Effect, Event, SetUpEdit};
pub use explorer::{Explorer, ExplorerEvent, Findings, Source};
pub use finder::{Finder, Report};
pub use layout::{Layout, Spot};
pub use model::{Mode, Model};
pub use place::Study;
pub use search::Search;
pub use twins::{StoredMove, is_library};
