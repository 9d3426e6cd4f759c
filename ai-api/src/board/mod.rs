mod forbidden;
mod fouls;
mod illegal_move;
mod lines;
mod move_order;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub use self::fouls::Foul;
pub use self::illegal_move::IllegalMove;
use crate::{Cell, Outcome, Rules, SetUp, SetUpError, Side};

/// A game so far: its rules, its set-up if it has one, its moves, and the position they lead to.
///
/// It displays as rows of `X`, `O` and `.`, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rules: Rules,
    pieces: Vec<Option<Side>>,
    moves: Vec<Cell>,
    outcome: Option<Outcome>,
    /// The set-up. It is shared, so that a board with one is as cheap to clone as any other.
    start: Option<Arc<Start>>,
    /// A copy of the set-up's turn, so that making a move does not follow the pointer.
    opener: Side,
    set_up_stones: u16,
    passes: u16,
    /// The foul that ended the game.
    foul: Option<Foul>,
}

#[derive(Debug)]
struct Start {
    set_up: SetUp,
    /// The set-up as a game from the empty board, which is searched for only once.
    as_moves: OnceLock<Option<Board>>,
}

impl PartialEq for Start {
    fn eq(&self, other: &Start) -> bool {
        self.set_up == other.set_up
    }
}

impl Eq for Start {}

impl Board {
    /// The empty board.
    pub fn new(rules: Rules) -> Board {
        Board {
            rules,
            pieces: vec![None; rules.cell_count()],
            moves: Vec::new(),
            outcome: None,
            start: None,
            opener: Side::First,
            set_up_stones: 0,
            passes: 0,
            foul: None,
        }
    }

    /// The board that holds `set_up`. If that has a line, or fills the board, the game is over.
    ///
    /// # Errors
    ///
    /// When a stone is off the board, doubled or floating, or both sides have a line.
    pub fn from_set_up(rules: Rules, set_up: SetUp) -> Result<Board, SetUpError> {
        let mut board = Board::new(rules);
        for (cell, side) in set_up.iter() {
            if !rules.contains(cell) {
                return Err(SetUpError::OffBoard(cell));
            }
            if board.pieces[rules.index(cell)].replace(side).is_some() {
                return Err(SetUpError::Doubled(cell));
            }
            board.set_up_stones += 1;
        }
        if let Some((cell, _)) = set_up.iter().find(|&(cell, _)| board.floats(cell)) {
            return Err(SetUpError::Floating(cell));
        }
        let has_line = |side| set_up.stones()[side].iter().any(|&cell| board.would_win(cell, side));
        board.outcome = match Side::BOTH.map(has_line) {
            [true, true] => return Err(SetUpError::BothSidesWin),
            [true, false] => Some(Outcome::Win(Side::First)),
            [false, true] => Some(Outcome::Win(Side::Second)),
            [false, false] if board.is_full() => Some(Outcome::Draw),
            [false, false] => None,
        };
        board.opener = set_up.turn();
        if board.set_up_stones > 0 || board.opener != Side::First {
            board.start = Some(Arc::new(Start { set_up, as_moves: OnceLock::new() }));
        }
        Ok(board)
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
        for cell in moves {
            board.try_play(cell)?;
        }
        Ok(board)
    }

    /// The game being played.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What was on the board before the first move. A plugin sees one only if it is exported with
    /// `set_ups`.
    pub fn set_up(&self) -> Option<&SetUp> {
        self.start.as_ref().map(|start| &start.set_up)
    }

    /// The same position, with the same side to move, as a game from the empty board: the set-up's
    /// stones in turns, and then [`moves`](Board::moves). `None` if no order of the stones is
    /// legal.
    ///
    /// The stones keep their listed order where that works, with a winning stone put off to the
    /// end. Otherwise an order is searched for. The search is complete with gravity up to 7×6, and
    /// with no option on any board. Elsewhere it gives up after a limited number of steps.
    pub fn as_moves(&self) -> Option<Board> {
        let Some(start) = &self.start else { return Some(self.clone()) };
        let search = || move_order::game_leading_to(self.rules, &start.set_up);
        let mut game = start.as_moves.get_or_init(search).clone()?;
        for &cell in &self.moves {
            game.try_play(cell).ok()?;
        }
        Some(game)
    }

