//! The solved endings in the user's data folder.

use std::sync::{Arc, LazyLock};

use miette::Result;
use vorchess_core::Position;
use vorchess_endgame::{Ending, Tablebase};
use vorchess_engine::Engine;
use vorchess_saves::Endgames;

use crate::files::data_folder;
use crate::output::note;

pub(crate) fn folder() -> Result<Endgames> {
    Ok(Endgames::within(&data_folder()?, |error| note!("warning: {error}")))
}

/// The tables that every engine of this process shares.
pub(crate) fn shared() -> Arc<Tablebase> {
    static SHARED: LazyLock<Arc<Tablebase>> =
        LazyLock::new(|| Arc::new(folder().map(|folder| folder.tablebase()).unwrap_or_default()));
    SHARED.clone()
}

/// Solves the ending of `position` for this run, if it is a small one that has not been built.
pub(crate) fn prepare(position: &Position) {
    let (tablebase, small) = (shared(), Ending::of(position).filter(Ending::is_small));
    if let Some(ending) = small.filter(|&ending| tablebase.table(ending).is_none()) {
        note!("Solving {ending}. `vorchess endgame build` does that once and for all.");
        tablebase.prepare(position);
    }
}

/// An engine that knows whatever endings the user has solved.
pub(crate) fn engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_tablebase(shared());
    engine
}
