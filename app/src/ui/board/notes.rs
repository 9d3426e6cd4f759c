//! What is written over the game: a lesson's marks, a line of play, and the moves' values.

use ai_api::{Diagram, Mark, MoveValue, Value};
use gtk::pango;
use inarow_core::coach::value;

use super::layers::Painter;
use crate::ui::paint::{Canvas, Colour, lesson};

const LARGEST_SIGN: f64 = 100.0;
const LARGEST_BADGE_RADIUS: f64 = 26.0;
/// A smaller badge has no room for a percent sign.
const SMALLEST_RADIUS_WITH_UNIT: f64 = 17.0;
const FORESEEN_ALPHA: f64 = 0.6;

impl Painter<'_> {
    pub fn has_notes(&self) -> bool {
        let notes = &self.scene.notes;
        notes.diagram.is_some() || !notes.line.is_empty() || !notes.values.is_empty()
    }

    pub fn notes(&self, canvas: Canvas) {
        self.values(canvas);
        self.line(canvas);
        self.scene.notes.diagram.iter().for_each(|diagram| self.diagram(canvas, diagram));
    }

    fn diagram(&self, canvas: Canvas, diagram: &Diagram) {
        for &(cell, mark) in
            diagram.marks.iter().filter(|(cell, _)| self.scene.board.rules().contains(*cell))
        {
            if mark == Mark::Free && self.scene.notes.line.contains(&cell) {
                continue;
            }
            // A sign in a large cell is smaller, so that a piece under it can still be seen.
            let pitch = self.geometry.pitch;
            let size = if mark == Mark::Winner { pitch } else { pitch.min(LARGEST_SIGN) };
            canvas.at(self.geometry.centre(cell), size, |canvas| {
                lesson::sign(canvas, &self.palette, mark)
            });
        }
    }

    /// Paler pieces, numbered in the order that they would be played.
    fn line(&self, canvas: Canvas) {
        let played = self.scene.board.moves().len();
        let radius = (0.27 * self.geometry.pitch).min(16.0);
        let layout = self.layout(1.3 * radius, pango::Weight::Bold);
        for (step, &cell) in self.scene.notes.line.iter().enumerate() {
            let starred = |diagram: &Diagram| diagram.marks.contains(&(cell, Mark::Move));
            if self.scene.notes.diagram.as_ref().is_some_and(starred) {
                continue;
            }
            let centre = self.geometry.centre(cell);
            canvas.translucent(self.geometry.square(cell), FORESEEN_ALPHA, |canvas| {
                self.put(canvas, self.piece(played + step), centre, 1.0);
            });
            canvas.circle(centre, radius).fill(self.palette.lesson);
            canvas.text(&layout, &(step + 1).to_string(), centre, self.palette.paper);
        }
    }

    /// A proof is a solid square with a sign, and an estimate an outlined circle with a percentage.
    fn values(&self, canvas: Canvas) {
        let radius = (0.45 * self.geometry.pitch).min(LARGEST_BADGE_RADIUS);
        let unit = if radius < SMALLEST_RADIUS_WITH_UNIT { "" } else { "%" };
        let size = if unit.is_empty() { 0.9 * radius } else { 0.66 * radius };
        let [bold, plain] =
            [pango::Weight::Bold, pango::Weight::Normal].map(|it| self.layout(size, it));
        for (rank, &MoveValue { cell, value, .. }) in self.scene.notes.values.iter().enumerate() {
            let centre = self.geometry.centre(cell);
            let proof = |text: &str, colour| {
                let square =
                    self.geometry.square(cell).grown(0.88 * radius - self.geometry.pitch / 2.0);
                canvas.rounded(square, 0.3 * radius).fill(Colour::hex(colour));
                canvas.text(&bold, text, centre, Colour::WHITE);
            };
            match value {
                Value::Win(plies) => proof(&format!("+{}", value::moves_to_end(plies)), 0x1b7f4e),
                Value::Loss(plies) => proof(&format!("−{}", value::moves_to_end(plies)), 0xa51d2d),
                Value::Draw => proof("=", 0x5e5c64),
                Value::Estimate(chance) => {
                    let (layout, width) = if rank == 0 { (&bold, 2.5) } else { (&plain, 1.0) };
                    canvas.circle(centre, radius - 1.0).fill(self.palette.paper.faded(0.9));
                    canvas.circle(centre, radius - 1.0).stroke(self.palette.lesson, width);
                    let text = format!("{}{unit}", value::percent(chance));
                    canvas.text(layout, &text, centre, self.palette.ink);
                }
                Value::Unknown => {}
            }
        }
    }
}
