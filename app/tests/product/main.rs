//! The real program, run as a user would run it, with real plugins in real child processes.

mod apprentice;
mod class;
mod commands;
mod convert;
mod exchange;
mod fuzz;
mod gomocup;
mod history;
mod knowledge;
mod manuals;
mod openings;
mod options;
mod plugins;
mod released_commands;
mod released_plugins;
mod review;
mod sandbox;
mod scripts;
mod set_ups;
mod solving;
mod support;
mod tournaments;
mod training;
mod window;
mod workbench;
