//! Changes to a game's tree away from the end of play.

use ai_api::Cell;

use super::{Game, NodeId, Tree};

impl Game {
    pub fn last_node(&self) -> NodeId {
        self.tree.main_line().last().unwrap_or(NodeId::ROOT)
    }

    /// Adds `cell`, which is legal after `parent`. After the last move it lengthens the game.
    pub fn branch(&mut self, parent: NodeId, cell: Cell) -> NodeId {
        if parent == self.last_node() {
            self.board.play(cell);
        }
        self.tree.add(parent, cell, None)
    }

    /// Removes a move and all that follows it. Every node gets a new id.
    pub fn prune(&mut self, node: NodeId) {
        let (mut pruned, mut path, mut cut_at) = (Tree::default(), vec![NodeId::ROOT], None);
        copy_notes(&self.tree, NodeId::ROOT, &mut pruned, NodeId::ROOT);
        for (ply, id) in self.tree.walk() {
            cut_at = cut_at.filter(|&depth| ply > depth).or((id == node).then_some(ply));
            if cut_at.is_none() {
                let copy = pruned.add(path[ply], self.tree.cell(id), self.tree.time_ms(id));
                copy_notes(&self.tree, id, &mut pruned, copy);
                path.splice(ply + 1.., [copy]);
            }
        }
        self.board = self.board_at(0);
        pruned.main_line().for_each(|id| self.board.play(pruned.cell(id)));
        self.tree = pruned;
    }

    /// Takes the variations and notes of `studied`, if that is this game as it was earlier or is now.
    pub fn annotate_from(&mut self, studied: &Game) -> bool {
        let known = studied.board.moves();
        let is_same = self.board.moves().starts_with(known);
        if is_same {
            let mut tree = studied.tree.clone();
            let later = self.tree.main_line().skip(known.len());
            later.fold(studied.last_node(), |parent, id| {
                tree.add(parent, self.tree.cell(id), self.tree.time_ms(id))
            });
            self.tree = tree;
        }
        is_same
    }
}

fn copy_notes(from: &Tree, source: NodeId, to: &mut Tree, target: NodeId) {
    if from.notes(source) != to.notes(target) {
        to.notes_mut(target).clone_from(from.notes(source));
    }
}
