//! The transposition table, which threads share without locks.
//!
//! An entry is one atomic word, so it is never torn. Keys are scrambled one to one; the top bits
//! choose a bucket and the entry keeps all the others, so it is never taken for another position's.

mod pages;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use self::pages::Pages;
use crate::{Bounds, Error, Score};

const SCORE_BITS: u32 = 6;
const EFFORT_BITS: u32 = 5;
const DATA_BITS: u32 = 2 * SCORE_BITS + EFFORT_BITS;
const CHECK_BITS: u32 = u64::BITS - DATA_BITS;
/// Added to scores to store them. No score is as low as its negative, so no entry is all zeros.
const SCORE_OFFSET: Score = 1 << (SCORE_BITS - 1);
/// 2^64 over the golden ratio. It is odd, so multiplying by it loses nothing.
const SCRAMBLER: u64 = 0x9E37_79B9_7F4A_7C15;
const BUCKET_BYTES: u64 = 16;
const FEWEST_INDEX_BITS: u32 = 8;

/// What a search found out about a position.
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    #[inline(always)]
    fn field(self, shift: u32, bits: u32) -> u32 {
        (self.0 >> shift) as u32 & ((1 << bits) - 1)
    }

    #[inline(always)]
    fn bounds(self) -> Bounds {
        Bounds {
            at_least: self.field(0, SCORE_BITS) as Score - SCORE_OFFSET,
            at_most: self.field(SCORE_BITS, SCORE_BITS) as Score - SCORE_OFFSET,
        }
    }

    /// The logarithm of the number of nodes that it took.
    #[inline(always)]
    fn effort(self) -> u32 {
        self.field(2 * SCORE_BITS, EFFORT_BITS)
    }
}

pub struct Table {
    pages: Pages,
    multiplier: u64,
    index_bits: u32,
}

impl Table {
    /// The largest table that fits `memory` bytes and is of use for keys of `key_bits`.
    pub fn new(key_bits: u32, memory: u64) -> Result<Table, Error> {
        let needed = Table::fewest_bytes(key_bits);
        if memory < needed {
            return Err(Error::TooLittleMemory { needed });
        }
        let index_bits = (memory / BUCKET_BYTES).ilog2().min(key_bits * 2 / 3);
        let bytes = BUCKET_BYTES << index_bits;
        let pages = Pages::zeroed(bytes).ok_or(Error::OutOfMemory { bytes })?;
        Ok(Table { pages, multiplier: SCRAMBLER << (u64::BITS - key_bits), index_bits })
    }

    /// The size of the smallest table. In a smaller one an entry has no room for the rest of its
    /// key.
    pub fn fewest_bytes(key_bits: u32) -> u64 {
        BUCKET_BYTES << key_bits.saturating_sub(CHECK_BITS).max(FEWEST_INDEX_BITS)
    }

    pub fn clear(&mut self) {
        for word in self.pages.words() {
            word.store(0, Relaxed);
        }
    }

    /// Where the position with this key belongs.
    #[inline(always)]
    pub fn bucket(&self, key: u64) -> Bucket<'_> {
        let scrambled = key.wrapping_mul(self.multiplier);
        let index = (scrambled >> (u64::BITS - self.index_bits)) as usize;
        let slots = &self.pages.words().as_chunks().0[index];
        Bucket { slots, check: scrambled << self.index_bits }
    }
}

/// Two entries: the one that took the most effort, and the latest of the others.
#[derive(Clone, Copy)]
pub struct Bucket<'a> {
    slots: &'a [AtomicU64; 2],
    check: u64,
}

impl Bucket<'_> {
    /// Starts to bring the bucket into the cache.
    #[inline(always)]
    pub fn prefetch(self) {
        inarow_vectors::prefetch(self.slots);
    }

    #[inline(always)]
    fn is_match(self, word: u64) -> bool {
        (word ^ self.check) >> DATA_BITS == 0
    }

    #[inline(always)]
    pub fn get(self) -> Option<Bounds> {
        let costly = self.slots[0].load(Relaxed);
        let recent = self.slots[1].load(Relaxed);
        let word = std::hint::select_unpredictable(self.is_match(costly), costly, recent);
        if self.is_match(word) && word != 0 { Some(Entry(word).bounds()) } else { None }
    }

    #[inline(always)]
    pub fn put(self, bounds: Bounds, nodes: u64) {
        let effort = (nodes | 1).ilog2().min((1 << EFFORT_BITS) - 1);
        let data = (bounds.at_least + SCORE_OFFSET) as u32
            | ((bounds.at_most + SCORE_OFFSET) as u32) << SCORE_BITS
            | effort << (2 * SCORE_BITS);
        let costly = self.slots[0].load(Relaxed);
        let is_lesser = !self.is_match(costly) & (effort < Entry(costly).effort());
        self.slots[usize::from(is_lesser)].store(self.check | u64::from(data), Relaxed);
    }
}
