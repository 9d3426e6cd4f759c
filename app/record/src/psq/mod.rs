//! Piskvork's format: a header, then `x,y,ms` a line from 1 at the top left, then perhaps two
//! names, an error code and `result,league`.

mod read;
mod syntax;
mod write;

pub use read::read;
pub use syntax::{SEPARATORS, lines, start, trim};
pub use write::{as_moves, keeps_details, keeps_ending, write};
