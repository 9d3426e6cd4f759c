//! Changes to a tree, as values that can be stored and applied again.
//!
//! An edit names its place by the moves that lead there, and says what its author saw. So it can be
//! applied to a tree that someone else has changed meanwhile, and destroys nothing of theirs.

use std::collections::HashSet;

use ai_api::Cell;
use serde::{Deserialize, Serialize};

use super::{Addition, NodeId, Tree, packing};
use crate::Mark;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TreeEdit {
    /// Adds those of the moves that the tree lacks.
    Line(#[serde(with = "packing::line")] Vec<Cell>),
    Comment {
        #[serde(with = "packing::line")]
        after: Vec<Cell>,
        old: String,
        new: String,
    },
    Mark {
        #[serde(with = "packing::line")]
        after: Vec<Cell>,
        cell: Cell,
        old: Option<Mark>,
        new: Option<Mark>,
    },
    /// Adds all that the branch holds.
    Graft(Branch),
    /// Removes all that the branch holds, but for the moves that lead to something else.
    Prune(Branch),
    /// Moves each of the moves among its alternatives, so that so many come before it.
    Order {
        #[serde(with = "packing::line")]
        moves: Vec<Cell>,
        ranks: Vec<usize>,
    },
    /// Takes out what a merge has added.
    Unmerge(Addition),
}

/// A copy of one position in a tree, with all that follows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Branch {
    /// The moves to the position.
    #[serde(with = "packing::line")]
    after: Vec<Cell>,
    /// How many alternatives come before the last of those moves.
    rank: usize,
    /// The moves and notes from the position on. Its root is the position.
    tree: Tree,
}

impl Branch {
    pub fn whole(tree: &Tree) -> Branch {
        Branch { after: Vec::new(), rank: 0, tree: tree.clone() }
    }

    /// The branch that begins with the last of `moves`, if `tree` has that move.
    pub fn of(tree: &Tree, moves: &[Cell]) -> Option<Branch> {
        let id = tree.find(moves)?;
        let rank = tree.children(tree.nodes[id].parent).position(|sibling| sibling == id)?;
        let mut copy = Tree::default();
        copy.merge(NodeId::ROOT, tree, id);
        Some(Branch { after: moves.to_vec(), rank, tree: copy })
    }

    /// The moves that lead to the branch.
    pub fn moves(&self) -> &[Cell] {
        &self.after
    }
}

impl Tree {
    /// Makes a change. No edit lengthens the main line.
    pub fn apply(&mut self, edit: &TreeEdit) {
        match edit {
            TreeEdit::Line(moves) => {
                self.reach(moves);
            }
            TreeEdit::Comment { after, old, new } => {
                let id = self.reach(after);
                self.notes_mut(id).rewrite_comment(old, new);
            }
            TreeEdit::Mark { after, cell, old, new } => {
                let id = self.reach(after);
                self.notes_mut(id).replace_mark(*cell, old.as_ref(), new.as_ref());
            }
            TreeEdit::Graft(branch) => self.graft(branch),
            TreeEdit::Prune(branch) => {
                if let Some(start) = self.find(&branch.after) {
                    self.prune(start, &branch.tree, &HashSet::new());
                }
            }
            TreeEdit::Order { moves, ranks } => {
                let end = self.reach(moves);
                for (id, &rank) in self.path_to(end).into_iter().zip(ranks) {
                    self.set_rank(id, rank);
                }
            }
            TreeEdit::Unmerge(Addition { added, known }) => {
                let kept = self.shared_with(NodeId::ROOT, known).into_iter().map(|(own, _)| own);
                self.prune(NodeId::ROOT, added, &kept.collect());
            }
        }
    }

    /// Whether grafting `other` onto this tree would add nothing.
    pub fn holds(&self, other: &Tree) -> bool {
        let shared = self.shared_with(NodeId::ROOT, other);
        shared.len() == 1 + other.walk().count()
            && shared.iter().all(|&(own, theirs)| self.notes(own).holds(other.notes(theirs)))
    }

    /// The position that these moves lead to. Those that are missing are added.
    fn reach(&mut self, moves: &[Cell]) -> NodeId {
        moves.iter().fold(NodeId::ROOT, |parent, &cell| self.child_or_new(parent, cell))
    }

    fn graft(&mut self, branch: &Branch) {
        if branch.after.is_empty() && self.is_empty() {
            self.nodes = branch.tree.nodes.clone();
            return;
        }
        let is_new = self.find(&branch.after).is_none();
        let id = self.reach(&branch.after);
        if is_new {
            self.set_rank(id, branch.rank);
        }
        self.merge(id, &branch.tree, NodeId::ROOT);
    }

    /// Adds to `target` what `source` has at `start`, and all that follows there.
    fn merge(&mut self, target: NodeId, source: &Tree, start: NodeId) {
        self.merge_node(target, source, start);
        let mut path = vec![target];
        for (ply, id) in source.walk_from(start) {
            path.truncate(ply + 1);
            let own = self.child_or_new(path[ply], source.cell(id));
            self.merge_node(own, source, id);
            path.push(own);
        }
    }

    fn merge_node(&mut self, own: NodeId, source: &Tree, theirs: NodeId) {
        if self.time_ms(own).is_none() && source.time_ms(theirs).is_some() {
            self.set_time_ms(own, source.time_ms(theirs));
        }
        if !self.notes(own).holds(source.notes(theirs)) {
            self.notes_mut(own).join(source.notes(theirs));
        }
    }

    /// Removes what `other` holds, when its root lies at `start`. The moves in `kept` stay.
    fn prune(&mut self, start: NodeId, other: &Tree, kept: &HashSet<NodeId>) {
        // Backwards, so that a move is looked at after all that follows it.
        for (own, theirs) in self.shared_with(start, other).into_iter().rev() {
            let notes = other.notes(theirs);
            if !notes.is_empty() {
                self.notes_mut(own).subtract(notes);
            }
            if own != NodeId::ROOT && self.is_bare_end(own) && !kept.contains(&own) {
                self.remove(own);
            }
        }
    }

    /// The nodes that both trees have, when the root of `other` lies at `start`. Each pair has this
    /// tree's id first, and comes before the pairs that follow from it.
    pub(super) fn shared_with(&self, start: NodeId, other: &Tree) -> Vec<(NodeId, NodeId)> {
        let mut shared = vec![(start, NodeId::ROOT)];
        let mut path = vec![Some(start)];
        for (ply, theirs) in other.walk() {
            path.truncate(ply + 1);
            let own = path[ply].and_then(|parent| self.child(parent, other.cell(theirs)));
            shared.extend(own.map(|own| (own, theirs)));
            path.push(own);
        }
        shared
    }
}
