//! A server process with a database of its own.

use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection};
use tempfile::TempDir;

use crate::client::Client;

/// Far beyond what anything takes. It only turns a hang into a failure.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

const QUICK: &[&str] = &["--no-rate-limit", "--computer-pause-ms", "0"];

pub(crate) struct Server {
    pub(crate) process: Child,
    client: Client,
    pub(crate) database: PathBuf,
    /// What the server printed after its address.
    pub(crate) second_line: String,
    folder: Option<TempDir>,
}

pub(crate) fn command(database: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vorchess-server"));
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("VORCHESS_") {
            command.env_remove(name);
        }
    }
    command.env("VORCHESS_LISTEN", "127.0.0.1:0").arg("--database").arg(database);
    command
}

impl Server {
    pub(crate) fn start() -> Server {
        Server::with(QUICK)
    }

    pub(crate) fn with(flags: &[&str]) -> Server {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Server::launch(&folder.path().join("games.db"), flags);
        server.folder = Some(folder);
        server
    }

    pub(crate) fn on(database: &Path) -> Server {
        Server::launch(database, QUICK)
    }

    fn launch(database: &Path, flags: &[&str]) -> Server {
        let log = std::fs::File::create(database.with_extension("log")).unwrap();
        let mut process =
            command(database).args(flags).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map(Result::unwrap);
        let first = lines.next().expect("the server starts");
        let client = Client::new(first.strip_prefix("Listening on ").unwrap());
        let second_line = lines.next().unwrap();
        Server { process, client, database: database.to_owned(), second_line, folder: None }
    }

    pub(crate) fn log(&self) -> String {
        std::fs::read_to_string(self.database.with_extension("log")).unwrap()
    }

    /// `kill -9`.
    pub(crate) fn kill(&mut self) {
        let _ = self.process.kill();
        self.process.wait().unwrap();
    }

    /// Kills the server if it runs, and starts another on its database.
    pub(crate) fn restart(&mut self) {
        self.kill();
        let folder = self.folder.take();
        *self = Server::on(&self.database);
        self.folder = folder;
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

/// Runs SQL behind a server's back.
pub(crate) fn execute(database: &Path, sql: &str) {
    let options = SqliteConnectOptions::new().filename(database).create_if_missing(true);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async {
        let mut connection = options.connect().await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut connection).await.unwrap();
        connection.close().await.unwrap();
    });
}

pub(crate) fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "still waiting until {what}");
        std::thread::sleep(Duration::from_millis(25));
    }
}
