//! The empty board: paper, wood or a rack, and its coordinates.

use ai_api::Cell;
use gtk::cairo::LinearGradient;
use gtk::pango;

use super::geometry::Geometry;
use super::layers::Painter;
use crate::ui::appearance::Style;
use crate::ui::paint::pieces::HOLE_RADIUS;
use crate::ui::paint::{Canvas, Colour, Rectangle};

impl Painter<'_> {
    /// All that lies under the pieces.
    pub fn ground(&self, canvas: Canvas) {
        let Geometry { frame, grid, pitch, .. } = self.geometry;
        for (spread, drop, alpha) in [(3.0, 1.0, 0.03), (2.0, 1.0, 0.04), (1.0, 0.5, 0.07)] {
            let shadow = Rectangle { y: frame.y + drop, ..frame }.grown(spread);
            canvas.rounded(shadow, self.corner() + spread).fill(Colour::BLACK.faded(alpha));
        }
        match self.style() {
            Style::Marks => {
                canvas.rounded(frame, self.corner()).fill(self.palette.paper);
                self.rule(canvas, grid, pitch, self.palette.rule, (pitch / 45.0).round().max(1.0));
            }
            Style::Discs => {
                canvas.rounded(frame.grown(-1.0), self.corner()).fill(self.palette.hole)
            }
            Style::Stones => self.wood(canvas),
        }
        if self.geometry.labelled {
            self.coordinates(canvas);
        }
    }

    fn corner(&self) -> f64 {
        (0.3 * self.geometry.pitch).clamp(2.0, 16.0)
    }

    fn down_the_frame(&self) -> LinearGradient {
        let frame = self.geometry.frame;
        LinearGradient::new(0.0, frame.y, 0.0, frame.y + frame.height)
    }

    /// Rules lines across `area`, a cell apart. Their edges fall on whole pixels.
    fn rule(&self, canvas: Canvas, area: Rectangle, inset: f64, colour: Colour, width: f64) {
        let snap = |at: f64| (at - width / 2.0).round() + width / 2.0;
        let (left, right) = (snap(area.x), snap(area.x + area.width));
        let (top, bottom) = (snap(area.y), snap(area.y + area.height));
        let places = |start: f64, length: f64| {
            let offsets = (0..).map(|step| inset + f64::from(step) * self.geometry.pitch);
            offsets
                .take_while(move |&offset| offset <= length - inset)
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
        canvas.rounded(frame, self.corner()).shade(&self.down_the_frame(), self.palette.wood);
        let width = (pitch / 60.0).round().max(1.0);
        self.rule(canvas, grid.grown(-pitch / 2.0), 0.0, self.palette.wood_line, width);
        let rules = self.scene.board.rules();
        let (columns, rows) = (rules.width(), rules.height());
        if columns.min(rows) < 11 {
            return;
        }
        let corners = [(3, 3), (3, rows - 4), (columns - 4, 3), (columns - 4, rows - 4)];
        let middle = (columns % 2 == 1 && rows % 2 == 1).then_some((columns / 2, rows / 2));
        for (column, row) in corners.into_iter().chain(middle) {
            let (x, y) = self.geometry.centre(Cell::new(column, row));
            let snap = |at: f64| (at - width / 2.0).round() + width / 2.0;
            canvas.circle((snap(x), snap(y)), 0.09 * pitch).fill(self.palette.wood_line);
        }
    }

    /// What discs fall behind.
    pub fn rack(&self, canvas: Canvas) {
        let pitch = self.geometry.pitch;
        let holes = |radius: f64| {
            for cell in self.scene.board.rules().cells() {
                canvas.circle(self.geometry.centre(cell), radius * pitch);
            }
        };
        canvas.rounded(self.geometry.frame, self.corner());
        holes(HOLE_RADIUS);
        canvas.shade(&self.down_the_frame(), self.palette.rack);
        holes(HOLE_RADIUS);
        canvas.stroke(Colour::hex(0x14286e).faded(0.5), 0.028 * pitch);
    }

    /// Letters below and numbers at the left. With gravity, the digits that drop a piece go above.
    fn coordinates(&self, canvas: Canvas) {
        let (rules, frame) = (self.scene.board.rules(), self.geometry.frame);
        let distance = self.geometry.label_distance();
        // They grow with large text, as far as their margin allows.
        let line_height = f64::from(self.fonts.metrics(None, None).height() / pango::SCALE);
        let size = (0.6 * self.geometry.pitch).clamp(9.0, (0.65 * line_height).clamp(13.0, 17.0));
        let layout = self.layout(size, pango::Weight::Normal);
        let label = |text: String, centre| canvas.text(&layout, &text, centre, self.palette.label);
        for (column, letter) in (0..rules.width()).zip('a'..='z') {
            let (x, _) = self.geometry.centre(Cell::new(column, 0));
            label(letter.to_string(), (x, frame.y + frame.height + distance));
            if rules.gravity() {
                label((column + 1).to_string(), (x, frame.y - distance));
            }
        }
        for row in 0..rules.height() {
            label(
                (row + 1).to_string(),
                (frame.x - distance, self.geometry.centre(Cell::new(0, row)).1),
            );
        }
    }
}
