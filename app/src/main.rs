//! In a Row: the window, the command line, and the child process that hosts a plugin.

mod bundled;
mod cli;
mod ui;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::run()
}
