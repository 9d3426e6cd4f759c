//! The four lines through one cell, side by side in a word, so that one formula reads them all.
//!
//! A window is a run of five cells, and is named by the bit of its first.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use inarow_vectors::ones;

use crate::point::{GRID_AREA, Point, STRIDES};

/// How many cells on each side decide what a stone makes.
pub(super) const REACH: u32 = 5;
const EACH_LINE: u64 = 0x0001_0001_0001_0001;
pub(super) const CENTRES: u64 = EACH_LINE << REACH;
/// The windows that hold the centre.
const THROUGH_CENTRE: u64 = 0b11_1110 * EACH_LINE;

/// The bit of a point, by its index less the centre's. Off the four lines it is one that no window has.
static BITS_BY_OFFSET: [u8; GRID_AREA] = {
    let mut bits = [0; GRID_AREA];
    let mut bit = 0;
    while bit < 64 {
        let steps = bit % 16 - REACH as i32;
        if steps.abs() < REACH as i32 {
            bits[(STRIDES[bit as usize / 16] * steps) as usize % GRID_AREA] = bit as u8;
        }
        bit += 1;
    }
    bits
};

/// Cells in a row. A wall is in both words.
#[derive(Clone, Copy)]
pub(super) struct Bits<Word> {
    pub own: Word,
    pub other: Word,
}

/// The count of a side's stones in each window, as binary digits. It is zero in a window that can
/// never be the side's five.
#[derive(Clone, Copy)]
pub(super) struct Counts<Word> {
    ones: Word,
    twos: Word,
    fours: Word,
}

impl<Word> Counts<Word>
where
    Word: Copy
        + BitAnd<Output = Word>
        + BitOr<Output = Word>
        + BitXor<Output = Word>
        + Not<Output = Word>
        + Shl<u32, Output = Word>
        + Shr<u32, Output = Word>,
{
    #[inline(always)]
    pub fn of(Bits { own, other }: Bits<Word>, exact: Word, caro: Word) -> Self {
        let stones = own & !other;
        let enemies = other & !own;
        let blocked = other | other >> 1 | other >> 2 | other >> 3 | other >> 4;
        let too_long = (stones << 1 | stones >> 5) & exact;
        let shut_in = enemies << 1 & enemies >> 5 & caro;
        let open = !(blocked | too_long | shut_in);
        let add = |a: Word, b: Word, c: Word| (a ^ b ^ c, a & b | c & (a ^ b));
        let (sum, first_carry) = add(own, own >> 1, own >> 2);
        let (sum, second_carry) = add(sum, own >> 3, own >> 4);
        Counts {
            ones: sum & open,
            twos: (first_carry ^ second_carry) & open,
            fours: first_carry & second_carry & open,
        }
    }

    #[inline(always)]
    pub fn two(self) -> Word {
        self.twos & !self.ones
    }

    #[inline(always)]
    pub fn three(self) -> Word {
        self.twos & self.ones
    }

    #[inline(always)]
    pub fn four(self) -> Word {
        self.fours & !self.ones
    }
}

/// Some of the windows through a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Windows(u64);

impl Windows {
    #[inline(always)]
    fn cells(self) -> u64 {
        let Windows(starts) = self;
        starts | starts << 1 | starts << 2 | starts << 3 | starts << 4
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }
}

/// The moves that stop a five: its own cell and, in Caro, one that shuts it in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocks([Option<Point>; 2]);

impl Blocks {
    pub const NONE: Blocks = Blocks([None; 2]);

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Point> {
        self.0.into_iter().flatten()
    }

    #[inline(always)]
    pub fn contains(self, point: Point) -> bool {
        self.0.contains(&Some(point))
    }

    #[inline(always)]
    pub fn retain(self, keep: impl Fn(Point) -> bool) -> Blocks {
        let [first, second] = self.0;
        Blocks([first.filter(|&point| keep(point)), second.filter(|&point| keep(point))])
    }
}

/// What a stone makes along its four lines.
#[derive(Clone, Copy)]
pub struct Surroundings {
    centre: Point,
    bits: Bits<u64>,
    caro: u64,
    /// The windows with two of the side's stones, the centre included.
    pub twos: Windows,
    pub threes: Windows,
    pub fours: Windows,
    pub fives: Windows,
}

