//! The symmetries of a board, the places where a line can be made, and keys for positions.

use crate::{Board, Cell, Direction, Rules, Side};

/// One of the eight ways to turn and flip a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

impl Symmetry {
    /// Leaves every cell where it is.
    pub const IDENTITY: Symmetry = Symmetry(0);
    /// Turns a square board a quarter turn clockwise.
    pub const QUARTER_TURN: Symmetry = Symmetry(5);
    /// Exchanges left and right.
    pub const MIRROR: Symmetry = Symmetry(1);
    const UPSIDE_DOWN: Symmetry = Symmetry(2);
    const TRANSPOSE: Symmetry = Symmetry(4);

    /// The symmetries that keep the meaning of a group of stones, the identity first. They are all
    /// eight, or with gravity only the identity and the mirror.
    pub fn of_patterns(rules: Rules) -> impl Iterator<Item = Symmetry> + Clone {
        let count = if rules.gravity() { 2 } else { 8 };
        (0..count).map(Symmetry)
    }

    /// The symmetries [of patterns](Symmetry::of_patterns) that also map the board onto itself.
    pub fn of_board(rules: Rules) -> impl Iterator<Item = Symmetry> + Clone {
        let count = if rules.width() == rules.height() { 8 } else { 4 };
        Symmetry::of_patterns(rules).take(count)
    }

    /// Where a cell of the board goes. A pass stays a pass.
    pub fn apply(self, rules: Rules, mut cell: Cell) -> Cell {
        if cell == Cell::PASS {
            return cell;
        }
        if self.has(Symmetry::MIRROR) {
            cell.column = rules.width() - 1 - cell.column;
        }
        if self.has(Symmetry::UPSIDE_DOWN) {
            cell.row = rules.height() - 1 - cell.row;
        }
        if self.has(Symmetry::TRANSPOSE) { Cell::new(cell.row, cell.column) } else { cell }
    }

    /// What becomes of an offset in columns and rows.
    pub fn apply_to_offset(self, columns: i32, rows: i32) -> (i32, i32) {
        let columns = if self.has(Symmetry::MIRROR) { -columns } else { columns };
        let rows = if self.has(Symmetry::UPSIDE_DOWN) { -rows } else { rows };
        if self.has(Symmetry::TRANSPOSE) { (rows, columns) } else { (columns, rows) }
    }

    /// The symmetry that does this one, and then `next`.
    #[must_use]
    pub fn then(self, next: Symmetry) -> Symmetry {
        // No two symmetries take a knight's move to the same place.
        let (columns, rows) = self.apply_to_offset(1, 2);
        let image = next.apply_to_offset(columns, rows);
        (0..8).map(Symmetry).find(|it| it.apply_to_offset(1, 2) == image).unwrap_or_default()
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Symmetry {
        (0..8).map(Symmetry).find(|&it| self.then(it) == Symmetry::IDENTITY).unwrap_or_default()
    }

    fn has(self, part: Symmetry) -> bool {
        self.0 & part.0 != 0
    }
}

/// A place where a line can be made: a row of cells that is just long enough to win.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Window {
    /// The way that the cells run.
    pub direction: Direction,
    /// As many cells as [`Rules::line`].
    pub cells: Vec<Cell>,
    /// The cells just before and just after the window, where the board has them.
    pub ends: [Option<Cell>; 2],
}

impl Rules {
    /// Every window of the board, in the order of their first cells and then of [`Direction::ALL`].
    pub fn windows(self) -> Vec<Window> {
        let line = i32::from(self.line());
        let mut windows = Vec::new();
        for start in self.cells() {
            for direction in Direction::ALL {
                let at = |steps| self.step(start, direction, steps);
                if let Some(cells) = (0..line).map(at).collect() {
                    windows.push(Window { direction, cells, ends: [at(-1), at(line)] });
                }
            }
        }
        windows
    }
}

/// A hash of the stones on a board, kept for each of the board's symmetries. It does not tell whose
/// turn it is.
///
/// ```
/// use ai_api::{PositionKey, Rules, notation};
///
/// let key = |moves| PositionKey::of(&notation::parse(Rules::GOMOKU, moves).unwrap());
/// assert_eq!(key("a1 b1 c3").exact(), key("c3 b1 a1").exact());
/// assert_eq!(key("a1 b1").canonical(), key("o15 o14").canonical());
/// assert_ne!(key("a1 b1").canonical(), key("b1 a1").canonical());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PositionKey {
    rules: Rules,
    images: [u64; 8],
}

impl PositionKey {
    /// The key of the empty board.
    pub fn new(rules: Rules) -> PositionKey {
        PositionKey { rules, images: [0; 8] }
    }

    /// The key of the stones on `board`.
    pub fn of(board: &Board) -> PositionKey {
        board
            .stones()
            .fold(PositionKey::new(board.rules()), |key, (cell, side)| key.with(cell, side))
    }

    /// The key with a stone added, or taken away if it was there.
    #[must_use]
    pub fn with(mut self, cell: Cell, side: Side) -> PositionKey {
        for (image, symmetry) in self.images.iter_mut().zip(Symmetry::of_board(self.rules)) {
            *image ^= stone_key(symmetry.apply(self.rules, cell), side);
        }
        self
    }

    /// The exclusive or of every stone's [`stone_key`].
    pub fn exact(self) -> u64 {
        self.images[0]
    }

    /// A number that the position shares with its rotations and reflections.
    pub fn canonical(self) -> u64 {
        let count = Symmetry::of_board(self.rules).count();
        self.images[..count].iter().copied().fold(u64::MAX, u64::min)
    }
}

/// The Zobrist key of one stone, for a search that keeps a position's key up to date by itself.
#[inline]
pub fn stone_key(cell: Cell, side: Side) -> u64 {
    scramble(64 * u64::from(cell.row) + 2 * u64::from(cell.column) + side as u64)
}

/// The SplitMix64 hash: every bit of the result depends on every bit of `number`.
#[inline]
pub fn scramble(number: u64) -> u64 {
    let mixed = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}
