//! How the board is cut up for the network. This is geometry only, and knows nothing of winning.
//!
//! A *window* is a few cells in a line. What they hold, read as the digits of a number, picks one
//! *row* of the window's table of weights. A *region* is the windows whose rows are added up.

use std::collections::HashMap;
use std::ops::Range;

use ai_api::{BySide, Cell, Direction, Rules, Symmetry};

/// The most rows of weights. With more, a checkpoint would be over the host's limit.
const MOST_ROWS: u64 = 100_000;
/// How far a window reaches on each side of its region's cell, on a large board.
const REACH: i32 = 3;
/// How far along a line a cell counts as near a stone.
const NEAR: i32 = 2;

// A cell's digit. A free one is 0, except under gravity where a piece would land.
const OWN: i32 = 1;
const OTHER: i32 = 2;
const PLAYABLE: i32 = 3;

pub struct Layout {
    pub rules: Rules,
    /// For each row of all the tables, the row that it learns with: the same line read backwards,
    /// or else itself.
    pub twins: Vec<u32>,
    /// Each window's row on the empty board, as each side sees it.
    pub empty_rows: BySide<Vec<u32>>,
    /// The regions, each a range of the windows.
    pub regions: Vec<Range<usize>>,
    /// For each cell, what a stone there does, region by region.
    pub changes: Vec<Vec<Change>>,
    /// For each cell, the indices of those near it.
    pub neighbours: Vec<Vec<u16>>,
}

/// How far a stone moves one window's row.
#[derive(Clone, Copy)]
pub struct Change {
    pub window: u16,
    pub region: u16,
    /// Whether the next change is in another region.
    pub ends_region: bool,
    /// The change as the stone's owner sees it; `other` is the other side's view.
    pub own: i16,
    pub other: i16,
}

struct Window {
    cells: Vec<Cell>,
    /// The key of its table. Windows with the same key share all that is learned in any of them.
    table: [usize; 3],
    /// Whether it means the same when it is read backwards.
    is_reversible: bool,
}

impl Layout {
    /// Cuts up the board. On a small one every line is special: one region sees them all, and a
    /// second sees them in a mirror, so that each game teaches its mirror image too. A large board
    /// has too many lines for that, but is much the same everywhere: each cell has a region of the
    /// four lines through it, and they all share their tables.
    pub fn new(rules: Rules) -> Layout {
        let lines = every_line(rules);
        let rows = digits(rules).saturating_pow(rules.line().into());
        if rows.saturating_mul(2 * lines.len() as u64) <= MOST_ROWS && rules.line() <= 7 {
            let mirrored = lines.iter().map(|line| line.mirrored(rules)).collect();
            Layout::of(rules, vec![lines, mirrored], true)
        } else {
            let regions = rules.cells().map(|cell| lines_through(rules, cell));
            Layout::of(rules, regions.collect(), rules.renju())
        }
    }

    /// Numbers the rows of these regions. With `sides_differ`, each side has tables of its own.
    fn of(rules: Rules, regions: Vec<Vec<Window>>, sides_differ: bool) -> Layout {
        let mut tables = HashMap::new();
        let mut twins = Vec::new();
        let mut empty_rows = Vec::new();
        let mut ranges = Vec::new();
        let mut changes = vec![Vec::new(); rules.cell_count()];
        for (region, windows) in (0..).zip(&regions) {
            ranges.push(empty_rows.len()..empty_rows.len() + windows.len());
            for window in windows {
                let first_row = *tables.entry(window.table).or_insert_with(|| {
                    let first_row = twins.len() as u32;
                    twins.extend(window.twins(rules).map(|twin| first_row + twin));
                    first_row
                });
                for (cell, own, other) in window.steps(rules) {
                    let window = empty_rows.len() as u16;
                    let change = Change { window, region, ends_region: true, own, other };
                    let list: &mut Vec<Change> = &mut changes[rules.index(cell)];
                    if let Some(last) = list.last_mut() {
                        last.ends_region = last.region != region;
                    }
                    list.push(change);
                }
                empty_rows.push(first_row + window.empty_row(rules));
            }
        }
        let second_side = if sides_differ { twins.len() as u32 } else { 0 };
        twins.extend_from_within(..second_side as usize);
        for twin in &mut twins[second_side as usize..] {
            *twin += second_side;
        }
        let for_second = empty_rows.iter().map(|row| row + second_side).collect();
        Layout {
            rules,
            twins,
            empty_rows: BySide::new(empty_rows, for_second),
            regions: ranges,
            changes,
            neighbours: rules.cells().map(|cell| neighbours(rules, cell)).collect(),
        }
    }

