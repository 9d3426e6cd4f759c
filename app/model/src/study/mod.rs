//! The Study page: one game to step through and to try moves in, with what the coach finds.

mod analysis;
mod comment;
mod editing;
mod editor;
mod event;
mod finder;
mod history;
#[cfg(test)]
mod history_tests;
mod layout;
mod model;
#[cfg(test)]
mod model_tests;
mod place;
#[cfg(test)]
mod place_tests;

pub use analysis::{Analysis, Stage};
pub use comment::{Badge, Comment, Illustration, View};
pub use editing::Deletion;
pub use editor::Editor;
pub use event::{Effect, Event, SetUpEdit};
pub use finder::{Finder, Report};
pub use layout::{Layout, Spot};
pub use model::{Mode, Model};
pub use place::Study;
