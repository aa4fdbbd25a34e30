//! What the tests in `suite/` are built on: a second model of the rules, and seeded positions.

pub mod random;
pub mod reference;

#[cfg(doctest)]
#[doc = include_str!("../../docs/rust.md")]
struct Manual;