    /// The number of rows in all the tables together.
    pub fn rows(&self) -> usize {
        self.twins.len()
    }

    pub fn has_a_region_for_each_cell(&self) -> bool {
        self.regions.len() == self.rules.cell_count()
    }

    /// What a stone on `cell` changes. A pass changes nothing.
    #[inline(always)]
    pub fn changes_at(&self, cell: Cell) -> &[Change] {
        if cell == Cell::PASS { &[] } else { &self.changes[self.rules.index(cell)] }
    }
}

impl Window {
    fn mirrored(&self, rules: Rules) -> Window {
        let mirror = |cell: &Cell| Symmetry::MIRROR.apply(rules, *cell);
        Window { cells: self.cells.iter().map(mirror).collect(), ..*self }
    }

    /// The twin of each row of its table.
    fn twins(&self, rules: Rules) -> impl Iterator<Item = u32> {
        let base = digits(rules) as u32;
        let length = self.cells.len() as u32;
        let backwards = move |row: u32| {
            (0..length).fold(0, |sum, place| sum * base + row / base.pow(place) % base)
        };
        (0..base.pow(length)).map(move |row| if self.is_reversible { backwards(row) } else { row })
    }

    /// What the cell's digit is multiplied by: 0 outside the window.
    fn place_value(&self, rules: Rules, cell: Cell) -> i32 {
        let place = self.cells.iter().position(|&own| own == cell);
        place.map_or(0, |place| digits(rules).pow(place as u32) as i32)
    }

    fn empty_row(&self, rules: Rules) -> u32 {
        let playable = self.cells.iter().filter(|cell| rules.gravity() && cell.row == 0);
        playable.map(|&cell| (PLAYABLE * self.place_value(rules, cell)) as u32).sum()
    }

    /// Each cell where a stone changes the row, and by how much for its owner and the other side.
    /// Under gravity a stone also makes the cell above it playable.
    fn steps(&self, rules: Rules) -> impl Iterator<Item = (Cell, i16, i16)> {
        let free = if rules.gravity() { PLAYABLE } else { 0 };
        let mut cells = self.cells.clone();
        if rules.gravity() {
            let below =
                self.cells.iter().filter_map(|&cell| rules.step(cell, Direction::Vertical, -1));
            cells.extend(below.filter(|cell| !self.cells.contains(cell)));
        }
        cells.into_iter().map(move |cell| {
            let above = free * self.place_value(rules, Cell::new(cell.column, cell.row + 1));
            let step = |digit: i32| ((digit - free) * self.place_value(rules, cell) + above) as i16;
            (cell, step(OWN), step(OTHER))
        })
    }
}

fn digits(rules: Rules) -> u64 {
    if rules.gravity() { 4 } else { 3 }
}

/// Every place where a line can be made, each with a table of its own.
fn every_line(rules: Rules) -> Vec<Window> {
    let with_own_table = |(index, window): (usize, ai_api::Window)| Window {
        cells: window.cells,
        table: [index, 0, 0],
        is_reversible: false,
    };
    rules.windows().into_iter().enumerate().map(with_own_table).collect()
}

/// The four windows around a cell. An edge cuts one short, so its table is chosen by how far it
/// reaches each way.
fn lines_through(rules: Rules, centre: Cell) -> Vec<Window> {
    let window = |direction| {
        let cells = (-REACH..=REACH).filter_map(|steps| rules.step(centre, direction, steps));
        let mut cells = cells.collect::<Vec<_>>();
        // Under gravity, columns and diagonals have tables of their own and are read upwards.
        // Any other line may be read either way, and is turned so that its shorter arm comes first.
        let kind = match direction {
            Direction::Vertical if rules.gravity() => 1,
            Direction::Rising | Direction::Falling if rules.gravity() => 2,
            _ => 0,
        };
        let may_turn = kind == 0;
        let behind = |cells: &[Cell]| cells.iter().take_while(|&&cell| cell != centre).count();
        let is_backwards = if may_turn {
            2 * behind(&cells) >= cells.len()
        } else {
            direction == Direction::Falling
        };
        if is_backwards {
            cells.reverse();
        }
        let is_reversible = may_turn && 2 * behind(&cells) + 1 == cells.len();
        Window { table: [kind, behind(&cells), cells.len()], is_reversible, cells }
    };
    Direction::ALL.map(window).into()
}

fn neighbours(rules: Rules, cell: Cell) -> Vec<u16> {
    let along =
        |direction| (-NEAR..=NEAR).filter_map(move |steps| rules.step(cell, direction, steps));
    Direction::ALL.into_iter().flat_map(along).map(|near| rules.index(near) as u16).collect()
}
