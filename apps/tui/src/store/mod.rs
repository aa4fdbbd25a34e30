//! What the app keeps on disk.

mod files;
mod preferences;

pub(crate) use files::{Accounts, Session, Store, create, read_text};
pub(crate) use preferences::{Pieces, Preferences, clock_name};
