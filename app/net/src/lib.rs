//! A game with guests who need only a browser. `docs/guests.md` has the protocol and the limits.
//!
//! The [`Table`] decides everything, and does no I/O. The server only carries actions to it and views
//! from it.

mod gate;
mod keeper;
mod page;
mod server;
mod table;
mod view;

pub use keeper::{Keeper, KeeperError, Sitting};
pub use server::{Links, PublicUrl, Server};
pub use table::{Action, Guest, Refused, Request, Table, Terms};
