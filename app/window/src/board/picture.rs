//! A scene outside the board widget: as a file, or as a small picture in a list.

use ai_api::Cell;

use super::Scene;
use super::geometry::Geometry;
use super::layers::Painter;
use crate::board::paint::{Canvas, Palette, Rectangle};
use crate::prelude::*;

/// The longer side of an exported board, in points. A PNG has two pixels to the point.
const EXPORTED_SIDE: f64 = 640.0;
const PIXELS_A_POINT: i32 = 2;

#[derive(Clone, Copy)]
pub enum PictureFormat {
    Png,
    Svg,
}

/// Paints a file's picture. It is for pages and messages, so it is light whatever the window is.
pub fn export(scene: &Scene, format: PictureFormat) -> ai_api::Result<Vec<u8>> {
    let geometry = Geometry::fit(scene, EXPORTED_SIDE, EXPORTED_SIDE);
    let Rectangle { x, y, width, height } = geometry.whole();
    let paint = |surface: &cairo::Surface| -> ai_api::Result<()> {
        let context = cairo::Context::new(surface)?;
        context.translate(-x, -y);
        let palette = Palette::LIGHT;
        let fonts = pangocairo::functions::create_context(&context);
        fonts.set_font_description(&pango::FontDescription::from_string("Sans"));
        Canvas(&context).rounded(geometry.whole(), 0.0).fill(palette.paper);
        Painter { scene, geometry, palette, fonts }.everything(Canvas(&context));
        Ok(context.status()?)
    };
    match format {
        PictureFormat::Png => {
            let [width, height] = [width, height].map(|side| side as i32 * PIXELS_A_POINT);
            let surface = cairo::ImageSurface::create(cairo::Format::Rgb24, width, height)?;
            surface.set_device_scale(PIXELS_A_POINT.into(), PIXELS_A_POINT.into());
            paint(&surface)?;
            let mut bytes = Vec::new();
            surface.write_to_png(&mut bytes)?;
            Ok(bytes)
        }
        PictureFormat::Svg => {
            let surface = cairo::SvgSurface::for_stream(width, height, Vec::<u8>::new())?;
            paint(&surface)?;
            let stream = surface.finish_output_stream().map_err(|failure| failure.error)?;
            Ok(*stream.downcast().map_err(|_| "cairo returned another stream")?)
        }
    }
}

/// Draws `scene` small, to fill a drawing area.
pub fn thumbnail(scene: Scene) -> impl DrawFn {
    move |area, context, width, height| {
        // Laid out large and then reduced, since cells are whole pixels and these are only a few.
        const REDUCTION: f64 = 4.0;
        context.scale(1.0 / REDUCTION, 1.0 / REDUCTION);
        let [width, height] = [width, height].map(|length| REDUCTION * f64::from(length));
        let geometry = Geometry::fit(&scene, width, height);
        Painter::on(area, &scene, geometry).everything(Canvas(context));
    }
}

/// Draws `scene` to fill a drawing area that has room for its coordinates.
pub fn diagram(scene: Scene) -> impl DrawFn {
    move |area, context, width, height| {
        let geometry = Geometry::fit(&scene, width.into(), height.into());
        Painter::on(area, &scene, geometry).everything(Canvas(context));
    }
}

/// Draws only the notes of `scene` that lie on `cell`, to fill a square drawing area.
pub fn sample(scene: Scene, cell: Cell) -> impl DrawFn {
    move |area, context, side, _| {
        let geometry = Geometry::with_pitch(&scene, side.into());
        let square = geometry.square(cell);
        context.translate(-square.x, -square.y);
        Painter::on(area, &scene, geometry).notes(Canvas(context));
    }
}
