//! The frame of a chart whose height is a share of the point.

use super::{Canvas, Palette};

pub struct Frame {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl Frame {
    /// The x of a place that is `share` of the way along.
    pub fn along(&self, share: f64) -> f64 {
        self.left + share * (self.right - self.left)
    }

    /// The y of a score, in the middle of a pixel so that a thin line is sharp.
    pub fn level(&self, score: f64) -> f64 {
        (self.bottom - score * (self.bottom - self.top)).round() + 0.5
    }

    /// Rules lines at 0, 50 and 100%. `start` gives the x at which the line at some y begins.
    pub fn rule(&self, canvas: Canvas, start: impl Fn(f64) -> f64) {
        for y in [0.0, 0.5, 1.0].map(|score| self.level(score)) {
            canvas.line((start(y), y), (self.right, y));
        }
        canvas.stroke(Palette::current().rule, 1.0);
    }
}
