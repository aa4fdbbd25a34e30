//! What differs from one run to the next.

use std::hash::{BuildHasher, RandomState};
use std::time::SystemTime;

use vorchess_table::Timestamp;

/// Short enough to type back in, and to pass through tools that read JSON numbers as floating point.
pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

pub(crate) fn now() -> Timestamp {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as Timestamp
}
