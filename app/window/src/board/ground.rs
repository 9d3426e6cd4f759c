//! The empty board: tiles, wood or a rack, and its coordinates.

use ai_api::Cell;
use gtk::pango;
use inarow_model::appearance::Style;

use super::geometry::Geometry;
use super::layers::Painter;
use super::paint::pieces::HOLE_RADIUS;
use super::paint::{Canvas, Colour, Rectangle, hex, scatter};

/// In smaller cells, shading is too fine to see.
const SMALLEST_SHADED_CELL: f64 = 30.0;

/// Moves a line of this width so that its edges fall on whole pixels.
fn snap(at: f64, width: f64) -> f64 {
    (at - width / 2.0).round() + width / 2.0
}

impl Painter<'_> {
    /// Paints all that lies under the pieces.
    pub fn ground(&self, canvas: Canvas) {
        let frame = self.geometry.frame;
        for (spread, drop, alpha) in [(5.0, 3.0, 0.03), (3.0, 3.0, 0.05), (1.0, 2.0, 0.09)] {
            let shadow = frame.lowered(drop).grown(spread);
            canvas.rounded(shadow, self.corner() + spread).fill(Colour::BLACK.faded(alpha));
        }
        match self.style() {
            Style::Marks => self.tiles(canvas),
            Style::Discs => {
                canvas.rounded(frame.grown(-1.0), self.corner()).fill(self.palette.hole);
            }
            Style::Stones => self.wood(canvas),
        }
        if self.geometry.labelled {
            self.coordinates(canvas);
        }
    }

    pub fn corner(&self) -> f64 {
        (0.36 * self.geometry.pitch).clamp(2.0, 22.0)
    }

    /// Adds the outline of a cell's tile to the path.
    pub fn tile<'c>(&self, canvas: Canvas<'c>, cell: Cell, drop: f64) -> Canvas<'c> {
        let pitch = self.geometry.pitch;
        let area = self.geometry.square(cell).grown(-(0.03 * pitch).round().max(1.0));
        canvas.rounded(area.lowered(drop), (0.12 * pitch).min(16.0))
    }

    fn tiles(&self, canvas: Canvas) {
        let Geometry { frame, pitch, .. } = self.geometry;
        canvas.rounded(frame, self.corner()).fill(self.palette.tray);
        for cell in self.scene.board.rules().cells() {
            if pitch >= SMALLEST_SHADED_CELL {
                self.tile(canvas, cell, (0.018 * pitch).round()).fill(Colour::BLACK.faded(0.16));
            }
            self.tile(canvas, cell, 0.0)
                .shade(&self.geometry.square(cell).downwards(), self.palette.tile);
        }
    }

    /// Light on the top edge and shade on the bottom one give the board a thickness.
    fn bevel(&self, canvas: Canvas) {
        let frame = self.geometry.frame;
        let corner = self.corner();
        let thickness = (0.008 * frame.height).round().max(1.0);
        canvas.rounded(frame, corner).inside(|canvas| {
            for (shift, colour) in
                [(0.4, Colour::WHITE.faded(0.35)), (-1.0, Colour::BLACK.faded(0.25))]
            {
                canvas.rounded(frame.grown(2.0 * thickness), 0.0);
                canvas.rounded(frame.lowered(shift * thickness), corner).fill_around(colour);
            }
        });
    }

    fn grain(&self, canvas: Canvas) {
        const FIBRES: u32 = 110;
        let Rectangle { x, y, width, height } = self.geometry.frame;
        for fibre in 0..FIBRES {
            let across = scatter(fibre, 0);
            // Neighbours bend alike, as they do in a plank.
            let bend = |phase: f64| x + width * (across + 0.018 * (7.0 * across + phase).sin());
            let points =
                [0.0, 1.0, 2.0, 3.0].map(|third| (bend(1.7 * third), y + height * third / 3.0));
            let tint = if fibre % 3 == 0 { Colour::WHITE } else { hex(0x7a4a12) };
            let breadth = scatter(fibre, 1).powi(4);
            canvas
                .curve(points)
                .stroke(tint.faded(0.085 - 0.05 * breadth), width * (0.0012 + 0.014 * breadth));
        }
    }

    /// Rules lines across `area`, a cell apart.
    fn rule(&self, canvas: Canvas, area: Rectangle, colour: Colour, width: f64) {
        let snap = |at| snap(at, width);
        let (left, top) = (snap(area.x), snap(area.y));
        let (right, bottom) = (snap(area.x + area.width), snap(area.y + area.height));
        let places = |start: f64, length: f64| {
            let offsets = (0..).map(|step| f64::from(step) * self.geometry.pitch);
            offsets
                .take_while(move |&offset| offset <= length)
                .map(move |offset| snap(start + offset))
        };
        for x in places(area.x, area.width) {
            canvas.line((x, top), (x, bottom));
        }
        for y in places(area.y, area.height) {
            canvas.line((left, y), (right, y));
        }
        canvas.stroke(colour, width);
    }

    fn wood(&self, canvas: Canvas) {
        let Geometry { frame, grid, pitch, .. } = self.geometry;
        canvas.rounded(frame, self.corner()).shade(&frame.downwards(), self.palette.wood);
        canvas.rounded(frame, self.corner()).inside(|canvas| self.grain(canvas));
        self.bevel(canvas);
        let width = (pitch / 60.0).round().max(1.0);
        self.rule(canvas, grid.grown(-pitch / 2.0), self.palette.wood_line, width);
        let rules = self.scene.board.rules();
        let (columns, rows) = (rules.width(), rules.height());
        if columns.min(rows) < 11 {
            return;
        }
        let corners = [(3, 3), (3, rows - 4), (columns - 4, 3), (columns - 4, rows - 4)];
        let middle = (columns % 2 == 1 && rows % 2 == 1).then_some((columns / 2, rows / 2));
        for (column, row) in corners.into_iter().chain(middle) {
            let (x, y) = self.geometry.centre(Cell::new(column, row));
            canvas
                .circle((snap(x, width), snap(y, width)), 0.09 * pitch)
                .fill(self.palette.wood_line);
        }
    }

    /// Paints the rack that discs fall behind.
    pub fn rack(&self, canvas: Canvas) {
        let Geometry { frame, pitch, .. } = self.geometry;
        let sheet = |widening: f64, drop: f64| {
            for cell in self.scene.board.rules().cells() {
                let (x, y) = self.geometry.centre(cell);
                canvas.circle((x, y + drop * pitch), (HOLE_RADIUS + widening) * pitch);
            }
            canvas.rounded(frame, self.corner())
        };
        let face = |widening| sheet(widening, 0.0).shade(&frame.downwards(), self.palette.rack);
        if pitch >= SMALLEST_SHADED_CELL {
            // From the back: the shadow in each hole, then its lip, lit below and dark above.
            sheet(0.01, 0.07).fill_around(Colour::BLACK.faded(0.08));
            sheet(0.005, 0.035).fill_around(Colour::BLACK.faded(0.14));
            sheet(0.0, 0.0).fill_around(hex(0x74abf5));
            sheet(0.018, 0.018).fill_around(hex(0x143f8c));
            face(0.034);
        } else {
            face(0.0);
        }
        self.bevel(canvas);
    }

    /// Writes letters below and numbers at the left; with gravity, only the digits that drop a piece.
    fn coordinates(&self, canvas: Canvas) {
        let rules = self.scene.board.rules();
        let frame = self.geometry.frame;
        let distance = self.geometry.label_distance();
        // They grow with large text, as far as their margin allows.
        let line_height = f64::from(self.fonts.metrics(None, None).height() / pango::SCALE);
        let size = (0.6 * self.geometry.pitch).clamp(9.0, (0.65 * line_height).clamp(13.0, 17.0));
        let layout = self.layout(size, pango::Weight::Normal);
        let label = |text: String, centre| canvas.text(&layout, &text, centre, self.palette.label);
        let shown_at = |column, row| self.scene.cell_shown_at(Cell::new(column, row));
        let letter = |cell: Cell| char::from(b'a' + cell.column).to_string();
        let number = |cell: Cell| (cell.row + 1).to_string();
        let is_on_its_side = shown_at(0, 0).column == shown_at(1, 0).column;
        for column in 0..rules.width() {
            let (x, _) = self.geometry.centre(Cell::new(column, 0));
            let name = match shown_at(column, 0) {
                cell if rules.gravity() => (cell.column + 1).to_string(),
                cell if is_on_its_side => number(cell),
                cell => letter(cell),
            };
            label(name, (x, frame.y + frame.height + distance + 2.0));
        }
        if rules.gravity() {
            return;
        }
        for row in 0..rules.height() {
            let (_, y) = self.geometry.centre(Cell::new(0, row));
            let cell = shown_at(0, row);
            label(
                if is_on_its_side { letter(cell) } else { number(cell) },
                (frame.x - distance, y),
            );
        }
    }
}
