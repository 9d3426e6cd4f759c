use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use crate::Result;

/// What the application does for a plugin. Any thread may use it during a call.
pub trait Host: Sync {
    /// Whether the time is up or the answer is no longer wanted. Ask about every millisecond.
    fn should_stop(&self) -> bool;

    /// Adds a line to the plugin's log.
    fn log(&self, line: &str);

    /// What this plugin has stored for the rules of the current call.
    fn store(&self) -> &dyn Store;

    /// English `text` in the user's language. With a plural and a count, the form that goes with
    /// the count. [`translate!`](crate::translate) is the handier way to call it.
    fn translate(&self, text: &str, plural: Option<(&str, u64)>) -> String {
        english(text, plural).to_owned()
    }
}

pub(crate) fn english<'a>(text: &'a str, plural: Option<(&'a str, u64)>) -> &'a str {
    match plural {
        Some((plural, count)) if count != 1 => plural,
        _ => text,
    }
}

/// Keys and values that outlive the process, private to one plugin and one set of rules.
///
/// It can be read in any call that concerns a game, and written only while
/// [learning](crate::Learning). The user may clear it between any two calls, or import entries, of
/// which those with a new key are added. So let a key name what it holds, prefer UTF-8, which is
/// exported readably, and pass over what you cannot read.
pub trait Store {
    /// Changes whenever the contents do, except by this instance's own successful writes.
    /// Whatever was cached under another generation is stale.
    fn generation(&self) -> u64;

    /// The value of `key`.
    fn get(&self, key: &[u8]) -> Option<Vec<u8>>;

    /// The keys that start with `prefix` and their values, in the order of the keys.
    fn scan(&self, prefix: &[u8]) -> Vec<(Vec<u8>, Vec<u8>)>;

    /// Sets the value of `key`.
    ///
    /// # Errors
    ///
    /// Outside learning, or past the limits that `InarowStore` states.
    fn put(&self, key: &[u8], value: &[u8]) -> Result<()>;

    /// Removes `key`, if it is there.
    ///
    /// # Errors
    ///
    /// As for [`put`](Store::put).
    fn remove(&self, key: &[u8]) -> Result<()>;
}

/// A host for a plugin's own tests and tools, with a store in memory.
#[derive(Debug, Default)]
pub struct LocalHost {
    deadline: Option<Instant>,
    entries: Mutex<BTreeMap<Vec<u8>, Vec<u8>>>,
    generation: AtomicU64,
}

impl LocalHost {
    /// A host that asks to stop from `deadline` on. The default one never does.
    pub fn until(deadline: Instant) -> LocalHost {
        LocalHost { deadline: Some(deadline), ..LocalHost::default() }
    }

    /// Empties the store, as the user can.
    pub fn clear(&self) {
        self.entries().clear();
        self.generation.fetch_add(1, Ordering::Relaxed);
    }

    fn entries(&self) -> MutexGuard<'_, BTreeMap<Vec<u8>, Vec<u8>>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host for LocalHost {
    fn should_stop(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    fn log(&self, _line: &str) {}

    fn store(&self) -> &dyn Store {
        self
    }
}

impl Store for LocalHost {
    fn generation(&self) -> u64 {
        self.generation.load(Ordering::Relaxed)
    }

    fn get(&self, key: &[u8]) -> Option<Vec<u8>> {
        self.entries().get(key).cloned()
    }

    fn scan(&self, prefix: &[u8]) -> Vec<(Vec<u8>, Vec<u8>)> {
        self.entries()
            .range(prefix.to_vec()..)
            .take_while(|(key, _)| key.starts_with(prefix))
            .map(|(key, value)| (key.clone(), value.clone()))
            .collect()
    }

    fn put(&self, key: &[u8], value: &[u8]) -> Result<()> {
        self.entries().insert(key.to_vec(), value.to_vec());
        Ok(())
    }

    fn remove(&self, key: &[u8]) -> Result<()> {
        self.entries().remove(key);
        Ok(())
    }
}
