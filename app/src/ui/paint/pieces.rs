//! The pieces, each drawn around the origin in a cell of side 1.

use gtk::cairo::{LinearGradient, RadialGradient};

use super::{Canvas, Colour, Palette, Point};
use crate::ui::appearance::Piece;

pub const HOLE_RADIUS: f64 = 0.41;
const STONE_RADIUS: f64 = 0.465;
const MARK_STROKE: f64 = 0.105;
const ORIGIN: Point = (0.0, 0.0);

/// `progress` runs from 0 to 1 as the piece appears.
pub fn draw(canvas: Canvas, palette: &Palette, piece: Piece, progress: f64) {
    let hex = Colour::hex;
    match piece {
        Piece::Cross => cross(canvas, palette.cross, progress),
        Piece::Ring => canvas.arc(ORIGIN, 0.27, progress).stroke(palette.ring, MARK_STROKE),
        Piece::Yellow => canvas.at(ORIGIN, grown(progress), |canvas| {
            disc(canvas, (hex(0xfbe55a), hex(0xf5c211)));
            canvas.circle(ORIGIN, 0.25).stroke(hex(0xc88800), 0.06);
        }),
        Piece::Red => canvas.at(ORIGIN, grown(progress), |canvas| {
            disc(canvas, (hex(0xf0454a), hex(0xd41c26)));
            canvas
                .polygon(&[(0.0, -0.29), (0.29, 0.0), (0.0, 0.29), (-0.29, 0.0)])
                .fill(hex(0x921420));
        }),
        Piece::Black => stone(canvas, (hex(0x62626a), hex(0x111114)), progress),
        Piece::White => stone(canvas, (hex(0xffffff), hex(0xd6d4cf)), progress),
    }
}

/// The colour of a number or a dot on the piece.
pub fn ink_on(piece: Piece, palette: &Palette) -> Colour {
    match piece {
        Piece::Cross | Piece::Ring => palette.label,
        Piece::Yellow | Piece::White => Colour::hex(0x241f31),
        Piece::Red | Piece::Black => Colour::WHITE,
    }
}

fn grown(progress: f64) -> f64 {
    0.6 + 0.4 * progress
}

/// One stroke and then the other.
fn cross(canvas: Canvas, colour: Colour, progress: f64) {
    const REACH: f64 = 0.24;
    for (slant, done) in [(1.0, 2.0 * progress), (-1.0, 2.0 * progress - 1.0)] {
        if done > 0.0 {
            let end = REACH * (2.0 * done.min(1.0) - 1.0);
            canvas.line((-REACH * slant, -REACH), (end * slant, end));
        }
    }
    canvas.stroke(colour, MARK_STROKE);
}

fn disc(canvas: Canvas, colours: (Colour, Colour)) {
    canvas
        .circle(ORIGIN, HOLE_RADIUS + 0.02)
        .shade(&LinearGradient::new(0.0, -0.4, 0.0, 0.4), colours);
}

fn stone(canvas: Canvas, colours: (Colour, Colour), progress: f64) {
    canvas.at(ORIGIN, grown(progress), |canvas| {
        canvas.circle((0.015, 0.03), STONE_RADIUS).fill(Colour::BLACK.faded(0.28));
        let light = RadialGradient::new(-0.16, -0.19, 0.02, -0.06, -0.07, 0.56);
        canvas.circle(ORIGIN, STONE_RADIUS).shade(&light, colours);
        canvas.circle(ORIGIN, STONE_RADIUS - 0.008).stroke(Colour::BLACK.faded(0.25), 0.016);
    });
}

/// Draws one piece, or nothing, in the middle of a drawing area.
pub fn icon(piece: Option<Piece>) -> impl Fn(&gtk::DrawingArea, &gtk::cairo::Context, i32, i32) {
    move |_, cairo, width, height| {
        if let Some(piece) = piece {
            let centre = (f64::from(width) / 2.0, f64::from(height) / 2.0);
            Canvas(cairo).at(centre, width.min(height).into(), |canvas| {
                draw(canvas, &Palette::current(), piece, 1.0)
            });
        }
    }
}
