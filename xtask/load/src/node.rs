//! A server process on a free port of loopback, and plain HTTP to it.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use ureq::http::Request;

use crate::database::Database;

/// Requests in flight while games are set up or checked.
const AT_ONCE: usize = 16;

pub(crate) struct Node {
    process: Child,
    pub(crate) address: SocketAddr,
    agent: ureq::Agent,
}

impl Node {
    pub(crate) fn start(database: &Database) -> Result<Node> {
        Node::with(database, &[])
    }

    pub(crate) fn with(database: &Database, flags: &[&str]) -> Result<Node> {
        let log = fs::File::options().create(true).append(true).open(database.log())?;
        let mut process = Command::new(env::current_exe()?.with_file_name("vorchess-server"))
            .env_clear()
            .args(["--listen", "127.0.0.1:0", "--no-rate-limit", "--database", &database.address])
            .arg("--no-endgames")
            .args(flags)
            .stdout(Stdio::piped())
            .stderr(log)
            .spawn()
            .context("cannot start the server; use `cargo xtask load`, which builds it")?;
        let mut line = String::new();
        BufReader::new(process.stdout.take().context("no output")?).read_line(&mut line)?;
        let address = line.trim().trim_start_matches("Listening on http://").trim_end_matches('/');
        let complaint = || fs::read_to_string(database.log()).unwrap_or_default();
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let config = config.max_idle_connections(AT_ONCE).max_idle_connections_per_host(AT_ONCE);
        let agent = config.timeout_global(Some(Duration::from_secs(60))).build().into();
        Ok(Node { process, address: address.parse().with_context(complaint)?, agent })
    }

    pub(crate) fn text(&self, path: &str) -> Result<String> {
        let mut reply = self.agent.get(format!("http://{}{path}", self.address)).call()?;
        ensure!(reply.status().is_success(), "{path}: {}", reply.status());
        Ok(reply.body_mut().read_to_string()?)
    }

    /// The status and the body of the answer.
    pub(crate) fn send(&self, request: Request<&[u8]>) -> Result<(u16, Vec<u8>)> {
        let mut reply = self.agent.run(request)?;
        Ok((reply.status().as_u16(), reply.body_mut().with_config().read_to_vec()?))
    }

    /// `path` is under `/api/v1/games`.
    pub(crate) fn get(&self, path: &str) -> Result<Value> {
        Ok(serde_json::from_str(&self.text(&format!("/api/v1/games{path}"))?)?)
    }

    /// `path` is under `/api/v1/`. Gives nothing if the server has no room.
    pub(crate) fn try_post(&self, path: &str, token: &str, body: &Value) -> Result<Option<Value>> {
        let request = self.agent.post(format!("http://{}/api/v1/{path}", self.address));
        let mut reply =
            request.header("authorization", format!("Bearer {token}")).send(body.to_string())?;
        let text = reply.body_mut().read_to_string()?;
        if reply.status() == 503 {
            return Ok(None);
        }
        ensure!(reply.status().is_success(), "{path}: {text}");
        Ok(Some(serde_json::from_str(&text)?))
    }

    /// `path` is under `/api/v1/games`.
    pub(crate) fn post(&self, path: &str, token: &str, body: &Value) -> Result<Value> {
        self.try_post(&format!("games{path}"), token, body)?.context("the server is unavailable")
    }

    pub(crate) fn metric(&self, name: &str) -> Result<f64> {
        number_after(&self.text("/metrics")?, &format!("vorchess_{name} "))
    }

    /// The most that it has had resident.
    pub(crate) fn peak_megabytes(&self) -> Result<f64> {
        self.megabytes("VmHWM:")
    }

    pub(crate) fn resident_megabytes(&self) -> Result<f64> {
        self.megabytes("VmRSS:")
    }

    fn megabytes(&self, label: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        Ok(number_after(&status, label)? * 1024.0 / 1e6)
    }

    pub(crate) fn cpu_seconds(&self) -> Result<f64> {
        cpu_seconds(self.process.id())
    }
}

/// `kill -9`.
impl Drop for Node {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The CPU time that all threads of a process have used.
pub(crate) fn cpu_seconds(process: u32) -> Result<f64> {
    const TICKS_PER_SECOND: f64 = 100.0;
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let after_name = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    let user_and_system = after_name.skip(11).take(2).map(str::parse::<f64>);
    Ok(user_and_system.sum::<Result<f64, _>>()? / TICKS_PER_SECOND)
}

fn number_after(text: &str, label: &str) -> Result<f64> {
    let value = text.lines().find_map(|line| line.strip_prefix(label)?.split_whitespace().next());
    Ok(value.with_context(|| format!("no {label}"))?.parse()?)
}

/// The sum of a figure over some servers.
pub(crate) fn total(nodes: &[Node], figure: impl Fn(&Node) -> Result<f64>) -> Result<f64> {
    nodes.iter().map(figure).sum()
}

/// Makes a request for each of `items`, several at a time.
pub(crate) fn for_each<I: Sync, T: Send>(
    items: &[I],
    request: impl Fn(&I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    std::thread::scope(|scope| {
        let shares = items.chunks(items.len().div_ceil(AT_ONCE).max(1));
        let threads: Vec<_> = shares
            .map(|share| scope.spawn(|| share.iter().map(&request).collect::<Vec<_>>()))
            .collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("no request panics")).collect()
    })
}
