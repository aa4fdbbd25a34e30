//! What the app keeps on disk.

mod files;
mod preferences;
mod saved_game;

pub(crate) use files::{Session, Store};
pub(crate) use preferences::{Pieces, Preferences, clock_name};
pub(crate) use saved_game::SavedGame;
