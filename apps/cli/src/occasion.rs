//! What differs from one run to the next: chance and the date.

use std::hash::{BuildHasher, RandomState};
use std::time::SystemTime;

/// Short enough to type back in, and to pass through tools that read JSON numbers as floating point.
pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// Such as `2026-05-03`, in UTC.
pub(crate) fn today() -> String {
    let now = humantime::format_rfc3339(SystemTime::now().max(SystemTime::UNIX_EPOCH));
    now.to_string().chars().take_while(|&c| c != 'T').collect()
}
