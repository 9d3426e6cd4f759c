//! The transposition table, which threads share without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::point::Point;
use crate::score;

/// What a score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtMost,
    AtLeast,
    Exact,
}

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
    pub best: Option<Point>,
}

impl Entry {
    /// Whether the score lies outside the window for certain, or is exact.
    pub fn settles(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::AtMost => self.score <= alpha,
            Bound::AtLeast => self.score >= beta,
            Bound::Exact => true,
        }
    }

    /// The score where it shows an `estimate` to be wrong, and otherwise the estimate.
    pub fn corrects(&self, estimate: i32) -> i32 {
        let is_estimate = self.score.abs() <= score::MOST_ESTIMATE;
        if is_estimate && self.settles(estimate, estimate) { self.score } else { estimate }
    }

    /// Whether it proves a win or a loss, which no deeper search can overturn.
    pub fn is_proof(&self) -> bool {
        score::is_win(self.score) && self.bound != Bound::AtMost
            || score::is_loss(self.score) && self.bound != Bound::AtLeast
    }

    fn pack(self) -> u64 {
        let best = self.best.map_or(0, |point| point.index() as u64 + 1);
        let fields = [self.score as u16, self.depth as u16, self.bound as u16 + 1];
        fields.into_iter().fold(best, |packed, field| packed << 16 | u64::from(field))
    }

    fn unpack(packed: u64) -> Option<Entry> {
        let bounds = [None, Some(Bound::AtMost), Some(Bound::AtLeast), Some(Bound::Exact)];
        Some(Entry {
            bound: bounds[packed as usize & 3]?,
            depth: i32::from((packed >> 16) as i16),
            score: i32::from((packed >> 32) as i16),
            best: ((packed >> 48) as usize).checked_sub(1).map(Point::from_index),
        })
    }
}

/// An entry with its whole key, since proofs are read from here. The key is stored mixed with the
/// entry, so that a slot which two threads wrote at once matches no key.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    entry: AtomicU64,
}

pub struct Table(Vec<Slot>);

impl Table {
    pub const ENTRY_BYTES: u64 = size_of::<Slot>() as u64;

    /// An empty table within `bytes`, but with at least one slot.
    pub fn new(bytes: u64) -> Table {
        Table((0..(bytes / Table::ENTRY_BYTES).max(1)).map(|_| Slot::default()).collect())
    }

    pub fn bytes(&self) -> u64 {
        self.0.len() as u64 * Table::ENTRY_BYTES
    }

    /// Starts to bring the slot for this key into the cache.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        inarow_vectors::prefetch(self.slot(key));
    }

    /// What is known of the position with this key, `ply` moves from the root.
    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let slot = self.slot(key);
        let packed = slot.entry.load(Relaxed);
        if slot.check.load(Relaxed) ^ packed != key {
            return None;
        }
        let entry = Entry::unpack(packed)?;
        Some(Entry { score: score::seen_from_earlier(entry.score, ply as i32), ..entry })
    }

    /// Stores an entry. A proof outlasts later guesses, since the moves that carry it out need it.
    pub fn put(&self, key: u64, ply: usize, entry: Entry) {
        if !entry.is_proof() && self.get(key, ply).is_some_and(|old| old.is_proof()) {
            return;
        }
        let score = score::seen_from_earlier(entry.score, -(ply as i32));
        let slot = self.slot(key);
        let packed = Entry { score, ..entry }.pack();
        slot.check.store(key ^ packed, Relaxed);
        slot.entry.store(packed, Relaxed);
    }

    fn slot(&self, key: u64) -> &Slot {
        &self.0[((u128::from(key) * self.0.len() as u128) >> 64) as usize]
    }
}
