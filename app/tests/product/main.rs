//! The real program, run as a user would run it, with real plugins in real child processes.

mod commands;
mod exchange;
mod knowledge;
mod plugins;
mod support;
mod training;
mod window;
