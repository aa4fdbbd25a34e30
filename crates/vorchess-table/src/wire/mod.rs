//! What clients send and receive, whatever carries it. Fields are only ever added.

pub(crate) mod board;
mod lists;
pub(crate) mod messages;
pub(crate) mod moves;
pub(crate) mod new_game;
mod premoves;
pub(crate) mod summary;
pub(crate) mod view;
pub(crate) mod writer;
