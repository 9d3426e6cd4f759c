//! What each page does, without its widgets: events go in, and effects come out.
//!
//! The pages share one [`library`] of games, and their [`wording`].

pub mod appearance;
pub mod export;
pub mod games;
pub mod lab;
pub mod library;
pub mod live;
mod options;
pub mod people;
pub mod play;
pub mod practice;
pub mod study;
#[cfg(test)]
mod testing;
pub mod watch;
pub mod wording;

pub use options::Options;
