//! Paints a scene, in layers from the back to the front. It needs no widget.

use ai_api::{Cell, Diagram, Mark, Outcome, Side};
use gtk::cairo::LinearGradient;
use gtk::pango;

use super::Scene;
use super::geometry::Geometry;
use crate::ui::appearance::{Piece, Style};
use crate::ui::paint::pieces::{self, HOLE_RADIUS};
use crate::ui::paint::{Canvas, Colour, Palette, Rectangle, lesson};

const PREVIEW_ALPHA: f64 = 0.4;
const LARGEST_SIGN: f64 = 100.0;

pub struct Painter<'a> {
    pub scene: &'a Scene,
    pub geometry: Geometry,
    pub palette: Palette,
    pub fonts: pango::Context,
}

impl Painter<'_> {
    /// The board and the first `settled` pieces.
    pub fn back(&self, canvas: Canvas, settled: usize) {
        let frame = self.geometry.frame;
        for (spread, drop, alpha) in [(3.0, 1.0, 0.03), (2.0, 1.0, 0.04), (1.0, 0.5, 0.07)] {
            let shadow = Rectangle { y: frame.y + drop, ..frame }.grown(spread);
            canvas.rounded(shadow, self.corner() + spread).fill(Colour::BLACK.faded(alpha));
        }
        match self.style() {
            Style::Marks => self.paper(canvas, settled),
            Style::Discs => {
                canvas.rounded(frame.grown(-1.0), self.corner()).fill(self.palette.hole)
            }
            Style::Stones => self.wood(canvas),
        }
        if self.geometry.labelled {
            self.coordinates(canvas);
        }
        for (ply, &cell) in self.scene.board.moves()[..settled].iter().enumerate() {
            self.put(canvas, self.piece(ply), self.geometry.centre(cell), 1.0);
        }
    }

    /// A piece on its way in, with `progress` from 0 to 1.
    pub fn arriving(&self, canvas: Canvas, ply: usize, progress: f64) {
        let (x, y) = self.geometry.centre(self.scene.board.moves()[ply]);
        if self.scene.board.rules().gravity() {
            let top = self.geometry.grid.y - self.geometry.pitch / 2.0;
            let centre = (x, top + (y - top) * super::animation::fall(progress));
            canvas.clipped(self.geometry.grid, |canvas| {
                self.put(canvas, self.piece(ply), centre, 1.0)
            });
        } else {
            self.put(canvas, self.piece(ply), (x, y), super::animation::ease_out(progress));
        }
    }

    /// The piece that would be played on `cell`.
    pub fn preview(&self, canvas: Canvas, cell: Cell) {
        let piece = self.piece(self.scene.board.moves().len());
        canvas.translucent(self.geometry.square(cell), PREVIEW_ALPHA, |canvas| {
            self.put(canvas, piece, self.geometry.centre(cell), 1.0);
        });
    }

    /// What lies over the pieces: the rack that discs fall behind, and numbers or the last move's dot.
    pub fn front(&self, canvas: Canvas, settled: usize) {
        if self.style() == Style::Discs {
            self.rack(canvas);
        }
        let moves = self.scene.board.moves();
        if self.scene.move_numbers {
            self.move_numbers(canvas, &moves[..settled]);
        }
        if let Some(&last) =
            moves.last().filter(|_| settled == moves.len() && self.style() != Style::Marks)
        {
            let (centre, pitch) = (self.geometry.centre(last), self.geometry.pitch);
            let ink = pieces::ink_on(self.piece(settled - 1), &self.palette);
            if self.scene.move_numbers {
                canvas.circle(centre, 0.36 * pitch).stroke(ink, (0.04 * pitch).max(1.0));
            } else {
                canvas.circle(centre, (0.075 * pitch).max(2.5).min(0.2 * pitch)).fill(ink);
            }
        }
    }

    pub fn winning_lines(&self, canvas: Canvas, progress: f64) {
        let pitch = self.geometry.pitch;
        let done = super::animation::ease_out(progress);
        let width = (0.1 * pitch).clamp(2.0, 9.0);
        let strokes: &[(Colour, f64)] = match self.style() {
            // A highlighter: on a diagonal, a thin line would hide one stroke of each cross.
            Style::Marks => &[(self.last_movers_colour().faded(0.22), 0.84 * pitch)],
            Style::Discs => &[(Colour::BLACK.faded(0.55), 1.6 * width), (Colour::WHITE, width)],
            Style::Stones => {
                &[(Colour::WHITE.faded(0.9), 1.6 * width), (Colour::hex(0xe01b24), width)]
            }
        };
        for line in self.scene.board.winning_lines() {
            let (from, to) =
                (self.geometry.centre(line[0]), self.geometry.centre(line[line.len() - 1]));
            let end = (from.0 + (to.0 - from.0) * done, from.1 + (to.1 - from.1) * done);
            strokes
                .iter()
                .for_each(|&(colour, width)| canvas.line(from, end).stroke(colour, width));
        }
    }

    fn last_movers_colour(&self) -> Colour {
        match self.scene.board.to_move() {
            Side::First => self.palette.ring,
            Side::Second => self.palette.cross,
        }
    }

    pub fn lesson(&self, canvas: Canvas, diagram: &Diagram) {
        for &(cell, mark) in
            diagram.marks.iter().filter(|(cell, _)| self.scene.board.rules().contains(*cell))
        {
            // A sign in a large cell is smaller, so that a piece under it can still be seen.
            let pitch = self.geometry.pitch;
            let size = if mark == Mark::Winner { pitch } else { pitch.min(LARGEST_SIGN) };
            canvas.at(self.geometry.centre(cell), size, |canvas| {
                lesson::sign(canvas, &self.palette, mark)
            });
        }
    }

    /// The keyboard's place. Two colours, so that it shows on every board.
    pub fn cursor(&self, canvas: Canvas, cell: Cell) {
        let pitch = self.geometry.pitch;
        let outline = self.geometry.square(cell).grown(-(0.04 * pitch).max(1.0));
        let (colour, edge) = match self.style() {
            Style::Marks => (self.palette.ink, self.palette.paper),
            Style::Discs | Style::Stones => (Colour::WHITE, Colour::BLACK.faded(0.7)),
        };
        canvas.rounded(outline, 0.14 * pitch).stroke(edge, 4.0);
        canvas.rounded(outline, 0.14 * pitch).stroke(colour, 2.0);
    }

    fn style(&self) -> Style {
        self.scene.appearance.style
    }

    fn piece(&self, ply: usize) -> Piece {
        self.scene.appearance.piece(Side::at_ply(ply))
    }

    fn corner(&self) -> f64 {
        (0.3 * self.geometry.pitch).clamp(2.0, 16.0)
    }

    fn put(&self, canvas: Canvas, piece: Piece, centre: (f64, f64), progress: f64) {
        canvas.at(centre, self.geometry.pitch, |canvas| {
            pieces::draw(canvas, &self.palette, piece, progress)
        });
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

    fn paper(&self, canvas: Canvas, settled: usize) {
        let Geometry { frame, grid, pitch, .. } = self.geometry;
        canvas.rounded(frame, self.corner()).fill(self.palette.paper);
        let moves = self.scene.board.moves();
        let won = matches!(self.scene.board.outcome(), Some(Outcome::Win(_)));
        if let Some(&last) = moves.last().filter(|_| settled == moves.len() && !won) {
            canvas
                .rounded(self.geometry.square(last).grown(-0.07 * pitch), 0.12 * pitch)
                .fill(self.last_movers_colour().faded(0.16));
        }
        self.rule(canvas, grid, pitch, self.palette.rule, (pitch / 45.0).round().max(1.0));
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

    fn rack(&self, canvas: Canvas) {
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

    fn layout(&self, pixels: f64, weight: pango::Weight) -> pango::Layout {
        let mut font = pango::FontDescription::new();
        font.set_absolute_size(pixels * f64::from(pango::SCALE));
        font.set_weight(weight);
        let layout = pango::Layout::new(&self.fonts);
        layout.set_font_description(Some(&font));
        layout
    }

    /// Letters below and numbers at the left. With gravity, the digits that drop a piece go above.
    fn coordinates(&self, canvas: Canvas) {
        let (rules, frame) = (self.scene.board.rules(), self.geometry.frame);
        let distance = self.geometry.label_distance();
        let layout =
            self.layout((0.6 * self.geometry.pitch).clamp(9.0, 13.0), pango::Weight::Normal);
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

    fn move_numbers(&self, canvas: Canvas, moves: &[Cell]) {
        let pitch = self.geometry.pitch;
        // A cross has no room in its middle, so marks are numbered in a corner of the cell.
        let (size, offset) = match self.style() {
            Style::Marks => ((0.22 * pitch).min(18.0), 0.35 * pitch),
            Style::Discs => (0.26 * pitch, 0.0),
            Style::Stones => (0.4 * pitch, 0.0),
        };
        let layout = self.layout(size, pango::Weight::Bold);
        for (ply, &cell) in moves.iter().enumerate() {
            let (x, y) = self.geometry.centre(cell);
            let ink = pieces::ink_on(self.piece(ply), &self.palette);
            canvas.text(&layout, &(ply + 1).to_string(), (x + offset, y + offset), ink);
        }
    }
}
