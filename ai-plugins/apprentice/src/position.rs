//! A board, with each window's row kept up to date from move to move.

use ai_api::{Board, BySide, Cell, Side};

use crate::layout::Layout;

/// The largest board on which every free cell is rated.
const SMALL_BOARD_CELLS: usize = 64;
/// Added to a cell's count of near stones once it is taken. No count comes close.
const TAKEN: i16 = -1000;

pub struct Position<'a> {
    layout: &'a Layout,
    /// The board, which alone says what is legal and when the game is over.
    board: Board,
    rows: BySide<Vec<u32>>,
    /// For each cell, how many stones are near it.
    neighbours: Vec<i16>,
    /// Under gravity, how many pieces each column holds.
    heights: Vec<u8>,
}

impl<'a> Position<'a> {
    pub fn new(layout: &'a Layout, board: Board) -> Position<'a> {
        let stones: Vec<_> = board.stones().collect();
        let mut position = Position {
            layout,
            board,
            rows: layout.empty_rows.clone(),
            neighbours: vec![0; layout.rules.cell_count()],
            heights: vec![0; layout.rules.width().into()],
        };
        for (cell, side) in stones {
            position.shift(cell, side, 1);
        }
        position
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Each window's row, as `side` sees it.
    pub fn rows(&self, side: Side) -> &[u32] {
        &self.rows[side]
    }

    pub fn play(&mut self, cell: Cell) {
        self.shift(cell, self.board.to_move(), 1);
        self.board.play(cell);
    }

    pub fn undo(&mut self) {
        if let Some(cell) = self.board.undo() {
            self.shift(cell, self.board.to_move(), -1);
        }
    }

    /// The free cells that are worth rating, fouls included. On a large board, rating only those
    /// near a stone makes room for three times as many games.
    pub fn candidates(&self, cells: &mut Vec<Cell>) {
        let rules = self.layout.rules;
        cells.clear();
        if rules.gravity() {
            let tops = (0..).zip(&self.heights).map(|(column, &row)| Cell::new(column, row));
            cells.extend(tops.filter(|cell| cell.row < rules.height()));
            return;
        }
        for least in [i16::from(rules.cell_count() > SMALL_BOARD_CELLS), 0] {
            for (row, counts) in (0..).zip(self.neighbours.chunks(rules.width().into())) {
                let near = (0..).zip(counts).filter(|&(_, &count)| count >= least);
                cells.extend(near.map(|(column, _)| Cell::new(column, row)));
            }
            if !cells.is_empty() {
                return;
            }
        }
    }

    /// Puts a stone down, or with a `sign` of -1 takes it away.
    fn shift(&mut self, cell: Cell, side: Side, sign: i16) {
        if cell == Cell::PASS {
            return;
        }
        let BySide { first, second } = &mut self.rows;
        let (own, other) = if side == Side::First { (first, second) } else { (second, first) };
        for change in self.layout.changes_at(cell) {
            let window = usize::from(change.window);
            own[window] = own[window].wrapping_add_signed((sign * change.own).into());
            other[window] = other[window].wrapping_add_signed((sign * change.other).into());
        }
        if self.layout.rules.gravity() {
            let height = &mut self.heights[usize::from(cell.column)];
            *height = height.wrapping_add_signed(sign as i8);
        } else {
            let index = self.layout.rules.index(cell);
            self.neighbours[index] += sign * TAKEN;
            for &near in &self.layout.neighbours[index] {
                self.neighbours[usize::from(near)] += sign;
            }
        }
    }
}
