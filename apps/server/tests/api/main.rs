//! The API, against real server processes on loopback and real SQLite files.

mod client;
mod durability;
mod games;
mod guards;
mod page;
mod server;
mod sockets;
mod tournaments;
