//! What the search for threats knows of each position. Threads share it without locks.

use inarow_vectors::Pages;

use crate::point::Point;
use crate::slot::{Slot, by_key};

/// How a position stands for the attacker.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// Won within so many plies, with this attack or against this longest defence. Without a move,
    /// fours win.
    Won {
        plies: u32,
        best: Option<Point>,
    },
    /// Its proof number: a guess at the work that a proof would take.
    Open(f32),
    Failed,
}

impl Standing {
    pub fn number(self) -> f32 {
        match self {
            Standing::Won { .. } => 0.0,
            Standing::Open(number) => number,
            Standing::Failed => f32::INFINITY,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub standing: Standing,
    /// The binary digits of the count of nodes that went into it.
    pub work: u8,
    /// The round that wrote it. Only a win outlasts its round.
    pub round: u8,
}

impl Entry {
    fn pack(self) -> u64 {
        let (kind, value) = match self.standing {
            Standing::Won { plies, best } => {
                (1, plies << 16 | best.unwrap_or(Point::NOWHERE).index() as u32)
            }
            Standing::Open(number) => (2, number.to_bits()),
            Standing::Failed => (3, 0),
        };
        u64::from(value) << 32 | u64::from(u32::from_le_bytes([kind, self.work, self.round, 0]))
    }

    fn unpack(packed: u64) -> Option<Entry> {
        let [kind, work, round, _] = (packed as u32).to_le_bytes();
        let value = (packed >> 32) as u32;
        let best = Some(Point::from_index(value as usize)).filter(|&best| best != Point::NOWHERE);
        let standing = match kind {
            1 => Standing::Won { plies: value >> 16, best },
            2 => Standing::Open(f32::from_bits(value)),
            3 => Standing::Failed,
            _ => return None,
        };
        Some(Entry { standing, work, round })
    }

    fn is_win(self) -> bool {
        matches!(self.standing, Standing::Won { .. })
    }
}

/// The key and the entry of a slot, unless it is empty.
fn read(slot: &Slot) -> Option<(u64, Entry)> {
    let (key, packed) = slot.load();
    Some((key, Entry::unpack(packed)?))
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub struct Table(Pages<Bucket>);

impl Table {
    /// An empty table within `bytes`, but with at least one bucket.
    pub fn new(bytes: u64) -> Table {
        Table(Pages::from_fn((bytes as usize / size_of::<Bucket>()).max(1), |_| Bucket::default()))
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&*self.0) as u64
    }

    /// A table of another size, with as much of this one as fits.
    pub fn resized(&self, bytes: u64) -> Table {
        let table = Table::new(bytes);
        for (key, entry) in self.0.iter().flat_map(|bucket| &bucket.0).filter_map(read) {
            table.put(key, entry);
        }
        table
    }

    pub fn prefetch(&self, key: u64) {
        inarow_vectors::prefetch(self.bucket(key));
    }

    pub fn get(&self, key: u64, round: u8) -> Option<Entry> {
        let (_, entry) = self.bucket(key).iter().filter_map(read).find(|&(own, _)| own == key)?;
        if entry.round == round || entry.is_win() { Some(entry) } else { None }
    }

    /// Stores an entry, in place of the one that would be the least work to find again.
    pub fn put(&self, key: u64, entry: Entry) {
        let worth = |slot: &&Slot| match read(slot) {
            Some((own, _)) if own == key => 0,
            None => 1,
            Some((_, old)) if old.is_win() => 8 + old.work,
            Some((_, old)) if old.round == entry.round => 3 + old.work,
            Some(_) => 2,
        };
        let Some(slot) = self.bucket(key).iter().min_by_key(worth) else { return };
        // Another thread may have finished a proof meanwhile.
        if read(slot).is_some_and(|(own, old)| own == key && old.is_win() && !entry.is_win()) {
            return;
        }
        slot.store(key, entry.pack());
    }

    fn bucket(&self, key: u64) -> &[Slot; 4] {
        &by_key(&self.0, key).0
    }
}
