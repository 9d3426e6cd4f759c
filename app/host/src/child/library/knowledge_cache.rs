use std::collections::BTreeMap;
use std::ops::Bound;

use ai_api::abi::{INAROW_STORE_MAX_ENTRY, INAROW_STORE_MAX_WRITTEN};
use inarow_store::{Change, Entry};

/// The bytes counted for each change, so that a great many tiny ones also fit in a frame.
const CHANGE_OVERHEAD_BYTES: usize = 8;

/// The child's copy of its plugin's knowledge. Reading it costs no round trip.
#[derive(Default)]
pub struct KnowledgeCache {
    entries: BTreeMap<Vec<u8>, Vec<u8>>,
    generation: u64,
    /// The changes so far, while the plugin may write.
    journal: Option<Journal>,
}

#[derive(Default)]
struct Journal {
    changes: Vec<Change>,
    bytes: usize,
}

impl KnowledgeCache {
    pub fn load(&mut self, replace: bool, entries: Vec<Entry>) {
        if replace {
            self.entries.clear();
        }
        self.entries.extend(entries);
        self.generation += 1;
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn get(&self, key: &[u8]) -> Option<&Vec<u8>> {
        self.entries.get(key)
    }

    pub fn scan(&self, prefix: &[u8]) -> impl Iterator<Item = (&Vec<u8>, &Vec<u8>)> {
        let from = self.entries.range::<[u8], _>((Bound::Included(prefix), Bound::Unbounded));
        from.take_while(move |(key, _)| key.starts_with(prefix))
    }

    pub fn allow_writes(&mut self) {
        self.journal = Some(Journal::default());
    }

    /// Ends the time for writing. Nothing is rolled back, since a failed call ends the child.
    pub fn take_changes(&mut self) -> Vec<Change> {
        self.journal.take().unwrap_or_default().changes
    }

    /// Sets or removes a key, and says whether that was allowed.
    pub fn write(&mut self, key: &[u8], value: Option<&[u8]>) -> bool {
        let Some(journal) = &mut self.journal else { return false };
        let size = key.len() + value.map_or(0, <[u8]>::len);
        let total = journal.bytes + size + CHANGE_OVERHEAD_BYTES;
        if size > INAROW_STORE_MAX_ENTRY as usize || total > INAROW_STORE_MAX_WRITTEN as usize {
            return false;
        }
        journal.bytes = total;
        journal.changes.push((key.to_vec(), value.map(<[u8]>::to_vec)));
        match value {
            Some(value) => self.entries.insert(key.to_vec(), value.to_vec()),
            None => self.entries.remove(key),
        };
        true
    }
}
