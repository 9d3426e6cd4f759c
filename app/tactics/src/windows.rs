//! A window is a run of cells as long as a winning line.

use ai_api::{Direction, Rules};

pub struct Window {
    /// By their indices on the board.
    pub cells: Vec<u16>,
    /// The cells just beyond it, where the board has them.
    pub ends: [Option<u16>; 2],
}

pub struct Windows {
    pub all: Vec<Window>,
    /// For each cell, the windows that hold it.
    pub through: Vec<Vec<u16>>,
}

impl Windows {
    pub fn of(rules: Rules) -> Windows {
        let (mut all, mut through) = (Vec::new(), vec![Vec::new(); rules.cell_count()]);
        let line = i32::from(rules.line());
        for start in rules.cells() {
            for direction in Direction::ALL {
                let at = |steps| Some(rules.index(rules.step(start, direction, steps)?) as u16);
                let Some(cells) = (0..line).map(at).collect::<Option<Vec<_>>>() else { continue };
                cells.iter().for_each(|&cell| through[usize::from(cell)].push(all.len() as u16));
                all.push(Window { cells, ends: [at(-1), at(line)] });
            }
        }
        Windows { all, through }
    }
}

/// A set of windows, with constant time to add or remove one.
#[derive(Clone)]
pub struct WindowSet(Vec<u64>);

impl WindowSet {
    pub fn new(windows: &Windows) -> WindowSet {
        WindowSet(vec![0; windows.all.len().div_ceil(64)])
    }

    pub fn toggle(&mut self, window: usize) {
        self.0[window / 64] ^= 1 << (window % 64);
    }

    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (index, &word) in self.0.iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                visit(64 * index + rest.trailing_zeros() as usize);
                rest &= rest - 1;
            }
        }
    }
}
