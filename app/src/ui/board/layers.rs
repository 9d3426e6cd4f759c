//! Paints a scene, in layers from the back to the front. It needs no widget.

use ai_api::{Cell, Outcome, Side};
use gtk::pango;

use super::Scene;
use super::geometry::Geometry;
use crate::ui::appearance::{Piece, Style};
use crate::ui::paint::{Canvas, Colour, Palette, pieces};

const PREVIEW_ALPHA: f64 = 0.4;

pub struct Painter<'a> {
    pub scene: &'a Scene,
    pub geometry: Geometry,
    pub palette: Palette,
    pub fonts: pango::Context,
}

impl Painter<'_> {
    /// The whole scene at once, as lines and curves.
    pub fn everything(&self, canvas: Canvas) {
        let moves = self.scene.board.moves();
        self.ground(canvas);
        self.under_last_move(canvas);
        for (ply, &cell) in moves.iter().enumerate() {
            self.put(canvas, self.piece(ply), self.geometry.centre(cell), 1.0);
        }
        self.move_numbers(canvas, 0..moves.len());
        if self.style() == Style::Discs {
            self.rack(canvas);
        }
        self.over_last_move(canvas);
        self.winning_lines(canvas, 1.0);
        self.notes(canvas);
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

    /// On paper, the last move's cell is tinted.
    pub fn under_last_move(&self, canvas: Canvas) {
        let (board, pitch) = (&self.scene.board, self.geometry.pitch);
        let won = matches!(board.outcome(), Some(Outcome::Win(_)));
        if let Some(last) = board.last_move().filter(|_| self.style() == Style::Marks && !won) {
            canvas
                .rounded(self.geometry.square(last).grown(-0.07 * pitch), 0.12 * pitch)
                .fill(self.last_movers_colour().faded(0.16));
        }
    }

    /// A disc or a stone gets a dot, or a ring around its number.
    pub fn over_last_move(&self, canvas: Canvas) {
        let (board, pitch) = (&self.scene.board, self.geometry.pitch);
        let Some(last) = board.last_move().filter(|_| self.style() != Style::Marks) else { return };
        let centre = self.geometry.centre(last);
        let ink = pieces::ink_on(self.piece(board.moves().len() - 1), &self.palette);
        if self.scene.move_numbers {
            canvas.circle(centre, 0.36 * pitch).stroke(ink, (0.04 * pitch).max(1.0));
        } else {
            canvas.circle(centre, (0.075 * pitch).max(2.5).min(0.2 * pitch)).fill(ink);
        }
    }

    pub fn move_numbers(&self, canvas: Canvas, plies: impl Iterator<Item = usize>) {
        if !self.scene.move_numbers {
            return;
        }
        let pitch = self.geometry.pitch;
        // A cross has no room in its middle, so marks are numbered in a corner of the cell.
        let (size, offset) = match self.style() {
            Style::Marks => ((0.22 * pitch).min(18.0), 0.35 * pitch),
            Style::Discs => (0.26 * pitch, 0.0),
            Style::Stones => (0.4 * pitch, 0.0),
        };
        let layout = self.layout(size, pango::Weight::Bold);
        for ply in plies {
            let (x, y) = self.geometry.centre(self.scene.board.moves()[ply]);
            let ink = pieces::ink_on(self.piece(ply), &self.palette);
            canvas.text(&layout, &(ply + 1).to_string(), (x + offset, y + offset), ink);
        }
    }

    pub fn winning_lines(&self, canvas: Canvas, progress: f64) {
        let pitch = self.geometry.pitch;
        let done = super::animation::ease_out(progress);
        // A thick line would hide the numbers.
        let width = (0.1 * pitch).clamp(2.0, if self.scene.move_numbers { 2.0 } else { 9.0 });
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

    pub fn style(&self) -> Style {
        self.scene.appearance.style
    }

    pub fn piece(&self, ply: usize) -> Piece {
        self.scene.appearance.piece(Side::at_ply(ply))
    }

    pub fn put(&self, canvas: Canvas, piece: Piece, centre: (f64, f64), progress: f64) {
        canvas.at(centre, self.geometry.pitch, |canvas| {
            pieces::draw(canvas, &self.palette, piece, progress)
        });
    }

    pub fn layout(&self, pixels: f64, weight: pango::Weight) -> pango::Layout {
        let mut font = pango::FontDescription::new();
        font.set_absolute_size(pixels * f64::from(pango::SCALE));
        font.set_weight(weight);
        let layout = pango::Layout::new(&self.fonts);
        layout.set_font_description(Some(&font));
        layout
    }
}
