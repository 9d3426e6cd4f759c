//! The few shapes that everything is made of, on cairo.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::Colour;
use crate::prelude::*;

pub type Point = (f64, f64);

#[derive(Clone, Copy, PartialEq)]
pub struct Rectangle {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rectangle {
    /// A square with this side, around the origin.
    pub const fn centred(side: f64) -> Rectangle {
        Rectangle { x: -side / 2.0, y: -side / 2.0, width: side, height: side }
    }

    pub fn lowered(self, by: f64) -> Rectangle {
        Rectangle { y: self.y + by, ..self }
    }

    /// A gradient from the top to the bottom.
    pub fn downwards(self) -> cairo::LinearGradient {
        cairo::LinearGradient::new(0.0, self.y, 0.0, self.y + self.height)
    }

    pub fn grown(self, by: f64) -> Rectangle {
        let Rectangle { x, y, width, height } = self;
        Rectangle { x: x - by, y: y - by, width: width + 2.0 * by, height: height + 2.0 * by }
    }
}

/// Shapes add to the path; `fill` and `stroke` paint it. Cairo's errors stick to the context and
/// only make later drawing do nothing, so they are not passed on.
#[derive(Clone, Copy)]
pub struct Canvas<'a>(pub &'a cairo::Context);

impl Canvas<'_> {
    /// Draws with the origin at `centre`, and `size` as the unit.
    pub fn at(self, centre: Point, size: f64, draw: impl FnOnce(Self)) {
        let before = self.0.matrix();
        self.0.translate(centre.0, centre.1);
        self.0.scale(size, size);
        draw(self);
        self.0.set_matrix(before);
    }

    /// Draws as one translucent layer, so that overlapping strokes do not show through each other.
    pub fn translucent(self, area: Rectangle, alpha: f64, draw: impl FnOnce(Self)) {
        self.clipped(area, |canvas| {
            canvas.0.push_group();
            draw(canvas);
            let _ = canvas.0.pop_group_to_source().and_then(|()| canvas.0.paint_with_alpha(alpha));
        });
    }

    pub fn clipped(self, area: Rectangle, draw: impl FnOnce(Self)) {
        self.0.rectangle(area.x, area.y, area.width, area.height);
        self.inside(draw);
    }

    /// Draws only inside the path.
    pub fn inside(self, draw: impl FnOnce(Self)) {
        let _ = self.0.save();
        self.0.clip();
        draw(self);
        let _ = self.0.restore();
    }

    pub fn line(self, from: Point, to: Point) -> Self {
        self.0.move_to(from.0, from.1);
        self.0.line_to(to.0, to.1);
        self
    }

    pub fn polygon(self, corners: &[Point]) -> Self {
        self.0.new_sub_path();
        for &(x, y) in corners {
            self.0.line_to(x, y);
        }
        self.0.close_path();
        self
    }

    pub fn curve(self, [from, pull, push, to]: [Point; 4]) -> Self {
        self.0.move_to(from.0, from.1);
        self.0.curve_to(pull.0, pull.1, push.0, push.1, to.0, to.1);
        self
    }

    pub fn circle(self, centre: Point, radius: f64) -> Self {
        self.arc(centre, radius, 1.0)
    }

    /// Adds an arc that runs clockwise from the top, for `turns` of a circle.
    pub fn arc(self, centre: Point, radius: f64, turns: f64) -> Self {
        self.0.new_sub_path();
        self.0.arc(centre.0, centre.1, radius, -FRAC_PI_2, turns * TAU - FRAC_PI_2);
        self
    }

    pub fn rounded(self, area: Rectangle, radius: f64) -> Self {
        let Rectangle { x, y, width, height } = area.grown(-radius);
        self.0.new_sub_path();
        let corners = [(x + width, y + height), (x, y + height), (x, y), (x + width, y)];
        for (quarter, (x, y)) in (0..).zip(corners) {
            let start = f64::from(quarter) * FRAC_PI_2;
            self.0.arc(x, y, radius, start, start + FRAC_PI_2);
        }
        self.0.close_path();
        self
    }

    pub fn fill(self, colour: Colour) {
        self.use_colour(colour);
        let _ = self.0.fill();
    }

    /// Fills the path. A shape inside another is a hole.
    pub fn fill_around(self, colour: Colour) {
        self.0.set_fill_rule(cairo::FillRule::EvenOdd);
        self.fill(colour);
        self.0.set_fill_rule(cairo::FillRule::Winding);
    }

    /// Fills with a gradient between two colours. A shape inside another is a hole.
    pub fn shade(self, gradient: &cairo::Gradient, (start, end): (Colour, Colour)) {
        for (offset, (red, green, blue, alpha)) in [(0.0, start.rgba()), (1.0, end.rgba())] {
            gradient.add_color_stop_rgba(offset, red, green, blue, alpha);
        }
        self.0.set_fill_rule(cairo::FillRule::EvenOdd);
        let _ = self.0.set_source(gradient).and_then(|()| self.0.fill());
        self.0.set_fill_rule(cairo::FillRule::Winding);
    }

    pub fn stroke(self, colour: Colour, width: f64) {
        self.use_colour(colour);
        self.0.set_line_width(width);
        self.0.set_line_cap(cairo::LineCap::Round);
        let _ = self.0.stroke();
    }

    pub fn dash(self, colour: Colour, width: f64) {
        self.0.set_dash(&[1.5 * width, 2.5 * width], 0.0);
        self.stroke(colour, width);
        self.0.set_dash(&[], 0.0);
    }

    /// Copies an image of the same size as `area` there.
    pub fn stamp(self, pixels: &cairo::ImageSurface, area: Rectangle) {
        self.0.rectangle(area.x, area.y, area.width, area.height);
        let _ = self.0.set_source_surface(pixels, area.x, area.y).and_then(|()| self.0.fill());
    }

    pub fn text(self, layout: &pango::Layout, text: &str, centre: Point, colour: Colour) {
        layout.set_text(text);
        let (width, height) = layout.pixel_size();
        self.use_colour(colour);
        self.0.move_to(
            centre.0 - f64::from(width) / 2.0,
            (centre.1 - f64::from(height) / 2.0).round(),
        );
        pangocairo::functions::show_layout(self.0, layout);
        self.0.new_path();
    }

    fn use_colour(self, colour: Colour) {
        let (red, green, blue, alpha) = colour.rgba();
        self.0.set_source_rgba(red, green, blue, alpha);
    }
}
