//! The six oversights from their definitions, on a board of its own that counts stones in windows.

use std::collections::HashMap;

use ai_api::{Board, Cell, Rules};

pub struct Grid {
    rules: Rules,
    /// 0 or 1 for a side.
    stones: Vec<Option<usize>>,
    windows: Vec<Vec<usize>>,
    through: Vec<Vec<usize>>,
    counts: Vec<[usize; 2]>,
    bits: [[u64; 4]; 2],
    known: HashMap<([[u64; 4]; 2], usize, usize), bool>,
}

impl Grid {
    pub fn new(rules: Rules) -> Grid {
        let mut windows = Vec::new();
        let mut through = vec![Vec::new(); rules.cell_count()];
        for window in rules.windows() {
            let cells: Vec<usize> = window.cells.iter().map(|&cell| rules.index(cell)).collect();
            for &cell in &cells {
                through[cell].push(windows.len());
            }
            windows.push(cells);
        }
        let stones = vec![None; rules.cell_count()];
        let counts = vec![[0; 2]; windows.len()];
        Grid {
            rules,
            stones,
            windows,
            through,
            counts,
            bits: Default::default(),
            known: HashMap::new(),
        }
    }

    pub fn of(board: &Board) -> Grid {
        let mut grid = Grid::new(board.rules());
        for (cell, side) in board.stones() {
            grid.flip(board.rules().index(cell), side as usize);
        }
        grid
    }

    /// Puts a stone down, or takes it back.
    pub fn flip(&mut self, cell: usize, side: usize) {
        self.stones[cell] = self.stones[cell].xor(Some(side));
        self.bits[side][cell / 64] ^= 1 << (cell % 64);
        for &window in &self.through[cell] {
            let count = &mut self.counts[window][side];
            *count = if self.stones[cell].is_some() { *count + 1 } else { *count - 1 };
        }
    }

    fn with<T>(&mut self, cell: usize, side: usize, look: impl FnOnce(&mut Grid) -> T) -> T {
        self.flip(cell, side);
        let seen = look(self);
        self.flip(cell, side);
        seen
    }

    fn is_playable(&self, cell: usize) -> bool {
        let width = usize::from(self.rules.width());
        self.stones[cell].is_none()
            && (!self.rules.gravity() || cell < width || self.stones[cell - width].is_some())
    }

    /// The playable cells of the windows that one of `sides` could fill in so many moves, the
    /// busiest first.
    pub fn cells_within(&self, sides: &[usize], moves: usize) -> Vec<usize> {
        let mut weights = Vec::new();
        for (cells, counts) in self.windows.iter().zip(&self.counts) {
            for &side in
                sides.iter().filter(|&&it| counts[1 - it] == 0 && counts[it] + moves >= cells.len())
            {
                weights.resize(self.stones.len(), 0);
                for &cell in cells.iter() {
                    weights[cell] += 1 << (3 * counts[side]);
                }
            }
        }
        let mut cells: Vec<_> =
            (0..weights.len()).filter(|&it| weights[it] > 0 && self.is_playable(it)).collect();
        cells.sort_by_key(|&cell| -weights[cell]);
        cells
    }

    pub fn threats(&self, side: usize) -> Vec<usize> {
        self.cells_within(&[side], 1)
    }

    fn all_moves(&self) -> Vec<usize> {
        let mut moves = self.cells_within(&[0, 1], 5);
        let dead = (0..self.stones.len()).filter(|it| self.is_playable(*it) && !moves.contains(it));
        moves.extend(dead.collect::<Vec<_>>());
        moves
    }

    pub fn shortest(&mut self, side: usize, limit: usize) -> Option<usize> {
        (1..=limit).find(|&moves| self.wins(side, moves))
    }

    fn wins(&mut self, side: usize, moves: usize) -> bool {
        let key = (self.bits, side, moves);
        let has_threat = !self.threats(side).is_empty();
        if has_threat || moves == 1 {
            return has_threat;
        }
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let tries = match self.threats(1 - side) {
            blocks if !blocks.is_empty() => blocks,
            _ if self.rules.gravity() => self.all_moves(),
            _ if moves <= 3 => self.cells_within(&[side], moves),
            _ => self.cells_within(&[0, 1], moves),
        };
        let wins =
            tries.into_iter().any(|cell| self.with(cell, side, |it| it.loses(1 - side, moves - 1)));
        self.known.insert(key, wins);
        wins
    }

    /// Whether `side`, to move, loses to so many more moves.
    pub fn loses(&mut self, side: usize, moves: usize) -> bool {
        let blocks = self.threats(1 - side);
        let gravity = self.rules.gravity();
        let may_idle = blocks.is_empty() && !gravity;
        let tries = match blocks {
            _ if !self.threats(side).is_empty() => return false,
            blocks if !blocks.is_empty() => blocks,
            _ if gravity => self.all_moves(),
            // A stone in no window that could be filled in time is the same as none.
            _ => self.cells_within(&[0, 1], moves),
        };
        (may_idle || !tries.is_empty())
            && tries
                .into_iter()
                .all(|cell| self.with(cell, side, |it| it.shortest(1 - side, moves).is_some()))
            && (!may_idle || self.shortest(1 - side, moves).is_some())
    }

    /// Whether one more stone gives `side` four with both ends free.
    pub fn has_open_three(&self, side: usize) -> bool {
        let is_free =
            |cell: Option<Cell>| cell.is_some_and(|it| self.stones[self.rules.index(it)].is_none());
        self.windows.iter().zip(&self.counts).any(|(cells, counts)| {
            let width = i32::from(self.rules.width());
            let [before_last, last] =
                [3, 4].map(|it| (cells[it] as i32 % width, cells[it] as i32 / width));
            let beyond = self.rules.cell_at(2 * last.0 - before_last.0, 2 * last.1 - before_last.1);
            counts[side] == 3
                && counts[1 - side] == 0
                && self.stones[cells[0]].is_none()
                && is_free(beyond)
        })
    }

    pub fn oversight(&mut self, cell: usize, side: usize) -> Option<&'static str> {
        self.known.clear();
        let other = 1 - side;
        let wins = self.threats(side);
        let threats = self.threats(1 - side);
        let moves = self.all_moves();
        if !wins.is_empty() {
            return (!wins.contains(&cell)).then_some("missed-win");
        }
        let own = self.shortest(side, 3);
        let allowed = self.with(cell, side, |it| it.shortest(other, 3));
        let is_stopped = |it: &mut Grid| it.threats(other).is_empty() && !it.has_open_three(other);
        if threats.len() == 1 && threats[0] != cell {
            Some("missed-block")
        } else if allowed == Some(1) && threats.is_empty() && !self.loses(side, 1) {
            Some("opened-win")
        } else if !self.rules.gravity()
            && allowed != Some(1)
            && self.with(cell, side, |it| it.has_open_three(other) && it.threats(side).is_empty())
            && moves.iter().any(|&instead| self.with(instead, side, is_stopped))
        {
            Some("ignored-three")
        } else if allowed.is_some_and(|length| length > 1 && !self.loses(side, length + 2)) {
            Some("allowed-fork")
        } else {
            own.filter(|&length| !self.with(cell, side, |it| it.loses(other, length)))
                .map(|_| "missed-fork")
        }
    }
}
