//! A heat map of the moves: the better a move, the larger and stronger its spot.

use ai_api::Cell;

use super::layers::Painter;
use super::paint::Canvas;

/// The scale is stretched from the worst move to the best, but never so far that noise shows.
const LEAST_SPAN: f32 = 0.1;

impl Painter<'_> {
    pub fn heat(&self, canvas: Canvas) {
        let rules = self.scene.board.rules();
        // A rack's holes are round.
        let roundness = if rules.gravity() { 0.5 } else { 0.12 };
        let chances = || self.scene.heat.iter().map(|&(_, chance)| chance);
        let worst = chances().fold(1.0, f32::min);
        let best = chances().fold(0.0, f32::max);
        for &(cell, chance) in &self.scene.heat {
            let warmth = f64::from((chance - worst) / (best - worst).max(LEAST_SPAN));
            let side = (0.2 + 0.5 * warmth) * self.geometry.pitch;
            // With gravity the move is the column, so all that is free of it shows.
            let top = if rules.gravity() { rules.height() - 1 } else { cell.row };
            for cell in (cell.row..=top).map(|row| Cell::new(cell.column, row)) {
                let square = self.geometry.square(cell).grown((side - self.geometry.pitch) / 2.0);
                canvas
                    .rounded(square, roundness * side)
                    .fill(self.palette.lesson.faded(0.2 + 0.7 * warmth));
            }
        }
    }
}
