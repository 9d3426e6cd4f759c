//! What can be read off the board by looking two moves ahead.

use ai_api::{Board, Cell, Direction, Mark, SetUp, Side};
use inarow_game::boards::{is_five_in_a_row, stones_by_side};

use super::Motif;

pub type Marks = Vec<(Cell, Mark)>;

/// A move after which its maker wins next move, whatever the reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fork {
    pub cell: Cell,
    /// The cells that it threatens to win on: two or more, or one for a foul trap.
    pub threats: Vec<Cell>,
    pub motif: Motif,
}

/// The legal moves with which `side` would complete a line, whoever is to move.
pub fn winning_cells(board: &Board, side: Side) -> Vec<Cell> {
    board.legal_moves().filter(|&cell| board.would_win(cell, side)).collect()
}

/// The same stones with the other side to move.
pub fn passed(board: &Board) -> Option<Board> {
    Board::from_set_up(board.rules(), SetUp::new(stones_by_side(board), !board.to_move())).ok()
}

/// The cells where `side` would win on `board`, and the pieces that would be in those lines.
pub fn threat_marks(board: &Board, threats: &[Cell], side: Side) -> Marks {
    let partners = |&threat: &Cell| {
        let winning =
            Direction::ALL.into_iter().filter(move |&it| board.wins_along(threat, it, side));
        winning.flat_map(move |direction| run_beside(board, threat, direction, side))
    };
    let pieces = threats.iter().flat_map(partners).map(|piece| (piece, Mark::Winner));
    pieces.chain(threats.iter().map(|&threat| (threat, Mark::Free))).collect()
}

/// The pieces of `side` that one on `cell` would join up with.
fn run_beside(board: &Board, cell: Cell, direction: Direction, side: Side) -> Vec<Cell> {
    let (behind, ahead) = board.run_around(cell, direction, side);
    let steps = (-behind..=ahead).filter(|&steps| steps != 0);
    steps.filter_map(|steps| board.rules().step(cell, direction, steps)).collect()
}

impl Fork {
    /// The fork that the side to move makes by playing `cell`, if it makes one.
    pub fn at(board: &Board, cell: Cell) -> Option<Fork> {
        let rules = board.rules();
        let side = board.to_move();
        let after = board.after(cell);
        let mut threats = winning_cells(&after, side);
        let above = |low: Cell| rules.cell_at(low.column.into(), i32::from(low.row) + 1);
        let motif = match threats[..] {
            [] => return None,
            [only] if after.is_forbidden(only) => Motif::FoulTrap,
            [low] => {
                let wins = |&high: &Cell| rules.gravity() && after.would_win(high, side);
                threats.push(above(low).filter(wins)?);
                Motif::StackedThreats
            }
            _ if open_four_at(board, cell).is_some() => Motif::OpenFour,
            _ if is_five_in_a_row(rules) => Motif::DoubleFour,
            _ if rules.gravity() && rules.line() == 4 && grows_open_two(board, cell, &threats) => {
                Motif::OpenTwo
            }
            _ => Motif::Fork,
        };
        // In Caro one stone can block a line and shut in another.
        let stops_all = |reply| winning_cells(&after.after(reply), side).is_empty();
        let is_parried = rules.caro() && after.legal_moves().any(stops_all);
        (!is_parried && winning_cells(&after, !side).is_empty()).then_some(Fork {
            cell,
            threats,
            motif,
        })
    }

    /// Every fork that the side to move can make.
    pub fn all(board: &Board) -> impl Iterator<Item = Fork> {
        // Without gravity, a new threat needs a piece of the same side close by.
        let is_hopeful = |cell: &Cell| {
            let mut own = board.stones().filter(|&(_, side)| side == board.to_move());
            board.rules().gravity() || own.any(|(piece, _)| piece.distance(*cell) <= 2)
        };
        board.legal_moves().filter(is_hopeful).filter_map(|cell| Fork::at(board, cell))
    }

    /// The pieces and cells that it is made of, on the board from before it.
    pub fn marks(&self, board: &Board) -> Marks {
        let mut marks = threat_marks(&board.after(self.cell), &self.threats, board.to_move());
        for (cell, mark) in &mut marks {
            if *cell == self.cell {
                *mark = Mark::Free;
            }
        }
        marks
    }
}

/// Whether `cell` makes three in its row, with a threat at each end.
fn grows_open_two(board: &Board, cell: Cell, threats: &[Cell]) -> bool {
    let ends = run_ends(board, cell, Direction::Horizontal, 3);
    ends.is_some_and(|ends| ends.iter().all(|end| threats.contains(end)))
}

/// The cells at both ends of the run that the side to move would make, if it has that `length`.
fn run_ends(board: &Board, cell: Cell, direction: Direction, length: i32) -> Option<[Cell; 2]> {
    let (behind, ahead) = board.run_around(cell, direction, board.to_move());
    let end = |steps| board.rules().step(cell, direction, steps);
    if behind + 1 + ahead != length {
        return None;
    }
    Some([end(-behind - 1)?, end(ahead + 1)?])
}

/// Three stones that one more makes an open four: four in a row that wins at either end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenThree {
    pub stones: Vec<Cell>,
    /// A move that makes the four.
    pub extension: Cell,
}

impl OpenThree {
    /// The open threes of the side to move. One that has two extensions comes twice.
    pub fn all(board: &Board) -> impl Iterator<Item = OpenThree> {
        board.legal_moves().filter_map(|extension| {
            let direction = open_four_at(board, extension)?;
            let stones = run_beside(board, extension, direction, board.to_move());
            Some(OpenThree { stones, extension })
        })
    }

    /// The open threes of the side that has just moved.
    pub fn facing(board: &Board) -> Vec<OpenThree> {
        if !is_five_in_a_row(board.rules()) {
            return Vec::new();
        }
        passed(board).map(|passed| OpenThree::all(&passed).collect()).unwrap_or_default()
    }

    pub fn marks(&self) -> Marks {
        let stones = self.stones.iter().map(|&stone| (stone, Mark::Winner));
        stones.chain([(self.extension, Mark::Free)]).collect()
    }
}

fn open_four_at(board: &Board, cell: Cell) -> Option<Direction> {
    if !is_five_in_a_row(board.rules()) {
        return None;
    }
    let side = board.to_move();
    let is_open = |&direction: &Direction| {
        run_ends(board, cell, direction, 4).is_some_and(|[one, other]| {
            let after = board.after(cell);
            // With one end taken, which in Caro can spoil the other.
            let wins_at = |end, taken| after.after(taken).wins_along(end, direction, side);
            after.is_legal(one)
                && after.is_legal(other)
                && wins_at(one, other)
                && wins_at(other, one)
        })
    };
    Direction::ALL.into_iter().find(is_open)
}
