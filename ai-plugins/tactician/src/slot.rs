//! A place in a table that threads share without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// An entry with its whole key, since proofs are read from here. The key is stored mixed with the
/// entry, so that a slot which two threads wrote at once matches no key.
#[derive(Default)]
pub struct Slot {
    check: AtomicU64,
    entry: AtomicU64,
}

impl Slot {
    /// The key and the entry. Both are zero in an empty slot.
    #[inline(always)]
    pub fn load(&self) -> (u64, u64) {
        let entry = self.entry.load(Relaxed);
        (self.check.load(Relaxed) ^ entry, entry)
    }

    #[inline(always)]
    pub fn store(&self, key: u64, entry: u64) {
        self.check.store(key ^ entry, Relaxed);
        self.entry.store(entry, Relaxed);
    }
}

/// The item of a table of any length that `key` belongs to.
#[inline(always)]
pub fn by_key<T>(items: &[T], key: u64) -> &T {
    &items[((u128::from(key) * items.len() as u128) >> 64) as usize]
}
