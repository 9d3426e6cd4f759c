//! What pages share. Each handle is cheap to clone, and a page is given only those that it uses.

pub mod background;
mod context;
mod notice;
mod people;
mod plugins;
mod settings;
mod shell;
mod watch;

pub use context::Context;
pub use notice::{Notice, NoticeLine, Remedy};
pub use people::SharedPeople;
pub use plugins::Plugins;
pub use settings::SharedSettings;
pub use shell::{Change, Request, Sharing, Shell};
