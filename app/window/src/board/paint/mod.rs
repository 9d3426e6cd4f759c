//! Shapes, colours and pieces, for the board and for small pictures. It needs only cairo.

mod canvas;
mod chart;
pub mod lesson;
mod palette;
pub mod pieces;

pub use canvas::{Canvas, Point, Rectangle};
pub use chart::{Frame, shaded_curve};
pub use palette::{Colour, Palette, hex};

/// The `index`th of numbers that spread evenly over 0 to 1, yet look random. Each `series` is
/// another order of them.
pub fn scatter(index: u32, series: u32) -> f64 {
    const STEPS: [f64; 5] = [0.618_034, 0.414_214, 0.732_051, 0.236_068, 0.645_751];
    (f64::from(index + 1) * STEPS[series as usize % STEPS.len()]).fract()
}
