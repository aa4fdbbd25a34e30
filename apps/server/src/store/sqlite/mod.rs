//! What is particular to SQLite.

mod checkpoints;

use std::fs::{self, File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub(super) use checkpoints::keep_log_short;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, SqliteConnection, SqlitePool};

use super::error::{StoreError, StoreResult};
use super::rows::{ArchiveRows, Rows};
use super::schema;

const MIGRATIONS: schema::Migrations =
    [("start", include_str!("0001_start.sql")), ("site", include_str!("0002_site.sql"))];
/// How long a server that is stopping gets to let go of the file.
const LOCK_PATIENCE: Duration = Duration::from_secs(2);

/// Keeps other servers off a file, whose games this one holds in memory.
pub(super) struct Lock {
    _file: File,
}

impl Lock {
    /// Creates the folder if it is missing.
    pub(super) async fn take(database: &Path) -> StoreResult<Lock> {
        require_file(database)?;
        if let Some(folder) = database.parent() {
            fs::create_dir_all(folder).map_err(StoreError::failed)?;
        }
        let name = beside(&database.canonicalize().unwrap_or(database.to_owned()), "-lock");
        let (file, began) = (File::create(name).map_err(StoreError::failed)?, Instant::now());
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Lock { _file: file }),
                Err(TryLockError::Error(error)) => return Err(StoreError::failed(error)),
                Err(TryLockError::WouldBlock) if began.elapsed() > LOCK_PATIENCE => {
                    let why = "a server is running on it; stop that one first";
                    return Err(StoreError::failed(why));
                }
                Err(TryLockError::WouldBlock) => tokio::time::sleep(LOCK_PATIENCE / 50).await,
            }
        }
    }
}

