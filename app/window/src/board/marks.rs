//! The marks of a study: shapes and letters, as SGF has them.

use gtk::pango;
use inarow_game::Mark;

use super::layers::Painter;
use super::paint::{Canvas, Colour, Rectangle};

const LARGEST: f64 = 70.0;
const MOST_LETTERS: usize = 3;

impl Painter<'_> {
    pub(super) fn marks(&self, canvas: Canvas) {
        let board = &self.scene.board;
        let size = self.geometry.pitch.min(LARGEST);
        for (cell, mark) in self.scene.notes.marks.iter().filter(|it| board.rules().contains(it.0))
        {
            let centre = self.geometry.centre(*cell);
            // On a plate of its own, so that it reads alike on any piece and is not taken for one.
            let plate = Rectangle::centred(0.6);
            canvas.at(centre, size, |canvas| {
                canvas.rounded(plate, 0.1).fill(self.palette.paper.faded(0.92));
                canvas.at((0.0, 0.0), 0.62, |canvas| shape(canvas, mark, self.palette.ink));
            });
            if let Mark::Label(text) = mark {
                let text = text.chars().take(MOST_LETTERS).collect::<String>();
                let height = size * if text.chars().count() > 1 { 0.26 } else { 0.44 };
                canvas.text(
                    &self.layout(height, pango::Weight::Bold),
                    &text,
                    centre,
                    self.palette.ink,
                );
            }
        }
    }
}

/// Draws a mark's shape in a square of side 1. A label has no shape.
pub fn shape(canvas: Canvas, mark: &Mark, colour: Colour) {
    match mark {
        Mark::Circle => canvas.circle((0.0, 0.0), 0.33),
        Mark::Square => canvas.rounded(Rectangle::centred(0.6), 0.02),
        Mark::Triangle => canvas.polygon(&[(0.0, -0.33), (0.35, 0.28), (-0.35, 0.28)]),
        Mark::Cross => canvas.line((-0.28, -0.28), (0.28, 0.28)).line((-0.28, 0.28), (0.28, -0.28)),
        Mark::Label(_) => canvas,
    }
    .stroke(colour, 0.11);
}
