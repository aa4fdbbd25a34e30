//! What goes on round a game and stays out of its log: who is there, their ratings, and the chat.

mod chat;
mod error;
mod reports;
mod room;
pub(crate) mod wire;

pub(crate) use error::Error;
pub(crate) use room::{Companies, Onlooker};
