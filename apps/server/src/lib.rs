//! The vorchess game server: a JSON API, WebSockets and the web page, on SQLite or PostgreSQL.
#![doc(hidden)]

mod address;
mod cache;
mod client;
mod engines;
mod error;
mod fault;
mod games;
mod http;
mod hub;
mod jobs;
mod log;
mod metrics;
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
pub use store::{Copied, backup, copy, restore};
