//! The API, against real server processes on loopback and real databases.

mod addresses;
mod client;
mod database;
mod days;
mod durability;
mod endgames;
mod entries;
mod fairness;
mod formats;
mod games;
mod guards;
mod house;
mod nodes;
mod page;
mod pgbouncer;
mod postgres;
mod proxies;
mod released;
mod restore;
mod server;
mod site;
mod sockets;
mod study;
mod tournaments;
mod traffic;
