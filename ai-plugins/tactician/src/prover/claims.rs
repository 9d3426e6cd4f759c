//! The positions that some thread is searching, so that the others can take different ones first.
//! It is only a hint, so races do no harm.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const SLOTS: usize = 1024;

/// With one thread it has no slots, and costs nothing.
pub struct Claims(Vec<AtomicU64>);

impl Claims {
    pub fn for_threads(threads: u32) -> Claims {
        Claims((0..if threads > 1 { SLOTS } else { 0 }).map(|_| AtomicU64::new(0)).collect())
    }

    pub fn claim(&self, key: u64) {
        if let Some(slot) = self.slot(key) {
            slot.store(key, Relaxed);
        }
    }

    pub fn release(&self, key: u64) {
        if let Some(slot) = self.slot(key) {
            slot.store(0, Relaxed);
        }
    }

    pub fn is_claimed(&self, key: u64) -> bool {
        self.slot(key).is_some_and(|slot| slot.load(Relaxed) == key)
    }

    fn slot(&self, key: u64) -> Option<&AtomicU64> {
        self.0.get(key as usize % SLOTS)
    }
}
