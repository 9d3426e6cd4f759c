//! The moves that a library has from a position, in whatever order or orientation they were entered.

use ai_api::Cell;
use inarow_game::{NodeId, Twin};
use inarow_store::SavedGame;

use super::history::is_open_ended;
use super::place::Study;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredMove {
    pub cell: Cell,
    /// Whether it follows the very moves that are on the board, and not those of a twin.
    pub is_own: bool,
}

/// Whether a game is a tree of variations that nobody played.
pub fn is_library(saved: &SavedGame) -> bool {
    let tree = saved.game.tree();
    let forks = |node| tree.children(node).nth(1).is_some();
    is_open_ended(saved) && (forks(NodeId::ROOT) || tree.main_line().any(forks))
}

impl Study {
    /// In a game that was played, moves are shown only where there is a choice.
    pub fn stored_moves(&self) -> Vec<StoredMove> {
        let tree = self.game().tree();
        let own = tree
            .children(self.node())
            .map(|child| StoredMove { cell: tree.cell(child), is_own: true });
        let mut moves: Vec<StoredMove> = own.collect();
        if !is_library(self.saved()) && moves.len() < 2 {
            return Vec::new();
        }
        // The images of the position's own moves would only repeat them.
        for twin in self.twins().into_iter().filter(|twin| twin.node != self.node()) {
            for child in tree.children(twin.node) {
                let cell = twin.symmetry.inverse().apply(self.game().rules(), tree.cell(child));
                if moves.iter().all(|known| known.cell != cell) {
                    moves.push(StoredMove { cell, is_own: false });
                }
            }
        }
        moves
    }

    /// Another place in a library that has the position on the board, and something about it.
    pub fn twin(&self) -> Option<Twin> {
        let tree = self.game().tree();
        let has_more = |node| tree.first_child(node).is_some() || !tree.notes(node).is_empty();
        self.twins().into_iter().find(|twin| twin.node != self.node() && has_more(twin.node))
    }

    /// Where a library has `cell` already, if only in a twin of the position on the board.
    pub(super) fn twin_after(&self, cell: Cell) -> Option<Twin> {
        let tree = self.game().tree();
        if tree.child(self.node(), cell).is_some() {
            return None;
        }
        self.twins().into_iter().find_map(|Twin { node, symmetry }| {
            let node = tree.child(node, symmetry.apply(self.game().rules(), cell))?;
            Some(Twin { node, symmetry })
        })
    }

    fn twins(&self) -> Vec<Twin> {
        if is_library(self.saved()) { self.game().tree().twins(self.board()) } else { Vec::new() }
    }
}
