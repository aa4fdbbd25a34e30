//! What is kept about accounts' games: lists, ratings and leaderboards. None of it replays a game
//! to answer.

mod glicko;
mod keeper;
mod lists;
pub(crate) mod wire;

pub(crate) use keeper::Archive;
pub(crate) use lists::Cursor;
