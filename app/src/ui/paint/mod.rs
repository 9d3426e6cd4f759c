//! Drawing that the board, the status line and the Knowledge page share. It needs only cairo.

mod canvas;
pub mod lesson;
mod palette;
pub mod pieces;

pub use canvas::{Canvas, Point, Rectangle};
pub use palette::{Colour, Palette};
