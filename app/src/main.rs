//! In a Row: the commands, and with no command the window.

mod catalogues;

use std::process::ExitCode;

fn main() -> ExitCode {
    inarow_host::bundled::register(inarow_bundler::plugins!());
    inarow_base::translation::register(catalogues::CATALOGUES);
    inarow_cli::run(open_window)
}

#[cfg(feature = "window")]
use inarow_window::run as open_window;

#[cfg(not(feature = "window"))]
fn open_window(_file: Option<std::path::PathBuf>) -> ExitCode {
    eprintln!("error: this build has no window; `inarow --help` lists the commands");
    ExitCode::FAILURE
}
