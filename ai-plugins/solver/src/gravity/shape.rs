//! How a gravity board lies in 64 bits, and the formulas that find lines in it.
//!
//! Columns follow each other from the low bits, each from the bottom up and topped by one bit that
//! is never a cell. That roof stops lines and carries from running into the next column.

use ai_api::{Cell, Rules};
use inarow_vectors::Lanes;

use crate::score::{Score, win_at};

/// The most columns: sixteen, of three cells and a roof each, fill the 64 bits.
pub const MAX_WIDTH: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub width: u32,
    pub height: u32,
    pub line: u32,
    /// Every cell.
    pub board: u64,
    pub bottom: u64,
    /// The bit above each column.
    pub roof: u64,
    /// The top row and every other row below it.
    pub upper_rows: u64,
    /// The cells of each column; nothing past the width.
    pub columns: [u64; MAX_WIDTH],
}

impl Shape {
    pub const STANDARD: Shape = Shape::of(Rules::FOUR_IN_A_ROW).expect("49 bits");

    /// The shape of a board, unless it does not fit in 64 bits.
    pub const fn of(rules: Rules) -> Option<Shape> {
        let width = rules.width() as u32;
        let height = rules.height() as u32;
        if width * (height + 1) > u64::BITS {
            return None;
        }
        let first_column = (1 << height) - 1;
        let mut columns = [0; MAX_WIDTH];
        let mut bottom = 0;
        let mut column = 0;
        while column < width {
            columns[column as usize] = first_column << (column * (height + 1));
            bottom |= 1 << (column * (height + 1));
            column += 1;
        }
        Some(Shape {
            width,
            height,
            line: rules.line() as u32,
            board: bottom * first_column,
            bottom,
            roof: bottom << height,
            upper_rows: bottom * (0xAAAA_AAAA_AAAA_AAAA >> (u64::BITS - height)),
            columns,
        })
    }

    #[inline(always)]
    pub const fn cells(&self) -> u32 {
        self.width * self.height
    }

    /// How many bits the board and its roof take.
    pub const fn bits(&self) -> u32 {
        self.width * (self.height + 1)
    }

    pub fn place(&self, cell: Cell) -> u32 {
        u32::from(cell.column) * (self.height + 1) + u32::from(cell.row)
    }

    #[inline(always)]
    pub const fn win_at(&self, ply: u32) -> Score {
        win_at(self.cells(), ply)
    }

    /// The lesser of a position's key and the key of its mirror image.
    #[inline(never)]
    pub fn either_way(&self, key: u64) -> u64 {
        let stride = self.height + 1;
        let column = |index: u32| (key >> (index * stride)) & ((1 << stride) - 1);
        key.min((0..self.width).fold(0, |mirrored, index| mirrored << stride | column(index)))
    }

    /// The cells where a piece would land.
    #[inline(always)]
    pub fn playable<L: Lanes>(&self, taken: L) -> L {
        (taken + L::splat(self.bottom)) & L::splat(self.board)
    }

    /// The free cells that lie below all `caps` of their column. Caps must be free cells.
    #[inline(always)]
    pub fn free_below<L: Lanes>(&self, taken: L, caps: L) -> L {
        let landings = taken + L::splat(self.bottom);
        ((caps | L::splat(self.roof)) - landings) & !caps & L::splat(self.board)
    }

    /// The playable cells that neither ignore one of the `threats` nor open the cell of one.
    #[inline(always)]
    pub fn safe_moves<L: Lanes>(&self, taken: L, threats: L) -> L {
        let playable = self.playable(taken);
        let urgent = playable & threats;
        let answers =
            (urgent & urgent.without_lowest().where_empty()) | (playable & urgent.where_empty());
        answers & !threats.down(1)
    }

    /// The free cells that would complete a line of `pieces`.
    #[inline(always)]
    pub fn threats<L: Lanes>(&self, pieces: L, taken: L) -> L {
        let gaps = if self.line == 4 {
            (pieces.up(1) & pieces.up(2) & pieces.up(3))
                | gaps_in_four(pieces, self.height)
                | gaps_in_four(pieces, self.height + 1)
                | gaps_in_four(pieces, self.height + 2)
        } else {
            gaps(pieces, 1, self.line)
                | gaps(pieces, self.height, self.line)
                | gaps(pieces, self.height + 1, self.line)
                | gaps(pieces, self.height + 2, self.line)
        };
        gaps & (L::splat(self.board) ^ taken)
    }

    /// The first cell of each complete line of `pieces`.
    #[inline(always)]
    pub fn lines<L: Lanes>(&self, pieces: L) -> L {
        runs(pieces, 1, self.line)
            | runs(pieces, self.height, self.line)
            | runs(pieces, self.height + 1, self.line)
            | runs(pieces, self.height + 2, self.line)
    }
}

#[inline(always)]
fn gaps_in_four<L: Lanes>(pieces: L, step: u32) -> L {
    let one_behind = pieces.up(step);
    let one_ahead = pieces.down(step);
    let two_behind = one_behind & pieces.up(2 * step);
    let two_ahead = one_ahead & pieces.down(2 * step);
    (two_behind & (pieces.up(3 * step) | one_ahead))
        | (two_ahead & (pieces.down(3 * step) | one_behind))
}

#[inline(always)]
fn gaps<L: Lanes>(pieces: L, step: u32, line: u32) -> L {
    // A gap has some run of pieces behind it, and the rest of the line ahead.
    let mut gaps = L::splat(0);
    let mut behind = L::splat(u64::MAX);
    let mut ahead = [L::splat(u64::MAX); Rules::MAX_SIDE as usize];
    for length in 1..line as usize {
        ahead[length] = ahead[length - 1] & pieces.down(length as u32 * step);
    }
    for length in 1..=line {
        gaps = gaps | (behind & ahead[(line - length) as usize]);
        behind = behind & pieces.up(length * step);
    }
    gaps
}

#[inline(always)]
fn runs<L: Lanes>(pieces: L, step: u32, line: u32) -> L {
    let mut starts = pieces;
    let mut length = 1;
    while length < line {
        let more = length.min(line - length);
        starts = starts & starts.down(more * step);
        length += more;
    }
    starts
}

/// A shape that is known either to the compiler or only at run time.
pub trait Geometry: Copy + Sync {
    /// A bitboard for each column, padded to a whole number of vectors.
    type ByColumn: Default + AsRef<[u64]> + AsMut<[u64]>;

    fn shape(&self) -> &Shape;
}

/// 7×6 with four in a row: every mask and shift is a constant.
#[derive(Clone, Copy)]
pub struct Standard;

impl Geometry for Standard {
    type ByColumn = [u64; 8];

    #[inline(always)]
    fn shape(&self) -> &Shape {
        &Shape::STANDARD
    }
}

impl Geometry for &Shape {
    type ByColumn = [u64; MAX_WIDTH];

    #[inline(always)]
    fn shape(&self) -> &Shape {
        self
    }
}
