//! The few shapes that a board is made of, on tiny-skia.

use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LinearGradient, Paint, PathBuilder, Pixmap,
    PixmapPaint, RadialGradient, Shader, SpreadMode, Stroke, Transform,
};

pub type Rgb = [u8; 3];
pub type Point = (f32, f32);

pub const ORIGIN: Point = (0.0, 0.0);

/// A rectangle of whole pixels.
#[derive(Clone, Copy)]
pub struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

pub fn hex(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(red, green, blue, 255)
}

pub fn faded(mut colour: Color, alpha: f32) -> Color {
    colour.apply_opacity(alpha);
    colour
}

/// A part of the picture. Shapes add to the path, and `fill`, `shade` and `stroke` paint it.
pub struct Canvas {
    pixels: Pixmap,
    area: Area,
    path: PathBuilder,
    transform: Transform,
}

impl Canvas {
    pub fn new(area: Area) -> ai_api::Result<Canvas> {
        let pixels =
            Pixmap::new(area.width as u32, area.height as u32).ok_or("an empty picture")?;
        Ok(Canvas { pixels, area, path: PathBuilder::new(), transform: Transform::identity() })
    }

    /// A copy of one part of this canvas.
    pub fn cut(&self, area: Area) -> ai_api::Result<Canvas> {
        let mut part = Canvas::new(area)?;
        let x = self.area.x as i32 - area.x as i32;
        let y = self.area.y as i32 - area.y as i32;
        let paint = PixmapPaint::default();
        part.pixels.draw_pixmap(x, y, self.pixels.as_ref(), &paint, Transform::identity(), None);
        Ok(part)
    }

    /// The pixels row by row. All must have been painted.
    pub fn colours(&self) -> Vec<Rgb> {
        self.pixels.pixels().iter().map(|it| [it.red(), it.green(), it.blue()]).collect()
    }

    /// From now on the origin is at this point of the picture, and the unit is `size` pixels.
    pub fn place(&mut self, (x, y): Point, size: f32) {
        let shift = Transform::from_translate(x - self.area.x as f32, y - self.area.y as f32);
        self.transform = shift.pre_scale(size, size);
    }

    pub fn clear(&mut self, colour: Color) {
        self.pixels.fill(colour);
    }

    pub fn line(&mut self, from: Point, to: Point) -> &mut Canvas {
        self.path.move_to(from.0, from.1);
        self.path.line_to(to.0, to.1);
        self
    }

    pub fn circle(&mut self, (x, y): Point, radius: f32) -> &mut Canvas {
        self.path.push_circle(x, y, radius);
        self
    }

    /// Adds a rectangle around `centre` whose corners have this radius.
    pub fn rounded(&mut self, (x, y): Point, (width, height): Point, radius: f32) -> &mut Canvas {
        let [left, right] = [x - width / 2.0, x + width / 2.0];
        let [top, bottom] = [y - height / 2.0, y + height / 2.0];
        self.path.move_to(left + radius, top);
        self.path.line_to(right - radius, top);
        self.path.quad_to(right, top, right, top + radius);
        self.path.line_to(right, bottom - radius);
        self.path.quad_to(right, bottom, right - radius, bottom);
        self.path.line_to(left + radius, bottom);
        self.path.quad_to(left, bottom, left, bottom - radius);
        self.path.line_to(left, top + radius);
        self.path.quad_to(left, top, left + radius, top);
        self.path.close();
        self
    }

    /// Fills the path. A shape inside another is a hole.
    pub fn fill(&mut self, colour: Color) {
        self.shade(Shader::SolidColor(colour));
    }

    pub fn shade(&mut self, shader: Shader) {
        if let Some(path) = std::mem::take(&mut self.path).finish() {
            let paint = Paint { shader, ..Paint::default() };
            self.pixels.fill_path(&path, &paint, FillRule::EvenOdd, self.transform, None);
        }
    }

    pub fn stroke(&mut self, colour: Color, width: f32) {
        if let Some(path) = std::mem::take(&mut self.path).finish() {
            let paint = Paint { shader: Shader::SolidColor(colour), ..Paint::default() };
            let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
            self.pixels.stroke_path(&path, &paint, &stroke, self.transform, None);
        }
    }
}

/// A gradient down a circle of this radius around the origin, lit from the top left.
pub fn downwards(radius: f32, top: Color, bottom: Color) -> Shader<'static> {
    let from = (-0.3 * radius, -radius).into();
    let to = (0.3 * radius, radius).into();
    LinearGradient::new(from, to, stops(top, bottom), SpreadMode::Pad, Transform::identity())
        .unwrap_or(Shader::SolidColor(bottom))
}

pub fn outwards(centre: Point, radius: f32, inner: Color, outer: Color) -> Shader<'static> {
    let centre = centre.into();
    let stops = stops(inner, outer);
    RadialGradient::new(centre, 0.0, centre, radius, stops, SpreadMode::Pad, Transform::identity())
        .unwrap_or(Shader::SolidColor(outer))
}

fn stops(start: Color, end: Color) -> Vec<GradientStop> {
    vec![GradientStop::new(0.0, start), GradientStop::new(1.0, end)]
}
