//! The vorchess game server: a JSON API, WebSockets and the web page, on SQLite or PostgreSQL.
#![doc(hidden)]

mod address;
mod api_error;
mod app;
mod engines;
mod error;
mod games;
mod housekeeping;
mod http;
mod log;
mod metrics;
mod peers;
mod pgn;
mod secret;
mod serve;
mod settings;
mod store;
mod tournaments;
#[cfg(test)]
mod typescript;

pub use error::Error;
pub use serve::run;
pub use settings::{LogFormat, Settings};
pub use store::{Copied, backup, copy, restore};
