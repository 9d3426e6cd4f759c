//! Plumbing that every layer may use. Nothing here knows of a game.

mod folders;
pub mod job;
pub mod named_files;
pub mod plain_text;
pub mod po_file;
pub mod text_file;
pub mod translation;
pub mod whole_file;

pub use folders::{Folders, create_private_folder};
