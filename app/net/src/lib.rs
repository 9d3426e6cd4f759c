//! Games with guests who need only a browser. `docs/guests.md` has the protocol and the limits.
//!
//! A [`Table`] is one game, and a room is a class's tournament. They decide everything, and do no I/O.
//! The server only carries actions to them and views from them.

mod gate;
mod hosting;
mod keeper;
mod page;
mod qr;
mod room;
mod server;
mod table;
mod view;

pub use hosting::{OpenRoom, RoomNews, Snapshot, Visit};
pub use keeper::{Hosted, Keeper, KeeperError, Sitting, resume};
pub use qr::qr_code;
pub use room::Journal;
pub use server::{Links, Place, PublicUrl, RoomLinks, Server, addresses};
pub use table::{Action, Guest, Proposal, Refused, Request, Table, Terms};
pub use view::{Button, Onlooker, View};
