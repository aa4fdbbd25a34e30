//! Finding an opponent: seeks, challenges, and the list of who waits for what.

mod board;
mod challenges;
mod error;
mod matching;
mod seek;
mod seeks;
mod terms;
pub(crate) mod wire;

pub(crate) use board::Board;
pub(crate) use challenges::Challenges;
pub(crate) use error::Error;
pub(crate) use seek::public_id;
pub(crate) use seeks::{Seeking, Seeks};
pub(crate) use terms::{OPEN_GAME_FIRST_MOVE_MS, call_off_ms};
