//! Games, pictures and plugins that come in and go out: files and the clipboard.

mod doubt;
mod game_chooser;
mod incoming;
mod install;
mod opened;
mod outgoing;
mod rules_chooser;
mod target;

use std::path::Path;

pub use incoming::{accept_drops, choose_to_open, open, paste};
pub use install::offer as offer_to_install;
pub use opened::Opened;
pub use outgoing::{export_all, rescue_unsaved, share};

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
