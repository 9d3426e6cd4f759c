//! Reading a collection's file. `docs/storage.md` has its layout.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use ai_api::{BySide, Cell, Rules, Side};
use inarow_game::Game;
use inarow_record::{self as record, RulesHint};
use serde::{Deserialize, Serialize};
use tr::tr;

use crate::StoreError;

pub const SIGNATURE: &[u8; 16] = b"InARowCollection";
pub const VERSION: u32 = 1;
/// The signature, the version, and the length of the header.
const PREAMBLE_BYTES: usize = SIGNATURE.len() + 8;

type Result<T> = std::result::Result<T, StoreError>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Header {
    /// How many games there are of each kind.
    pub games: BTreeMap<Rules, u32>,
    pub visits: u64,
    pub sgf_bytes: u64,
    /// The names that rows refer to by number, from 1.
    pub players: Vec<String>,
    pub rules: Vec<String>,
}

/// What a game is found by. A number of 0 stands for something that is not known.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// Where the game's text ends among those of all games.
    pub sgf_end: u64,
    pub fingerprint: u64,
    pub players: BySide<u32>,
    pub rule: u32,
    pub year: u16,
}

/// One game's visit to one position, in bytes whose order is that of the index: the position's key, the
/// game's number, the next move, and the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Visit(pub u128);

pub struct Collection {
    bytes: Bytes,
    path: PathBuf,
    pub(super) header: Header,
    rows_start: u64,
    rows: OnceLock<Vec<Row>>,
}

enum Bytes {
    File(File),
    Memory(Vec<u8>),
}

impl Row {
    pub const BYTES: usize = 30;

    pub fn to_bytes(self) -> Vec<u8> {
        let wide = [self.sgf_end, self.fingerprint].into_iter().flat_map(u64::to_be_bytes);
        let names = [self.players.first, self.players.second, self.rule]
            .into_iter()
            .flat_map(u32::to_be_bytes);
        wide.chain(names).chain(self.year.to_be_bytes()).collect()
    }

    fn from_bytes(bytes: &[u8; Row::BYTES]) -> Row {
        Row {
            sgf_end: u64::from_be_bytes(field(bytes, 0)),
            fingerprint: u64::from_be_bytes(field(bytes, 8)),
            players: BySide::new(
                u32::from_be_bytes(field(bytes, 16)),
                u32::from_be_bytes(field(bytes, 20)),
            ),
            rule: u32::from_be_bytes(field(bytes, 24)),
            year: u16::from_be_bytes(field(bytes, 28)),
        }
    }
}

fn field<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
    std::array::from_fn(|offset| bytes[start + offset])
}

impl Visit {
    pub const BYTES: usize = 16;
    const NO_MOVE: Cell = Cell::new(u8::MAX, u8::MAX);
    const RESULTS: [Option<Option<Side>>; 4] =
        [None, Some(Some(Side::First)), Some(None), Some(Some(Side::Second))];

    pub fn new(key: u64, game: u32, next: Option<Cell>, result: Option<Option<Side>>) -> Visit {
        let Cell { column, row } = next.unwrap_or(Visit::NO_MOVE);
        let result = Visit::RESULTS.iter().position(|&known| known == result).unwrap_or(0);
        let rest = u32::from_be_bytes([column, row, 0, result as u8]);
        Visit(u128::from(key) << 64 | u128::from(game) << 32 | u128::from(rest))
    }

    fn key(self) -> u64 {
        (self.0 >> 64) as u64
    }

    pub fn game(self) -> usize {
        (self.0 >> 32) as u32 as usize
    }

    pub fn next(self) -> Option<Cell> {
        let [.., column, row, _, _] = self.0.to_be_bytes();
        Some(Cell::new(column, row)).filter(|&cell| cell != Visit::NO_MOVE)
    }

    /// The winner, or `Some(None)` for a draw.
    pub fn result(self) -> Option<Option<Side>> {
        Visit::RESULTS[self.0 as usize % Visit::RESULTS.len()]
    }
}

