//! The solver against the core's moves and an independent solver's values, and its files.

mod files;
mod play;
mod solving;

use std::sync::LazyLock;

use vorchess_core::{Position, Variant};
use vorchess_endgame::Tablebase;
use vorchess_notation::fen;

/// With the four-man endings of `endings.tsv`, which are solved once for all tests.
static TABLEBASE: LazyLock<Tablebase> = LazyLock::new(|| {
    let tablebase = Tablebase::default();
    for ending in ["KBvKN", "KRvKN", "KRvKR", "KQvKR", "KPvKP"] {
        tablebase.solve(ending.parse().unwrap());
    }
    tablebase
});

fn position(text: &str) -> Position {
    fen::parse(Variant::VorChess, text).unwrap()
}
