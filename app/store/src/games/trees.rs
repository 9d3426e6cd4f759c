//! A game's tree in the file: a list of edits, the first of which grafts the whole tree as it once
//! was. A change appends to the list, so it costs what it changes. When the later edits outweigh
//! the first, they are folded into it.

use std::io;
use std::sync::Arc;

use inarow_game::{Branch, Tree, TreeEdit};
use redb::{
    ReadOnlyTable, ReadTransaction, ReadableTable, Table, TableDefinition, TableError,
    WriteTransaction,
};
use serde::{Deserialize, Serialize};

use super::GameId;
use crate::database::{Result, decode, encode};

type Piece = &'static [u8];

pub const HEADS: TableDefinition<u64, &str> = TableDefinition::new("tree-heads");
/// Lines of JSON, in numbered pieces.
pub const EDITS: TableDefinition<(u64, u64), Piece> = TableDefinition::new("tree-edits");

/// redb rewrites a row's neighbours with it, so no row may be large.
const PIECE_BYTES: usize = 16_000;
/// Fewer bytes of edits than this are not worth folding.
const LEAST_FOLDED_BYTES: usize = 16_000;
const MOST_RECEIPTS: usize = 8;

/// Says how many of one writer's edits a tree has. A commit that failed may have been stored all
/// the same, and its edits must not be applied twice.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Receipt {
    pub writer: u64,
    pub edits: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TreeHead {
    /// A random number that changes with every edit.
    pub revision: u64,
    /// The receipts of the latest writers, the latest first.
    receipts: Vec<Receipt>,
    pieces: u64,
    first_edit_bytes: usize,
    later_edit_bytes: usize,
}

impl TreeHead {
    /// How many of this writer's edits the tree has, if it has any.
    pub fn edits_of(&self, writer: u64) -> usize {
        self.receipts.iter().find(|receipt| receipt.writer == writer).map_or(0, |it| it.edits)
    }

    pub(super) fn after(mut self, receipt: Receipt) -> TreeHead {
        self.revision = rand::random();
        self.receipts.retain(|earlier| earlier.writer != receipt.writer);
        self.receipts.insert(0, receipt);
        self.receipts.truncate(MOST_RECEIPTS);
        self
    }
}

/// The moves and notes that people wrote or opened in one game.
pub struct Written {
    pub tree: Tree,
    pub head: TreeHead,
}

pub struct Trees<Heads, Edits> {
    heads: Heads,
    edits: Edits,
}

pub type TreeReader = Trees<ReadOnlyTable<u64, &'static str>, ReadOnlyTable<(u64, u64), Piece>>;
pub type TreeWriter<'a> = Trees<Table<'a, u64, &'static str>, Table<'a, (u64, u64), Piece>>;

impl<Heads, Edits> Trees<Heads, Edits>
where
    Heads: ReadableTable<u64, &'static str>,
    Edits: ReadableTable<(u64, u64), Piece>,
{
    pub fn head(&self, id: GameId) -> Result<Option<TreeHead>> {
        self.heads.get(id.0)?.map(|text| decode(text.value())).transpose()
    }

    pub fn written(&self, id: GameId) -> Result<Option<Written>> {
        let Some(head) = self.head(id)? else { return Ok(None) };
        let mut bytes = Vec::new();
        for row in self.edits.range((id.0, 0)..(id.0, head.pieces))? {
            bytes.extend_from_slice(row?.1.value());
        }
        let mut tree = Tree::default();
        for edit in serde_json::Deserializer::from_slice(&bytes).into_iter() {
            tree.apply(&edit.map_err(io::Error::from)?);
        }
        Ok(Some(Written { tree, head }))
    }
}

impl TreeReader {
    pub fn open(transaction: &ReadTransaction) -> Result<Option<TreeReader>> {
        match transaction.open_table(HEADS) {
            Err(TableError::TableDoesNotExist(_)) => Ok(None),
            heads => Ok(Some(Trees { heads: heads?, edits: transaction.open_table(EDITS)? })),
        }
    }
}

impl<'a> TreeWriter<'a> {
    pub fn open(transaction: &'a WriteTransaction) -> Result<TreeWriter<'a>> {
        Ok(Trees { heads: transaction.open_table(HEADS)?, edits: transaction.open_table(EDITS)? })
    }

    pub fn append(&mut self, id: GameId, edits: &[Arc<TreeEdit>], receipt: Receipt) -> Result<()> {
        let mut head = self.head(id)?.unwrap_or_default().after(receipt);
        let bytes = lines_of(edits.iter().map(Arc::as_ref))?;
        head.later_edit_bytes += bytes.len();
        if head.later_edit_bytes <= head.first_edit_bytes.max(LEAST_FOLDED_BYTES) {
            return self.write(id, &bytes, head);
        }
        let mut tree = self.written(id)?.map(|written| written.tree).unwrap_or_default();
        for edit in edits {
            tree.apply(edit);
        }
        self.replace(id, &tree, head)
    }

    pub fn replace(&mut self, id: GameId, tree: &Tree, head: TreeHead) -> Result<()> {
        self.remove(id)?;
        let bytes = lines_of([&TreeEdit::Graft(Branch::whole(tree))])?;
        let head =
            TreeHead { pieces: 0, first_edit_bytes: bytes.len(), later_edit_bytes: 0, ..head };
        self.write(id, &bytes, head)
    }

    pub fn remove(&mut self, id: GameId) -> Result<()> {
        if self.heads.remove(id.0)?.is_some() {
            self.edits.retain_in((id.0, 0)..=(id.0, u64::MAX), |_, _| false)?;
        }
        Ok(())
    }

    fn write(&mut self, id: GameId, bytes: &[u8], mut head: TreeHead) -> Result<()> {
        for piece in bytes.chunks(PIECE_BYTES) {
            self.edits.insert((id.0, head.pieces), piece)?;
            head.pieces += 1;
        }
        self.heads.insert(id.0, &*encode(&head)?)?;
        Ok(())
    }
}

fn lines_of<'a>(edits: impl IntoIterator<Item = &'a TreeEdit>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for edit in edits {
        serde_json::to_writer(&mut bytes, edit)?;
        bytes.push(b'\n');
    }
    Ok(bytes)
}
