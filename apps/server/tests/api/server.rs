//! A server process.

use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use crate::client::Client;
use crate::database::Database;

/// Far beyond what anything takes. It only turns a hang into a failure.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

const QUICK: &[&str] = &["--no-rate-limit", "--computer-pause-ms", "0"];

pub(crate) struct Server {
    pub(crate) process: Child,
    client: Client,
    pub(crate) database: Database,
    /// What the server printed after its address.
    pub(crate) second_line: String,
    log: PathBuf,
}

pub(crate) fn command(database: &Database) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vorchess-server"));
    for (name, _) in std::env::vars_os() {
        if ["VORCHESS_", "PG"].iter().any(|ours| name.to_string_lossy().starts_with(ours)) {
            command.env_remove(name);
        }
    }
    command.env("VORCHESS_NO_ENDGAMES", "true");
    command.env("VORCHESS_LISTEN", "127.0.0.1:0").arg("--database").arg(&database.address);
    command
}

/// Starts a server and stops it again. Gives its log, or else its reason for not starting.
pub(crate) fn attempt(server: &mut Command) -> Result<String, String> {
    let mut process = server.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let has_started = BufReader::new(process.stdout.take().unwrap()).lines().next().is_some();
    let _ = process.kill();
    let log = String::from_utf8(process.wait_with_output().unwrap().stderr).unwrap();
    if has_started { Ok(log) } else { Err(log) }
}

impl Server {
    pub(crate) fn start() -> Server {
        Server::with(QUICK)
    }

    pub(crate) fn with(flags: &[&str]) -> Server {
        Server::launch(&Database::sqlite(), flags)
    }

    pub(crate) fn on(database: &Database) -> Server {
        Server::launch(database, QUICK)
    }

    pub(crate) fn launch(database: &Database, flags: &[&str]) -> Server {
        Server::spawn(database, command(database).args(flags))
    }

    pub(crate) fn spawn(database: &Database, command: &mut Command) -> Server {
        static LAUNCHES: AtomicU32 = AtomicU32::new(0);
        let log = database.beside(&format!("{}.log", LAUNCHES.fetch_add(1, Ordering::Relaxed)));
        let file = std::fs::File::create(&log).unwrap();
        let mut process = command.stdout(Stdio::piped()).stderr(file).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let first = lines.next().unwrap_or_else(|| panic!("{:?}", std::fs::read_to_string(&log)));
        let client = Client::new(first.strip_prefix("Listening on ").unwrap());
        let second_line = lines.next().unwrap();
        Server { process, client, database: database.clone(), second_line, log }
    }

    pub(crate) fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    /// `kill -9`.
    pub(crate) fn kill(&mut self) {
        let _ = self.process.kill();
        self.process.wait().unwrap();
    }

    /// Kills the server if it runs, and starts another on its database.
    pub(crate) fn restart(&mut self) {
        self.kill();
        *self = Server::on(&self.database);
    }
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

pub(crate) fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "still waiting until {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}
