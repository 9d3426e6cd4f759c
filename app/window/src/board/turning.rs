//! A scene that is seen from another side, or in a mirror.

use ai_api::{Cell, Symmetry};
use inarow_game::boards::turned;

use super::{Notes, Scene};

impl Scene {
    /// Turns a scene that has not been turned yet.
    pub fn turned_by(mut self, symmetry: Symmetry) -> Scene {
        let rules = self.board.rules();
        let Notes { diagram, line, values, marks, stored, offers, central_square: _ } =
            &mut self.notes;
        let cells = (self.forbidden.iter_mut().chain(line).chain(offers))
            .chain(self.heat.iter_mut().map(|(cell, _)| cell))
            .chain(diagram.iter_mut().flat_map(|diagram| &mut diagram.marks).map(|(cell, _)| cell))
            .chain(values.iter_mut().map(|valued| &mut valued.cell))
            .chain(marks.iter_mut().map(|(cell, _)| cell))
            .chain(stored.iter_mut().map(|stored| &mut stored.cell));
        for cell in cells.filter(|cell| rules.contains(**cell)) {
            *cell = symmetry.apply(rules, *cell);
        }
        Scene { board: turned(&self.board, symmetry), turned: symmetry, ..self }
    }

    /// The cell of the game that is shown at `place`.
    pub fn cell_shown_at(&self, place: Cell) -> Cell {
        self.turned.inverse().apply(self.board.rules(), place)
    }
}
