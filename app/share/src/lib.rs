//! A game for people who do not have the program: an animated GIF, or a web page. Neither needs GTK.

mod animation;
mod web_page;

pub use animation::animation;
pub use web_page::web_page;
