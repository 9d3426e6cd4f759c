//! Paints any part of a position, like the window's light board. The ground has no shading or grain,
//! which a GIF would spend its colours and its size on.

use ai_api::{Board, Cell, Rules};
use inarow_model::appearance::{Appearance, Piece, Style};
use tiny_skia::Color;

use super::canvas::{Area, Canvas, ORIGIN, Point, Rgb, faded, hex};
use super::pieces::{self, HOLE_RADIUS};

/// The length of the grid's longer side, in pixels, as far as the size of a cell allows.
const USUAL_SIDE: usize = 480;
const SMALLEST_CELL: usize = 24;
const LARGEST_CELL: usize = 120;
/// The paper around the board.
const MARGIN: usize = 8;
/// The side of the tile under a cross or a ring, in cells.
const TILE: f32 = 0.94;

pub struct Painter {
    layout: Layout,
    appearance: Appearance,
    /// The empty board.
    ground: Canvas,
}

/// Where the cells are, in pixels.
#[derive(Clone, Copy)]
struct Layout {
    rules: Rules,
    /// The side of a cell. It is odd, so that a line through a cell's middle is sharp.
    pitch: usize,
    /// The room around the cells, for the board's rim and the margin.
    border: usize,
}

impl Layout {
    fn of(rules: Rules, style: Style) -> Layout {
        let cells = usize::from(rules.width().max(rules.height()));
        let pitch = (USUAL_SIDE / cells).clamp(SMALLEST_CELL, LARGEST_CELL) | 1;
        let rim_percent = match style {
            Style::Marks => 6,
            Style::Discs => 22,
            Style::Stones => 30,
        };
        Layout { rules, pitch, border: MARGIN + pitch * rim_percent / 100 }
    }

    fn whole(self) -> Area {
        let length = |cells: u8| usize::from(cells) * self.pitch + 2 * self.border;
        Area { x: 0, y: 0, width: length(self.rules.width()), height: length(self.rules.height()) }
    }

    fn square(self, cell: Cell) -> Area {
        let x = self.border + usize::from(cell.column) * self.pitch;
        let y = self.border + usize::from(self.rules.height() - 1 - cell.row) * self.pitch;
        Area { x, y, width: self.pitch, height: self.pitch }
    }

    fn centre(self, cell: Cell) -> Point {
        let square = self.square(cell);
        let half = self.pitch as f32 / 2.0;
        (square.x as f32 + half, square.y as f32 + half)
    }

    /// Puts the canvas's origin in the middle of a cell, with a cell as the unit.
    fn enter(self, canvas: &mut Canvas, cell: Cell) {
        canvas.place(self.centre(cell), self.pitch as f32);
    }

    /// Adds the board's outline to the path, and leaves the canvas measuring in pixels.
    fn frame(self, canvas: &mut Canvas) -> &mut Canvas {
        let Area { width, height, .. } = self.whole();
        let centre = (width as f32 / 2.0, height as f32 / 2.0);
        let size = ((width - 2 * MARGIN) as f32, (height - 2 * MARGIN) as f32);
        canvas.place(ORIGIN, 1.0);
        canvas.rounded(centre, size, (0.4 * self.pitch as f32).min(24.0))
    }
}

impl Painter {
    pub fn new(rules: Rules, appearance: Appearance) -> ai_api::Result<Painter> {
        let layout = Layout::of(rules, appearance.style);
        let mut ground = Canvas::new(layout.whole())?;
        ground.clear(Color::WHITE);
        match appearance.style {
            Style::Marks => tiles(&mut ground, layout),
            Style::Discs => rack(&mut ground, layout),
            Style::Stones => wood(&mut ground, layout),
        }
        Ok(Painter { layout, appearance, ground })
    }

    pub fn whole(&self) -> Area {
        self.layout.whole()
    }

    /// All that a move on `cell` changes, unless it ends the game.
    pub fn square(&self, cell: Cell) -> Area {
        self.layout.square(cell)
    }

    /// The pixels of `area`, which is the whole picture or one cell's square.
    pub fn paint(&self, board: &Board, area: Area) -> ai_api::Result<Vec<Rgb>> {
        let mut canvas = self.ground.cut(area)?;
        let mut winning = board.winning_lines().concat();
        // Two lines can share a cell, and a hole that is cut twice would close again.
        winning.sort_by_key(|cell| (cell.column, cell.row));
        winning.dedup();
        for (cell, side) in board.stones() {
            let Area { x, y, .. } = self.square(cell);
            if (area.x..area.x + area.width).contains(&x)
                && (area.y..area.y + area.height).contains(&y)
            {
                let piece = self.appearance.piece(side);
                self.layout.enter(&mut canvas, cell);
                pieces::draw(&mut canvas, piece);
                if board.last_move() == Some(cell) && winning.is_empty() {
                    self.mark_last_move(&mut canvas, piece);
                }
            }
        }
        if let Some(winner) = winning.first().and_then(|&cell| board.get(cell)) {
            self.light_up(&mut canvas, &winning, self.appearance.piece(winner));
        }
        Ok(canvas.colours())
    }

