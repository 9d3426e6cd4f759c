//! The transposition table, which threads share without locks.

use inarow_vectors::Pages;

use super::selectivity::PLY;
use crate::point::Point;
use crate::score;
use crate::slot::{Slot, by_key};
use crate::tactics::Danger;

/// The table tells apart this many moves of a game, the latest ones.
const AGES: u8 = 16;
/// How much depth an entry is worth less for each move that has been played since.
const DEPTH_AN_AGE: i32 = 2 * PLY;
const DEPTH_OF_PROOF: i32 = 8 * PLY;

/// What a score says of the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Nothing, since the position has only been looked at.
    Unsearched,
    AtMost,
    AtLeast,
    Exact,
}

/// What is known of a position in which neither side can make a five. It is often enough to answer
/// for the position without playing the move that leads to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub estimate: i32,
    pub danger: Danger,
    /// Whether a win by fours has been looked for.
    pub has_tried_fours: bool,
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
    pub best: Option<Point>,
}

impl Entry {
    pub fn unsearched(estimate: i32, danger: Danger) -> Entry {
        Entry {
            estimate,
            danger,
            has_tried_fours: false,
            score: 0,
            bound: Bound::Unsearched,
            depth: 0,
            best: None,
        }
    }

    /// Whether the score lies outside the window for certain, or is exact.
    pub fn settles(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::Unsearched => false,
            Bound::AtMost => self.score <= alpha,
            Bound::AtLeast => self.score >= beta,
            Bound::Exact => true,
        }
    }

    /// The score where it shows the estimate to be wrong, and otherwise the estimate.
    pub fn belief(&self) -> i32 {
        let is_estimate = self.score.abs() <= score::MOST_ESTIMATE;
        if is_estimate && self.settles(self.estimate, self.estimate) {
            self.score
        } else {
            self.estimate
        }
    }

    /// Whether it proves a win or a loss, which no deeper search can overturn.
    pub fn is_proof(&self) -> bool {
        score::is_win(self.score) && self.bound != Bound::AtMost
            || score::is_loss(self.score) && self.bound != Bound::AtLeast
    }

    #[inline(always)]
    fn pack(self, age: u8) -> Packed {
        let fields = [
            (self.score as u64, 16),
            (self.estimate.clamp(-score::MOST_ESTIMATE, score::MOST_ESTIMATE) as u64, 14),
            (self.depth.clamp(0, 0x1fff) as u64, 13),
            (self.best.unwrap_or(Point::NOWHERE).index() as u64, 10),
            (self.bound as u64, 2),
            (self.danger as u64, 2),
            (self.has_tried_fours.into(), 1),
            (age.into(), 6),
        ];
        Packed(
            fields
                .into_iter()
                .fold(0, |packed, (field, bits)| packed << bits | field & ((1 << bits) - 1)),
        )
    }
}

/// An entry and its age, in one word.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline(always)]
    fn unpack(self) -> Entry {
        let Packed(word) = self;
        let best = Point::from_index((word >> 11) as usize);
        Entry {
            score: (word as i64 >> 48) as i32,
            estimate: ((word << 16) as i64 >> 50) as i32,
            depth: (word >> 21 & 0x1fff) as i32,
            best: if best == Point::NOWHERE { None } else { Some(best) },
            bound: [Bound::Unsearched, Bound::AtMost, Bound::AtLeast, Bound::Exact]
                [(word >> 9 & 3) as usize],
            danger: [Danger::None, Danger::FourThree, Danger::OpenFour, Danger::None]
                [(word >> 7 & 3) as usize],
            has_tried_fours: word >> 6 & 1 == 1,
        }
    }

    /// How much it would be missed. An empty slot is worth the least.
    #[inline(always)]
    fn worth(self, age: u8) -> i32 {
        let Entry { depth, score, .. } = self.unpack();
        let moves_since = age.wrapping_sub(self.0 as u8) % AGES;
        let proof = if score::is_win(score.abs()) && depth > 0 { DEPTH_OF_PROOF } else { 0 };
        if self.0 == 0 { i32::MIN } else { depth + proof - DEPTH_AN_AGE * i32::from(moves_since) }
    }
}

/// The slot's entry, and whether it has this key.
#[inline(always)]
fn read(slot: &Slot, key: u64) -> (Packed, bool) {
    let (own, packed) = slot.load();
    (Packed(packed), own == key)
}

#[derive(Default)]
#[repr(align(32))]
struct Bucket([Slot; 2]);

pub struct Table {
    buckets: Pages<Bucket>,
    age: u8,
}

impl Table {
    pub const ENTRY_BYTES: u64 = size_of::<Slot>() as u64;

    /// An empty table within `bytes`, but with at least one bucket.
    pub fn new(bytes: u64) -> Table {
        let buckets = (bytes / size_of::<Bucket>() as u64).max(1);
        Table { buckets: Pages::from_fn(buckets as usize, |_| Bucket::default()), age: 0 }
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&*self.buckets) as u64
    }

    /// Makes what it holds give way to the next search's entries.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// Starts to bring the bucket for this key into the cache.
    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        inarow_vectors::prefetch(self.bucket(key));
    }

    /// What is known of the position with this key, `ply` moves from the root.
    #[inline(always)]
    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let [(first, is_first), (second, is_second)] =
            self.bucket(key).each_ref().map(|slot| read(slot, key));
        let packed = if is_first { first } else { second };
        if !(is_first || is_second) || packed.0 == 0 {
            return None;
        }
        let entry = packed.unpack();
        Some(Entry { score: score::seen_from_earlier(entry.score, ply as i32), ..entry })
    }

    /// Stores an entry. A proof outlasts later guesses, since the moves that carry it out need it.
    #[inline(always)]
    pub fn put(&self, key: u64, ply: usize, entry: Entry) {
        let slots = self.bucket(key);
        let [(first, is_first), (second, is_second)] = slots.each_ref().map(|slot| read(slot, key));
        let takes_first = is_first || !is_second && first.worth(self.age) < second.worth(self.age);
        let old = if takes_first { first } else { second };
        if (is_first || is_second) && old.unpack().is_proof() && !entry.is_proof() {
            return;
        }
        let score = score::seen_from_earlier(entry.score, -(ply as i32));
        let Packed(packed) = Entry { score, ..entry }.pack(self.age);
        slots[usize::from(!takes_first)].store(key, packed);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[Slot; 2] {
        &by_key(&self.buckets, key).0
    }
}
