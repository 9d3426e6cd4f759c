//! Games, pictures and plugins that come in and go out: files and the clipboard.

mod context;
mod doubt;
mod game_chooser;
mod incoming;
mod install;
mod opened;
mod outgoing;
mod rules_chooser;
mod source;
mod target;

pub use context::Transfer;
pub use install::offer as offer_to_install;
pub use target::Target;
