//! A fresh server for each case, and clients at different addresses.

use std::cell::Cell;
use std::io::Write;
use std::net::TcpStream;
use std::ops::Deref;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::Value;
use tokio::runtime::Runtime;
use ureq::http::Request;

use crate::database::Database;
use crate::node::Node;
use crate::players::text;

pub(crate) struct Rig<'a> {
    pub(super) runtime: &'a Runtime,
    cluster: Option<&'a str>,
    started: Cell<u32>,
}

/// A server with one engine thread.
pub(super) struct Site {
    node: Node,
    _database: Database,
}

/// All connect over loopback, and the server believes the address that each one names.
#[derive(Clone, Copy)]
pub(super) struct Visitor<'a> {
    node: &'a Node,
    number: u8,
    token: &'a str,
}

impl<'a> Rig<'a> {
    pub(crate) fn new(runtime: &'a Runtime, cluster: Option<&'a str>) -> Rig<'a> {
        Rig { runtime, cluster, started: Cell::new(0) }
    }

    pub(super) fn start(&self) -> Result<Site> {
        let name = format!("fairness_{}", self.started.replace(self.started.get() + 1));
        let database = self.runtime.block_on(Database::create(self.cluster, &name))?;
        let node = Node::with(&database, &["--behind-proxy", "--engine-threads", "1"])?;
        Ok(Site { node, _database: database })
    }
}

impl Deref for Site {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.node
    }
}

impl Site {
    pub(super) fn visitor(&self, number: u8) -> Visitor<'_> {
        Visitor { node: &self.node, number, token: "" }
    }

    /// Returns once the server has used no CPU to speak of for half a second.
    pub(super) fn wait_until_idle(&self) -> Result<()> {
        let began = Instant::now();
        loop {
            let before = self.cpu_seconds()?;
            std::thread::sleep(Duration::from_millis(500));
            if self.cpu_seconds()? - before < 0.025 {
                return Ok(());
            }
            ensure!(began.elapsed().as_secs() < 60, "the server stays busy");
        }
    }
}

/// Each `path` is under `/api/v1/`.
impl<'a> Visitor<'a> {
    pub(super) fn holding(self, token: &'a str) -> Visitor<'a> {
        Visitor { token, ..self }
    }

    /// The status and the body of the answer.
    pub(super) fn send(self, method: &str, path: &str, body: &[u8]) -> Result<(u16, Vec<u8>)> {
        let url = format!("http://{}/api/v1/{path}", self.node.address);
        let mut request = Request::builder().method(method).uri(url);
        if !self.token.is_empty() {
            request = request.header("authorization", format!("Bearer {}", self.token));
        }
        self.node.send(request.header("x-forwarded-for", self.address()).body(body)?)
    }

    pub(super) fn fetch(self, method: &str, path: &str, body: &[u8]) -> Result<Vec<u8>> {
        let (status, answer) = self.send(method, path, body)?;
        ensure!(status < 300, "{path}: {status} {:.300}", String::from_utf8_lossy(&answer));
        Ok(answer)
    }

    pub(super) fn get(self, path: &str) -> Result<Value> {
        Ok(serde_json::from_slice(&self.fetch("GET", path, b"")?)?)
    }

    pub(super) fn post(self, path: &str, body: &Value) -> Result<Value> {
        Ok(serde_json::from_slice(&self.fetch("POST", path, body.to_string().as_bytes())?)?)
    }

    /// Creates one of `games` or `tournaments`, and gives its path and its token.
    pub(super) fn create(self, kind: &str, request: &Value) -> Result<(String, String)> {
        let created = self.post(kind, request)?;
        let token = created["token"].as_str().unwrap_or_default().to_owned();
        Ok((format!("{kind}/{}", text(&created["id"])?), token))
    }

    /// Posts, and reads nothing. Dropping the stream hangs up.
    pub(super) fn post_unread(self, path: &str, body: &[u8]) -> Result<TcpStream> {
        let mut stream = TcpStream::connect(self.node.address)?;
        let head = format!(
            "POST /api/v1/{path} HTTP/1.1\r\nHost: {}\r\nX-Forwarded-For: {}\r\n\
             Content-Length: {}\r\n\r\n",
            self.node.address,
            self.address(),
            body.len()
        );
        stream.write_all(&[head.as_bytes(), body].concat())?;
        Ok(stream)
    }

    fn address(self) -> String {
        format!("127.0.1.{}", self.number)
    }
}

/// What `work` gives, and the seconds that it takes.
pub(super) fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let began = Instant::now();
    Ok((work()?, began.elapsed().as_secs_f64()))
}
