//! A game for people who do not have the program: an animated GIF, a web page, or a sheet of problems. None needs GTK.

mod animation;
mod sheet;
mod web_page;

pub use animation::animation;
pub use sheet::{Sheet, sheet};
pub use web_page::web_page;
