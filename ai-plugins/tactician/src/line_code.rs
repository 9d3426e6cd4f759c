//! The four cells on each side of a free one, as a number.

use std::sync::LazyLock;

/// How many cells on each side a code tells.
pub const REACH: usize = 4;
/// The nine cells of a line: 0 is free, 1 the first side's stone, 2 the second's, and 3 wall.
pub type Cells = [u8; 2 * REACH + 1];

const WALL: u8 = 3;

/// Every content that the cells on one side can have: beyond a wall there is only wall.
static HALVES: LazyLock<Vec<u8>> = LazyLock::new(|| {
    (0..=u8::MAX).filter(|&half| outwards(half).is_sorted_by_key(|&cell| cell == WALL)).collect()
});

fn outwards(half: u8) -> [u8; REACH] {
    [0, 2, 4, 6].map(|shift| half >> shift & 3)
}

/// The number of a line, which its mirror image shares. The default is a line of free cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineCode(u16);

impl LineCode {
    /// A number above every [`index`](LineCode::index).
    pub const LIMIT: usize = 8192;

    pub fn index(self) -> usize {
        usize::from(self.0) % LineCode::LIMIT
    }

    /// The code of the cells on each side of a free one, in two bits each, the nearest lowest.
    pub fn of(behind: u8, ahead: u8) -> LineCode {
        let [behind, ahead] = [behind, ahead].map(|half| HALVES.binary_search(&half).unwrap_or(0));
        let greater = behind.max(ahead);
        LineCode((greater * (greater + 1) / 2 + behind.min(ahead)) as u16)
    }

    pub fn of_cells(cells: Cells) -> LineCode {
        let pack = |bits: u8, &cell: &u8| bits << 2 | cell;
        LineCode::of(
            cells[..REACH].iter().fold(0, pack),
            cells[REACH + 1..].iter().rev().fold(0, pack),
        )
    }

    /// Every code with its cells, by index.
    pub fn all() -> Vec<(LineCode, Cells)> {
        let mut all = Vec::new();
        for (ahead, [e, f, g, h]) in HALVES.iter().copied().map(outwards).enumerate() {
            for [d, c, b, a] in HALVES[..=ahead].iter().copied().map(outwards) {
                all.push((LineCode(all.len() as u16), [a, b, c, d, 0, e, f, g, h]));
            }
        }
        all
    }
}

/// The codes of the four lines through a cell. In one word they are copied without a stall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineCodes(u64);

impl LineCodes {
    #[inline(always)]
    pub fn get(self, direction: usize) -> LineCode {
        LineCode((self.0 >> (16 * direction)) as u16)
    }

    #[inline(always)]
    pub fn with(self, direction: usize, code: LineCode) -> LineCodes {
        LineCodes(self.0 & !(0xffff << (16 * direction)) | u64::from(code.0) << (16 * direction))
    }
}
