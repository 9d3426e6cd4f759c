//! Setting up a position, a piece at a time.

use ai_api::{Board, BySide, Cell, SetUp, Side};

#[derive(Debug)]
pub struct Editor {
    /// The position so far: a set-up, and no moves.
    pub board: Board,
    /// Whose piece a click puts down.
    pub brush: Side,
}

impl Editor {
    pub fn new(board: &Board) -> Editor {
        let mut editor = Editor { board: Board::new(board.rules()), brush: board.to_move() };
        editor.set(board.stones().collect(), board.to_move());
        editor
    }

    /// Puts a piece down, or takes away one of the same side. With gravity, pieces fall.
    pub fn touch(&mut self, cell: Cell) {
        let board = &self.board;
        let gravity = board.rules().gravity();
        let mut stones: Vec<_> = board.stones().filter(|&(stone, _)| stone != cell).collect();
        match board.get(cell) {
            None if gravity => stones.extend(board.landing(cell.column).map(|it| (it, self.brush))),
            Some(side) if side == self.brush => {
                for (stone, _) in &mut stones {
                    if gravity && stone.column == cell.column && stone.row > cell.row {
                        stone.row -= 1;
                    }
                }
            }
            _ => stones.push((cell, self.brush)),
        }
        self.set(stones, board.to_move());
    }

    pub fn set_turn(&mut self, turn: Side) {
        self.set(self.board.stones().collect(), turn);
    }

    pub fn clear(&mut self) {
        self.board = Board::new(self.board.rules());
        self.brush = Side::First;
    }

    /// Changes the position, unless both sides would then have a line.
    fn set(&mut self, stones: Vec<(Cell, Side)>, turn: Side) {
        let owned_by = |owner| stones.iter().filter(|it| it.1 == owner).map(|it| it.0).collect();
        if let Ok(board) =
            Board::from_set_up(self.board.rules(), SetUp::new(BySide::from_fn(owned_by), turn))
        {
            self.board = board;
        }
    }
}
