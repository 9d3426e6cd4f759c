//! Whole positions, up to the symmetries of the board, each with a note.

use std::cell::OnceCell;
use std::collections::HashMap;

use ai_api::{Board, Cell, PositionKey, Result, Rules, Side, Store, notation};

use crate::record;

/// Positions of one kind, each stored under the moves that led to it: `lost b2 a2`.
pub struct Positions {
    prefix: &'static str,
    rules: Rules,
    by_length: HashMap<usize, Group>,
}

/// The positions after one number of moves. Each group is replayed only when it is needed, since
/// replaying them all would hold up the first move of a game.
#[derive(Default)]
struct Group {
    /// Each position's moves, and its note.
    entries: Vec<(String, String)>,
    /// Indices into the entries by fingerprint, from when they are first asked for.
    index: OnceCell<HashMap<u64, usize>>,
}

impl Group {
    fn find(&self, rules: Rules, position: Fingerprint) -> Option<usize> {
        let index = self.index.get_or_init(|| {
            let mut index = HashMap::new();
            for (number, (moves, _)) in self.entries.iter().enumerate() {
                if let Ok(board) = notation::parse(rules, moves) {
                    index.insert(Fingerprint::of(&board).key(), number);
                }
            }
            index
        });
        index.get(&position.key()).copied()
    }
}

impl Positions {
    pub fn load(prefix: &'static str, rules: Rules, store: &dyn Store) -> Positions {
        let mut by_length = HashMap::<usize, Group>::new();
        for (moves, note) in record::entries(store, prefix) {
            let unspaced = notation::has_one_digit_moves(rules);
            let length = if unspaced { moves.len() } else { moves.split(' ').count() };
            by_length.entry(length).or_default().entries.push((moves, note));
        }
        Positions { prefix, rules, by_length }
    }

    pub fn len(&self) -> usize {
        self.by_length.values().map(|group| group.entries.len()).sum()
    }

    pub fn note(&self, position: Fingerprint) -> Option<&str> {
        let group = self.by_length.get(&position.plies)?;
        group.find(self.rules, position).map(|index| group.entries[index].1.as_str())
    }

    pub fn contains(&self, position: Fingerprint) -> bool {
        self.note(position).is_some()
    }

    pub fn set(&mut self, board: &Board, note: String, store: &dyn Store) -> Result<()> {
        let position = Fingerprint::of(board);
        let group = self.by_length.entry(position.plies).or_default();
        let index = group.find(self.rules, position).unwrap_or(group.entries.len());
        if index == group.entries.len() {
            group.entries.push((notation::format(self.rules, board.moves()), String::new()));
            if let Some(known) = group.index.get_mut() {
                known.insert(position.key(), index);
            }
        }
        let (moves, stored) = &mut group.entries[index];
        *stored = note;
        store.put(format!("{}{moves}", self.prefix).as_bytes(), stored.as_bytes())
    }
}

/// Identifies a position up to the symmetries of the board.
#[derive(Clone, Copy)]
pub struct Fingerprint {
    plies: usize,
    stones: PositionKey,
}

impl Fingerprint {
    pub fn of(board: &Board) -> Fingerprint {
        let plies = board.stone_count();
        let mut stones = PositionKey::new(board.rules());
        for (cell, side) in board.stones() {
            // After a set-up, the side to move takes the colour that it has in a game this long.
            stones = stones.with(cell, Side::at_ply(plies + usize::from(side != board.to_move())));
        }
        Fingerprint { plies, stones }
    }

    pub fn after(self, cell: Cell) -> Fingerprint {
        Fingerprint {
            plies: self.plies + 1,
            stones: self.stones.with(cell, Side::at_ply(self.plies)),
        }
    }

    fn key(self) -> u64 {
        self.stones.canonical()
    }
}
