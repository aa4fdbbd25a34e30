//! What the app keeps on disk.

mod files;
mod preferences;

pub(crate) use files::{Session, Store};
pub(crate) use preferences::{Pieces, Preferences, clock_name};
