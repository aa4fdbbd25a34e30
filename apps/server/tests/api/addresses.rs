//! Where the server listens.

use std::net::TcpListener;

use crate::client::Client;
use crate::database::Database;
use crate::server::{Server, attempt, command};

#[test]
fn all_ipv6_addresses_include_those_of_ipv4() {
    if TcpListener::bind("[::1]:0").is_err() {
        return eprintln!("skipped: this machine has no IPv6");
    }
    let server = Server::with(&["--listen", "[::]:0"]);
    server.get("/healthz").ok();
    Client::new(&server.url.replace("[::1]", "127.0.0.1")).get("/healthz").ok();
}

#[test]
fn a_port_is_not_shared_but_is_free_as_soon_as_its_server_is_gone() {
    let mut server = Server::start();
    server.get("/healthz").ok();
    let address = server.url.replace("http://", "");
    let second = || attempt(command(&Database::sqlite()).args(["--listen", &address]));
    assert!(second().unwrap_err().contains("cannot listen on"));
    server.kill();
    second().unwrap();
}
