//! The board's [windows](ai_api::Window), with cells as their indices.

use ai_api::Rules;
use inarow_vectors::ones;

pub struct Window {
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
        let index = |cell| rules.index(cell) as u16;
        let mut all = Vec::new();
        let mut through = vec![Vec::new(); rules.cell_count()];
        for window in rules.windows() {
            for &cell in &window.cells {
                through[rules.index(cell)].push(all.len() as u16);
            }
            let cells = window.cells.into_iter().map(index).collect();
            all.push(Window { cells, ends: window.ends.map(|end| end.map(index)) });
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
            for place in ones(word) {
                visit(64 * index + place);
            }
        }
    }
}
