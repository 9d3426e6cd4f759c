//! The cells as a screen reader, a pointer and the focus meet them: one invisible button each.

use ai_api::{Cell, Rules};

use super::geometry::Geometry;
use super::{Notes, Scene};
use crate::prelude::*;

struct CellButton {
    cell: Cell,
    button: gtk::Button,
    name: String,
    /// What is written over the cell.
    description: String,
}

/// Only the cursor's cell can take the focus, so that Tab leaves the board in one step.
pub struct Cells {
    pub rules: Rules,
    pub cursor: Cell,
    buttons: Vec<CellButton>,
}

impl Cells {
    pub fn new(
        parent: &gtk::Widget,
        rules: Rules,
        clicked: impl Fn(Cell) + Clone + 'static,
    ) -> Cells {
        let cursor = Cell::new(rules.width() / 2, rules.height() / 2);
        let buttons = rules.cells_in_reading_order().map(|cell| {
            let button =
                gtk::Button::builder().focusable(cell == cursor).focus_on_click(false).build();
            let clicked = clicked.clone();
            button.connect_clicked(move |_| clicked(cell));
            button.set_parent(parent);
            CellButton { cell, button, name: String::new(), description: String::new() }
        });
        Cells { rules, cursor, buttons: buttons.collect() }
    }

    pub fn rename(&mut self, scene: &Scene) {
        for CellButton { cell, button, name, description } in &mut self.buttons {
            let piece = scene.board.get(*cell).map(|side| scene.appearance.piece(side));
            let current = wording::cell_name(
                scene.cell_shown_at(*cell),
                piece,
                scene.forbidden.contains(cell),
            );
            if current != *name {
                button.set_accessible_name(&current);
                *name = current;
            }
            let current = describe(&scene.notes, *cell);
            if current != *description {
                button.set_accessible_description(&current);
                *description = current;
            }
        }
    }

    pub fn allocate(&self, geometry: &Geometry) {
        for CellButton { cell, button, .. } in &self.buttons {
            let square = geometry.square(*cell);
            let side = geometry.pitch as i32;
            // GTK insists that a widget is measured before it is placed.
            button.measure(Horizontal, -1);
            button.size_allocate(
                &gtk::Allocation::new(square.x as i32, square.y as i32, side, side),
                -1,
            );
        }
    }

    pub fn button(&self, cell: Cell) -> Option<gtk::Button> {
        self.buttons.iter().find(|other| other.cell == cell).map(|found| found.button.clone())
    }
}

fn describe(notes: &Notes, cell: Cell) -> String {
    let mut words = Vec::new();
    if notes.offers.contains(&cell) {
        words.push(tr!("on offer"));
    }
    if notes.stored.iter().any(|stored| stored.cell == cell) {
        words.push(tr!("stored move"));
    }
    words.extend(
        notes.values.iter().filter(|it| it.cell == cell).map(|it| wording::value(it.value)),
    );
    words.join(", ")
}

impl Drop for Cells {
    fn drop(&mut self) {
        for cell in &self.buttons {
            cell.button.unparent();
        }
    }
}
