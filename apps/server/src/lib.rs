//! The vorchess game server: a JSON API, WebSockets and the web page, on SQLite or PostgreSQL.
#![doc(hidden)]

mod accounts;
mod address;
mod archive;
mod cache;
mod client;
mod company;
mod engines;
mod error;
mod fault;
mod games;
mod http;
mod hub;
mod jobs;
mod lobby;
mod log;
mod metrics;
mod names;
mod presence;
mod secret;
mod serve;
mod settings;
mod shutdown;
mod store;
mod tournaments;
#[cfg(test)]
mod typescript;
mod work;

pub use error::Error;
pub use serve::run;
pub use settings::{LogFormat, Settings};
pub use store::{Copied, administrators, backup, copy, restore, set_administrator};
