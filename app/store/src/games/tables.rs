//! How games lie in the file.

use std::collections::HashMap;
use std::io;
use std::ops::RangeInclusive;
use std::sync::Arc;

use inarow_game::{Tree, TreeEdit};
use redb::{
    ReadOnlyTable, ReadTransaction, ReadableTable, Table, TableDefinition, WriteTransaction,
};

use super::body::Body;
use super::trees::{Receipt, TreeHead, TreeReader, TreeWriter, Written};
use super::{GameId, Listed, SavedGame, Summary};
use crate::database::{Result, decode, encode};

/// When a game was last played, who wrote the row, and the summary.
type Head = (u64, u64, &'static str);

pub const SUMMARIES: TableDefinition<u64, Head> = TableDefinition::new("summaries");
pub const BODIES: TableDefinition<u64, &str> = TableDefinition::new("bodies");

/// What was played in a stored game.
pub struct Played {
    /// The game, without variations and notes.
    pub saved: SavedGame,
    /// The number that came with the last [`Writer::put_played`].
    pub writer: u64,
    body: Body,
}

impl Played {
    fn read(
        summaries: &impl ReadableTable<u64, Head>,
        bodies: &impl ReadableTable<u64, &'static str>,
        id: GameId,
    ) -> Result<Option<Played>> {
        let (Some(head), Some(body)) = (summaries.get(id.0)?, bodies.get(id.0)?) else {
            return Ok(None);
        };
        let (played_at, writer, summary) = head.value();
        let summary = decode(summary)?;
        let body: Body = decode(body.value())?;
        let saved = body.played(summary, id, played_at).map_err(io::Error::other)?;
        Ok(Some(Played { saved, writer, body }))
    }
}

pub struct Reader {
    summaries: ReadOnlyTable<u64, Head>,
    bodies: ReadOnlyTable<u64, &'static str>,
    /// The tables of trees, which a file of schema 2 lacks.
    trees: Option<TreeReader>,
}

impl Reader {
    pub(super) fn open(transaction: &ReadTransaction) -> Result<Reader> {
        Ok(Reader {
            summaries: transaction.open_table(SUMMARIES)?,
            bodies: transaction.open_table(BODIES)?,
            trees: TreeReader::open(transaction)?,
        })
    }

    /// Each distinct summary is decoded once, which makes a long list quick and small. A row that
    /// cannot be read is passed over and left as it is.
    pub fn list(&self) -> Result<Vec<Listed>> {
        let mut listed = Vec::new();
        let mut known = HashMap::<String, Option<Arc<Summary>>>::new();
        for row in self.summaries.iter()? {
            let (id, head) = row?;
            let (played_at, _, text) = head.value();
            if !known.contains_key(text) {
                known.insert(text.to_owned(), serde_json::from_str(text).ok().map(Arc::new));
            }
            if let Some(summary) = known[text].clone() {
                listed.push(Listed { id: GameId(id.value()), played_at, summary });
            }
        }
        Ok(listed)
    }

    pub fn ids_within(&self, ids: &RangeInclusive<GameId>) -> Result<Vec<GameId>> {
        let rows = self.summaries.range(ids.start().0..=ids.end().0)?;
        rows.map(|row| Ok(GameId(row?.0.value()))).collect()
    }

    pub fn played(&self, id: GameId) -> Result<Option<Played>> {
        Played::read(&self.summaries, &self.bodies, id)
    }

    pub fn tree_head(&self, id: GameId) -> Result<TreeHead> {
        let Some(trees) = &self.trees else { return Ok(TreeHead::default()) };
        Ok(trees.head(id)?.unwrap_or_default())
    }

    /// Reads the game's tree, and checks every move of it.
    pub fn with_written(&self, played: Played) -> Result<(SavedGame, Written)> {
        let Played { saved, body, .. } = played;
        let stored = match &self.trees {
            Some(trees) => trees.written(saved.filing.id)?,
            None => None,
        };
        if let Some(written) = stored {
            written.tree.check_moves(saved.game.board_at(0)).map_err(io::Error::other)?;
            return Ok((saved, written));
        }
        let tree = body.tree_of_schema_2(saved.game.rules()).map_err(io::Error::other)?;
        Ok((saved, Written { tree, head: TreeHead::default() }))
    }
}

pub struct Writer<'a> {
    summaries: Table<'a, u64, Head>,
    bodies: Table<'a, u64, &'static str>,
    trees: TreeWriter<'a>,
}

impl<'a> Writer<'a> {
    pub(super) fn open(transaction: &'a WriteTransaction) -> Result<Writer<'a>> {
        Ok(Writer {
            summaries: transaction.open_table(SUMMARIES)?,
            bodies: transaction.open_table(BODIES)?,
            trees: TreeWriter::open(transaction)?,
        })
    }

    pub fn contains(&self, id: GameId) -> Result<bool> {
        Ok(self.summaries.get(id.0)?.is_some())
    }

    /// Reads a game that is about to change. A tree that schema 2 left in its body moves out.
    pub fn take_up(&mut self, id: GameId) -> Result<Option<Played>> {
        let Some(mut played) = Played::read(&self.summaries, &self.bodies, id)? else {
            return Ok(None);
        };
        if self.trees.head(id)?.is_none() {
            let body = std::mem::take(&mut played.body);
            let tree =
                body.tree_of_schema_2(played.saved.game.rules()).map_err(io::Error::other)?;
            if !tree.is_empty() {
                self.trees.replace(id, &tree, TreeHead::default())?;
                self.put_body(id, &played.saved)?;
            }
        }
        Ok(Some(played))
    }

    /// Stores what was played. `writer` is any number by which the caller will know its own row.
    pub fn put_played(
        &mut self,
        id: GameId,
        saved: &SavedGame,
        summary: &Summary,
        writer: u64,
    ) -> Result<()> {
        self.summaries.insert(id.0, (saved.filing.played_at, writer, &*encode(summary)?))?;
        self.put_body(id, saved)
    }

    fn put_body(&mut self, id: GameId, saved: &SavedGame) -> Result<()> {
        self.bodies.insert(id.0, &*encode(&Body::of(saved))?)?;
        Ok(())
    }

    pub fn tree_head(&self, id: GameId) -> Result<TreeHead> {
        Ok(self.trees.head(id)?.unwrap_or_default())
    }

    pub fn is_tree_empty(&self, id: GameId) -> Result<bool> {
        Ok(self.trees.written(id)?.is_none_or(|written| written.tree.is_empty()))
    }

    /// Gives a new game its tree.
    pub fn put_tree(&mut self, id: GameId, tree: &Tree, receipt: Receipt) -> Result<()> {
        self.trees.replace(id, tree, TreeHead::default().after(receipt))
    }

    pub fn edit_tree(
        &mut self,
        id: GameId,
        edits: &[Arc<TreeEdit>],
        receipt: Receipt,
    ) -> Result<()> {
        self.trees.append(id, edits, receipt)
    }

    pub fn remove(&mut self, id: GameId) -> Result<()> {
        self.summaries.remove(id.0)?;
        self.bodies.remove(id.0)?;
        self.trees.remove(id)
    }
}
