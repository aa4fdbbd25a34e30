//! The crate, through its public API.

mod brute_force;
mod changes;
mod entry_list;
mod round_robin;
mod sheets;
#[cfg(feature = "spreadsheets")]
mod spreadsheets;
mod standings;
mod stored;
mod support;
mod swiss;