impl Surroundings {
    #[inline(always)]
    pub(super) fn new(centre: Point, bits: Bits<u64>, exact: u64, caro: u64) -> Surroundings {
        let counts = Counts::of(bits, exact, caro);
        Surroundings {
            centre,
            bits,
            caro,
            twos: Windows(counts.two() & THROUGH_CENTRE),
            threes: Windows(counts.three() & THROUGH_CENTRE),
            fours: Windows(counts.four() & THROUGH_CENTRE),
            fives: Windows(counts.fours & counts.ones & THROUGH_CENTRE),
        }
    }

    #[inline(always)]
    fn point(&self, bit: usize) -> Point {
        self.centre.step(bit / 16 % 4, (bit % 16) as i32 - REACH as i32)
    }

    #[inline(always)]
    fn free(&self) -> u64 {
        !(self.bits.own | self.bits.other)
    }

    /// The two free cells of each window with three stones.
    #[inline(always)]
    pub fn pairs(&self) -> impl Iterator<Item = [Point; 2]> {
        ones(self.threes.0).map(|start| {
            let gaps = self.free() & 31 << start;
            [self.point(gaps.trailing_zeros() as usize), self.point(gaps.ilog2() as usize)]
        })
    }

    /// The free cells of `windows`.
    #[inline(always)]
    pub fn gaps(&self, windows: Windows) -> impl Iterator<Item = Point> {
        ones(windows.cells() & self.free()).map(|bit| self.point(bit))
    }

    /// Whether `point` lies in one of `windows`.
    #[inline(always)]
    pub fn holds(&self, windows: Windows, point: Point) -> bool {
        windows.cells()
            >> BITS_BY_OFFSET[point.index().wrapping_sub(self.centre.index()) % GRID_AREA]
            & 1
            == 1
    }

    /// In Caro, the free cells just outside `windows`.
    pub fn ends(&self, Windows(starts): Windows) -> impl Iterator<Item = Point> {
        ones((starts >> 1 | starts << 5) & self.free() & self.caro).map(|bit| self.point(bit))
    }

    /// If the stone makes a four, the moves that stop it.
    #[inline(always)]
    pub fn blocks(&self) -> Option<Blocks> {
        self.narrow(None, self.fours)
    }

    /// Those of `blocks` that also spoil each of `windows`, which are fours, or fives through a
    /// free centre. `None` stands for every move.
    #[inline(always)]
    pub(super) fn narrow(&self, mut blocks: Option<Blocks>, windows: Windows) -> Option<Blocks> {
        for start in ones(windows.0) {
            let gap = self.free() & 31 << start;
            let gap =
                if gap == 0 { self.centre } else { self.point(gap.trailing_zeros() as usize) };
            let own = Blocks([Some(gap), self.shutting_end(start)]);
            blocks = Some(blocks.map_or(own, |blocks| blocks.retain(|point| own.contains(point))));
        }
        blocks
    }

    /// In Caro, the free end of a window whose other end the opponent holds.
    #[inline(always)]
    fn shutting_end(&self, start: usize) -> Option<Point> {
        let ends = 0b100_0001 << (start - 1) & self.caro;
        let free = ends & self.free();
        let is_held = ends & self.bits.other & !self.bits.own != 0;
        if is_held && free != 0 { Some(self.point(free.trailing_zeros() as usize)) } else { None }
    }

    /// Whether the stone makes six in a row, or two fours. The two windows of `_XXXX_` are one four.
    #[inline(always)]
    pub(super) fn is_overline_or_double_four(&self) -> bool {
        let stones = self.bits.own & !self.bits.other;
        let pairs = stones & stones >> 1;
        let sixes = pairs & pairs >> 2 & pairs >> 4 & (THROUGH_CENTRE | EACH_LINE);
        let fours = self.fours.0 & !(self.fours.0 << 1);
        sixes != 0 || fours & fours.wrapping_sub(1) != 0
    }

    /// Whether two lines look like open threes, each of which has two windows side by side.
    #[inline(always)]
    pub fn looks_like_double_three(&self) -> bool {
        let open = self.threes.0 & self.threes.0 >> 1;
        let lines = (open + 0x7f * EACH_LINE) & (0x80 * EACH_LINE);
        lines & lines.wrapping_sub(1) != 0
    }
}
