//! A position as books print it, with any moves numbered on their stones.

use ai_api::{Board, Cell, Rules, Side};

use super::paper::{BLACK, GREY, Paper, Point, Type, WHITE};

/// The room for the coordinates, at the left and below.
pub const LABEL_ROOM: f32 = 11.0;
/// Smaller boards have their pieces in the cells, and not on the lines.
const LINES_FROM: u8 = 13;

pub struct Diagram {
    rules: Rules,
    /// The bottom left corner of the cells, and the side of one.
    corner: Point,
    pitch: f32,
}

impl Diagram {
    /// The largest diagram in a square that has this top left corner.
    pub fn within(rules: Rules, (left, top): Point, side: f32) -> Diagram {
        let pitch = (side - LABEL_ROOM) / f32::from(rules.width().max(rules.height()));
        Diagram {
            rules,
            corner: (left + LABEL_ROOM, top - pitch * f32::from(rules.height())),
            pitch,
        }
    }

    pub fn draw(&self, paper: &mut Paper, board: &Board, line: &[Cell]) {
        self.draw_grid(paper);
        self.draw_coordinates(paper);
        let radius = 0.46 * self.pitch;
        for (cell, side) in board.stones() {
            paper.disc(self.centre(cell), radius, shade_of(side));
        }
        for (ply, &cell) in line.iter().enumerate().filter(|(_, cell)| **cell != Cell::PASS) {
            let side = board.side_at(board.moves().len() + ply);
            paper.disc(self.centre(cell), radius, shade_of(side));
            let size = self.pitch * if ply < 99 { 0.58 } else { 0.44 };
            paper.sign(
                &(ply + 1).to_string(),
                self.centre(cell),
                Type { size, is_bold: true, shade: shade_of(!side) },
            );
        }
    }

    fn centre(&self, cell: Cell) -> Point {
        self.point(f32::from(cell.column) + 0.5, f32::from(cell.row) + 0.5)
    }

    fn point(&self, columns: f32, rows: f32) -> Point {
        (self.corner.0 + columns * self.pitch, self.corner.1 + rows * self.pitch)
    }

    fn draw_grid(&self, paper: &mut Paper) {
        let width = self.rules.width();
        let height = self.rules.height();
        let is_on_lines = !self.rules.gravity() && width.max(height) >= LINES_FROM;
        let inset = if is_on_lines { 0.5 } else { 0.0 };
        let right = f32::from(width) - inset;
        let top = f32::from(height) - inset;
        for column in (0..width).map(|column| f32::from(column) + inset) {
            paper.line(self.point(column, inset), self.point(column, top), 0.3);
        }
        for row in (0..height).map(|row| f32::from(row) + inset) {
            paper.line(self.point(inset, row), self.point(right, row), 0.3);
        }
        paper.frame(
            self.point(inset, inset),
            ((right - inset) * self.pitch, (top - inset) * self.pitch),
            1.0,
        );
        if is_on_lines && width == height && width % 2 == 1 {
            for (column, row) in [
                (3, 3),
                (3, width - 4),
                (width - 4, 3),
                (width - 4, width - 4),
                (width / 2, width / 2),
            ] {
                paper.disc(self.centre(Cell::new(column, row)), 0.07 * self.pitch, BLACK);
            }
        }
    }

    fn draw_coordinates(&self, paper: &mut Paper) {
        let style = Type { size: (0.55 * self.pitch).min(8.0), is_bold: false, shade: GREY };
        for (column, letter) in (0..self.rules.width()).zip('a'..='z') {
            let name =
                if self.rules.gravity() { (column + 1).to_string() } else { letter.to_string() };
            paper.sign(
                &name,
                (self.centre(Cell::new(column, 0)).0, self.corner.1 - LABEL_ROOM / 2.0),
                style,
            );
        }
        if !self.rules.gravity() {
            for row in 0..self.rules.height() {
                let (_, y) = self.centre(Cell::new(0, row));
                paper.sign(&(row + 1).to_string(), (self.corner.0 - LABEL_ROOM / 2.0, y), style);
            }
        }
    }
}

pub fn shade_of(side: Side) -> f32 {
    if side == Side::First { BLACK } else { WHITE }
}
