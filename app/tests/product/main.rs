//! The real program, run as a user would run it, with real plugins in real child processes.

mod commands;
mod knowledge;
mod plugins;
mod support;
mod window;
