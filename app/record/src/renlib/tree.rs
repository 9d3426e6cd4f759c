//! A library's nodes as a tree of moves.

use ai_api::{Board, Cell, Rules};
use inarow_game::boards::take_back_to;
use inarow_game::{Mark, NodeId, Tree};

use super::SHAPE_LABELS;
use super::nodes::{LEAF, MARKED, NO_MOVE, Node, SIBLING_FOLLOWS, START};
use crate::append;
use crate::sgf::printable;

/// The character that ends a comment's title.
pub const TITLE_END: char = '\u{8}';
/// SGF's “hotspot”, for the position that RenLib opens at.
pub const START_PROPERTY: &str = "HO";

pub struct Built {
    pub tree: Tree,
    /// The moves that cannot be played, with all that follow them.
    pub left_out: usize,
}

/// Builds the tree, or gives up once more than `most_left_out` moves cannot be played.
pub fn build(nodes: &[Node], texts: &str, rules: Rules, most_left_out: usize) -> Option<Built> {
    let mut texts = texts.split('\0').skip(1).map(plain);
    let mut built = Built { tree: Tree::default(), left_out: 0 };
    let mut board = Board::new(rules);
    let mut path = vec![NodeId::ROOT];
    // The file's depth, which is past the board's inside a branch that is left out.
    let mut depth = 0;
    let mut forks = Vec::new();
    for (index, &node) in nodes.iter().enumerate() {
        let comment = if node.has_comment { texts.next() } else { None };
        let label = if node.has_label { texts.next() } else { None };
        let parent = path[path.len() - 1];
        let reached = depth == board.moves().len();
        if node.is(SIBLING_FOLLOWS) {
            forks.push(depth);
        }
        let is_root = index == 0 && node.cell == Cell::PASS;
        // A leaf without a move only carries a sign for its cell.
        let is_sign = node.is(NO_MOVE) && node.is(LEAF);
        depth += usize::from(!is_root);
        if reached && (is_root || is_sign) {
            annotate(&mut built.tree, node, [parent, parent], comment, label);
        } else if reached && board.try_play(node.cell).is_ok() {
            let id = built.tree.add(parent, node.cell, None);
            annotate(&mut built.tree, node, [parent, id], comment, label);
            path.push(id);
        } else if built.left_out == most_left_out {
            return None;
        } else {
            built.left_out += 1;
        }
        if node.is(LEAF) {
            depth = forks.pop().unwrap_or(0);
            take_back_to(&mut board, depth);
            path.truncate(depth + 1);
        }
    }
    Some(built)
}

/// Adds a node's notes. RenLib shows a move's mark and label before it is played, so they go to the
/// parent.
fn annotate(
    tree: &mut Tree,
    node: Node,
    [parent, own]: [NodeId; 2],
    comment: Option<String>,
    mut label: Option<String>,
) {
    if node.cell != Cell::PASS {
        let marks = [node.is(MARKED).then_some(Mark::Circle), label.take().map(mark_labelled)];
        for mark in marks.into_iter().flatten() {
            let marks = &mut tree.notes_mut(parent).marks;
            // Most nodes have one mark, and room for four would double a large library's memory.
            marks.reserve_exact(usize::from(marks.is_empty()));
            marks.push((node.cell, mark));
        }
    }
    for text in [label, comment].into_iter().flatten().filter(|text| !text.is_empty()) {
        append(&mut tree.notes_mut(own).comment, "\n", &text);
    }
    if node.is(START) && own != NodeId::ROOT {
        tree.notes_mut(own).unknown = vec![(START_PROPERTY.to_owned(), vec!["1".to_owned()])];
    }
}

fn mark_labelled(label: String) -> Mark {
    let shape = SHAPE_LABELS.into_iter().find(|(known, _)| *known == label);
    shape.map_or(Mark::Label(label), |(_, shape)| shape)
}

fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.trim_matches(TITLE_END).chars().peekable();
    while let Some(c) = characters.next() {
        match c {
            '\u{feff}' => {}
            '\r' if characters.peek() == Some(&'\n') => {}
            '\r' | TITLE_END => plain.push('\n'),
            c => plain.push(printable(c)),
        }
    }
    plain
}
