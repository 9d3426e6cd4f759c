//! The pieces, each drawn around the origin in a cell of side 1.

use gtk::cairo::{LinearGradient, RadialGradient};
use inarow_model::appearance::Piece;

use super::{Canvas, Colour, Palette, Point, Rectangle, hex};
use crate::prelude::*;

pub const HOLE_RADIUS: f64 = 0.395;
const DISC_RADIUS: f64 = 0.43;
const STONE_RADIUS: f64 = 0.455;
const MARK_STROKE: f64 = 0.115;
const ORIGIN: Point = (0.0, 0.0);

/// Adds a shape to the canvas's path.
type Path = fn(Canvas) -> Canvas;

/// Draws a piece. `progress` runs from 0 to 1 as the piece appears.
pub fn draw(canvas: Canvas, palette: &Palette, piece: Piece, progress: f64) {
    let diamond: Path =
        |canvas| canvas.polygon(&[(0.0, -0.2), (0.2, 0.0), (0.0, 0.2), (-0.2, 0.0)]);
    match piece {
        Piece::Cross => mark(canvas, palette.cross, |canvas| cross(canvas, progress)),
        Piece::Ring => mark(canvas, palette.ring, |canvas| canvas.arc(ORIGIN, 0.25, progress)),
        Piece::Yellow => landing(canvas, progress, |canvas| {
            disc(canvas, [0xffec70, 0xf5c211, 0xb87d00].map(hex), |it| it.circle(ORIGIN, 0.17));
        }),
        Piece::Red => landing(canvas, progress, |canvas| {
            disc(canvas, [0xff6b62, 0xe01b24, 0x80101a].map(hex), diamond);
        }),
        Piece::Black => landing(canvas, progress, |it| stone(it, (hex(0x55565e), hex(0x0b0b0e)))),
        Piece::White => landing(canvas, progress, |it| stone(it, (hex(0xffffff), hex(0xcbc9c4)))),
    }
}

/// The colour of a number or a dot on the piece.
pub fn ink_on(piece: Piece, palette: &Palette) -> Colour {
    match piece {
        Piece::Cross | Piece::Ring => palette.label,
        Piece::Yellow | Piece::White => hex(0x241f31),
        Piece::Red | Piece::Black => Colour::WHITE,
    }
}

/// A raised stroke: its shadow, its body, and the light on it.
fn mark(canvas: Canvas, colour: Colour, path: impl Fn(Canvas) -> Canvas) {
    for (drop, colour, width) in [
        (0.022, Colour::BLACK.faded(0.07), 1.25),
        (0.016, Colour::BLACK.faded(0.14), 1.0),
        (0.0, colour, 1.0),
        (-0.016, Colour::WHITE.faded(0.13), 0.5),
    ] {
        canvas.at((0.0, drop), 1.0, |canvas| path(canvas).stroke(colour, width * MARK_STROKE));
    }
}

/// Adds one stroke of a cross and then the other.
fn cross(canvas: Canvas, progress: f64) -> Canvas {
    const REACH: f64 = 0.22;
    for (slant, done) in [(1.0, 2.0 * progress), (-1.0, 2.0 * progress - 1.0)] {
        if done > 0.0 {
            let end = REACH * (2.0 * done.min(1.0) - 1.0);
            canvas.line((-REACH * slant, -REACH), (end * slant, end));
        }
    }
    canvas
}

/// Draws a piece as it comes down from the hand, near and large at first.
fn landing(canvas: Canvas, progress: f64, draw: impl FnOnce(Canvas)) {
    let height = 1.0 - progress;
    if height <= 0.0 {
        return draw(canvas);
    }
    let around = Rectangle::centred(2.0);
    canvas.translucent(around, (3.0 * progress).min(1.0), |canvas| {
        canvas
            .circle((0.06 * height, 0.1 * height), STONE_RADIUS)
            .fill(Colour::BLACK.faded(0.25 * height));
        canvas.at((0.0, -0.2 * height), 1.0 + 0.35 * height, draw);
    });
}

/// A raised rim, a hollow, and in that a sign, so that colour alone does not tell the two apart.
fn disc(canvas: Canvas, [light, body, dark]: [Colour; 3], sign: Path) {
    let down = |radius: f64| LinearGradient::new(-0.3 * radius, -radius, 0.3 * radius, radius);
    canvas.circle(ORIGIN, DISC_RADIUS).shade(&down(DISC_RADIUS), (light, body));
    canvas.circle(ORIGIN, DISC_RADIUS - 0.008).stroke(dark.faded(0.6), 0.016);
    canvas.circle(ORIGIN, 0.305).shade(&down(0.3), (dark, light));
    canvas.circle(ORIGIN, 0.28).fill(body);
    for (drop, colour) in [(0.014, light.faded(0.9)), (0.0, dark)] {
        canvas.at((0.0, drop), 1.0, |canvas| sign(canvas).stroke(colour, 0.055));
    }
}

fn stone(canvas: Canvas, colours: (Colour, Colour)) {
    let shadow = RadialGradient::new(0.015, 0.03, 0.38, 0.015, 0.03, 0.47);
    canvas
        .circle((0.015, 0.03), 0.47)
        .shade(&shadow, (Colour::BLACK.faded(0.75), Colour::BLACK.faded(0.08)));
    let centre = (-0.01, -0.015);
    let light = RadialGradient::new(-0.15, -0.19, 0.02, -0.06, -0.08, 0.58);
    canvas.circle(centre, STONE_RADIUS).shade(&light, colours);
    canvas.circle(centre, STONE_RADIUS - 0.007).stroke(Colour::BLACK.faded(0.22), 0.014);
    let glint = RadialGradient::new(-0.16, -0.2, 0.0, -0.16, -0.2, 0.17);
    canvas
        .circle((-0.16, -0.2), 0.17)
        .shade(&glint, (Colour::WHITE.faded(0.3), Colour::WHITE.faded(0.0)));
}

/// Draws one piece, or nothing, in the middle of a drawing area.
pub fn icon(piece: Option<Piece>) -> impl DrawFn {
    move |_, cairo, width, height| {
        if let Some(piece) = piece {
            let centre = (f64::from(width) / 2.0, f64::from(height) / 2.0);
            Canvas(cairo).at(centre, width.min(height).into(), |canvas| {
                draw(canvas, &Palette::current(), piece, 1.0);
            });
        }
    }
}