    /// Every stone with its owner: the set-up's, and then the moves in their order.
    pub fn stones(&self) -> impl Iterator<Item = (Cell, Side)> + Clone + '_ {
        let played = self.moves.iter().enumerate().map(|(ply, &cell)| (cell, self.side_at(ply)));
        let placed = played.filter(|&(cell, _)| cell != Cell::PASS);
        self.set_up().into_iter().flat_map(SetUp::iter).chain(placed)
    }

    /// How many stones are on the board, set up or played.
    pub fn stone_count(&self) -> usize {
        usize::from(self.set_up_stones) + self.moves.len() - usize::from(self.passes)
    }

    /// The side that makes `moves()[ply]`.
    pub fn side_at(&self, ply: usize) -> Side {
        Side::at_ply(ply % 2 + self.opener as usize)
    }

    /// The moves from the start, which is the set-up if there is one. In renju one may be
    /// [`Cell::PASS`].
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The latest move.
    pub fn last_move(&self) -> Option<Cell> {
        self.moves.last().copied()
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn to_move(&self) -> Side {
        self.side_at(self.moves.len())
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whose piece is on `cell`: `None` when it is free or off the board.
    pub fn get(&self, cell: Cell) -> Option<Side> {
        if self.rules.contains(cell) { self.pieces[self.rules.index(cell)] } else { None }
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

    /// Every cell that may be played: none once the game is over. In renju a foul is among them,
    /// and loses, and the pass is not.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.rules.cells().filter(|&cell| self.is_legal(cell))
    }

    /// The [legal moves](Board::legal_moves) that are no foul, or a pass if all of them are. In
    /// any game but renju they are simply the legal moves.
    pub fn fair_moves(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let fair = self.legal_moves().filter(|&cell| !self.is_forbidden(cell));
        let must_pass = self.is_legal(Cell::PASS) && fair.clone().next().is_none();
        fair.chain(must_pass.then_some(Cell::PASS))
    }

    /// Why the side to move may not play `cell`, if it may not.
    ///
    /// # Errors
    ///
    /// When the move is illegal.
    pub fn check(&self, cell: Cell) -> Result<(), IllegalMove> {
        if self.outcome.is_some() {
            Err(IllegalMove::GameOver)
        } else if cell == Cell::PASS {
            if self.rules.allows_passes() { Ok(()) } else { Err(IllegalMove::NoPassing) }
        } else if !self.rules.contains(cell) {
            Err(IllegalMove::OffBoard(cell))
        } else if self.get(cell).is_some() {
            Err(IllegalMove::Occupied(cell))
        } else if self.floats(cell) {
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
        if cell == Cell::PASS {
            if self.last_move() == Some(Cell::PASS) {
                self.outcome = Some(Outcome::Draw);
            }
            self.passes += 1;
            self.moves.push(cell);
            return Ok(());
        }
        let side = self.to_move();
        self.foul = self.would_foul(cell, side);
        self.pieces[self.rules.index(cell)] = Some(side);
        self.moves.push(cell);
        if self.foul.is_some() {
            self.outcome = Some(Outcome::Win(!side));
        } else if self.would_win(cell, side) {
            self.outcome = Some(Outcome::Win(side));
        } else if self.is_full() {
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

    /// Takes back the latest move and returns it. A set-up stays.
    pub fn undo(&mut self) -> Option<Cell> {
        let cell = self.moves.pop()?;
        match cell {
            Cell::PASS => self.passes -= 1,
            _ => self.pieces[self.rules.index(cell)] = None,
        }
        self.outcome = None;
        self.foul = None;
        Some(cell)
    }

    fn floats(&self, cell: Cell) -> bool {
        self.rules.gravity()
            && cell.row > 0
            && self.get(Cell::new(cell.column, cell.row - 1)).is_none()
    }

    fn is_full(&self) -> bool {
        self.stone_count() == self.rules.cell_count()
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
