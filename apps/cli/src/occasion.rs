//! What differs from one run to the next.

use std::hash::{BuildHasher, RandomState};

/// Short enough to type back in, and to pass through tools that read JSON numbers as floating point.
pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}
