//! What each page does, without its widgets, and the library of games that the pages share.

pub mod export;
pub mod library;
pub mod play;
pub mod practice;
pub mod study;
