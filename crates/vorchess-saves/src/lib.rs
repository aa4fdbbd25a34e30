#![doc = include_str!("../README.md")]
#![doc(hidden)]

mod asked_rules;
pub mod atomic;
mod clock;
mod endgames;
mod error;
mod game_file;
mod games;
mod local_game;
mod new_game;
mod saved_game;
mod seats;

pub use asked_rules::AskedRules;
pub use clock::Clock;
pub use endgames::{Endgames, Progress};
pub use error::Error;
pub use games::Games;
pub use local_game::LocalGame;
pub use new_game::{drawn_start, pgn_date};
pub use saved_game::SavedGame;
pub use seats::{DEFAULT_LEVEL, Seat, Seats, Wishes};
