//! The transposition table, which threads share without locks.
//!
//! Keys are scrambled one to one; the top bits choose a bucket and the entry keeps all the others, so
//! it is never taken for another position's. For keys of 64 bits an entry is one atomic word, and so
//! is never torn. Longer keys need a second word, which is stored mixed with the first, so that an
//! entry that two threads wrote at once matches no key.

use std::marker::PhantomData;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use inarow_vectors::{Pages, Word};

use crate::{Bounds, Error, Score};

const EFFORT_BITS: u32 = 5;
/// 2^128 over the golden ratio. Both halves are odd, so multiplying by it loses nothing.
const SCRAMBLER: u128 = 0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835;
const FEWEST_INDEX_BITS: u32 = 8;

/// The first word of an entry, whose low bits hold what a search found out.
#[derive(Clone, Copy)]
struct Entry<W>(u64, PhantomData<W>);

impl<W: Word> Entry<W> {
    const IS_LONG: bool = W::BITS > u64::BITS;
    /// A score is at most half the number of cells, either way.
    const SCORE_BITS: u32 = W::BITS.ilog2();
    const DATA_BITS: u32 = 2 * Self::SCORE_BITS + EFFORT_BITS;
    /// Added to scores to store them. No score is as low as its negative, so no entry is all zeros.
    const SCORE_OFFSET: Score = 1 << (Self::SCORE_BITS - 1);

    #[inline(always)]
    fn of(word: u64) -> Self {
        Entry(word, PhantomData)
    }

    #[inline(always)]
    fn data(bounds: Bounds, effort: u32) -> u64 {
        let data = (bounds.at_least + Self::SCORE_OFFSET) as u32
            | ((bounds.at_most + Self::SCORE_OFFSET) as u32) << Self::SCORE_BITS
            | effort << (2 * Self::SCORE_BITS);
        data.into()
    }

    #[inline(always)]
    fn field(self, shift: u32, bits: u32) -> u32 {
        (self.0 >> shift) as u32 & ((1 << bits) - 1)
    }

    #[inline(always)]
    fn bounds(self) -> Bounds {
        let score = |shift| self.field(shift, Self::SCORE_BITS) as Score - Self::SCORE_OFFSET;
        Bounds { at_least: score(0), at_most: score(Self::SCORE_BITS) }
    }

    /// The logarithm of the number of nodes that it took.
    #[inline(always)]
    fn effort(self) -> u32 {
        self.field(2 * Self::SCORE_BITS, EFFORT_BITS)
    }
}

pub struct Table<W> {
    pages: Pages<AtomicU64>,
    multiplier: u128,
    index_bits: u32,
    word: PhantomData<W>,
}

impl<W: Word> Table<W> {
    const BUCKET_BYTES: u64 = 2 * size_of::<W>() as u64;
    const BUCKET_WORDS: usize = Self::BUCKET_BYTES as usize / size_of::<u64>();

    /// The largest table that fits `memory` bytes and is of use for keys of `key_bits`.
    pub fn new(key_bits: u32, memory: u64) -> Result<Table<W>, Error> {
        let needed = Self::fewest_bytes(key_bits);
        if memory < needed {
            return Err(Error::TooLittleMemory { needed });
        }
        let index_bits = (memory / Self::BUCKET_BYTES).ilog2().min(key_bits * 2 / 3);
        let bytes = Self::BUCKET_BYTES << index_bits;
        let pages =
            Pages::zeroed(Self::BUCKET_WORDS << index_bits).ok_or(Error::OutOfMemory { bytes })?;
        let multiplier = (SCRAMBLER >> (u128::BITS - W::BITS)) << (W::BITS - key_bits);
        Ok(Table { pages, multiplier, index_bits, word: PhantomData })
    }

    /// The size of the smallest table. In a smaller one an entry has no room for the rest of its
    /// key.
    pub fn fewest_bytes(key_bits: u32) -> u64 {
        let check_bits = W::BITS - Entry::<W>::DATA_BITS;
        Self::BUCKET_BYTES << key_bits.saturating_sub(check_bits).max(FEWEST_INDEX_BITS)
    }

    pub fn clear(&mut self) {
        for word in self.pages.iter() {
            word.store(0, Relaxed);
        }
    }

    /// Where the position with this key belongs.
    #[inline(always)]
    pub fn bucket(&self, key: W) -> Bucket<'_, W> {
        let scrambled = self.multiplier.wrapping_mul(key.into());
        let (index, check, rest) = if Entry::<W>::IS_LONG {
            let check = scrambled << self.index_bits;
            let index = (scrambled >> u64::BITS) as u64 >> (u64::BITS - self.index_bits);
            let first = (check >> u64::BITS) as u64 & u64::MAX << Entry::<W>::DATA_BITS;
            (index, first, (check >> Entry::<W>::DATA_BITS) as u64)
        } else {
            let scrambled = scrambled as u64;
            (scrambled >> (u64::BITS - self.index_bits), scrambled << self.index_bits, 0)
        };
        let slots = &self.pages[index as usize * Self::BUCKET_WORDS..][..Self::BUCKET_WORDS];
        Bucket { slots, check, rest, word: PhantomData }
    }
}

/// Two entries: the one that took the most effort, and the latest of the others.
#[derive(Clone, Copy)]
pub struct Bucket<'a, W> {
    /// The first word of each entry, and then any second ones.
    slots: &'a [AtomicU64],
    /// The bits of the key that go in the first word, and in the second.
    check: u64,
    rest: u64,
    word: PhantomData<W>,
}

impl<W: Word> Bucket<'_, W> {
    /// Starts to bring the bucket into the cache.
    #[inline(always)]
    pub fn prefetch(self) {
        inarow_vectors::prefetch(&self.slots[0]);
    }

    /// The first word of an entry, and whether the entry is this position's.
    #[inline(always)]
    fn read(self, slot: usize) -> (u64, bool) {
        let word = self.slots[slot].load(Relaxed);
        let has_rest =
            !Entry::<W>::IS_LONG || self.slots[2 + slot].load(Relaxed) ^ word == self.rest;
        (word, ((word ^ self.check) >> Entry::<W>::DATA_BITS == 0) & has_rest)
    }

    #[inline(always)]
    pub fn get(self) -> Option<Bounds> {
        let (costly, is_costly) = self.read(0);
        let (recent, is_recent) = self.read(1);
        let word = std::hint::select_unpredictable(is_costly, costly, recent);
        if (is_costly | is_recent) && word != 0 {
            Some(Entry::<W>::of(word).bounds())
        } else {
            None
        }
    }

    #[inline(always)]
    pub fn put(self, bounds: Bounds, nodes: u64) {
        let effort = (nodes | 1).ilog2().min((1 << EFFORT_BITS) - 1);
        let (costly, is_costly) = self.read(0);
        let slot = usize::from(!is_costly & (effort < Entry::<W>::of(costly).effort()));
        let word = self.check | Entry::<W>::data(bounds, effort);
        self.slots[slot].store(word, Relaxed);
        if Entry::<W>::IS_LONG {
            self.slots[2 + slot].store(word ^ self.rest, Relaxed);
        }
    }
}
