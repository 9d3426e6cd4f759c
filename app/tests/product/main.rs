//! The real program, run as a user would run it, with real plugins in real child processes.

mod apprentice;
#[path = "../../src/catalogues.rs"]
mod catalogues;
mod claims;
mod class;
mod club;
mod commands;
mod connectx;
mod convert;
mod downloads;
mod exchange;
mod fair_play;
mod fuzz;
mod fuzz_files;
mod gomocup;
mod grading;
mod guests;
mod history;
mod identity;
mod knowledge;
mod ladder;
mod manuals;
#[path = "../../record/tests/records/mutation.rs"]
mod mutation;
mod openings;
mod options;
mod own_files;
mod plugins;
mod released_commands;
mod released_plugins;
mod review;
mod sandbox;
mod scripts;
mod set_ups;
mod shown_search;
mod solving;
mod support;
mod tournaments;
mod training;
mod translations;
mod trust;
mod window;
mod workbench;
