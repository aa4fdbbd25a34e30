//! A real server, for the tests of its clients.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

/// A program that ends with the test.
pub(crate) struct Running(pub(crate) Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) struct Server {
    _process: Running,
    pub(crate) address: String,
}

impl Server {
    pub(crate) fn start(folder: &Path, address: &str) -> Server {
        let mut serve = Command::new(env!("CARGO_BIN_EXE_vorchess"));
        serve.args(["serve", "--listen", address, "--database"]).arg(folder.join("server.db"));
        let mut process =
            Running(serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let mut line = String::new();
        BufReader::new(process.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.split("://").nth(1).unwrap().trim().trim_end_matches('/').into();
        Server { _process: process, address }
    }

    /// Posts the `body`, or with none gets. The answer must be a success.
    pub(crate) fn call(&self, route: &str, token: &str, body: impl Into<Option<Value>>) -> Value {
        let (address, body) = (&self.address, body.into());
        let (method, body) = body.map_or(("GET", String::new()), |body| ("POST", body.to_string()));
        let bearer =
            if token.is_empty() { "" } else { &format!("Authorization: Bearer {token}\r\n") };
        let mut stream = TcpStream::connect(address).unwrap();
        let request = format!(
            "{method} /api/v1/{route} HTTP/1.0\r\nHost: {address}\r\n\
             {bearer}Content-Length: {}\r\n\r\n{body}",
            body.len()
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        assert!(response.split(' ').nth(1).unwrap().starts_with('2'), "{response}");
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap_or_default()
    }
}
