//! A new database, and SQL behind the server's back.

use std::path::PathBuf;

use anyhow::Result;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection as _, PgConnection, SqliteConnection};
use tempfile::TempDir;

pub(crate) struct Database {
    /// What `--database` takes.
    pub(crate) address: String,
    folder: TempDir,
}

pub(crate) enum Connection {
    Sqlite(SqliteConnection),
    Postgres(Box<PgConnection>),
}

impl Database {
    pub(crate) async fn create(cluster: Option<&str>, name: &str) -> Result<Database> {
        // Beside the build, since /tmp may be memory, where a flush costs nothing.
        let folder = tempfile::tempdir_in(std::env::current_exe()?.with_file_name(""))?;
        let Some(url) = cluster else {
            return Ok(Database {
                address: folder.path().join(name).display().to_string(),
                folder,
            });
        };
        let mut database = Database { address: format!("{url}/postgres"), folder };
        database.connect().await?.execute(&format!("CREATE DATABASE {name}")).await?;
        database.address = format!("{url}/{name}");
        Ok(database)
    }

    pub(crate) fn log(&self) -> PathBuf {
        self.folder.path().join("server.log")
    }

    /// Commits on this connection are as durable as the server's.
    pub(crate) async fn connect(&self) -> Result<Connection> {
        if self.address.starts_with("postgres://") {
            return Ok(Connection::Postgres(PgConnection::connect(&self.address).await?.into()));
        }
        let file = SqliteConnectOptions::new().filename(&self.address).create_if_missing(true);
        let file = file.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
        Ok(Connection::Sqlite(file.connect().await?))
    }

    /// Stores `count` copies of a game, which its tokens also hold, and gives their ids.
    pub(crate) async fn duplicate(
        &self,
        game: &str,
        count: usize,
        seed: u64,
    ) -> Result<Vec<String>> {
        // Ids like the server's, so that the rows lie scattered among those of other games.
        const ALPHABET: &[u8] = b"0123456789abcdefghjkmnpqrstvwxyz";
        let mut luck = fastrand::Rng::with_seed(seed);
        let mut letter = || char::from(ALPHABET[luck.usize(..ALPHABET.len())]);
        let mut ids: Vec<String> =
            (0..count).map(|_| (0..12).map(|_| letter()).collect()).collect();
        ids.sort_unstable();
        let copies = format!("(VALUES ('{}')) AS copies", ids.join("'), ('"));
        let sql = format!(
            "INSERT INTO events SELECT column1, seq, body FROM {copies} CROSS JOIN events
             WHERE game = '{game}';
             INSERT INTO games SELECT column1, public, tournament, seq, status, updated_at,
                                      flag_at, computer_at, tournament_at, archive_at
             FROM {copies} CROSS JOIN games WHERE id = '{game}'"
        );
        let mut connection = self.connect().await?;
        connection.execute(&sql).await?;
        // The writing is finished now, so that it does not fall into a measurement.
        let flush = match connection {
            Connection::Sqlite(_) => "PRAGMA wal_checkpoint(TRUNCATE)",
            Connection::Postgres(_) => "CHECKPOINT",
        };
        connection.execute(flush).await?;
        luck.shuffle(&mut ids);
        Ok(ids)
    }
}

impl Connection {
    pub(crate) async fn execute(&mut self, sql: &str) -> Result<()> {
        let sql = sqlx::raw_sql(AssertSqlSafe(sql));
        match self {
            Connection::Sqlite(connection) => _ = sql.execute(connection).await?,
            Connection::Postgres(connection) => _ = sql.execute(&mut **connection).await?,
        }
        Ok(())
    }
}