/// The name of `database` with an ending added.
pub(super) fn beside(database: &Path, ending: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

fn require_file(path: &Path) -> StoreResult<()> {
    if path.is_dir() {
        return Err(StoreError::failed("it is a folder, not a file"));
    }
    Ok(())
}

/// Refuses a backup that was copied over a crashed database, whose log SQLite would replay into it.
/// The header of a backup says that it keeps no log.
fn require_own_log(path: &Path) -> StoreResult<()> {
    const FORMAT_AT: usize = 18;
    const WITHOUT_LOG: u8 = 1;
    let log = beside(&path.canonicalize().map_err(StoreError::failed)?, "-wal");
    let mut header = [0; FORMAT_AT + 1];
    if fs::metadata(&log).is_ok_and(|log| log.len() > 0)
        && File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header[FORMAT_AT] == WITHOUT_LOG
    {
        return Err(StoreError::Failed(format!(
            "{} is the log of a database that this file has replaced, and would damage it; \
             move the log away, or use `vorchess db restore`",
            log.display()
        )));
    }
    Ok(())
}

fn options(path: &Path) -> StoreResult<SqliteConnectOptions> {
    require_file(path)?;
    // SQLite gives names such as `:memory:` a meaning of their own.
    let path = std::path::absolute(path).map_err(StoreError::failed)?;
    Ok(SqliteConnectOptions::new().filename(path).disable_statement_logging())
}

/// Opens the file, which is created if it is missing, and brings its schema up to date.
pub(super) async fn open(path: &Path) -> StoreResult<(SqlitePool, Lock)> {
    if path.exists() {
        open_read_only(path).await?.close().await?;
    }
    let lock = Lock::take(path).await?;
    let options = options(path)?
        .create_if_missing(true)
        // A move changes a few bytes in each of four pages, which the log takes whole.
        .page_size(1024)
        .journal_mode(SqliteJournalMode::Wal)
        // An acknowledged move must outlast a power cut too.
        .synchronous(SqliteSynchronous::Full)
        // On macOS a plain `fsync` leaves it in the drive's cache.
        .pragma("fullfsync", "ON")
        // Only a backstop: see `checkpoints`.
        .pragma("wal_autocheckpoint", "300000")
        // 4 MiB. After splitting a page SQLite walks its whole cache, so more would be slower.
        .pragma("cache_size", "-4096")
        .pragma("temp_store", "MEMORY")
        .busy_timeout(Duration::from_secs(3));
    let pool = SqlitePoolOptions::new().max_connections(4).test_before_acquire(false);
    let pool = pool.connect_with(options).await?;
    schema::migrator(MIGRATIONS).run(&pool).await.map_err(StoreError::failed)?;
    Ok((pool, lock))
}

/// Opens an existing file for a small change, which a running server will see.
pub(super) async fn open_beside_server(path: &Path) -> StoreResult<SqlitePool> {
    open_read_only(path).await?.close().await?;
    let options = options(path)?.busy_timeout(Duration::from_secs(10));
    Ok(SqlitePoolOptions::new().max_connections(1).connect_with(options).await?)
}

/// Opens a file without changing it, if it is one that this version can use.
pub(super) async fn open_read_only(path: &Path) -> StoreResult<SqliteConnection> {
    require_own_log(path)?;
    let mut connection = options(path)?.read_only(true).connect().await?;
    let sql = "SELECT name FROM sqlite_master WHERE type = 'table'";
    let tables: Vec<String> = sqlx::query_scalar(sql).fetch_all(&mut connection).await?;
    let mut version = 0;
    if schema::has_version(&tables) {
        version = sqlx::query_scalar(schema::READ_VERSION).fetch_one(&mut connection).await?;
    }
    schema::require_ours(&tables, version)?;
    Ok(connection)
}

/// Stores all of `rows` or none, in one exchange with SQLite's thread. Outside a transaction it
/// commits them.
pub(super) async fn append(connection: &mut SqliteConnection, rows: &Rows) -> StoreResult<()> {
    let sql = "
        SAVEPOINT appending;
        INSERT INTO events (game, seq, body)
        SELECT value ->> 'game', value ->> 'seq', value ->> 'body' FROM json_each($1);
        INSERT INTO games (id, public, tournament, seq, status, updated_at,
                           flag_at, computer_at, tournament_at, archive_at)
        SELECT value ->> 'id', value ->> 'public', value ->> 'tournament', value ->> 'seq',
               value ->> 'status', value ->> 'updated_at',
               value ->> 'flag_at', value ->> 'computer_at', value ->> 'tournament_at',
               value ->> 'archive_at'
        FROM json_each($2) WHERE true
        ON CONFLICT (id) DO UPDATE
        SET seq = excluded.seq, status = excluded.status, updated_at = excluded.updated_at,
            flag_at = excluded.flag_at, computer_at = excluded.computer_at,
            tournament_at = coalesce(excluded.tournament_at, games.tournament_at),
            archive_at = coalesce(excluded.archive_at, games.archive_at);
        RELEASE appending";
    let query = sqlx::query(sql).bind(&rows.events).bind(&rows.games);
    let Err(error) = query.execute(&mut *connection).await else { return Ok(()) };
    let undone =
        sqlx::raw_sql("ROLLBACK TO appending; RELEASE appending").execute(connection).await;
    // A failure has the connection closed, which undoes whatever is left.
    Err(match (error.into(), undone) {
        (StoreError::Conflict, Err(failure)) => StoreError::failed(failure),
        (error, _) => error,
    })
}

/// Brings the lists of games up to date, in the transaction of their events.
pub(super) async fn archive(
    connection: &mut SqliteConnection,
    rows: &ArchiveRows,
) -> StoreResult<()> {
    let sql = "
        INSERT INTO archive
        SELECT value ->> 'game', value ->> 'seq', value ->> 'slow', value ->> 'has_account',
               value ->> 'body'
        FROM json_each($1) WHERE true
        ON CONFLICT (game) DO UPDATE
        SET seq = excluded.seq, has_account = excluded.has_account, body = excluded.body
        WHERE archive.seq <= excluded.seq;
        INSERT INTO account_games
        SELECT value ->> 'game', value ->> 'account', value ->> 'seq', value ->> 'color',
               value ->> 'status', value ->> 'opened_at'
        FROM json_each($2) WHERE EXISTS (SELECT 1 FROM accounts WHERE id = value ->> 'account')
        ON CONFLICT (game, account) DO UPDATE SET seq = excluded.seq, status = excluded.status
        WHERE account_games.seq <= excluded.seq";
    sqlx::query(sql).bind(&rows.games).bind(&rows.accounts).execute(connection).await?;
    Ok(())
}

#[tokio::test]
async fn commits_are_flushed_through_the_drives_cache() {
    let folder = tempfile::tempdir().unwrap();
    let (pool, _lock) = open(&folder.path().join("games.db")).await.unwrap();
    let pragma = async |sql| sqlx::query_scalar::<_, i64>(sql).fetch_one(&pool).await.unwrap();
    assert_eq!((pragma("PRAGMA synchronous").await, pragma("PRAGMA fullfsync").await), (2, 1));
}