impl Collection {
    /// Opens a file, if there is one.
    pub(super) fn open(path: &Path) -> Result<Option<Collection>> {
        let file = match File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            file => file.map_err(|error| StoreError::read(path, error))?,
        };
        let length = file.metadata().map_err(|error| StoreError::read(path, error))?.len();
        Collection::of(Bytes::File(file), length, path).map(Some)
    }

    pub(super) fn from_bytes(bytes: Vec<u8>) -> Result<Collection> {
        let length = bytes.len() as u64;
        Collection::of(Bytes::Memory(bytes), length, Path::new(""))
    }

    fn of(bytes: Bytes, length: u64, path: &Path) -> Result<Collection> {
        let mut collection = Collection {
            bytes,
            path: path.to_owned(),
            header: Header::default(),
            rows_start: 0,
            rows: OnceLock::new(),
        };
        let preamble = collection.read(0..PREAMBLE_BYTES as u64)?;
        let version = u32::from_be_bytes(field(&preamble, SIGNATURE.len()));
        let header_bytes = u32::from_be_bytes(field(&preamble, SIGNATURE.len() + 4));
        collection.rows_start = PREAMBLE_BYTES as u64 + u64::from(header_bytes);
        if !preamble.starts_with(SIGNATURE) || collection.rows_start > length {
            return Err(collection.damaged());
        } else if version > VERSION {
            return Err(StoreError::Newer { path: path.to_owned() });
        }
        let header = collection.read(PREAMBLE_BYTES as u64..collection.rows_start)?;
        collection.header = serde_json::from_slice(&header).map_err(|_| collection.damaged())?;
        let Header { visits, sgf_bytes, .. } = collection.header;
        if visits > length || sgf_bytes > length || collection.sgf_start() + sgf_bytes != length {
            return Err(collection.damaged());
        }
        Ok(collection)
    }

    pub fn len(&self) -> usize {
        self.header.games.values().map(|&count| count as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many games there are of each kind.
    pub fn games(&self) -> &BTreeMap<Rules, u32> {
        &self.header.games
    }

    /// The names that the games give to their rules or opening rules.
    pub fn rule_names(&self) -> &[String] {
        &self.header.rules
    }

    /// A whole game, by its number from 0.
    pub fn game(&self, number: usize) -> Result<Game> {
        let rows = self.rows()?;
        let end = rows.get(number).ok_or_else(|| self.damaged())?.sgf_end;
        let start = number.checked_sub(1).map_or(0, |before| rows[before].sgf_end);
        if start > end || end > self.header.sgf_bytes {
            return Err(self.damaged());
        }
        let text = self.read(self.sgf_start() + start..self.sgf_start() + end)?;
        let games = record::read(&text[..], RulesHint::None).ok();
        games
            .and_then(|mut games| games.pop())
            .map(|record| record.game)
            .ok_or_else(|| self.damaged())
    }

    /// Every game, as one SGF file.
    pub fn sgf(&self) -> Result<Vec<u8>> {
        self.read(self.sgf_start()..self.sgf_start() + self.header.sgf_bytes)
    }

    pub(super) fn rows(&self) -> Result<&[Row]> {
        if let Some(rows) = self.rows.get() {
            return Ok(rows);
        }
        let bytes = self.read(self.rows_start..self.index_start())?;
        Ok(self.rows.get_or_init(|| bytes.as_chunks().0.iter().map(Row::from_bytes).collect()))
    }

    /// The visits to the position that has this key.
    pub(super) fn visits_to(&self, key: u64) -> Result<Vec<Visit>> {
        self.visits(
            self.count_before(|other| other < key)?..self.count_before(|other| other <= key)?,
        )
    }

    /// A stretch of the index.
    pub(super) fn visits(&self, places: Range<u64>) -> Result<Vec<Visit>> {
        let offset = |place| self.index_start() + place * Visit::BYTES as u64;
        let bytes = self.read(offset(places.start)..offset(places.end))?;
        Ok(bytes.as_chunks().0.iter().map(|&bytes| Visit(u128::from_be_bytes(bytes))).collect())
    }

    /// A binary search of the index, for the first key that is not `is_before`.
    fn count_before(&self, is_before: impl Fn(u64) -> bool) -> Result<u64> {
        let mut places = 0..self.header.visits;
        while !places.is_empty() {
            let middle = places.start.midpoint(places.end);
            if is_before(self.visits(middle..middle + 1)?[0].key()) {
                places.start = middle + 1;
            } else {
                places.end = middle;
            }
        }
        Ok(places.start)
    }

    fn index_start(&self) -> u64 {
        self.rows_start + (self.len() * Row::BYTES) as u64
    }

    fn sgf_start(&self) -> u64 {
        self.index_start() + self.header.visits * Visit::BYTES as u64
    }

    fn read(&self, range: Range<u64>) -> Result<Vec<u8>> {
        let read = match &self.bytes {
            Bytes::File(file) => {
                let mut bytes = vec![0; range.end.saturating_sub(range.start) as usize];
                file.read_exact_at(&mut bytes, range.start).map(|()| bytes)
            }
            Bytes::Memory(bytes) => {
                let part = bytes.get(range.start as usize..range.end as usize);
                part.map(<[u8]>::to_vec).ok_or(ErrorKind::UnexpectedEof.into())
            }
        };
        read.map_err(|error: io::Error| match error.kind() {
            ErrorKind::UnexpectedEof => self.damaged(),
            _ => StoreError::read(&self.path, error),
        })
    }

    pub(super) fn damaged(&self) -> StoreError {
        StoreError::read(
            &self.path,
            tr!("the collection is damaged: remove it, and import its games again"),
        )
    }
}
