//! In a Row without a window.
//!
//! Each folder uses only those before it: `game`, `record`, `store`, `library`, `host`, `coach`, `arena`,
//! `practice`, `study`, `play`. The single files are plumbing, which uses none of them.

pub mod arena;
pub mod coach;
mod folders;
pub mod game;
pub mod gomocup;
pub mod host;
pub mod job;
pub mod library;
mod plain_text;
pub mod play;
pub mod po_file;
pub mod practice;
pub mod record;
pub mod store;
pub mod study;
pub mod text_file;
pub mod translation;

pub use folders::{Folders, create_private_folder};
