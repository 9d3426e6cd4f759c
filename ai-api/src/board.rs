use std::fmt;

use crate::{Cell, Direction, Outcome, Rules, Side};

/// A game so far: its rules, its moves, and the position they lead to.
///
/// It displays as rows of `X`, `O` and `.`, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rules: Rules,
    pieces: Vec<Option<Side>>,
    moves: Vec<Cell>,
    outcome: Option<Outcome>,
}

impl Board {
    /// The empty board.
    pub fn new(rules: Rules) -> Board {
        Board { rules, pieces: vec![None; rules.cell_count()], moves: Vec::new(), outcome: None }
    }

    /// The board after `moves`.
    ///
    /// # Errors
    ///
    /// At the first illegal move.
    pub fn from_moves(
        rules: Rules,
        moves: impl IntoIterator<Item = Cell>,
    ) -> Result<Board, IllegalMove> {
        let mut board = Board::new(rules);
        moves.into_iter().try_for_each(|cell| board.try_play(cell))?;
        Ok(board)
    }

    /// The game being played.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The moves from the start.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The latest move.
    pub fn last_move(&self) -> Option<Cell> {
        self.moves.last().copied()
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn to_move(&self) -> Side {
        Side::at_ply(self.moves.len())
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whose piece is on `cell`: `None` when it is free or off the board.
    pub fn get(&self, cell: Cell) -> Option<Side> {
        self.rules.contains(cell).then(|| self.pieces[self.rules.index(cell)])?
    }

    /// The lowest free cell of `column`, where a piece would land under gravity.
    pub fn landing(&self, column: u8) -> Option<Cell> {
        let mut cells = (0..self.rules.height()).map(|row| Cell::new(column, row));
        cells.find(|&cell| self.rules.contains(cell) && self.get(cell).is_none())
    }

    /// Whether the side to move may play `cell`.
    pub fn is_legal(&self, cell: Cell) -> bool {
        self.check(cell).is_ok()
    }

    /// Every legal move: none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.rules.cells().filter(|&cell| self.is_legal(cell))
    }

    /// Why the side to move may not play `cell`, if it may not.
    ///
    /// # Errors
    ///
    /// When the move is illegal.
    pub fn check(&self, cell: Cell) -> Result<(), IllegalMove> {
        let floats = || cell.row > 0 && self.get(Cell::new(cell.column, cell.row - 1)).is_none();
        if self.outcome.is_some() {
            Err(IllegalMove::GameOver)
        } else if !self.rules.contains(cell) {
            Err(IllegalMove::OffBoard(cell))
        } else if self.get(cell).is_some() {
            Err(IllegalMove::Occupied(cell))
        } else if self.rules.gravity() && floats() {
            Err(IllegalMove::Floating(cell))
        } else {
            Ok(())
        }
    }

    /// Plays `cell` for the side to move.
    ///
    /// # Errors
    ///
    /// When the move is illegal; the board is then unchanged.
    pub fn try_play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.check(cell)?;
        let side = self.to_move();
        self.pieces[self.rules.index(cell)] = Some(side);
        self.moves.push(cell);
        if self.would_win(cell, side) {
            self.outcome = Some(Outcome::Win(side));
        } else if self.moves.len() == self.rules.cell_count() {
            self.outcome = Some(Outcome::Draw);
        }
        Ok(())
    }

    /// Plays a move that is known to be legal.
    ///
    /// # Panics
    ///
    /// When it is not.
    #[track_caller]
    pub fn play(&mut self, cell: Cell) {
        if let Err(reason) = self.try_play(cell) {
            panic!("illegal move: {reason}");
        }
    }

    /// A copy of the board with one more move, which is known to be legal.
    ///
    /// # Panics
    ///
    /// When it is not.
    #[must_use]
    #[track_caller]
    pub fn after(&self, cell: Cell) -> Board {
        let mut next = self.clone();
        next.play(cell);
        next
    }

    /// Takes back the latest move and returns it.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.moves.pop()?;
        self.pieces[self.rules.index(cell)] = None;
        self.outcome = None;
        Some(cell)
    }

    /// How many pieces of `side` lie in an unbroken run just behind `cell`, and just ahead of it.
    pub fn run_around(&self, cell: Cell, direction: Direction, side: Side) -> (i32, i32) {
        let count = |sign: i32| {
            let piece_at = |steps| self.get(self.rules.step(cell, direction, sign * steps)?);
            (1..).take_while(|&steps| piece_at(steps) == Some(side)).count() as i32
        };
        (count(-1), count(1))
    }

    /// Whether a piece of `side` on `cell` would complete a winning line, whoever is to move.
    pub fn would_win(&self, cell: Cell, side: Side) -> bool {
        self.lines_through(cell, side).next().is_some()
    }

    /// The lines that won the game, each from end to end. One move can complete several.
    pub fn winning_lines(&self) -> Vec<Vec<Cell>> {
        match (self.outcome, self.last_move()) {
            (Some(Outcome::Win(side)), Some(cell)) => {
                self.lines_through(cell, side).map(Iterator::collect).collect()
            }
            _ => Vec::new(),
        }
    }

    fn lines_through(
        &self,
        cell: Cell,
        side: Side,
    ) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        let rules = self.rules;
        Direction::ALL.into_iter().filter_map(move |direction| {
            let (behind, ahead) = self.run_around(cell, direction, side);
            let cells =
                (-behind..=ahead).filter_map(move |steps| rules.step(cell, direction, steps));
            rules.is_winning_length((behind + 1 + ahead) as usize).then_some(cells)
        })
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.pieces.chunks(self.rules.width().into()).rev() {
            for piece in row {
                f.write_str(match piece {
                    Some(Side::First) => "X",
                    Some(Side::Second) => "O",
                    None => ".",
                })?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    GameOver,
    /// The board has no such cell.
    OffBoard(Cell),
    /// The cell holds a piece.
    Occupied(Cell),
    /// Under gravity, the cell below is free.
    Floating(Cell),
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            IllegalMove::GameOver => write!(f, "the game is already over"),
            IllegalMove::OffBoard(cell) => write!(f, "{cell} is off the board"),
            IllegalMove::Occupied(cell) => write!(f, "{cell} is occupied"),
            IllegalMove::Floating(cell) => write!(f, "{cell} has a free cell below it"),
        }
    }
}

impl std::error::Error for IllegalMove {}