    fn mark_last_move(&self, canvas: &mut Canvas, piece: Piece) {
        let ink = pieces::ink(piece);
        match self.appearance.style {
            Style::Marks => {
                canvas.rounded(ORIGIN, (TILE, TILE), 0.13).fill(faded(ink, 0.13));
                canvas.rounded(ORIGIN, (0.915, 0.915), 0.12).stroke(faded(ink, 0.6), 0.025);
            }
            Style::Discs => canvas.circle(ORIGIN, 0.42).stroke(Color::WHITE, 0.055),
            Style::Stones => canvas.circle(ORIGIN, 0.22).stroke(ink, 0.06),
        }
    }

    /// Dims the board but for these cells, and outlines them.
    fn light_up(&self, canvas: &mut Canvas, cells: &[Cell], piece: Piece) {
        let style = self.appearance.style;
        let (veil, light) = match style {
            Style::Marks => (faded(hex(0xf8f6f2), 0.45), pieces::ink(piece)),
            Style::Discs => (faded(hex(0x0a1f4d), 0.36), Color::WHITE),
            Style::Stones => (faded(hex(0x2e1e08), 0.3), hex(0xfff394)),
        };
        let pitch = self.layout.pitch as f32;
        let outline = |canvas: &mut Canvas| {
            for &cell in cells {
                let centre = self.layout.centre(cell);
                match style {
                    Style::Marks => {
                        canvas.rounded(centre, (TILE * pitch, TILE * pitch), 0.13 * pitch)
                    }
                    Style::Discs => canvas.circle(centre, 0.42 * pitch),
                    Style::Stones => canvas.circle(centre, 0.46 * pitch),
                };
            }
        };
        outline(self.layout.frame(canvas));
        canvas.fill(veil);
        if style == Style::Marks {
            outline(canvas);
            canvas.fill(faded(light, 0.14));
        }
        for (breadth, strength) in [(2.0, 0.25), (1.0, 1.0)] {
            outline(canvas);
            canvas.stroke(faded(light, strength), breadth * (0.06 * pitch).clamp(2.0, 6.0));
        }
    }
}

fn tiles(canvas: &mut Canvas, layout: Layout) {
    layout.frame(canvas).fill(hex(0xddd8cf));
    for cell in layout.rules.cells() {
        layout.enter(canvas, cell);
        canvas.rounded((0.0, 0.018), (TILE, TILE), 0.13).fill(faded(Color::BLACK, 0.16));
        canvas.rounded(ORIGIN, (TILE, TILE), 0.13).fill(hex(0xfcfbf9));
    }
}

fn rack(canvas: &mut Canvas, layout: Layout) {
    layout.frame(canvas).fill(hex(0x2e72d7));
    for cell in layout.rules.cells() {
        layout.enter(canvas, cell);
        // The hole's lip is dark above and lit below.
        canvas.circle(ORIGIN, HOLE_RADIUS + 0.034).fill(hex(0x143f8c));
        canvas.circle((0.0, 0.018), HOLE_RADIUS + 0.018).fill(hex(0x74abf5));
        canvas.circle(ORIGIN, HOLE_RADIUS).fill(hex(0xf1f3f8));
    }
}

fn wood(canvas: &mut Canvas, layout: Layout) {
    let ink = hex(0x715426);
    let columns = layout.rules.width();
    let rows = layout.rules.height();
    let at = |column, row| layout.centre(Cell::new(column, row));
    layout.frame(canvas).fill(hex(0xe6bc76));
    for column in 0..columns {
        canvas.line(at(column, 0), at(column, rows - 1));
    }
    for row in 0..rows {
        canvas.line(at(0, row), at(columns - 1, row));
    }
    canvas.stroke(ink, 1.0);
    if columns.min(rows) < 11 {
        return;
    }
    let mut stars = vec![at(3, 3), at(3, rows - 4), at(columns - 4, 3), at(columns - 4, rows - 4)];
    if columns % 2 == 1 && rows % 2 == 1 {
        stars.push(at(columns / 2, rows / 2));
    }
    for star in stars {
        canvas.circle(star, 0.09 * layout.pitch as f32).fill(ink);
    }
}
