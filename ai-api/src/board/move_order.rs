//! Finding an order of moves that leads to a set-up.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::{Board, Cell, Direction, Outcome, Rules, SetUp, Side, stone_key};

/// How many stones the search may look at. With gravity the problem is NP-hard, so it needs a
/// limit. This one covers all 7⁷ ways to fill the columns of a 7×6 board, seven tries each.
const MOST_STEPS: usize = 6_000_000;
/// The limit in renju, where a step costs a search for fouls and an order is found early.
const MOST_RENJU_STEPS: usize = 100_000;

/// A game from the empty board that ends in `set_up`.
pub fn game_leading_to(rules: Rules, set_up: &SetUp) -> Option<Board> {
    let stones = set_up.stones();
    let count = set_up.stone_count();
    if stones.second.len() != count / 2 || set_up.turn() != Side::at_ply(count) {
        return None;
    }
    as_listed(rules, set_up).or_else(|| Board::from_moves(rules, searched(rules, set_up)?).ok())
}

/// The stones in turns as they are listed, but for a winning stone, which is put off to the end.
fn as_listed(rules: Rules, set_up: &SetUp) -> Option<Board> {
    let stone_at = |ply| set_up.stones()[Side::at_ply(ply)][ply / 2];
    let mut order: Vec<Cell> = (0..set_up.stone_count()).map(stone_at).collect();
    let mut board = Board::new(rules);
    let mut put_off = false;
    for ply in 0..order.len() {
        let side = board.to_move();
        let last = order.len() - 1;
        if !put_off && side == Side::at_ply(last) && board.would_win(order[ply], side) {
            order.swap(ply, last);
            put_off = true;
        }
        board.try_play(order[ply]).ok()?;
    }
    if board.foul.is_some() { None } else { Some(board) }
}

fn searched(rules: Rules, set_up: &SetUp) -> Option<Vec<Cell>> {
    let board = Board::from_set_up(rules, set_up.clone()).ok()?;
    if board.outcome() == Some(Outcome::Win(set_up.turn())) {
        return None;
    }
    let mut search = Retraction {
        set_up,
        winning_lines: board.winning_lines(),
        board,
        moves: Vec::new(),
        dead_ends: HashSet::new(),
        steps_left: if rules.renju() { MOST_RENJU_STEPS } else { MOST_STEPS },
    };
    if search.take_back(set_up.stone_count(), 0) { Some(search.moves) } else { None }
}

/// A depth-first search that takes stones back, in turns, until the board is empty.
struct Retraction<'a> {
    set_up: &'a SetUp,
    winning_lines: Vec<Vec<Cell>>,
    /// The stones that are left. Its other fields are not kept up to date.
    board: Board,
    /// The order that was found, first move first. It is filled in once the board is empty.
    moves: Vec<Cell>,
    /// The keys of the sets of stones whose removal led nowhere.
    dead_ends: HashSet<u64>,
    steps_left: usize,
}

impl Retraction<'_> {
    fn take_back(&mut self, stones: usize, removed: u64) -> bool {
        let Some(ply) = stones.checked_sub(1) else { return true };
        if self.steps_left == 0 || self.dead_ends.contains(&removed) {
            return false;
        }
        let side = Side::at_ply(ply);
        let is_last_move = stones == self.set_up.stone_count();
        let candidates = self.candidates(side);
        self.steps_left = self.steps_left.saturating_sub(candidates.len());
        for cell in candidates {
            let leaves_a_win =
                is_last_move && self.winning_lines.iter().any(|line| !line.contains(&cell));
            if leaves_a_win {
                continue;
            }
            let index = self.board.rules.index(cell);
            self.board.pieces[index] = None;
            if !self.uncovers_a_line(cell, side)
                && self.board.would_foul(cell, side).is_none()
                && self.take_back(ply, removed ^ stone_key(cell, side))
            {
                self.moves.push(cell);
                return true;
            }
            self.board.pieces[index] = Some(side);
        }
        self.dead_ends.insert(removed);
        false
    }

    /// The stones of `side` that nothing rests on, the most promising first.
    fn candidates(&self, side: Side) -> Vec<Cell> {
        let board = &self.board;
        let rules = self.board.rules;
        let is_own = |cell: &Cell| board.get(*cell) == Some(side);
        if !rules.gravity() {
            return self.set_up.stones()[side].iter().copied().rev().filter(is_own).collect();
        }
        let top = |column| {
            let height = board.landing(column).map_or(rules.height(), |free| free.row);
            Some(Cell::new(column, height.checked_sub(1)?))
        };
        let mut tops: Vec<Cell> = (0..rules.width()).filter_map(top).filter(is_own).collect();
        tops.sort_by_key(|cell| Reverse(cell.row));
        tops
    }

    /// Whether a run beside the emptied `cell` wins by itself, so that the game ended earlier. In
    /// Caro it may be the opponent's, which the stone of `side` blocked.
    fn uncovers_a_line(&self, cell: Cell, side: Side) -> bool {
        let board = &self.board;
        let rules = self.board.rules;
        let wins = |direction, steps| {
            rules.step(cell, direction, steps).is_some_and(|beside| {
                let owner = board.get(beside).filter(|&owner| owner == side || rules.caro());
                owner.is_some_and(|owner| board.wins_along(beside, direction, owner))
            })
        };
        Direction::ALL.into_iter().any(|direction| wins(direction, -1) || wins(direction, 1))
    }
}
