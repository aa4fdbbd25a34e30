//! Answers for people: why a move is illegal, the way it takes, and what it changes.
//!
//! Legality itself is the generator's business. This module walks the board square by square only
//! to put the generator's verdict into words.

mod diagnose;
mod effects;
mod illegal;
mod paths;
mod route;

pub use effects::{Effects, Shift};
pub use illegal::{IllegalMove, Violation};
pub use route::Route;
