//! Where the cells are. Lengths are whole pixels, so that lines stay sharp.

use ai_api::{Cell, Rules};
use inarow_model::appearance::Style;

use super::Scene;
use crate::board::paint::{Point, Rectangle};

/// Keeps a 3×3 board from filling a large screen with three marks.
const LARGEST_CELL: f64 = 200.0;
/// Below these there is no room for coordinates.
const SMALLEST_LABELLED_AREA: f64 = 260.0;
const SMALLEST_LABELLED_CELL: f64 = 12.0;
const LABEL_MARGIN: f64 = 24.0;
/// Leaves room for the board's shadow.
const PLAIN_MARGIN: f64 = 8.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Geometry {
    rules: Rules,
    /// The side of a cell.
    pub pitch: f64,
    /// All the cells together.
    pub grid: Rectangle,
    /// The cells and the rim around them.
    pub frame: Rectangle,
    pub labelled: bool,
}

impl Geometry {
    /// The largest board that fits in the middle of `width` × `height`.
    pub fn fit(scene: &Scene, width: f64, height: f64) -> Geometry {
        let rules = scene.board.rules();
        let (columns, rows) = (f64::from(rules.width()), f64::from(rules.height()));
        let rim_in_cells = match scene.appearance.style {
            Style::Marks => 0.06,
            Style::Discs => 0.22,
            Style::Stones => 0.3,
        };
        let pitch_within = |margin: f64| {
            let along =
                |length: f64, cells: f64| (length - 2.0 * margin) / (cells + 2.0 * rim_in_cells);
            along(width, columns).min(along(height, rows)).floor().clamp(1.0, LARGEST_CELL)
        };
        let labelled = scene.coordinates
            && width.min(height) >= SMALLEST_LABELLED_AREA
            && pitch_within(LABEL_MARGIN) >= SMALLEST_LABELLED_CELL;
        let pitch = pitch_within(if labelled { LABEL_MARGIN } else { PLAIN_MARGIN });
        let grid = Rectangle {
            x: ((width - columns * pitch) / 2.0).floor(),
            y: ((height - rows * pitch) / 2.0).floor(),
            width: columns * pitch,
            height: rows * pitch,
        };
        Geometry { rules, pitch, grid, frame: grid.grown((rim_in_cells * pitch).floor()), labelled }
    }

    /// A bare grid whose cells have this side.
    pub fn with_pitch(scene: &Scene, pitch: f64) -> Geometry {
        let rules = scene.board.rules();
        let [width, height] = [rules.width(), rules.height()].map(|cells| f64::from(cells) * pitch);
        let grid = Rectangle { x: 0.0, y: 0.0, width, height };
        Geometry { rules, pitch, grid, frame: grid, labelled: false }
    }

    pub fn square(&self, cell: Cell) -> Rectangle {
        let from_top = f64::from(self.rules.height() - 1) - f64::from(cell.row);
        Rectangle {
            x: self.grid.x + f64::from(cell.column) * self.pitch,
            y: self.grid.y + from_top * self.pitch,
            width: self.pitch,
            height: self.pitch,
        }
    }

    pub fn centre(&self, cell: Cell) -> Point {
        let square = self.square(cell);
        (square.x + self.pitch / 2.0, square.y + self.pitch / 2.0)
    }

    pub fn cell_at(&self, (x, y): Point) -> Option<Cell> {
        let steps = |length: f64| (length / self.pitch).floor() as i32;
        let row = i32::from(self.rules.height()) - 1 - steps(y - self.grid.y);
        self.rules.cell_at(steps(x - self.grid.x), row)
    }

    /// The frame with its shadow and its coordinates.
    pub fn whole(&self) -> Rectangle {
        self.frame.grown(if self.labelled { LABEL_MARGIN } else { PLAIN_MARGIN })
    }

    pub fn label_distance(&self) -> f64 {
        LABEL_MARGIN / 2.0 + 1.0
    }
}
