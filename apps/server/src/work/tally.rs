use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

/// How much of something each key holds just now.
pub(crate) struct Tally<K>(Arc<Shared<K>>);

struct Shared<K> {
    counts: Mutex<Counts<K>>,
    released: Notify,
}

struct Counts<K> {
    by_key: HashMap<K, usize>,
    total: usize,
}

/// An amount that counts until this is dropped.
pub(crate) struct Counted<K: Copy + Eq + Hash> {
    shared: Arc<Shared<K>>,
    key: K,
    amount: usize,
}

impl<K> Default for Tally<K> {
    fn default() -> Tally<K> {
        let counts = Mutex::new(Counts { by_key: HashMap::new(), total: 0 });
        Tally(Arc::new(Shared { counts, released: Notify::new() }))
    }
}

impl<K> Shared<K> {
    fn counts(&self) -> MutexGuard<'_, Counts<K>> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: Copy + Eq + Hash> Tally<K> {
    pub(crate) fn total(&self) -> usize {
        self.0.counts().total
    }

    pub(crate) fn of(&self, key: K) -> usize {
        self.0.counts().by_key.get(&key).copied().unwrap_or(0)
    }

    /// Counts `amount` if `admit` passes what the key holds so far, and what all keys do.
    pub(crate) fn add<E>(
        &self,
        key: K,
        amount: usize,
        admit: impl FnOnce(usize, usize) -> Result<(), E>,
    ) -> Result<Counted<K>, E> {
        let mut counts = self.0.counts();
        admit(counts.by_key.get(&key).copied().unwrap_or(0), counts.total)?;
        *counts.by_key.entry(key).or_default() += amount;
        counts.total += amount;
        Ok(Counted { shared: self.0.clone(), key, amount })
    }

    /// Resolves once `key` holds less than `limit`.
    pub(crate) async fn below(&self, key: K, limit: usize) {
        loop {
            let released = self.0.released.notified();
            if self.of(key) < limit {
                return;
            }
            released.await;
        }
    }
}

impl<K: Copy + Eq + Hash> Drop for Counted<K> {
    fn drop(&mut self) {
        let mut counts = self.shared.counts();
        counts.total -= self.amount;
        let left = counts.by_key.remove(&self.key).unwrap_or(0) - self.amount;
        if left > 0 {
            counts.by_key.insert(self.key, left);
        }
        drop(counts);
        self.shared.released.notify_waiters();
    }
}
