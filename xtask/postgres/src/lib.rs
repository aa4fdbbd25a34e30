//! A throwaway PostgreSQL cluster: in a temporary folder, on a free port of loopback, and stopped
//! when it is dropped. No cluster of the system's is ever touched.

use std::hash::{BuildHasher, RandomState};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

/// The environment variable in which tests are given the [`Cluster::url`] that they share.
pub const SHARED_CLUSTER: &str = "VORCHESS_TEST_POSTGRES";

const LONGEST_START: Duration = Duration::from_secs(120);

/// A running cluster.
pub struct Cluster {
    programs: PathBuf,
    folder: TempDir,
    port: u16,
    password: String,
    server: Option<Child>,
}

/// The folder of PostgreSQL's server programs, if they are installed.
pub fn programs() -> Option<PathBuf> {
    // Debian keeps them off the search path.
    let debian = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let mut debian: Vec<_> = debian.map(|version| version.path().join("bin")).collect();
    debian.sort();
    let path = env::var_os("PATH").unwrap_or_default();
    let initdb = format!("initdb{}", env::consts::EXE_SUFFIX);
    env::split_paths(&path).chain(debian.into_iter().rev()).find(|bin| bin.join(&initdb).is_file())
}

/// PgBouncer's program, if it is installed.
pub fn pgbouncer() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain([PathBuf::from("/usr/sbin")]);
    folders.map(|folder| folder.join("pgbouncer")).find(|program| program.is_file())
}

fn is_root() -> bool {
    Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n")
}

fn run(command: &mut Command) -> Result<()> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed: {complaint}");
    Ok(())
}

impl Cluster {
    /// Creates a cluster and starts it.
    pub fn create() -> Result<Cluster> {
        let mut cluster = Cluster {
            programs: programs().context("PostgreSQL is not installed")?,
            folder: tempfile::Builder::new().prefix("vorchess-postgres").tempdir()?,
            port: 0,
            server: None,
            password: format!("{:016x}", RandomState::new().hash_one(())),
        };
        fs::write(cluster.folder().join("password"), &cluster.password)?;
        if is_root() {
            run(Command::new("chown").args(["-R", "postgres"]).arg(cluster.folder()))?;
        }
        let setup =
            "-D data -U vorchess --pwfile password -A password -E UTF8 --no-locale --no-sync";
        run(cluster.program("initdb").args(setup.split(' ')))?;

        // Another program may take the port between the choice and the start.
        let mut start = || {
            cluster.port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port();
            cluster.start()
        };
        start().or_else(|_| start())?;
        Ok(cluster)
    }

    /// The address without a database, such as `postgres://vorchess:secret@127.0.0.1:5555`.
    pub fn url(&self) -> String {
        format!("postgres://vorchess:{}@127.0.0.1:{}", self.password, self.port)
    }

    /// Starts it, and waits until it takes connections.
    pub fn start(&mut self) -> Result<()> {
        // Not through `pg_ctl`, which would put it out of the reach of Ctrl-C.
        let (log, port) = (self.folder().join("log"), self.port.to_string());
        let mut postgres = self.program("postgres");
        postgres.args(["-D", "data", "-h", "127.0.0.1", "-p", &port, "-N", "200", "-k"]);
        postgres.arg(if cfg!(unix) { self.folder() } else { Path::new("") });
        postgres.stdin(Stdio::null()).stdout(Stdio::null()).stderr(fs::File::create(&log)?);
        let (server, began) = (self.server.insert(postgres.spawn()?), Instant::now());
        loop {
            let said = String::from_utf8_lossy(&fs::read(&log)?).into_owned();
            if said.contains("ready to accept connections") {
                return Ok(());
            }
            let is_starting = server.try_wait()?.is_none() && began.elapsed() < LONGEST_START;
            ensure!(is_starting, "PostgreSQL did not start: {said}");
            std::thread::sleep(Duration::from_millis(25));
        }
    }

    /// Stops it without a checkpoint, so that the next start is a recovery from a crash.
    pub fn crash(&mut self) -> Result<()> {
        let Some(mut server) = self.server.take() else { return Ok(()) };
        run(self.program("pg_ctl").args(["stop", "-D", "data", "-m", "immediate"]))?;
        server.wait()?;
        Ok(())
    }

    /// Writes a file of the data folder that only PostgreSQL may read, as a key must be.
    pub fn put(&self, name: &str, text: &str) -> Result<()> {
        let draft = tempfile::NamedTempFile::new_in(self.folder())?;
        fs::write(&draft, text)?;
        if is_root() {
            run(Command::new("chown").arg("postgres").arg(draft.path()))?;
        }
        draft.persist(self.folder().join("data").join(name))?;
        Ok(())
    }

    /// The folder of its socket.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// PostgreSQL refuses to run as root.
    fn program(&self, name: &str) -> Command {
        let program = self.programs.join(name);
        let mut command = Command::new(&program);
        if is_root() {
            command = Command::new("runuser");
            command.args(["-u", "postgres", "--"]).arg(program);
        }
        command.current_dir(self.folder()).env("LC_ALL", "C");
        command
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        let _ = self.crash();
    }
}
