use std::sync::{Mutex, PoisonError};
use std::thread;

/// The results of `work` on each of `items`, in their order, from up to `threads` threads.
///
/// With one thread nothing is spawned, so this also runs in a browser.
pub fn map_in_parallel<T: Send, R: Send>(
    threads: usize,
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items = Vec::from_iter(items);
    let helpers = threads.min(items.len()).saturating_sub(1);
    if helpers == 0 || cfg!(target_family = "wasm") {
        return items.into_iter().map(work).collect();
    }
    let mut results = Vec::from_iter(items.iter().map(|_| None));
    let queue = Mutex::new(items.into_iter().zip(&mut results));
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || {
        while let Some((item, result)) = next() {
            *result = Some(work(item));
        }
    };
    thread::scope(|scope| {
        for _ in 0..helpers {
            // A thread that the system refuses only makes the work slower.
            let _ = thread::Builder::new().spawn_scoped(scope, drain);
        }
        drain();
    });
    results.into_iter().flatten().collect()
}
