//! Negamax with alpha-beta pruning, deepened a ply at a time so that there is always an answer.

use std::cmp::Reverse;

use ai_api::{Board, Budget, Cell, Host, Side, Worth};

use crate::evaluation::Windows;
use crate::trail::{Trail, shown};

/// A score beyond any evaluation. A win scores this less the game's length, so sooner is better for
/// the winner and later is better for the loser.
pub const WIN: i32 = 100_000_000;
pub const DECIDED: i32 = WIN / 2;
/// On a larger board, only cells within `REACH` of a piece are tried.
const SMALL_BOARD_CELLS: usize = 25;
const REACH: i32 = 2;
const NODES_BETWEEN_CLOCK_CHECKS: u64 = 64;

/// The two ways of saving work. Neither changes the value that is found.
#[derive(Clone, Copy)]
pub struct Shortcuts {
    pub ordering: bool,
    /// Without it, the search is plain minimax.
    pub pruning: bool,
}

impl Default for Shortcuts {
    fn default() -> Self {
        Shortcuts { ordering: true, pruning: true }
    }
}

/// The time or the nodes ran out.
pub struct Stopped;

/// Counts the nodes of all the searches for one request, and stops them at its limits.
pub struct Meter<'a> {
    host: &'a dyn Host,
    most_nodes: u64,
    nodes: std::cell::Cell<u64>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget, host: &'a dyn Host) -> Self {
        Meter { host, most_nodes: budget.most_nodes(), nodes: 0.into() }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.get()
    }

    fn count_node(&self) -> Result<(), Stopped> {
        let nodes = self.nodes.get() + 1;
        self.nodes.set(nodes);
        let is_due = nodes.is_multiple_of(NODES_BETWEEN_CLOCK_CHECKS);
        if nodes >= self.most_nodes || is_due && self.host.should_stop() {
            return Err(Stopped);
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Move {
    pub cell: Cell,
    /// What the move adds to the mover's evaluation.
    gain: i32,
}

pub struct Search<'a, 'w> {
    board: Board,
    windows: Windows,
    /// For each cell, the pieces within reach. Empty when all cells are tried.
    crowding: Vec<u8>,
    meter: &'a Meter<'a>,
    shortcuts: Shortcuts,
    trail: Trail<'w>,
    /// How much better the side to move at the root stands.
    pub lead: i32,
}

impl<'a, 'w> Search<'a, 'w> {
    pub fn new(
        position: &Board,
        meter: &'a Meter<'a>,
        shortcuts: Shortcuts,
        trail: Trail<'w>,
    ) -> Self {
        let rules = position.rules();
        let tries_all = rules.gravity() || rules.cell_count() <= SMALL_BOARD_CELLS;
        let crowding = vec![0; if tries_all { 0 } else { rules.cell_count() }];
        let board = position.clone();
        let windows = Windows::new(rules);
        let mut search = Search { board, windows, crowding, meter, shortcuts, trail, lead: 0 };
        for (cell, side) in position.stones() {
            let gain = search.windows.gain(cell, side);
            search.lead += if side == position.to_move() { gain } else { -gain };
            search.windows.add(cell, side);
            search.crowd(cell, 1);
        }
        search
    }

    /// Makes the search try every cell on any board, so that what it finds is a proof.
    pub fn thorough(self) -> Self {
        Search { crowding: Vec::new(), ..self }
    }

    pub fn tries_all(&self) -> bool {
        self.crowding.is_empty()
    }

    /// Every move that is ever tried here.
    pub fn all_moves(&self) -> Vec<Move> {
        self.weighed(self.candidates())
    }

    /// The moves that score best `plies` ahead, or as far ahead as the budget allowed.
    pub fn best_moves(&mut self, plies: u32) -> Vec<Cell> {
        let moves = self.promising_moves();
        let mut best: Vec<Cell> = moves.iter().take(1).map(|first| first.cell).collect();
        // A forced move needs no look beyond itself.
        let plies = if moves.len() == 1 { 1 } else { plies };
        for depth in 1..=plies {
            let Ok((score, cells)) = self.root(&moves, depth) else { break };
            best = cells;
            if score.abs() > DECIDED {
                break;
            }
        }
        best
    }

    /// The best score, and every move that reaches it.
    fn root(&mut self, moves: &[Move], depth: u32) -> Result<(i32, Vec<Cell>), Stopped> {
        self.trail.begin_pass();
        let mut best_score = -WIN;
        let mut best = Vec::new();
        for &candidate in moves {
            // One below the best so far, so that a tie comes back exact.
            let score = self.score_move(candidate, depth, 0, best_score - 1, WIN)?;
            if score > best_score {
                best_score = score;
                best.clear();
            }
            if score == best_score {
                best.push(candidate.cell);
            }
            self.trail.report(Worth::AtLeast(shown(best_score)));
        }
        self.trail.report(Worth::Value(shown(best_score)));
        Ok((best_score, best))
    }

    /// The worth of `candidate` to the mover, whose evaluation has risen by `lead` since the root.
    pub fn score_move(
        &mut self,
        candidate: Move,
        depth: u32,
        lead: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let lead = lead + candidate.gain;
        self.trail.enter(candidate.cell);
        let reply = if let Some(score) = self.score_at_once(candidate, depth, lead) {
            self.trail.report(Worth::Value(shown(-score)));
            Ok(-score)
        } else {
            self.play(candidate.cell);
            let reply = self.score_position(depth - 1, -lead, -beta, -alpha);
            self.take_back(candidate.cell);
            reply
        };
        self.trail.leave();
        Ok(-reply?)
    }

    /// The worth of `candidate` to the mover, if the game or the search ends with it.
    fn score_at_once(&self, candidate: Move, depth: u32, lead: i32) -> Option<i32> {
        let length = self.board.stone_count() + 1;
        if candidate.cell == Cell::PASS {
            // Only fouls were left, so the board is all but full.
            Some(0)
        } else if self.wins(candidate.cell, self.board.to_move()) {
            Some(WIN - length as i32)
        } else if length == self.board.rules().cell_count() {
            Some(0)
        } else if depth == 1 {
            Some(lead)
        } else {
            None
        }
    }

    /// The worth of the position to the side to move. That side can already get `alpha` by another
    /// line, and its opponent can hold it to `beta`, so a score outside those is only a bound.
    fn score_position(
        &mut self,
        depth: u32,
        lead: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        self.meter.count_node()?;
        self.trail.report(Worth::Unknown);
        let (alpha, beta) = if self.shortcuts.pruning { (alpha, beta) } else { (-WIN, WIN) };
        let mut best = -WIN;
        let mut moves = self.promising_moves().into_iter();
        while let Some(candidate) = moves.next() {
            let score = self.score_move(candidate, depth, lead, alpha.max(best), beta)?;
            if score > best.max(alpha) {
                self.trail.report(Worth::AtLeast(shown(score)));
            }
            best = best.max(score);
            if best >= beta {
                // The opponent will not allow this position, whatever the other moves are worth.
                for skipped in moves {
                    self.trail.cut_off(skipped.cell);
                }
                return Ok(best);
            }
        }
        let worth = if best > alpha { Worth::Value } else { Worth::AtMost };
        self.trail.report(worth(shown(best)));
        Ok(best)
    }

    /// Wins if there are any, else blocks if there are any, else all.
    fn promising_moves(&self) -> Vec<Move> {
        let side = self.board.to_move();
        let mut cells = self.candidates();
        // In Caro a line can also be stopped from beyond its end.
        let may_only_block = !self.board.rules().caro();
        if cells.iter().any(|&cell| self.wins(cell, side)) {
            cells.retain(|&cell| self.wins(cell, side));
        } else if may_only_block && cells.iter().any(|&cell| self.wins(cell, !side)) {
            cells.retain(|&cell| self.wins(cell, !side));
        }
        self.weighed(cells)
    }

    fn weighed(&self, cells: Vec<Cell>) -> Vec<Move> {
        let weigh = |cell| Move { cell, gain: self.windows.gain(cell, self.board.to_move()) };
        let mut moves: Vec<Move> = cells.into_iter().map(weigh).collect();
        if self.shortcuts.ordering {
            moves.sort_by_key(|candidate| Reverse(candidate.gain));
        }
        moves
    }

    fn candidates(&self) -> Vec<Cell> {
        let mut cells = self.cells_in_reach();
        cells.retain(|&cell| !self.board.is_forbidden(cell));
        if cells.is_empty() { self.board.fair_moves().collect() } else { cells }
    }

    fn cells_in_reach(&self) -> Vec<Cell> {
        let board = &self.board;
        let rules = self.board.rules();
        if rules.gravity() {
            (0..rules.width()).filter_map(|column| board.landing(column)).collect()
        } else if self.tries_all() {
            board.legal_moves().collect()
        } else if board.stone_count() == 0 {
            let least = rules.cells().map(|cell| rules.distance_from_centre(cell)).min();
            rules.cells().filter(|&cell| Some(rules.distance_from_centre(cell)) == least).collect()
        } else {
            let near = rules.cells().filter(|&cell| self.crowding[rules.index(cell)] > 0);
            near.filter(|&cell| board.get(cell).is_none()).collect()
        }
    }

    fn wins(&self, cell: Cell, side: Side) -> bool {
        // A full window is quick to see, but under the exact rule it may be part of too long a
        // line.
        self.windows.would_fill(cell, side) && self.board.would_win(cell, side)
    }

    fn play(&mut self, cell: Cell) {
        self.windows.add(cell, self.board.to_move());
        self.board.play(cell);
        self.crowd(cell, 1);
    }

    fn take_back(&mut self, cell: Cell) {
        self.board.undo();
        self.windows.remove(cell, self.board.to_move());
        self.crowd(cell, -1);
    }

    fn crowd(&mut self, around: Cell, change: i8) {
        if self.tries_all() {
            return;
        }
        let rules = self.board.rules();
        let column = i32::from(around.column);
        let row = i32::from(around.row);
        for row in row - REACH..=row + REACH {
            for column in column - REACH..=column + REACH {
                let Some(cell) = rules.cell_at(column, row) else { continue };
                let count = &mut self.crowding[rules.index(cell)];
                *count = count.wrapping_add_signed(change);
            }
        }
    }
}
