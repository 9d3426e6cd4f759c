//! The moves of a game and its variations. The tree is flat, so that no depth can overflow the
//! stack, and a copy costs next to nothing, however large it is.

mod addition;
mod edit;
mod nodes;
mod packing;
mod twins;

use std::iter::successors;
use std::sync::Arc;

pub use addition::Addition;
use ai_api::{Board, Cell, IllegalMove};
pub use edit::{Branch, TreeEdit};
pub use nodes::NodeId;
use nodes::{Link, Nodes};
pub use twins::Twin;

use super::Notes;
use super::boards::take_back_to;

static NO_NOTES: Notes = Notes { comment: String::new(), marks: Vec::new(), unknown: Vec::new() };

/// A tree of moves. Its main line takes the first child each time. Variations may go on from where it ends.
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Nodes,
    main_line_end: NodeId,
}

impl Default for Tree {
    fn default() -> Tree {
        Tree { nodes: Nodes::with_root(), main_line_end: NodeId::ROOT }
    }
}

impl Tree {
    /// Adds a move from `parent`, after those that it has. The first move from the end of the main
    /// line lengthens that line.
    pub fn add(&mut self, parent: NodeId, cell: Cell, time_ms: Option<u32>) -> NodeId {
        let lengthens = parent == self.main_line_end && self.first_child(parent).is_none();
        let id = self.nodes.push(cell);
        self.set_time_ms(id, time_ms);
        self.attach(parent, id);
        if lengthens {
            self.main_line_end = id;
        }
        id
    }

    /// The move that leads to `id`, which is not the root.
    pub fn cell(&self, id: NodeId) -> Cell {
        self.nodes[id].cell
    }

    /// How long the move took.
    pub fn time_ms(&self, id: NodeId) -> Option<u32> {
        self.nodes[id].time_ms
    }

    pub fn set_time_ms(&mut self, id: NodeId, time_ms: Option<u32>) {
        self.nodes[id].time_ms = time_ms;
    }

    pub fn notes(&self, id: NodeId) -> &Notes {
        self.nodes[id].notes.as_deref().unwrap_or(&NO_NOTES)
    }

    pub fn notes_mut(&mut self, id: NodeId) -> &mut Notes {
        Arc::make_mut(self.nodes[id].notes.get_or_insert_default())
    }

    pub fn first_child(&self, id: NodeId) -> Option<NodeId> {
        self.nodes[id].first_child.node()
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(self.first_child(id), |&child| self.nodes[child].next_sibling.node())
    }

    pub fn child(&self, parent: NodeId, cell: Cell) -> Option<NodeId> {
        self.children(parent).find(|&child| self.cell(child) == cell)
    }

    /// The position that these moves lead to, if the tree has them all.
    pub fn find(&self, moves: &[Cell]) -> Option<NodeId> {
        moves.iter().try_fold(NodeId::ROOT, |parent, &cell| self.child(parent, cell))
    }

    /// The moves that lead to `id`, without the root.
    pub fn path_to(&self, mut id: NodeId) -> Vec<NodeId> {
        let mut path = Vec::new();
        while id != NodeId::ROOT {
            path.push(id);
            id = self.nodes[id].parent;
        }
        path.reverse();
        path
    }

    /// The same moves as [`path_to`](Tree::path_to), as cells.
    pub fn moves_to(&self, id: NodeId) -> Vec<Cell> {
        self.path_to(id).into_iter().map(|id| self.cell(id)).collect()
    }

    /// For each of these moves, how many alternatives come before it. The list ends where the tree does.
    pub fn ranks(&self, moves: &[Cell]) -> Vec<usize> {
        let mut ranks = Vec::new();
        let mut parent = NodeId::ROOT;
        for &cell in moves {
            let mut children = self.children(parent).enumerate();
            let Some((rank, child)) = children.find(|&(_, id)| self.cell(id) == cell) else {
                break;
            };
            ranks.push(rank);
            parent = child;
        }
        ranks
    }

    /// The moves to `id`, and on from there by the first move each time.
    pub fn line_through(&self, id: NodeId) -> Vec<Cell> {
        self.moves_to(successors(Some(id), |&id| self.first_child(id)).last().unwrap_or(id))
    }

