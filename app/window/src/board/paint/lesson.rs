//! A lesson's marks: over the board, and as a small diagram of their own.

use std::f64::consts::TAU;

use ai_api::{Cell, Diagram, Mark, Side};
use inarow_model::appearance::Appearance;

use super::{Canvas, Palette, Point, Rectangle, pieces};

const ORIGIN: Point = (0.0, 0.0);
const LARGEST_CELL: f64 = 30.0;

/// Draws the sign for a mark, in a cell of side 1. On the board the pieces are already there, so they
/// are framed.
pub fn sign(canvas: Canvas, palette: &Palette, mark: Mark) {
    let edged_stroke = |path: &dyn Fn(Canvas) -> Canvas, width: f64| {
        for (colour, width) in [(palette.paper, width + 0.05), (palette.lesson, width)] {
            path(canvas).stroke(colour, width);
        }
    };
    match mark {
        Mark::Winner => {
            let frame = Rectangle::centred(0.91);
            edged_stroke(&|canvas| canvas.rounded(frame, 0.16), 0.04);
        }
        Mark::Move => {
            edged_stroke(&|canvas| canvas.polygon(&star()), 0.01);
            canvas.polygon(&star()).fill(palette.lesson);
        }
        Mark::Free | Mark::Playable => edged_stroke(&|canvas| canvas.circle(ORIGIN, 0.05), 0.1),
        Mark::NotWinner => edged_stroke(&|canvas| canvas.line((-0.16, 0.0), (0.16, 0.0)), 0.07),
        _ => {}
    }
    if mark == Mark::Playable {
        edged_stroke(&|canvas| canvas.line((-0.2, 0.27), (0.2, 0.27)), 0.06);
    }
}

fn star() -> [Point; 10] {
    std::array::from_fn(|corner| {
        let angle = corner as f64 * TAU / 10.0;
        let reach = if corner % 2 == 0 { 0.31 } else { 0.135 };
        (reach * angle.sin(), 0.02 - reach * angle.cos())
    })
}

/// Draws `diagram` in the middle of `width` × `height`.
pub fn diagram(canvas: Canvas, diagram: &Diagram, appearance: Appearance, width: f64, height: f64) {
    let palette = Palette::current();
    let (columns, rows) = (f64::from(diagram.width), f64::from(diagram.height));
    let pitch = (width / columns).min(height / rows).min(LARGEST_CELL).floor();
    let left = ((width - columns * pitch) / 2.0).floor();
    let top = ((height - rows * pitch) / 2.0).floor();
    let corner = |cell: Cell| {
        (left + f64::from(cell.column) * pitch, top + (rows - 1.0 - f64::from(cell.row)) * pitch)
    };
    for row in 0..diagram.height {
        for column in 0..diagram.width {
            let (x, y) = corner(Cell::new(column, row));
            canvas
                .rounded(Rectangle { x, y, width: pitch - 1.0, height: pitch - 1.0 }, 0.12 * pitch);
        }
    }
    canvas.fill(palette.rule.faded(0.45));
    for &(cell, mark) in &diagram.marks {
        let (x, y) = corner(cell);
        let half = (pitch - 1.0) / 2.0;
        canvas.at((x + half, y + half), pitch - 1.0, |canvas| match mark {
            Mark::Winner => pieces::draw(canvas, &palette, appearance.piece(Side::First), 1.0),
            Mark::Loser => pieces::draw(canvas, &palette, appearance.piece(Side::Second), 1.0),
            _ => canvas.at(ORIGIN, 1.2, |canvas| sign(canvas, &palette, mark)),
        });
    }
}
