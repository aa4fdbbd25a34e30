#![doc = include_str!("../README.md")]

// For `vorchess-engine` alone, and free to change in any release.
#[doc(hidden)]
pub mod board;
mod explain;
mod game;
mod house;
mod material;
mod moves;
mod outcome;
mod perft;
mod piece;
mod player;
mod points;
mod position;
mod ruleset;
mod setup;
mod square;
mod validate;
mod variant;

pub use explain::{Effects, IllegalMove, Route, Shift, Violation};
pub use game::Game;
pub use house::{HouseRule, HouseRuleError, HouseRules};
pub use moves::{Move, Ply, Wing};
pub use outcome::{Departure, Outcome, Reason};
pub use perft::{Leaves, perft};
pub use piece::{Piece, Role};
pub use player::Player;
pub use points::{Points, Scoring};
pub use position::Position;
pub use ruleset::Ruleset;
pub use setup::Setup;
pub use square::{ParseSquareError, Square};
pub use validate::{Fault, InvalidSetup};
pub use variant::{UnknownVariant, Variant};
