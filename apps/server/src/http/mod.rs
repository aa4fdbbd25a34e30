//! The routes. Only here is it known what a status code is.

#![expect(unused_qualifications, reason = "`utoipa::path` writes them")]

mod accounts;
pub(crate) mod admin;
mod answers;
mod app;
mod company;
mod connections;
mod downloads;
pub(crate) mod error;
mod extract;
pub(crate) mod games;
mod guard;
mod identity;
mod limits;
pub(crate) mod lobby;
mod lobby_socket;
pub(crate) mod operations;
mod origin;
mod page;
mod play_socket;
mod players;
mod router;
pub(crate) mod seats;
mod seeks;
mod socket;
mod study;
mod tournament_socket;
mod tournaments;

pub(crate) use answers::Answers;
pub(crate) use app::App;
pub(crate) use connections::{listen, serve};
pub(crate) use limits::Limits;
