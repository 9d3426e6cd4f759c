//! A tree in a few bytes a move, for the store.
//!
//! A move is two letters, its column and its row from `a`, or `--` for a pass. Moves come in the
//! order of [`Tree::walk`], and each `<` between them takes one move back.

use std::collections::BTreeMap;

use ai_api::Cell;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{NodeId, Tree};
use crate::Notes;

const PASS: [u8; 2] = *b"--";
const BACK: u8 = b'<';

/// Times and notes are kept by the move's number in `moves`, from 1. The root's are under 0.
#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "N: Deserialize<'de>"))]
struct Packed<N> {
    moves: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    times_ms: BTreeMap<usize, u32>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    notes: BTreeMap<usize, N>,
}

fn write_move(text: &mut String, cell: Cell) {
    let letters = if cell == Cell::PASS { PASS } else { [b'a' + cell.column, b'a' + cell.row] };
    text.extend(letters.map(char::from));
}

fn read_move<E: Error>(letters: &[u8]) -> Result<Cell, E> {
    match *letters {
        [column @ b'a'..=b'z', row @ b'a'..=b'z'] => Ok(Cell::new(column - b'a', row - b'a')),
        _ if letters == PASS => Ok(Cell::PASS),
        _ => Err(E::custom("a move is not two letters")),
    }
}

/// Where the main line ends is not kept: a stored game has its played moves beside its tree.
impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut moves = String::new();
        let mut depth = 0;
        for (ply, id) in self.walk() {
            moves.extend(std::iter::repeat_n(char::from(BACK), depth - ply));
            write_move(&mut moves, self.cell(id));
            depth = ply + 1;
        }
        let mut packed = Packed { moves, times_ms: BTreeMap::new(), notes: BTreeMap::new() };
        let ids = [NodeId::ROOT].into_iter().chain(self.walk().map(|(_, id)| id));
        for (number, id) in ids.enumerate() {
            if let Some(time_ms) = self.time_ms(id) {
                packed.times_ms.insert(number, time_ms);
            }
            if !self.notes(id).is_empty() {
                packed.notes.insert(number, self.notes(id));
            }
        }
        packed.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Tree, D::Error> {
        let packed = Packed::<Notes>::deserialize(deserializer)?;
        let mut tree = Tree::default();
        let mut ids = vec![NodeId::ROOT];
        let mut current = NodeId::ROOT;
        let mut rest = packed.moves.as_bytes();
        while let Some(&first) = rest.first() {
            if first == BACK {
                current = tree.nodes[current].parent;
                rest = &rest[1..];
            } else {
                let (letters, after) = rest.split_at(rest.len().min(2));
                let id = tree.nodes.push(read_move(letters)?);
                tree.attach(current, id);
                ids.push(id);
                current = id;
                rest = after;
            }
        }
        let numbered = |number: usize| {
            ids.get(number).copied().ok_or_else(|| D::Error::custom("a note has no move"))
        };
        for (number, time_ms) in packed.times_ms {
            tree.set_time_ms(numbered(number)?, Some(time_ms));
        }
        for (number, notes) in packed.notes {
            *tree.notes_mut(numbered(number)?) = notes;
        }
        Ok(tree)
    }
}

/// A list of moves in the same letters.
pub mod line {
    use super::{Cell, Deserialize, Deserializer, Serializer, read_move, write_move};

    pub fn serialize<S: Serializer>(moves: &[Cell], serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = String::new();
        for &cell in moves {
            write_move(&mut text, cell);
        }
        serializer.serialize_str(&text)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Cell>, D::Error> {
        String::deserialize(deserializer)?.as_bytes().chunks(2).map(read_move).collect()
    }
}
