//! Paints a scene, in layers from the back to the front. It needs no widget.

use ai_api::{Cell, Side};
use inarow_model::appearance::{Piece, Style};

use super::Scene;
use super::geometry::Geometry;
use super::paint::{Canvas, Colour, Palette, Rectangle, pieces};
use crate::prelude::*;

const PREVIEW_ALPHA: f64 = 0.4;

pub struct Painter<'a> {
    pub scene: &'a Scene,
    pub geometry: Geometry,
    pub palette: Palette,
    pub fonts: pango::Context,
}

/// A piece on the board. A piece of a set-up has no number.
#[derive(Clone, Copy, PartialEq)]
pub struct Placed {
    pub cell: Cell,
    pub side: Side,
    number: Option<usize>,
}

impl<'a> Painter<'a> {
    /// A painter with the widget's fonts and the present style's colours.
    pub fn on(widget: &impl IsA<gtk::Widget>, scene: &'a Scene, geometry: Geometry) -> Self {
        Painter { scene, geometry, palette: Palette::current(), fonts: widget.pango_context() }
    }

    /// Paints the whole scene at once, as lines and curves.
    pub fn everything(&self, canvas: Canvas) {
        let placed: Vec<_> = self.placed(self.scene.board.moves().len()).collect();
        self.ground(canvas);
        self.under_last_move(canvas);
        for &Placed { cell, side, .. } in &placed {
            self.put(canvas, self.scene.appearance.piece(side), self.geometry.centre(cell), 1.0);
        }
        self.move_numbers(canvas, &placed);
        if self.style() == Style::Discs {
            self.rack(canvas);
        }
        self.over_last_move(canvas);
        self.victory(canvas, 1.0);
        self.notes(canvas);
    }

    /// The set-up, and the pieces of the first `plies` moves.
    pub fn placed(&self, plies: usize) -> impl Iterator<Item = Placed> {
        let board = &self.scene.board;
        let given = board.set_up().into_iter().flat_map(|set_up| set_up.iter());
        let played = board.moves()[..plies].iter().enumerate();
        let played = played.map(|(ply, &cell)| Placed {
            cell,
            side: board.side_at(ply),
            number: Some(ply + 1),
        });
        let all = given.map(|(cell, side)| Placed { cell, side, number: None }).chain(played);
        all.filter(|placed| board.rules().contains(placed.cell))
    }

    /// The last move's cell, unless a winning line shows it.
    pub fn last_move(&self) -> Option<Cell> {
        let board = &self.scene.board;
        board.last_move().filter(|&cell| board.rules().contains(cell) && !self.has_winning_line())
    }

    /// All that a piece on its way to `cell` can cover.
    pub fn approach(&self, cell: Cell) -> Rectangle {
        let Geometry { grid, pitch, .. } = self.geometry;
        let square = self.geometry.square(cell);
        if self.scene.board.rules().gravity() {
            Rectangle { y: grid.y, height: square.y + pitch - grid.y, ..square }
        } else {
            square.grown((0.4 * pitch).ceil())
        }
    }

    /// Paints a piece on its way in, with `progress` from 0 to 1.
    pub fn arriving(&self, canvas: Canvas, ply: usize, progress: f64) {
        let (x, y) = self.geometry.centre(self.scene.board.moves()[ply]);
        if self.scene.board.rules().gravity() {
            let top = self.geometry.grid.y - self.geometry.pitch / 2.0;
            let centre = (x, top + (y - top) * super::animation::fall(progress));
            canvas.clipped(self.geometry.grid, |canvas| {
                self.put(canvas, self.piece(ply), centre, 1.0);
            });
        } else {
            self.put(
                canvas,
                self.piece(ply),
                (x, y),
                super::animation::place(self.style(), progress),
            );
        }
    }

    /// Paints the piece that would be played on `cell`.
    pub fn preview(&self, canvas: Canvas, cell: Cell) {
        let piece = self.piece(self.scene.board.moves().len());
        canvas.translucent(self.geometry.square(cell), PREVIEW_ALPHA, |canvas| {
            self.put(canvas, piece, self.geometry.centre(cell), 1.0);
        });
    }

    /// Under a cross or a ring, the last move's tile is tinted and framed.
    pub fn under_last_move(&self, canvas: Canvas) {
        if self.style() == Style::Marks
            && let Some(last) = self.last_move()
        {
            let colour = self.last_movers_colour();
            self.tile(canvas, last, 0.0).inside(|canvas| {
                self.tile(canvas, last, 0.0).fill(colour.faded(0.13));
                self.tile(canvas, last, 0.0)
                    .stroke(colour.faded(0.6), (0.035 * self.geometry.pitch).max(3.0));
            });
        }
    }

    /// A disc gets a ring of light around it, and a stone one on it.
    pub fn over_last_move(&self, canvas: Canvas) {
        let Some(last) = self.last_move() else { return };
        let pitch = self.geometry.pitch;
        let centre = self.geometry.centre(last);
        let width = (0.055 * pitch).max(1.5);
        let ink = pieces::ink_on(self.piece(self.scene.board.moves().len() - 1), &self.palette);
        match self.style() {
            Style::Marks => {}
            Style::Discs => canvas.circle(centre, 0.42 * pitch).stroke(Colour::WHITE, width),
            Style::Stones => {
                let radius = if self.scene.move_numbers { 0.37 } else { 0.22 };
                canvas.circle(centre, radius * pitch).stroke(ink, width);
            }
        }
    }

    pub fn move_numbers(&self, canvas: Canvas, placed: &[Placed]) {
        if !self.scene.move_numbers {
            return;
        }
        let pitch = self.geometry.pitch;
        // A cross has no room in its middle, so marks are numbered in a corner of the cell.
        let (size, offset) = match self.style() {
            Style::Marks => ((0.22 * pitch).min(18.0), 0.33 * pitch),
            Style::Discs => (0.26 * pitch, 0.0),
            Style::Stones => (0.4 * pitch, 0.0),
        };
        let layout = self.layout(size, pango::Weight::Bold);
        for &Placed { cell, side, number } in placed {
            let Some(number) = number else { continue };
            let (x, y) = self.geometry.centre(cell);
            let ink = pieces::ink_on(self.scene.appearance.piece(side), &self.palette);
            canvas.text(&layout, &number.to_string(), (x + offset, y + offset), ink);
        }
    }

    pub fn last_movers_colour(&self) -> Colour {
        match self.scene.appearance.piece(!self.scene.board.to_move()) {
            Piece::Ring => self.palette.ring,
            _ => self.palette.cross,
        }
    }

    /// Frames the keyboard's cell, in two colours so that it shows on every board.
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
        self.scene.appearance.piece(self.scene.board.side_at(ply))
    }

    pub fn put(&self, canvas: Canvas, piece: Piece, centre: (f64, f64), progress: f64) {
        canvas.at(centre, self.geometry.pitch, |canvas| {
            pieces::draw(canvas, &self.palette, piece, progress);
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
