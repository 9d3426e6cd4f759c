//! The positions in which fours are known not to win.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use inarow_vectors::Pages;

pub const CACHED_BYTES: u64 = 512 << 10;

/// A table that threads can share. A slot holds a key, with the detours that were allowed in place of
/// its lowest byte.
pub struct DeadEnds {
    slots: Pages<AtomicU64>,
    /// How far a key is shifted to give its slot.
    shift: u32,
}

impl DeadEnds {
    /// An empty table within `bytes`, but with at least two slots.
    pub fn new(bytes: u64) -> DeadEnds {
        let bits = (bytes / size_of::<AtomicU64>() as u64).max(2).ilog2();
        DeadEnds { slots: Pages::from_fn(1 << bits, |_| AtomicU64::new(0)), shift: 64 - bits }
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&*self.slots) as u64
    }

    /// Whether the table is too large for the processor's nearer caches.
    #[inline(always)]
    pub fn is_slow(&self) -> bool {
        self.bytes() > CACHED_BYTES
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        inarow_vectors::prefetch(self.slot(key));
    }

    /// The most detours with which the position has failed.
    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<u8> {
        let slot = self.slot(key).load(Relaxed);
        if slot >> 8 == key & u64::MAX >> 8 { Some(slot as u8) } else { None }
    }

    #[inline(always)]
    pub fn put(&self, key: u64, detours: u8) {
        self.slot(key).store(key << 8 | u64::from(detours), Relaxed);
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.slots[(key >> self.shift) as usize]
    }
}
