use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Shared values by key. One that is in use is never evicted, so a key has one value at a time.
pub(crate) struct Cache<K, V>(Mutex<HashMap<K, Arc<V>>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Cache<K, V> {
        Cache(Mutex::default())
    }
}

impl<K: Clone + Eq + Hash, V> Cache<K, V> {
    fn map(&self) -> MutexGuard<'_, HashMap<K, Arc<V>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn len(&self) -> usize {
        self.map().len()
    }

    pub(crate) fn get<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Option<Arc<V>>
    where
        K: Borrow<Q>,
    {
        self.map().get(key).cloned()
    }

    pub(crate) fn get_or_insert(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        self.map().entry(key).or_insert_with(|| Arc::new(make())).clone()
    }

    pub(crate) fn keys_where(&self, test: impl Fn(&V) -> bool) -> Vec<K> {
        self.map().iter().filter(|(_, value)| test(value)).map(|(key, _)| key.clone()).collect()
    }

    /// Forgets the values that are spent, and that nobody is using.
    pub(crate) fn evict(&self, is_spent: impl Fn(&V) -> bool) {
        let goes = |_: &K, value: &mut Arc<V>| Arc::strong_count(value) == 1 && is_spent(value);
        // They are freed once the lock is let go.
        let _gone: Vec<_> = self.map().extract_if(goes).collect();
    }
}
