//! A library's nodes as a tree of moves.

use ai_api::{Board, Cell, Rules};

use super::nodes::{LEAF, MARKED, NO_MOVE, Node, SIBLING_FOLLOWS, START};
use crate::sgf::printable;
use inarow_game::{Mark, NodeId, Tree};

/// It ends a comment's title.
const TITLE_END: char = '\u{8}';
/// SGF's “hotspot”, for the position that RenLib opens at.
const START_PROPERTY: &str = "HO";

pub struct Built {
    pub tree: Tree,
    /// The moves that cannot be played, with all that follow them.
    pub left_out: usize,
}

/// `None` once more than `most_left_out` moves cannot be played.
pub fn build(nodes: &[Node], texts: &str, rules: Rules, most_left_out: usize) -> Option<Built> {
    let mut texts = texts.split('\0').skip(1).map(plain);
    let mut built = Built { tree: Tree::default(), left_out: 0 };
    let (mut board, mut path) = (Board::new(rules), vec![NodeId::ROOT]);
    // The file's depth, which is past the board's inside a branch that is left out.
    let (mut depth, mut forks) = (0, Vec::new());
    for (index, &node) in nodes.iter().enumerate() {
        let mut text_if = |present: bool| present.then(|| texts.next()).flatten();
        let (comment, label) = (text_if(node.has_comment), text_if(node.has_label));
        let (parent, reached) = (path[path.len() - 1], depth == board.moves().len());
        if node.is(SIBLING_FOLLOWS) {
            forks.push(depth);
        }
        let is_root = index == 0 && node.cell == Cell::PASS;
        // Such a node only carries a sign for its cell.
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
            (depth..board.moves().len()).for_each(|_| _ = board.undo());
            path.truncate(depth + 1);
        }
    }
    Some(built)
}

/// RenLib shows a move's mark and label on its cell before it is played, so they are the parent's.
fn annotate(
    tree: &mut Tree,
    node: Node,
    [parent, own]: [NodeId; 2],
    comment: Option<String>,
    mut label: Option<String>,
) {
    if node.cell != Cell::PASS {
        let marks = [node.is(MARKED).then_some(Mark::Circle), label.take().map(Mark::Label)];
        for mark in marks.into_iter().flatten() {
            let marks = &mut tree.notes_mut(parent).marks;
            // Most have one, and room for four would double a large library's memory.
            marks.reserve_exact(usize::from(marks.is_empty()));
            marks.push((node.cell, mark));
        }
    }
    for text in [label, comment].into_iter().flatten().filter(|text| !text.is_empty()) {
        match &mut tree.notes_mut(own).comment {
            comment if comment.is_empty() => *comment = text,
            comment => comment.extend(["\n", &text]),
        }
    }
    if node.is(START) && own != NodeId::ROOT {
        tree.notes_mut(own).unknown = vec![(START_PROPERTY.to_owned(), vec!["1".to_owned()])];
    }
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
