//! The most appealing moves of each position, kept so that each deeper search need not rate all the
//! cells again. Threads share them without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use inarow_vectors::Pages;

use crate::point::{GRID_AREA, Point};
use crate::slot::by_key;

/// So many moves, and the appeal of the next, fill a line of the cache with the key.
const MOVES: usize = 13;
/// A move that falls further short of the best is seldom searched.
const MOST_SHORTFALL: i32 = 1000;
const WORDS: usize = MOVES / 2 + 1;

/// A move's appeal above its index, so that plain numbers can be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rated(i32);

impl Rated {
    /// Less than any move.
    pub const NONE: Rated = Rated(i32::MIN);

    #[inline(always)]
    pub fn new(point: Point, appeal: i32) -> Rated {
        Rated(appeal * GRID_AREA as i32 + point.index() as i32)
    }

    #[inline(always)]
    pub fn point(self) -> Point {
        Point::from_index(self.0 as usize)
    }

    #[inline(always)]
    pub fn appeal(self) -> i32 {
        self.0.div_euclid(GRID_AREA as i32)
    }
}

#[derive(Clone, Copy)]
pub struct Shortlist {
    /// In no order, and filled up with [`Rated::NONE`].
    moves: [Rated; MOVES],
    /// The best of the moves that are left out.
    pub next: Rated,
}

impl Shortlist {
    /// The best of `rated`, which is left in another order.
    pub fn of(rated: &mut [Rated]) -> Shortlist {
        let best = rated.iter().copied().max().unwrap_or(Rated::NONE);
        let least = Rated(best.0.saturating_sub(MOST_SHORTFALL * GRID_AREA as i32));
        let mut next = rated
            .iter()
            .map(|&one| if one < least { one } else { Rated::NONE })
            .max()
            .unwrap_or(Rated::NONE);
        let mut count = 0;
        for index in 0..rated.len() {
            let one = rated[index];
            rated[count] = one;
            count += usize::from(one >= least);
        }
        if count > MOVES {
            next = *rated[..count].select_nth_unstable_by(MOVES, |a, b| b.cmp(a)).1;
        }
        let moves =
            std::array::from_fn(|index| if index < count { rated[index] } else { Rated::NONE });
        Shortlist { moves, next }
    }

    pub fn moves(&self) -> impl Iterator<Item = Rated> {
        self.moves.into_iter().take_while(|&rated| rated != Rated::NONE)
    }
}

/// The key is stored mixed with all the words, so that a slot which two threads wrote at once matches
/// no key.
#[derive(Default)]
#[repr(align(64))]
struct Slot {
    check: AtomicU64,
    words: [AtomicU64; WORDS],
}

pub struct Shortlists(Pages<Slot>);

impl Shortlists {
    /// An empty table within `bytes`, but with at least one slot.
    pub fn new(bytes: u64) -> Shortlists {
        Shortlists(Pages::from_fn((bytes as usize / size_of::<Slot>()).max(1), |_| Slot::default()))
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        inarow_vectors::prefetch(self.slot(key));
    }

    pub fn get(&self, key: u64) -> Option<Shortlist> {
        let slot = self.slot(key);
        let words = slot.words.each_ref().map(|word| word.load(Relaxed));
        if slot.check.load(Relaxed) != Shortlists::check(key, words) {
            return None;
        }
        let rated = |index: usize| Rated((words[index / 2] >> (index % 2 * 32)) as i32);
        Some(Shortlist { moves: std::array::from_fn(rated), next: rated(MOVES) })
    }

    pub fn put(&self, key: u64, shortlist: &Shortlist) {
        let half = |index: usize| {
            u64::from(shortlist.moves.get(index).unwrap_or(&shortlist.next).0 as u32)
        };
        let words = std::array::from_fn(|word| half(2 * word) | half(2 * word + 1) << 32);
        let slot = self.slot(key);
        slot.check.store(Shortlists::check(key, words), Relaxed);
        for (place, word) in slot.words.iter().zip(words) {
            place.store(word, Relaxed);
        }
    }

    /// The key is inverted, so that the empty board's does not match an empty slot.
    fn check(key: u64, words: [u64; WORDS]) -> u64 {
        words.into_iter().fold(!key, |check, word| check.rotate_left(7) ^ word)
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &Slot {
        by_key(&self.0, key)
    }
}
