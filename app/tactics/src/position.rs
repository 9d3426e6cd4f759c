//! A board that knows, for each side, which windows are still open and how many stones each lacks.

use ai_api::{Board, Cell, Foul, Rules, Side, stone_key};

use crate::windows::{WindowSet, Windows};

pub struct Position {
    pub rules: Rules,
    pub windows: Windows,
    stones: Vec<Option<Side>>,
    /// Each side's stones in each window.
    counts: Vec<[u8; 2]>,
    /// For each side and each number of stones, the windows with so many and none of the other's.
    open: [Vec<WindowSet>; 2],
    keys: Vec<[u64; 2]>,
    pub key: u64,
    /// How often a foul has been found. A result rests on no foul if this did not rise meanwhile.
    pub fouls_met: u64,
}

impl Position {
    pub fn new(rules: Rules) -> Position {
        let windows = Windows::of(rules);
        let mut sets = vec![WindowSet::new(&windows); usize::from(rules.line()) + 1];
        for window in 0..windows.all.len() {
            sets[0].toggle(window);
        }
        Position {
            rules,
            stones: vec![None; rules.cell_count()],
            counts: vec![[0; 2]; windows.all.len()],
            open: [sets.clone(), sets],
            keys: rules.cells().map(|cell| Side::BOTH.map(|side| stone_key(cell, side))).collect(),
            key: 0,
            fouls_met: 0,
            windows,
        }
    }

    pub fn load(&mut self, board: &Board) {
        for (index, cell) in self.rules.cells().enumerate() {
            let old = self.stones[index];
            let new = board.get(cell);
            if old == new {
                continue;
            }
            if let Some(side) = old {
                self.remove(index, side);
            }
            if let Some(side) = new {
                self.place(index, side);
            }
        }
    }

    pub fn place(&mut self, cell: usize, side: Side) {
        self.stones[cell] = Some(side);
        self.recount::<true>(cell, side);
    }

    pub fn remove(&mut self, cell: usize, side: Side) {
        self.stones[cell] = None;
        self.recount::<false>(cell, side);
    }

    fn recount<const ADDS: bool>(&mut self, cell: usize, side: Side) {
        let own = side as usize;
        let other = !side as usize;
        self.key ^= self.keys[cell][own];
        for &window in &self.windows.through[cell] {
            let window = usize::from(window);
            let counts = &mut self.counts[window];
            let without = usize::from(counts[own]) - usize::from(!ADDS);
            counts[own] = without as u8 + u8::from(ADDS);
            if counts[other] == 0 {
                self.open[own][without].toggle(window);
                self.open[own][without + 1].toggle(window);
            }
            if without == 0 {
                self.open[other][usize::from(counts[other])].toggle(window);
            }
        }
    }

    pub fn is_free(&self, cell: usize) -> bool {
        self.stones[cell].is_none()
    }

    pub fn is_playable(&self, cell: usize) -> bool {
        let below = cell.checked_sub(self.rules.width().into());
        self.is_free(cell)
            && !(self.rules.gravity() && below.is_some_and(|below| self.is_free(below)))
    }

    /// Visits the windows that `side` can still fill, and that lack so many stones.
    #[inline]
    pub fn each_window(&self, side: Side, lacking: u32, visit: impl FnMut(usize)) {
        if let Some(count) = usize::from(self.rules.line()).checked_sub(lacking as usize) {
            self.open[side as usize][count].for_each(visit);
        }
    }

    pub fn free_cells(&self, window: usize) -> impl Iterator<Item = usize> {
        let cells = self.windows.all[window].cells.iter().map(|&cell| usize::from(cell));
        cells.filter(|&cell| self.is_free(cell))
    }

    /// Visits each window where `side` could win now, with the cell that does it.
    pub fn each_threat(&self, side: Side, mut visit: impl FnMut(usize, usize)) {
        self.each_window(side, 1, |window| {
            if let Some(cell) = self.free_cells(window).find(|&cell| self.is_playable(cell))
                && self.would_count(window, side)
            {
                visit(window, cell);
            }
        });
    }

    pub fn has_threat(&self, side: Side) -> bool {
        let mut found = false;
        self.each_threat(side, |_, _| found = true);
        found
    }

    /// Whether filling the window wins, which its ends decide under some rules.
    fn would_count(&self, window: usize, side: Side) -> bool {
        let ends = self.windows.all[window].ends.map(|end| self.stones[usize::from(end?)]);
        // How much longer than the window a run is makes no difference.
        let length = usize::from(self.rules.line()) + usize::from(ends.contains(&Some(side)));
        self.rules.run_wins(side, length, || ends == [Some(!side); 2])
    }

    pub fn is_foul(&mut self, cell: usize, side: Side) -> bool {
        if !self.rules.renju() || side != Side::First {
            return false;
        }
        // A three lies in two windows or more, and a four in one. Few cells have enough of them.
        let weight = |&window: &u16| match self.counts[usize::from(window)] {
            [2, 0] => 1,
            [3 | 4, 0] => 2,
            _ => 0,
        };
        let is_foul = self.windows.through[cell].iter().map(weight).sum::<u32>() >= 4
            && Foul::at(self.rules, self.cell(cell), |cell| self.stones[self.rules.index(cell)])
                .is_some();
        self.fouls_met += u64::from(is_foul);
        is_foul
    }

    /// A rough measure of what a stone on `cell` builds for `side` and spoils for the other.
    pub fn promise(&self, cell: usize, side: Side) -> i32 {
        let line = self.rules.line();
        let worth = |stones: u8| 4096 >> (3 * (line - 1 - stones).min(4));
        let in_window = |&window: &u16| {
            let counts = self.counts[usize::from(window)];
            let own = counts[side as usize];
            let other = counts[!side as usize];
            i32::from(other == 0) * worth(own) + i32::from(own == 0) * worth(other)
        };
        self.windows.through[cell].iter().map(in_window).sum()
    }

    fn cell(&self, index: usize) -> Cell {
        let width = usize::from(self.rules.width());
        Cell::new((index % width) as u8, (index / width) as u8)
    }
}
