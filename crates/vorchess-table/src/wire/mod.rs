//! What clients send and receive, whatever carries it. Fields are only ever added.

pub(crate) mod messages;
pub(crate) mod new_game;
pub(crate) mod offer_kind;
mod premoves;
pub(crate) mod summary;
pub(crate) mod view;
