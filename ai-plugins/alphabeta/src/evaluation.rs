//! The static evaluation. A window is a place where a line could be made. While only one side has
//! pieces in it, it counts for that side, and the more pieces the more it counts.

use ai_api::{BySide, Cell, Rules, Side};

/// What a window is worth, by the number of pieces that it lacks. Emptier ones are worth 1.
const WORTH_BY_MISSING: [i32; 4] = [512, 64, 12, 3];

/// The pieces in every window, kept up to date move by move.
pub struct Windows {
    rules: Rules,
    /// For each cell, the windows that contain it.
    through: Vec<Vec<usize>>,
    pieces: Vec<BySide<u8>>,
    /// What a window is worth, by the number of pieces in it.
    worth: Vec<i32>,
}

impl Windows {
    pub fn new(rules: Rules) -> Windows {
        let mut through = vec![Vec::new(); rules.cell_count()];
        let mut pieces = Vec::new();
        for window in rules.windows() {
            for cell in window.cells {
                through[rules.index(cell)].push(pieces.len());
            }
            pieces.push(BySide::default());
        }
        let line = usize::from(rules.line());
        let worth_of = |held| WORTH_BY_MISSING.get(line - held).copied().unwrap_or(1);
        let worth = std::iter::once(0).chain((1..=line).map(worth_of)).collect();
        Windows { rules, through, pieces, worth }
    }

    /// How much better `side` would stand with a piece on the free `cell`.
    pub fn gain(&self, cell: Cell, side: Side) -> i32 {
        let worth = |held: u8| self.worth[usize::from(held)];
        let gain_in = |pieces: BySide<u8>| match (pieces[side], pieces[!side]) {
            (own, 0) => worth(own + 1) - worth(own),
            (0, theirs) => worth(theirs),
            _ => 0,
        };
        self.around(cell).map(gain_in).sum()
    }

    /// Whether a piece of `side` on the free `cell` would fill a window.
    pub fn would_fill(&self, cell: Cell, side: Side) -> bool {
        self.around(cell).any(|pieces| pieces[side] + 1 == self.rules.line())
    }

    pub fn add(&mut self, cell: Cell, side: Side) {
        for &window in &self.through[self.rules.index(cell)] {
            self.pieces[window][side] += 1;
        }
    }

    pub fn remove(&mut self, cell: Cell, side: Side) {
        for &window in &self.through[self.rules.index(cell)] {
            self.pieces[window][side] -= 1;
        }
    }

    fn around(&self, cell: Cell) -> impl Iterator<Item = BySide<u8>> {
        // A pass is in no window.
        let windows = self.through.get(self.rules.index(cell)).map_or(&[][..], Vec::as_slice);
        windows.iter().map(|&window| self.pieces[window])
    }
}
