//! What one tree adds to another, so that a merge can be taken back.

use serde::{Deserialize, Serialize};

use super::{Branch, NodeId, Tree, TreeEdit};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Addition {
    /// All the moves that come in, with only those notes that are new.
    pub(super) added: Tree,
    /// Those of the moves that were there before.
    pub(super) known: Tree,
}

impl Addition {
    /// What merging `incoming` would add to `tree`.
    pub fn of(incoming: &Tree, tree: &Tree) -> Addition {
        let mut added = incoming.without_main_line();
        let mut known = Tree::default();
        for (own, theirs) in tree.shared_with(NodeId::ROOT, incoming) {
            if !incoming.notes(theirs).is_empty() {
                *added.notes_mut(theirs) = incoming.notes(theirs).beyond(tree.notes(own));
            }
            // The moves that lead to it come with it, so only the last of each line is entered.
            if tree.children(own).all(|child| incoming.child(theirs, tree.cell(child)).is_none()) {
                known.apply(&TreeEdit::Line(tree.moves_to(own)));
            }
        }
        Addition { added, known }
    }

    /// The edit that makes the merge. [`TreeEdit::Unmerge`] takes it back.
    pub fn edit(&self) -> TreeEdit {
        TreeEdit::Graft(Branch::whole(&self.added))
    }

    pub fn new_moves(&self) -> usize {
        self.added.walk().count() - self.known.walk().count()
    }
}
