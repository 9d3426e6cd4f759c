//! What the charts share: a frame, its rules, and a shaded curve.

use super::{Canvas, Palette, Point};

pub struct Frame {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl Frame {
    /// The frame that leaves a margin on every side of a drawing area.
    pub fn inset(width: i32, height: i32, margin: f64) -> Frame {
        Frame {
            left: margin,
            right: f64::from(width) - margin,
            top: margin,
            bottom: f64::from(height) - margin,
        }
    }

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

/// Draws a curve of separate `steps`, and shades it as far as the y `base`.
pub fn shaded_curve(canvas: Canvas, steps: &[(Point, Point)], base: f64) {
    let colour = Palette::current().lesson;
    for &(from, to) in steps {
        canvas.polygon(&[(from.0, base), from, to, (to.0, base)]);
    }
    canvas.fill(colour.faded(0.15));
    for &(from, to) in steps {
        canvas.line(from, to);
    }
    canvas.stroke(colour, 2.0);
}
