//! The solver for small boards without gravity. Bit `n` of a bitboard is the cell with index `n`.

use std::cmp::Reverse;

use ai_api::{Board, Cell, Rules, Window};

use crate::goal::{Effort, Goal};
use crate::score::win_at;
use crate::table::Table;
use crate::{Bounds, Error, Score};

const NODES_BETWEEN_POLLS: u64 = 1024;

pub fn fits(rules: Rules) -> bool {
    rules.cell_count() <= u16::BITS as usize
}

pub struct FreeSolver {
    cells: u32,
    lines: Vec<u16>,
    /// Every cell, those on the most lines first.
    order: Vec<u16>,
    table: Table<u64>,
}

impl FreeSolver {
    pub fn new(rules: Rules, memory: u64) -> Result<FreeSolver, Error> {
        let cells = rules.cell_count() as u32;
        let bits = |window: Window| window.cells.into_iter().map(|cell| bit(rules, cell)).sum();
        let lines: Vec<u16> = rules.windows().into_iter().map(bits).collect();
        let mut order: Vec<u16> = rules.cells().map(|cell| bit(rules, cell)).collect();
        order.sort_by_key(|cell| Reverse(lines.iter().filter(|&line| line & cell != 0).count()));
        Ok(FreeSolver { cells, lines, order, table: Table::new(2 * cells, memory)? })
    }

    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Narrows what is `known` of an unfinished game until the goal is met or the effort stops.
    pub fn narrow(&self, board: &Board, known: Bounds, goal: Goal, effort: &mut Effort) -> Bounds {
        let [own, their] = [board.to_move(), !board.to_move()].map(|owner| {
            let stones = board.stones().filter(|&(_, side)| side == owner);
            stones.map(|(cell, _)| bit(board.rules(), cell)).sum()
        });
        let ceiling = win_at(self.cells, board.stone_count() as u32);
        if self.threats(own, their) != 0 {
            return Bounds::exactly(ceiling);
        }
        goal.pursue(known, ceiling, effort, |target, effort| {
            self.search(own, their, target, effort)
        })
    }

    /// The free cells that would complete a line of `pieces`.
    fn threats(&self, pieces: u16, others: u16) -> u16 {
        let missing = self.lines.iter().map(|line| line & !pieces);
        missing.filter(|cells| cells.is_power_of_two()).fold(0, |all, cell| all | cell) & !others
    }

    /// A lower bound that reaches `target`, or an upper bound below it. `None` when stopped.
    /// The side to move cannot win at once.
    fn search(&self, own: u16, their: u16, target: Score, effort: &mut Effort) -> Option<Score> {
        effort.nodes += 1;
        if effort.nodes.is_multiple_of(NODES_BETWEEN_POLLS)
            && (effort.nodes >= effort.most_nodes || (effort.should_stop)())
        {
            return None;
        }
        let ply = (own | their).count_ones();
        let urgent = self.threats(their, own);
        if urgent.count_ones() > 1 {
            return Some(-win_at(self.cells, ply + 1));
        }
        let bucket = self.table.bucket(u64::from(own) << self.cells | u64::from(their));
        let by_ply =
            Bounds { at_least: -win_at(self.cells, ply + 3), at_most: win_at(self.cells, ply + 2) };
        let known = bucket.get().map_or(by_ply, |recalled| recalled.and(by_ply));
        if let Some(result) = known.answer(target) {
            return Some(result);
        }
        let moves = if urgent == 0 { !(own | their) } else { urgent };
        let mut best = Score::MIN;
        let nodes_before = effort.nodes;
        for cell in self.order.iter().filter(|&cell| cell & moves != 0) {
            best = best.max(-self.search(their, own | cell, 1 - target, effort)?);
            if best >= target {
                break;
            }
        }
        bucket.put(known.with_result(target, best), effort.nodes - nodes_before);
        Some(best)
    }
}

fn bit(rules: Rules, cell: Cell) -> u16 {
    1 << rules.index(cell)
}