    /// The moves of the main line, without the root.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + '_ {
        let next =
            |&id: &NodeId| if id == self.main_line_end { None } else { self.first_child(id) };
        successors(Some(NodeId::ROOT), next).skip(1)
    }

    pub fn main_line_end(&self) -> NodeId {
        self.main_line_end
    }

    /// Every move, with the number of moves before it. Each comes before its children, and they
    /// before its next sibling, so the main line comes first.
    pub fn walk(&self) -> impl Iterator<Item = (usize, NodeId)> + '_ {
        self.walk_from(NodeId::ROOT)
    }

    /// Like [`walk`](Tree::walk), for the moves that follow `start`.
    fn walk_from(&self, start: NodeId) -> impl Iterator<Item = (usize, NodeId)> + '_ {
        let mut waiting: Vec<_> = self.first_child(start).map(|id| (0, id)).into_iter().collect();
        std::iter::from_fn(move || {
            let (ply, id) = waiting.pop()?;
            let node = &self.nodes[id];
            waiting.extend(node.next_sibling.node().map(|sibling| (ply, sibling)));
            waiting.extend(node.first_child.node().map(|child| (ply + 1, child)));
            Some((ply, id))
        })
    }

    /// Whether the tree has no move and no note.
    pub fn is_empty(&self) -> bool {
        self.is_bare_end(NodeId::ROOT)
    }

    /// Whether the tree has a variation or a note.
    pub fn is_annotated(&self) -> bool {
        let has_more =
            |id: NodeId| !self.notes(id).is_empty() || self.nodes[id].next_sibling.node().is_some();
        has_more(NodeId::ROOT)
            || self.main_line().any(has_more)
            || self.first_child(self.main_line_end).is_some()
    }

    /// The same moves and notes, all as variations.
    #[must_use]
    pub fn without_main_line(&self) -> Tree {
        Tree { nodes: self.nodes.clone(), main_line_end: NodeId::ROOT }
    }

    /// Whether every move is legal, when play begins on `board`.
    pub fn check_moves(&self, mut board: Board) -> Result<(), IllegalMove> {
        for (ply, id) in self.walk() {
            take_back_to(&mut board, ply);
            board.try_play(self.cell(id))?;
        }
        Ok(())
    }

    /// Adds a move to the main line. A variation that begins with it becomes the main line so far.
    pub(super) fn lengthen_main_line(&mut self, cell: Cell, time_ms: Option<u32>) {
        let id = self.child_or_new(self.main_line_end, cell);
        self.set_rank(id, 0);
        self.set_time_ms(id, time_ms);
        self.main_line_end = id;
    }

    /// Ends the main line after `plies` moves. The rest of it becomes a variation.
    pub(super) fn end_main_line_at(&mut self, plies: usize) {
        self.main_line_end = self.main_line().take(plies).last().unwrap_or(NodeId::ROOT);
    }

    /// Ends the main line after `plies` moves. The rest of it goes, unless anything hangs from it.
    pub(super) fn take_back_to(&mut self, plies: usize) {
        let undone: Vec<NodeId> = self.main_line().skip(plies).collect();
        self.end_main_line_at(plies);
        let Some(&first) = undone.first() else { return };
        let is_bare = self.walk_from(first).nth(undone.len() - 1).is_none()
            && undone.iter().all(|&id| self.notes(id).is_empty());
        if is_bare {
            self.remove(first);
        }
    }

    /// Makes one of any moves that are played twice from one position, as files may have them.
    /// After this a list of moves names one node.
    pub(super) fn merge_repeated_moves(&mut self) {
        let mut waiting = vec![NodeId::ROOT];
        let mut children = Vec::new();
        let mut cells = Vec::new();
        while let Some(parent) = waiting.pop() {
            children.clear();
            children.extend(self.children(parent));
            cells.clear();
            let start = waiting.len();
            for &child in &children {
                let cell = self.cell(child);
                if let Some(earlier) = cells.iter().position(|&seen| seen == cell) {
                    self.absorb(waiting[start + earlier], child);
                } else {
                    cells.push(cell);
                    waiting.push(child);
                }
            }
            if cells.len() < children.len() {
                self.set_children(parent, &waiting[start..]);
            }
        }
    }

    /// Gives `kept` the notes and the children of `repeated`.
    fn absorb(&mut self, kept: NodeId, repeated: NodeId) {
        if let Some(notes) = self.nodes[repeated].notes.clone() {
            self.notes_mut(kept).join(&notes);
        }
        let children: Vec<NodeId> = self.children(repeated).collect();
        for child in children {
            self.attach(kept, child);
        }
    }

    /// Whether nothing follows `id`, and nothing is said about it.
    fn is_bare_end(&self, id: NodeId) -> bool {
        self.first_child(id).is_none() && self.notes(id).is_empty()
    }

    fn child_or_new(&mut self, parent: NodeId, cell: Cell) -> NodeId {
        if let Some(child) = self.child(parent, cell) {
            return child;
        }
        let child = self.nodes.push(cell);
        self.attach(parent, child);
        child
    }

    /// Makes `child` the last child of `parent`.
    fn attach(&mut self, parent: NodeId, child: NodeId) {
        let node = &mut self.nodes[child];
        node.parent = parent;
        node.next_sibling = Link::default();
        let elder = std::mem::replace(&mut self.nodes[parent].last_child, Link::to(child));
        match elder.node() {
            Some(elder) => self.nodes[elder].next_sibling = Link::to(child),
            None => self.nodes[parent].first_child = Link::to(child),
        }
    }

    fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        let node = &mut self.nodes[parent];
        node.first_child = Link::default();
        node.last_child = Link::default();
        for &child in children {
            self.attach(parent, child);
        }
    }

    /// Moves `id` among its siblings, so that `rank` of them come before it.
    fn set_rank(&mut self, id: NodeId, rank: usize) {
        let parent = self.nodes[id].parent;
        if self.children(parent).nth(rank) != Some(id) {
            let mut children: Vec<NodeId> = self.children(parent).filter(|&it| it != id).collect();
            children.insert(rank.min(children.len()), id);
            self.set_children(parent, &children);
        }
    }

    /// Takes a move out, with all that follows it. Other nodes keep their ids.
    fn remove(&mut self, id: NodeId) {
        let parent = self.nodes[id].parent;
        let others: Vec<NodeId> = self.children(parent).filter(|&it| it != id).collect();
        self.set_children(parent, &others);
        if self.main_line_end == id {
            self.main_line_end = parent;
        }
    }
}

/// Two trees are equal whatever order their moves were added in.
impl PartialEq for Tree {
    fn eq(&self, other: &Tree) -> bool {
        fn moves(tree: &Tree) -> impl Iterator<Item = (usize, Cell, Option<u32>, &Notes)> {
            tree.walk().map(|(ply, id)| (ply, tree.cell(id), tree.time_ms(id), tree.notes(id)))
        }
        self.main_line().count() == other.main_line().count()
            && self.notes(NodeId::ROOT) == other.notes(NodeId::ROOT)
            && moves(self).eq(moves(other))
    }
}

impl Eq for Tree {}
