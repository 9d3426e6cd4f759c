//! The plugin host. Every plugin, bundled or not, is loaded in a child process of its own.

pub mod bundled;
mod catalog;
pub mod check;
pub mod child;
mod engine;
mod fault;
mod file_kind;
pub mod finding;
mod identity;
mod imports;
mod info;
mod launcher;
mod lifeline;
mod options;
mod output;
mod process;
mod protocol;
mod python;
pub mod sandbox;
mod spawning;
mod stopwatch;
mod survey;
mod table_file;
pub mod user_folder;

pub use catalog::{Catalog, Listing, Unusable};
pub use engine::{Engine, EngineError, Learned, usual_reserve};
pub use fault::{Denial, Fault, PluginError};
pub use file_kind::FileKind;
pub use info::{Abilities, LevelInfo, PluginInfo};
pub use launcher::{Launcher, Source};
pub use options::{DefaultOptions, OptionError, OptionInfo, OptionKind};
pub use output::log_tail;
pub use protocol::{GameClock, Leeway, Plugin, Position, Question, TrainingBatch};
pub use python::SCRIPT_MODULE;
pub use stopwatch::Stopwatch;
pub use survey::Surveyor;
