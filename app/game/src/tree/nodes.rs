//! The memory of a tree. Copies share it, and a change copies only the block that it touches.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use ai_api::Cell;

use crate::Notes;

const NODES_A_BLOCK: usize = 1024;

/// A position in a [`Tree`](super::Tree): the start, or the one after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    pub const ROOT: NodeId = NodeId(0);
}

/// A child or a sibling, if there is one. The root is neither, so its number is free to mean none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Link(Option<NonZeroU32>);

impl Link {
    pub fn to(id: NodeId) -> Link {
        Link(NonZeroU32::new(id.0))
    }

    pub fn node(self) -> Option<NodeId> {
        self.0.map(|number| NodeId(number.get()))
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    /// The move that leads here. Like `parent`, it has no meaning at the root.
    pub cell: Cell,
    pub parent: NodeId,
    pub first_child: Link,
    pub last_child: Link,
    pub next_sibling: Link,
    pub time_ms: Option<u32>,
    pub notes: Option<Arc<Notes>>,
}

#[derive(Clone, Debug)]
pub struct Nodes {
    blocks: Vec<Arc<Vec<Node>>>,
    count: usize,
}

impl Nodes {
    pub fn with_root() -> Nodes {
        let mut nodes = Nodes { blocks: Vec::new(), count: 0 };
        nodes.push(Cell::new(0, 0));
        nodes
    }

    /// Adds a node that is not linked to any other.
    pub fn push(&mut self, cell: Cell) -> NodeId {
        let id = NodeId(self.count as u32);
        if self.count.is_multiple_of(NODES_A_BLOCK) {
            self.blocks.push(Arc::default());
        }
        Arc::make_mut(&mut self.blocks[self.count / NODES_A_BLOCK]).push(Node {
            cell,
            parent: NodeId::ROOT,
            first_child: Link::default(),
            last_child: Link::default(),
            next_sibling: Link::default(),
            time_ms: None,
            notes: None,
        });
        self.count += 1;
        id
    }
}

impl Index<NodeId> for Nodes {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        let number = id.0 as usize;
        &self.blocks[number / NODES_A_BLOCK][number % NODES_A_BLOCK]
    }
}

impl IndexMut<NodeId> for Nodes {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        let number = id.0 as usize;
        &mut Arc::make_mut(&mut self.blocks[number / NODES_A_BLOCK])[number % NODES_A_BLOCK]
    }
}
