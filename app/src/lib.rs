//! In a Row: the window, the command line, and the child process that hosts a plugin.
//!
//! It is a library only so that the benchmarks can reach the board. Nothing here is a stable API.

mod bundled;
pub mod cli;
mod export;
pub mod ui;
