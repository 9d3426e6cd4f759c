//! A winning line: the rest of the board dims, and its pieces light up one after another.

use ai_api::Outcome;
use inarow_model::appearance::Style;

use super::animation::ease_out;
use super::layers::Painter;
use super::paint::{Canvas, Colour, hex};

impl Painter<'_> {
    pub fn has_winning_line(&self) -> bool {
        let board = &self.scene.board;
        matches!(board.outcome(), Some(Outcome::Win(_))) && !board.winning_lines().is_empty()
    }

    /// Lights up the winning line. `progress` runs from 0 to 1.
    pub fn victory(&self, canvas: Canvas, progress: f64) {
        if !self.has_winning_line() {
            return;
        }
        let pitch = self.geometry.pitch;
        let outline = |cell| match self.style() {
            Style::Marks => self.tile(canvas, cell, 0.0),
            Style::Discs => canvas.circle(self.geometry.centre(cell), 0.42 * pitch),
            Style::Stones => canvas.circle(self.geometry.centre(cell), 0.46 * pitch),
        };
        let (veil, light) = match self.style() {
            Style::Marks => (self.palette.tile.1.faded(0.45), self.last_movers_colour()),
            Style::Discs => (hex(0x0a1f4d).faded(0.36), Colour::WHITE),
            Style::Stones => (hex(0x2e1e08).faded(0.3), hex(0xfff394)),
        };
        // Two lines can share a cell, and a hole that is cut twice would close again.
        let mut cells = self.scene.board.winning_lines().concat();
        cells.sort_by_key(|cell| (cell.column, cell.row));
        cells.dedup();
        for &cell in &cells {
            outline(cell);
        }
        canvas
            .rounded(self.geometry.frame, self.corner())
            .fill_around(veil.faded(ease_out(progress)));

        let width = (0.06 * pitch).clamp(2.0, 6.0);
        for (turn, &cell) in (0..).zip(&cells) {
            let lit = (progress * cells.len() as f64 - f64::from(turn)).clamp(0.0, 1.0);
            if self.style() == Style::Marks {
                outline(cell).fill(light.faded(0.14 * lit));
            }
            for (breadth, strength) in [(3.2, 0.12), (2.0, 0.22), (1.0, 1.0)] {
                outline(cell).stroke(light.faded(strength * lit), breadth * width);
            }
        }
    }
}
