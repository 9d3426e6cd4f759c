//! The pieces as the window has them, each around the origin and within a cell of side 1.

use inarow_model::appearance::Piece;
use tiny_skia::Color;

use super::canvas::{Canvas, ORIGIN, downwards, faded, hex, outwards};

pub const HOLE_RADIUS: f32 = 0.395;
const STONE_RADIUS: f32 = 0.455;
const MARK_STROKE: f32 = 0.115;

pub fn draw(canvas: &mut Canvas, piece: Piece) {
    match piece {
        Piece::Cross => {
            canvas.line((-0.22, -0.22), (0.22, 0.22)).line((0.22, -0.22), (-0.22, 0.22));
            canvas.stroke(ink(piece), MARK_STROKE);
        }
        Piece::Ring => canvas.circle(ORIGIN, 0.25).stroke(ink(piece), MARK_STROKE),
        Piece::Yellow => {
            let dark = hex(0xb87d00);
            disc(canvas, hex(0xffec70), hex(0xf5c211), dark);
            canvas.circle(ORIGIN, 0.17).stroke(dark, 0.055);
        }
        Piece::Red => {
            let dark = hex(0x80101a);
            disc(canvas, hex(0xff6b62), hex(0xe01b24), dark);
            for tip in [(0.0, -0.2), (0.0, 0.2)] {
                canvas.line((-0.2, 0.0), tip).line(tip, (0.2, 0.0));
            }
            canvas.stroke(dark, 0.055);
        }
        Piece::Black => stone(canvas, hex(0x6a6b73), hex(0x0b0b0e)),
        Piece::White => stone(canvas, Color::WHITE, hex(0xcbc9c4)),
    }
}

/// The colour of a cross or a ring, or one that stands out on a disc or a stone.
pub fn ink(piece: Piece) -> Color {
    match piece {
        Piece::Cross => hex(0x1c71d8),
        Piece::Ring => hex(0xe66100),
        Piece::Yellow | Piece::White => hex(0x241f31),
        Piece::Red | Piece::Black => Color::WHITE,
    }
}

/// As much of a disc as its hole shows: a raised rim, and a hollow.
fn disc(canvas: &mut Canvas, light: Color, body: Color, dark: Color) {
    canvas.circle(ORIGIN, HOLE_RADIUS).shade(downwards(0.43, light, body));
    canvas.circle(ORIGIN, 0.305).shade(downwards(0.3, dark, light));
    canvas.circle(ORIGIN, 0.28).fill(body);
}

fn stone(canvas: &mut Canvas, light: Color, dark: Color) {
    canvas.circle((0.015, 0.03), 0.46).fill(faded(Color::BLACK, 0.3));
    let centre = (-0.01, -0.015);
    canvas.circle(centre, STONE_RADIUS).shade(outwards((-0.15, -0.19), 0.62, light, dark));
    canvas.circle(centre, STONE_RADIUS - 0.007).stroke(faded(Color::BLACK, 0.22), 0.014);
}
