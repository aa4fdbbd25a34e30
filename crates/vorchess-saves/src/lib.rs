#![doc = include_str!("../README.md")]
#![doc(hidden)]

pub mod atomic;
mod endgames;
mod error;
mod game_file;
mod games;
mod new_game;
mod seats;

pub use endgames::{Endgames, Progress};
pub use error::Error;
pub use game_file::GameFile;
pub use games::Games;
pub use new_game::{casual_record, drawn_start, pgn_date};
pub use seats::{DEFAULT_LEVEL, Seat, Seats, Wishes};
