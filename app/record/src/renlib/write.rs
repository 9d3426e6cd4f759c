//! A game as a library.

use ai_api::{Cell, Rules};
use encoding_rs::{Encoding, UTF_8};
use inarow_base::text_file;
use inarow_game::boards::is_five_in_a_row;
use inarow_game::{Game, Mark, NodeId, Tree};

use super::nodes::{
    COMMENT, EXTENDED, HEADER_BYTES, LABEL, LEAF, MARKED, NO_MOVE, SIBLING_FOLLOWS, SIGNATURE,
    START,
};
use super::tree::{START_PROPERTY, TITLE_END};
use super::{CHARSET_PROPERTY, SHAPE_LABELS};
use crate::replay::same_size;
use crate::{ByteError, MAX_FILE_BYTES, MAX_LIBRARY_NODES, RecordError, Result};

/// Version 3.4, the first in which a library may begin anywhere.
const VERSION: [u8; 2] = [3, 4];

/// A node of the file: a move, or a cell that has only a sign.
struct Node<'a> {
    cell: Cell,
    id: Option<NodeId>,
    is_marked: bool,
    label: Option<&'a str>,
    has_next_sibling: bool,
}

pub fn check(game: &Game) -> Result {
    let rules = game.rules();
    if !is_five_in_a_row(rules) || !same_size(rules, Rules::RENJU) {
        Err(RecordError::NotForLibrary { rules })
    } else if game.board().set_up().is_some() {
        Err(RecordError::SetUpNotForLibrary)
    } else {
        Ok(())
    }
}

pub fn write(game: &Game) -> Result<Vec<u8>> {
    check(game)?;
    let tree = game.tree();
    let charset = tree.notes(NodeId::ROOT).unknown_values(CHARSET_PROPERTY).first();
    let own = charset.and_then(|name| Encoding::for_label(name.as_bytes()));
    let mut library = Library::of(tree, own.unwrap_or(UTF_8));
    // The file cannot name its encoding, so the old one will do only if it is guessed again.
    if library.has_lost_text || text_file::decode(&library.encoded_texts) != library.texts {
        library = Library::of(tree, UTF_8);
    }
    if library.nodes > MAX_LIBRARY_NODES {
        return Err(ByteError::TooManyNodes.at(library.bytes.len()));
    } else if library.bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(RecordError::TooLargeToWrite);
    }
    Ok(library.bytes)
}

struct Library {
    bytes: Vec<u8>,
    nodes: usize,
    encoding: &'static Encoding,
    /// All the texts, as the reader will join them, before and after their encoding.
    texts: String,
    encoded_texts: Vec<u8>,
    has_lost_text: bool,
}

impl Library {
    fn of(tree: &Tree, encoding: &'static Encoding) -> Library {
        let mut bytes = [SIGNATURE, &VERSION].concat();
        bytes.resize(HEADER_BYTES, 0xff);
        let mut library = Library {
            bytes,
            nodes: 0,
            encoding,
            texts: String::new(),
            encoded_texts: Vec::new(),
            has_lost_text: false,
        };
        let mut waiting = vec![Node::new(Cell::PASS, Some(NodeId::ROOT))];
        while let Some(node) = waiting.pop() {
            let children = node.id.map(|id| children(tree, id)).unwrap_or_default();
            library.nodes += children.len();
            library.push(tree, &node, children.is_empty());
            waiting.extend(children.into_iter().rev());
        }
        library
    }

    fn push(&mut self, tree: &Tree, node: &Node, is_leaf: bool) {
        let notes = node.id.map(|id| tree.notes(id));
        let comment = notes.map_or("", |notes| &notes.comment);
        let flags = [
            (SIBLING_FOLLOWS, node.has_next_sibling),
            (LEAF, is_leaf),
            (MARKED, node.is_marked),
            (COMMENT, !comment.is_empty()),
            (START, notes.is_some_and(|notes| !notes.unknown_values(START_PROPERTY).is_empty())),
            (NO_MOVE, node.id.is_none()),
            (EXTENDED, node.label.is_some()),
        ];
        let flags = flags.into_iter().filter(|&(_, is_set)| is_set).map(|(flag, _)| flag).sum();
        self.bytes.extend([place(node.cell), flags]);
        if node.label.is_some() {
            self.bytes.extend([0, LABEL]);
        }
        if !comment.is_empty() {
            // RenLib shows a comment's first line apart, as its title.
            let text = match comment.split_once('\n') {
                Some((title, rest)) if !title.is_empty() && !rest.is_empty() => {
                    format!("{title}{TITLE_END}{rest}")
                }
                _ => comment.to_owned(),
            };
            self.push_text(&text.replace('\n', "\r\n"));
        }
        if let Some(label) = node.label {
            self.push_text(label);
        }
    }

    /// Adds a text, and the NULs that end it at an even length.
    fn push_text(&mut self, text: &str) {
        let text = text.replace('\0', "");
        let (encoded, _, is_lossy) = self.encoding.encode(&text);
        self.has_lost_text |= is_lossy;
        self.texts.extend(["\0", &text]);
        self.encoded_texts.push(0);
        self.encoded_texts.extend_from_slice(&encoded);
        self.bytes.extend_from_slice(&encoded);
        self.bytes.resize((self.bytes.len() + 1).next_multiple_of(2), 0);
    }
}

impl<'a> Node<'a> {
    fn new(cell: Cell, id: Option<NodeId>) -> Node<'a> {
        Node { cell, id, is_marked: false, label: None, has_next_sibling: false }
    }
}

/// The moves from a position, with its marks on them. A mark that no move can carry is a sign.
fn children(tree: &Tree, parent: NodeId) -> Vec<Node<'_>> {
    let mut nodes =
        Vec::from_iter(tree.children(parent).map(|id| Node::new(tree.cell(id), Some(id))));
    for (cell, mark) in &tree.notes(parent).marks {
        let label = match mark {
            Mark::Label(text) => Some(text.as_str()),
            _ => SHAPE_LABELS.iter().find(|(_, shape)| shape == mark).map(|&(label, _)| label),
        };
        let has_room =
            |node: &Node| if label.is_some() { node.label.is_none() } else { !node.is_marked };
        let index = nodes
            .iter()
            .position(|node| node.cell == *cell && has_room(node))
            .unwrap_or_else(|| {
                nodes.push(Node::new(*cell, None));
                nodes.len() - 1
            });
        nodes[index].is_marked |= label.is_none();
        nodes[index].label = nodes[index].label.or(label);
    }
    let last = nodes.len().saturating_sub(1);
    for (index, node) in nodes.iter_mut().enumerate() {
        node.has_next_sibling = index < last;
    }
    nodes
}

/// The byte for a cell: 16 × row + column + 1 from the top left, or 0 for a pass.
fn place(cell: Cell) -> u8 {
    if cell == Cell::PASS {
        0
    } else {
        16 * (Rules::RENJU.height() - 1 - cell.row) + cell.column + 1
    }
}
