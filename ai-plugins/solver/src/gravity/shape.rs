//! How a gravity board lies in a word of 64 or 128 bits, and the formulas that find lines in it.
//!
//! Columns follow each other from the low bits, each from the bottom up and topped by one bit that
//! is never a cell. That roof stops lines and carries from running into the next column.

use ai_api::{Cell, Rules};
use inarow_vectors::{Lanes, Word};

use crate::score::{Score, win_at};

/// The most columns that any board has.
pub const MAX_WIDTH: usize = Rules::MAX_SIDE as usize;

#[derive(Clone, Copy, Debug)]
pub struct Shape<W> {
    pub width: u32,
    pub height: u32,
    pub line: u32,
    /// Every cell.
    pub board: W,
    pub bottom: W,
    /// The bit above each column.
    pub roof: W,
    /// The top row and every other row below it.
    pub upper_rows: W,
    /// The cells of each column; nothing past the width.
    pub columns: [W; MAX_WIDTH],
}

impl Shape<u128> {
    /// The shape of a board, unless it does not fit in 128 bits.
    pub const fn of(rules: Rules) -> Option<Shape<u128>> {
        let width = rules.width() as u32;
        let height = rules.height() as u32;
        if width * (height + 1) > u128::BITS {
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
            upper_rows: bottom * (0xAAAA_AAAA >> (u32::BITS - height)),
            columns,
        })
    }

    /// The same shape in 64 bits, if it fits.
    pub const fn narrowed(&self) -> Option<Shape<u64>> {
        if self.bits() > u64::BITS {
            return None;
        }
        let mut columns = [0; MAX_WIDTH];
        let mut column = 0;
        while column < MAX_WIDTH {
            columns[column] = self.columns[column] as u64;
            column += 1;
        }
        Some(Shape {
            width: self.width,
            height: self.height,
            line: self.line,
            board: self.board as u64,
            bottom: self.bottom as u64,
            roof: self.roof as u64,
            upper_rows: self.upper_rows as u64,
            columns,
        })
    }
}

impl Shape<u64> {
    pub const STANDARD: Shape<u64> =
        Shape::of(Rules::FOUR_IN_A_ROW).expect("49 bits").narrowed().expect("49 bits");
}

impl<W: Word> Shape<W> {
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
    pub fn either_way(&self, key: W) -> W {
        let stride = self.height + 1;
        let column = |index: u32| (key >> (index * stride)) & (W::ALL >> (W::BITS - stride));
        key.min((0..self.width).fold(W::NONE, |mirrored, index| mirrored << stride | column(index)))
    }

    /// The cells where a piece would land.
    #[inline(always)]
    pub fn playable<L: Lanes<Word = W>>(&self, taken: L) -> L {
        (taken + L::splat(self.bottom)) & L::splat(self.board)
    }

    /// The free cells that lie below all `caps` of their column. Caps must be free cells.
    #[inline(always)]
    pub fn free_below<L: Lanes<Word = W>>(&self, taken: L, caps: L) -> L {
        let landings = taken + L::splat(self.bottom);
        ((caps | L::splat(self.roof)) - landings) & !caps & L::splat(self.board)
    }

    /// The playable cells that neither ignore one of the `threats` nor open the cell of one.
    #[inline(always)]
    pub fn safe_moves<L: Lanes<Word = W>>(&self, taken: L, threats: L) -> L {
        let playable = self.playable(taken);
        let urgent = playable & threats;
        let answers =
            (urgent & urgent.without_lowest().where_empty()) | (playable & urgent.where_empty());
        answers & !threats.down(1)
    }

    /// The free cells that would complete a line of `pieces`.
    #[inline(always)]
    pub fn threats<L: Lanes<Word = W>>(&self, pieces: L, taken: L) -> L {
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
    pub fn lines<L: Lanes<Word = W>>(&self, pieces: L) -> L {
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
    let mut gaps = L::splat(Word::NONE);
    let mut behind = L::splat(Word::ALL);
    let mut ahead = [L::splat(Word::ALL); Rules::MAX_SIDE as usize];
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
