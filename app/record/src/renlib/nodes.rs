//! A library's bytes as nodes, in preorder.

use ai_api::{Cell, Rules};

use crate::replay::from_top_left;
use crate::{ByteError, MAX_LIBRARY_NODES, Result};

pub const SIGNATURE: &[u8] = b"\xffRenLib\xff";
pub const HEADER_BYTES: usize = 20;
const LATEST_MAJOR: u8 = 3;

pub const SIBLING_FOLLOWS: u8 = 0x80;
pub const LEAF: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
pub const MARKED: u8 = 0x10;
pub const COMMENT: u8 = 0x08;
pub const START: u8 = 0x04;
pub const NO_MOVE: u8 = 0x02;
pub const EXTENDED: u8 = 0x01;
/// The flag for a label, in the second byte of the extension.
pub const LABEL: u8 = 0x01;

#[derive(Clone, Copy)]
pub struct Node {
    /// The move. A pass in the first node stands for the root.
    pub cell: Cell,
    flags: u8,
    pub has_comment: bool,
    pub has_label: bool,
}

impl Node {
    pub fn is(self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

pub struct Library {
    pub nodes: Vec<Node>,
    /// The comments and labels in their order, each after a NUL, so that they are decoded at once.
    pub texts: Vec<u8>,
    pub end: End,
}

pub enum End {
    Whole,
    CutShort,
    /// The tree is complete at this offset, and the file goes on.
    Early(usize),
}

pub fn parse(bytes: &[u8]) -> Result<Library> {
    let mut rest = bytes;
    if let Some(after) = bytes.strip_prefix(SIGNATURE) {
        if let Some(&major) = after.first().filter(|&&major| major > LATEST_MAJOR) {
            return Err(ByteError::Version { major }.at(SIGNATURE.len()));
        }
        rest = bytes.get(HEADER_BYTES..).ok_or(ByteError::ShortHeader.at(bytes.len()))?;
    }
    let mut library = Library { nodes: Vec::new(), texts: Vec::new(), end: End::CutShort };
    let mut open_branches = 1_usize;
    while open_branches > 0 {
        let offset = bytes.len() - rest.len();
        let Some([place, flags]) = pair(&mut rest) else { return Ok(library) };
        let cell = cell(place).ok_or(ByteError::NoCell { value: place }.at(offset))?;
        let mut node = Node { cell, flags, has_comment: false, has_label: false };
        let has_root = library.nodes.first().is_some_and(|first| first.cell == Cell::PASS);
        if library.nodes.len() - usize::from(has_root) == MAX_LIBRARY_NODES {
            return Err(ByteError::TooManyNodes.at(offset));
        }
        let whole = read_texts(&mut node, &mut rest, &mut library.texts);
        library.nodes.push(node);
        if whole.is_none() {
            return Ok(library);
        }
        open_branches += usize::from(node.is(SIBLING_FOLLOWS));
        open_branches -= usize::from(node.is(LEAF));
    }
    library.end = if rest.is_empty() { End::Whole } else { End::Early(bytes.len() - rest.len()) };
    Ok(library)
}

/// The cell at `place`, which is 16 × row + column + 1 from the top left.
fn cell(place: u8) -> Option<Cell> {
    match place {
        0 => Some(Cell::PASS),
        _ => from_top_left(Rules::RENJU, [i32::from(place % 16) - 1, (place / 16).into()]),
    }
}

fn pair(rest: &mut &[u8]) -> Option<[u8; 2]> {
    let (&pair, after) = rest.split_first_chunk()?;
    *rest = after;
    Some(pair)
}

/// Reads a node's comment and label. Returns `None` if the file ends amid them.
fn read_texts(node: &mut Node, rest: &mut &[u8], texts: &mut Vec<u8>) -> Option<()> {
    let labelled = node.is(EXTENDED) && pair(rest)?[1] & LABEL != 0;
    node.has_comment = node.is(OLD_COMMENT) || node.is(COMMENT);
    if node.is(OLD_COMMENT) {
        read_text(rest, texts, |byte| !byte.is_ascii())?;
    } else if node.is(COMMENT) {
        read_text(rest, texts, |byte| byte == 0)?;
    }
    node.has_label = labelled;
    if labelled { read_text(rest, texts, |byte| byte == 0) } else { Some(()) }
}

/// Reads text up to the byte that `ends` it, and the padding to an even length.
fn read_text(rest: &mut &[u8], texts: &mut Vec<u8>, ends: fn(u8) -> bool) -> Option<()> {
    let end = rest.iter().position(|&byte| ends(byte));
    texts.push(0);
    texts.extend(rest[..end.unwrap_or(rest.len())].iter().filter(|&&byte| byte != 0));
    // An old comment's last character carries the high bit.
    texts.extend(Some(rest[end?] & 0x7f).filter(u8::is_ascii_graphic));
    *rest = rest.get((end? + 1).next_multiple_of(2)..).unwrap_or_default();
    Some(())
}
