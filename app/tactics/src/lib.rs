//! Short forced wins, found by exhaustive search and with no plugin.
//!
//! An engine's proof says that a win exists. The coach and the puzzles also need to know that none
//! does, and which is the shortest. Lengths count the winner's own moves, the last one included.

mod position;
mod search;
mod windows;

use ai_api::{Board, Cell, Outcome};
use position::Position;
use search::Search;

/// The search ran out of nodes before it knew.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

pub type Result<T> = std::result::Result<T, Exhausted>;

/// Answers questions about boards of one game, and remembers what it has found.
pub struct Tactics(Search);

impl Tactics {
    /// Creates a search that may visit `nodes` positions in all, at some millions a second.
    pub fn new(rules: ai_api::Rules, nodes: u64) -> Tactics {
        Tactics(Search::new(Position::new(rules), nodes))
    }

    /// Sets how many more positions may be visited.
    pub fn allow(&mut self, nodes: u64) {
        self.0.nodes_left = nodes;
    }

    /// The length of the shortest win for the side to move, if it is at most `limit`.
    pub fn shortest_win(&mut self, board: &Board, limit: u32) -> Result<Option<u32>> {
        if board.outcome().is_some() {
            return Ok(None);
        }
        self.0.position.load(board);
        self.0.shortest_win(board.to_move(), limit)
    }

    /// The length of the other side's shortest win, as if the side to move passed.
    pub fn shortest_threat(&mut self, board: &Board, limit: u32) -> Result<Option<u32>> {
        if board.outcome().is_some() {
            return Ok(None);
        }
        self.0.position.load(board);
        self.0.shortest_win(!board.to_move(), limit)
    }

    /// Whether the side to move loses to `length` more moves of the other, whatever it plays.
    pub fn loses_within(&mut self, board: &Board, length: u32) -> Result<bool> {
        if let Some(outcome) = board.outcome() {
            return Ok(outcome == Outcome::Win(!board.to_move()));
        }
        self.0.position.load(board);
        self.0.all_replies_lose(!board.to_move(), length)
    }

    /// Whether `cell` begins a win of at most `length`.
    pub fn wins(&mut self, board: &Board, cell: Cell, length: u32) -> Result<bool> {
        Ok(length > 0 && self.loses_within(&board.after(cell), length - 1)?)
    }

    /// Whether the other side has no win of at most `length` after `cell`.
    pub fn holds(&mut self, board: &Board, cell: Cell, length: u32) -> Result<bool> {
        let after = board.after(cell);
        let is_foul = after.outcome() == Some(Outcome::Win(after.to_move()));
        Ok(!is_foul && self.shortest_win(&after, length)?.is_none())
    }

    /// Every move that is no foul, those first that do the most for either side.
    pub fn moves(&mut self, board: &Board) -> Vec<Cell> {
        self.0.position.load(board);
        let position = &self.0.position;
        let rules = board.rules();
        let mut moves: Vec<_> = board.fair_moves().collect();
        moves.sort_by_cached_key(|&cell| match cell {
            Cell::PASS => (0, 0),
            _ => (
                -position.promise(rules.index(cell), board.to_move()),
                rules.distance_from_centre(cell),
            ),
        });
        moves
    }

    /// A move that begins a win of at most `length`.
    pub fn winning_move(&mut self, board: &Board, length: u32) -> Result<Option<Cell>> {
        self.find(board, |tactics, cell| tactics.wins(board, cell, length))
    }

    /// A move that [holds](Self::holds).
    pub fn holding_move(&mut self, board: &Board, length: u32) -> Result<Option<Cell>> {
        self.find(board, |tactics, cell| tactics.holds(board, cell, length))
    }

    /// The reply that puts off a loss to `length` more moves for longest.
    pub fn longest_defence(&mut self, board: &Board, length: u32) -> Result<Option<Cell>> {
        for held in (1..length).rev() {
            if let Some(cell) = self.holding_move(board, held)? {
                return Ok(Some(cell));
            }
        }
        let moves = self.moves(board);
        let winner = !board.to_move();
        let block = moves.iter().find(|&&cell| cell != Cell::PASS && board.would_win(cell, winner));
        Ok(block.or(moves.first()).copied())
    }

    /// The best play of both sides, from a board where the side to move wins in `length`.
    pub fn winning_line(&mut self, board: &Board, length: u32) -> Result<Vec<Cell>> {
        let mut ahead = board.clone();
        let start = board.moves().len();
        while let Some(left) = self.shortest_win(&ahead, length)? {
            let Some(cell) = self.winning_move(&ahead, left)? else { break };
            ahead.play(cell);
            if let Some(defence) = self.longest_defence(&ahead, left - 1)? {
                ahead.play(defence);
            }
        }
        Ok(ahead.moves()[start..].to_vec())
    }

    fn find(
        &mut self,
        board: &Board,
        mut is_wanted: impl FnMut(&mut Tactics, Cell) -> Result<bool>,
    ) -> Result<Option<Cell>> {
        for cell in self.moves(board) {
            if is_wanted(self, cell)? {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }
}
