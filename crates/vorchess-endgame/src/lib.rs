#![doc = include_str!("../README.md")]

mod audit;
mod ending;
mod fifty;
mod format;
mod layout;
mod solver;
mod table;
mod tablebase;
mod threads;
mod value;
mod verdicts;

pub use audit::{Census, Mismatch};
pub use ending::{Ending, UnknownEnding};
pub use format::{Damage, VERSION};
pub use solver::Solver;
pub use table::EndgameTable;
pub use tablebase::{MissingTable, Prober, Source, Tablebase};
pub use threads::map_in_parallel;
pub use value::{Value, Verdict};

/// The board of two-player VorChess.
type Board = vorchess_core::board::Round<16>;
