//! Games as PGN: tags, comments, NAGs, clocks, evaluations and variations, many games to a file.
//!
//! A [`Reader`] streams [`Record`]s from a file of any size. A record is a tree of plies that can
//! be edited, and prints as canonical PGN.
//!
//! ```
//! use vorchess_notation::parse_ply;
//! use vorchess_notation::pgn::{NodeId, Record};
//!
//! let mut record: Record = "[Variant \"VorChess\"] 1.e4 l4 2.Qg4 Kl2?? 3.Qxl4".parse()?;
//! assert_eq!(record.outcome().unwrap().to_string(), "White wins by checkmate");
//!
//! let other = record.add(NodeId::ROOT, parse_ply(record.start(), "d4")?)?;
//! record.notes_mut(other).comment = "Quieter.".into();
//! assert!(record.to_string().ends_with("1. e4 (1. d4 {Quieter.}) 1... l4 2. Qg4 Kl2 $4 3. Qxl4# 1-0\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod game;
mod notes;
mod reader;
mod record;
mod result;
mod ruling;
mod tags;
mod write;

pub use error::{PgnError, PgnErrorKind, Place};
pub use notes::{Eval, Nag, Notes};
pub use reader::Reader;
pub use record::{NodeId, Record};
pub use result::GameResult;
pub use ruling::Ruling;
pub use tags::Tags;

/// The most plies that a game may hold when it is read, its variations included.
const MAX_PLIES: usize = 100_000;
/// The deepest that variations may be nested when a game is read.
const MAX_NESTING: usize = 1_000;
/// The most bytes of comment on one move.
const MAX_COMMENT_BYTES: usize = 256 * 1024;
/// The most bytes of comment in one game.
const MAX_GAME_COMMENT_BYTES: usize = 16 * 1024 * 1024;
/// The most tags in one game.
const MAX_TAGS: usize = 256;
/// The most bytes in one tag, from bracket to bracket.
const MAX_TAG_BYTES: usize = 4 * 1024;
