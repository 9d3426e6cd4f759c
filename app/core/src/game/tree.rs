//! The moves of a game and its variations. It is flat, so that no depth can overflow the stack.

use std::iter::successors;
use std::num::NonZeroU32;

use ai_api::Cell;

use super::Notes;

static NO_NOTES: Notes = Notes { comment: String::new(), marks: Vec::new(), unknown: Vec::new() };

/// A position in a [`Tree`]: the start, or the one after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    pub const ROOT: NodeId = NodeId(0);
}

/// The root is nobody's child or sibling, so 0 is free to mean none.
type Link = Option<NonZeroU32>;

#[derive(Clone, Debug)]
struct Node {
    /// Has no meaning at the root.
    cell: Cell,
    first_child: Link,
    last_child: Link,
    next_sibling: Link,
    time_ms: Option<u32>,
    notes: Option<Box<Notes>>,
}

/// The main line takes the first child each time.
#[derive(Clone, Debug)]
pub struct Tree(Vec<Node>);

impl Node {
    fn new(cell: Cell, time_ms: Option<u32>) -> Node {
        Node { cell, first_child: None, last_child: None, next_sibling: None, time_ms, notes: None }
    }
}

impl Default for Tree {
    fn default() -> Tree {
        Tree(vec![Node::new(Cell::new(0, 0), None)])
    }
}

impl Tree {
    /// Adds a move from `parent`, after those that it has.
    pub fn add(&mut self, parent: NodeId, cell: Cell, time_ms: Option<u32>) -> NodeId {
        let id = NodeId(self.0.len() as u32);
        self.0.push(Node::new(cell, time_ms));
        let link = NonZeroU32::new(id.0);
        match follow(std::mem::replace(&mut self.node_mut(parent).last_child, link)) {
            Some(elder) => self.node_mut(elder).next_sibling = link,
            None => self.node_mut(parent).first_child = link,
        }
        id
    }

    /// The move that leads to `id`, which is not the root.
    pub fn cell(&self, id: NodeId) -> Cell {
        self.node(id).cell
    }

    /// How long the move took.
    pub fn time_ms(&self, id: NodeId) -> Option<u32> {
        self.node(id).time_ms
    }

    pub fn set_time_ms(&mut self, id: NodeId, time_ms: Option<u32>) {
        self.node_mut(id).time_ms = time_ms;
    }

    pub fn notes(&self, id: NodeId) -> &Notes {
        self.node(id).notes.as_deref().unwrap_or(&NO_NOTES)
    }

    pub fn notes_mut(&mut self, id: NodeId) -> &mut Notes {
        self.node_mut(id).notes.get_or_insert_default()
    }

    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        successors(follow(self.node(id).first_child), |&id| follow(self.node(id).next_sibling))
    }

    /// The moves of the main line, without the root.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> + '_ {
        successors(Some(NodeId::ROOT), |&id| follow(self.node(id).first_child)).skip(1)
    }

    /// Every move, with the number of moves before it. Each comes before its children, and they
    /// before its next sibling, so the main line comes first.
    pub fn walk(&self) -> impl Iterator<Item = (usize, NodeId)> + '_ {
        let mut waiting = Vec::from_iter(self.children(NodeId::ROOT).take(1).map(|id| (0, id)));
        std::iter::from_fn(move || {
            let (ply, id) = waiting.pop()?;
            waiting.extend(follow(self.node(id).next_sibling).map(|sibling| (ply, sibling)));
            waiting.extend(follow(self.node(id).first_child).map(|child| (ply + 1, child)));
            Some((ply, id))
        })
    }

    /// Whether there is more to it than a line of moves.
    pub fn is_annotated(&self) -> bool {
        self.main_line().count() + 1 < self.0.len()
            || self.0.iter().any(|node| node.notes.as_deref().is_some_and(|it| *it != NO_NOTES))
    }

    /// A copy whose main line ends after `plies` moves. Variations that leave it earlier stay.
    pub(super) fn cut_at(&self, plies: usize) -> Tree {
        let (mut cut, mut path) = (Tree::default(), vec![NodeId::ROOT]);
        cut.0[0].notes.clone_from(&self.0[0].notes);
        let mut walk = self.walk();
        let before: Vec<_> = walk.by_ref().take(plies.min(self.main_line().count())).collect();
        for (ply, id) in before.into_iter().chain(walk.skip_while(|&(ply, _)| ply >= plies)) {
            path.truncate(ply + 1);
            let copy = cut.add(path[ply], self.cell(id), self.time_ms(id));
            cut.node_mut(copy).notes.clone_from(&self.node(id).notes);
            path.push(copy);
        }
        cut
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.0[id.0 as usize]
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.0[id.0 as usize]
    }
}

fn follow(link: Link) -> Option<NodeId> {
    link.map(|index| NodeId(index.get()))
}

/// Whatever order the moves were added in.
impl PartialEq for Tree {
    fn eq(&self, other: &Tree) -> bool {
        fn moves(tree: &Tree) -> impl Iterator<Item = (usize, Cell, Option<u32>, &Notes)> {
            tree.walk().map(|(ply, id)| (ply, tree.cell(id), tree.time_ms(id), tree.notes(id)))
        }
        self.notes(NodeId::ROOT) == other.notes(NodeId::ROOT) && moves(self).eq(moves(other))
    }
}

impl Eq for Tree {}
