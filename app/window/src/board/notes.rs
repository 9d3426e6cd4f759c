//! What is written over the game: a lesson's marks, a line of play, and the moves' values.

use ai_api::{Cell, Diagram, Mark, MoveValue, Value};
use gtk::pango;
use inarow_coach::value;
use inarow_game::Area;

use super::Notes;
use super::layers::Painter;
use super::paint::{Canvas, Colour, Rectangle, hex, lesson};

const LARGEST_SIGN: f64 = 100.0;
const WIDEST_TAG: f64 = 54.0;
/// A narrower tag has no room for a percent sign.
const NARROWEST_TAG_WITH_UNIT: f64 = 38.0;

impl Painter<'_> {
    pub fn has_notes(&self) -> bool {
        let notes = &self.scene.notes;
        *notes != Notes::default()
            || !self.scene.forbidden.is_empty()
            || !self.scene.heat.is_empty()
    }

    pub fn notes(&self, canvas: Canvas) {
        self.heat(canvas);
        self.forbidden(canvas);
        self.opening(canvas);
        self.stored_moves(canvas);
        self.marks(canvas);
        self.values(canvas);
        self.line(canvas);
        if let Some(diagram) = &self.scene.notes.diagram {
            self.diagram(canvas, diagram);
        }
    }

    /// Frames the square that an opening rule allows, and shows each offer as a small stone.
    fn opening(&self, canvas: Canvas) {
        let pitch = self.geometry.pitch;
        if let Some(side) = self.scene.notes.central_square {
            let centre = self.geometry.square(Area::centre(self.scene.board.rules()));
            let square = centre.grown(f64::from(side / 2) * pitch);
            canvas.rounded(square, 0.3 * pitch).fill(self.palette.lesson.faded(0.1));
            canvas
                .rounded(square, 0.3 * pitch)
                .stroke(self.palette.lesson, (0.06 * pitch).max(2.0));
        }
        for &cell in &self.scene.notes.offers {
            self.next_piece(canvas, cell, 0.62);
            canvas
                .circle(self.geometry.centre(cell), 0.42 * pitch)
                .dash(self.palette.lesson, (0.06 * pitch).max(1.5));
        }
    }

    /// Shows each stored move as a tiny piece. One that is stored in a twin position is faint.
    fn stored_moves(&self, canvas: Canvas) {
        for stored in self.scene.notes.stored.iter().filter(|stored| stored.cell != Cell::PASS) {
            let alpha = if stored.is_own { 1.0 } else { 0.45 };
            canvas.translucent(self.geometry.square(stored.cell), alpha, |canvas| {
                self.next_piece(canvas, stored.cell, 0.44);
                let centre = self.geometry.centre(stored.cell);
                canvas.circle(centre, 0.22 * self.geometry.pitch).stroke(self.palette.lesson, 1.2);
            });
        }
    }

    /// Draws the piece of the side to move, at a fraction of its size.
    fn next_piece(&self, canvas: Canvas, cell: Cell, size: f64) {
        canvas.at(self.geometry.centre(cell), size, |canvas| {
            self.put(canvas, self.piece(self.scene.board.moves().len()), (0.0, 0.0), 1.0);
        });
    }

    /// Marks forbidden cells with the road sign for no entry, which is unlike any piece.
    fn forbidden(&self, canvas: Canvas) {
        for &cell in &self.scene.forbidden {
            canvas.at(self.geometry.centre(cell), self.geometry.pitch, |canvas| {
                canvas.circle((0.0, 0.0), 0.25).fill(hex(0xc01c28));
                canvas.line((-0.13, 0.0), (0.13, 0.0)).stroke(Colour::WHITE, 0.09);
            });
        }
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
                lesson::sign(canvas, &self.palette, mark);
            });
        }
    }

    /// Draws the line of play as numbered, dashed frames. A small piece says whose move each is.
    fn line(&self, canvas: Canvas) {
        let played = self.scene.board.moves().len();
        let pitch = self.geometry.pitch;
        let side = (0.72 * pitch).min(64.0);
        let digits = if self.scene.notes.line.len() < 100 { 0.58 } else { 0.44 };
        let layout = self.layout(digits * side, pango::Weight::Bold);
        // A threat is shown as a pass and what follows it, and is numbered from there.
        let first_number = usize::from(self.scene.notes.line.first() != Some(&Cell::PASS));
        for (step, &cell) in self.scene.notes.line.iter().enumerate() {
            let starred = |diagram: &Diagram| diagram.marks.contains(&(cell, Mark::Move));
            if cell == Cell::PASS || self.scene.notes.diagram.as_ref().is_some_and(starred) {
                continue;
            }
            let (x, y) = self.geometry.centre(cell);
            let frame = self.geometry.square(cell).grown((side - pitch) / 2.0);
            canvas.rounded(frame, 0.16 * side).fill(self.palette.paper.faded(0.92));
            canvas.rounded(frame, 0.16 * side).dash(self.palette.lesson, (0.05 * side).max(1.5));
            canvas.text(&layout, &(step + first_number).to_string(), (x, y), self.palette.lesson);
            canvas.at((x + 0.42 * side, y + 0.42 * side), 0.46 * side / pitch, |canvas| {
                self.put(canvas, self.piece(played + step), (0.0, 0.0), 1.0);
            });
        }
    }

    /// Writes the values on flat tags, unlike any piece: solid for a proof, outlined for an estimate.
    fn values(&self, canvas: Canvas) {
        let width = (0.92 * self.geometry.pitch).min(WIDEST_TAG).round();
        let unit = if width < NARROWEST_TAG_WITH_UNIT { "" } else { "%" };
        let height = (if unit.is_empty() { 0.62 } else { 0.48 } * width).round();
        let [bold, plain] =
            [pango::Weight::Bold, pango::Weight::Normal].map(|it| self.layout(0.66 * height, it));
        let placed = self.scene.notes.values.iter().filter(|it| it.cell != Cell::PASS);
        for (rank, &MoveValue { cell, value, .. }) in placed.enumerate() {
            let centre @ (x, y) = self.geometry.centre(cell);
            let area = Rectangle { x: x - width / 2.0, y: y - height / 2.0, width, height };
            let tag = || canvas.rounded(area, 0.18 * height);
            let proof = |text: &str, colour| {
                tag().fill(hex(colour));
                canvas.text(&bold, text, centre, Colour::WHITE);
            };
            match value {
                Value::Win(plies) => proof(&format!("+{}", value::moves_to_end(plies)), 0x1b7f4e),
                Value::Loss(plies) => proof(&format!("−{}", value::moves_to_end(plies)), 0x77353c),
                Value::Draw => proof("=", 0x5e5c64),
                Value::Estimate(chance) => {
                    let (layout, width) = if rank == 0 { (&bold, 2.5) } else { (&plain, 1.0) };
                    tag().fill(self.palette.paper.faded(0.92));
                    tag().stroke(self.palette.lesson, width);
                    let text = format!("{}{unit}", value::percent(chance));
                    canvas.text(layout, &text, centre, self.palette.ink);
                }
                Value::Unknown => {}
            }
        }
    }
}
