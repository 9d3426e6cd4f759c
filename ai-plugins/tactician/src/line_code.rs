//! The four cells on each side of a free one, as a number.

use std::sync::LazyLock;

/// How many cells on each side a code tells.
pub const REACH: usize = 4;
/// The nine cells of a line: 0 is free, 1 the first side's stone, 2 the second's, and 3 wall.
pub type Cells = [u8; 2 * REACH + 1];

const WALL: u8 = 3;

/// The number of a line, which its mirror image shares. The default is a line of free cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineCode(u16);

impl LineCode {
    /// A number above every [`index`](LineCode::index).
    pub const LIMIT: usize = 8192;

    pub fn index(self) -> usize {
        usize::from(self.0) % LineCode::LIMIT
    }

    /// Every code with its cells, by index.
    pub fn all() -> Vec<(LineCode, Cells)> {
        let outwards = |bits: u8| [0, 2, 4, 6].map(|shift| bits >> shift & 3);
        // Beyond a wall there is only wall.
        let is_possible = |half: &[u8; REACH]| half.is_sorted_by_key(|&cell| cell == WALL);
        let halves: Vec<_> = (0..=u8::MAX).map(outwards).filter(is_possible).collect();
        let mut all = Vec::new();
        for (ahead, &[e, f, g, h]) in halves.iter().enumerate() {
            for &[d, c, b, a] in &halves[..=ahead] {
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

/// The code of every line that a board can show.
#[derive(Debug)]
pub struct CodeTable(Box<[LineCode; 1 << 16]>);

impl CodeTable {
    pub fn get() -> &'static CodeTable {
        static TABLE: LazyLock<CodeTable> = LazyLock::new(|| {
            let mut codes = Box::new([LineCode::default(); 1 << 16]);
            for (code, mut cells) in LineCode::all() {
                codes[window(pack(cells))] = code;
                cells.reverse();
                codes[window(pack(cells))] = code;
            }
            CodeTable(codes)
        });
        &TABLE
    }

    /// The code of the cell at `place` along a line of two bits a cell.
    #[inline(always)]
    pub fn code(&self, line: u64, place: u32) -> LineCode {
        self.0[window(line.rotate_right((2 * place).wrapping_sub(2 * REACH as u32)))]
    }

    pub fn code_of(&self, cells: Cells) -> LineCode {
        self.0[window(pack(cells))]
    }
}

fn pack(cells: Cells) -> u64 {
    cells.iter().rev().fold(0, |bits, &cell| bits << 2 | u64::from(cell))
}

/// The table's index for nine cells: their bits without the middle one's.
#[inline(always)]
fn window(cells: u64) -> usize {
    (cells & 0xff | cells >> 2 & 0xff00) as usize
}
