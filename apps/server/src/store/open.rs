//! Opening the file, and bringing its schema up to date.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, SqlSafeStr, SqlitePool};

/// In order, from version 1. A released migration never changes: databases hold its checksum.
const MIGRATIONS: &[(&str, &str)] = &[("start", include_str!("0001_start.sql"))];

pub(super) async fn open(path: &Path) -> Result<SqlitePool, String> {
    try_open(path).await.map_err(|error| match error.downcast_ref::<sqlx::Error>() {
        Some(sqlx::Error::Database(error)) => error.message().to_owned(),
        _ => error.to_string(),
    })
}

async fn try_open(path: &Path) -> Result<SqlitePool, Box<dyn Error>> {
    // SQLite gives names such as `:memory:` a meaning of their own.
    let path = std::path::absolute(path)?;
    let options = SqliteConnectOptions::new().filename(&path).disable_statement_logging();
    if path.is_dir() {
        return Err("it is a folder, not a file".into());
    } else if path.exists() {
        inspect(&options.clone().read_only(true)).await?;
    } else if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)?;
    }
    let options = options
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        // An acknowledged move must outlast a power cut too.
        .synchronous(SqliteSynchronous::Full)
        .busy_timeout(Duration::from_secs(3));
    let pool = SqlitePoolOptions::new().max_connections(4).test_before_acquire(false);
    let pool = pool.connect_with(options).await?;
    let migrations = (1..).zip(MIGRATIONS).map(|(version, &(name, sql))| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    });
    Migrator::with_migrations(migrations.collect()).run(&pool).await?;
    Ok(pool)
}

/// Refuses, before anything is written, a file of another program or of a newer version.
async fn inspect(read_only: &SqliteConnectOptions) -> Result<(), Box<dyn Error>> {
    let mut connection = read_only.connect().await?;
    let sql = "SELECT name FROM sqlite_master WHERE type = 'table'";
    let tables: Vec<String> = sqlx::query_scalar(sql).fetch_all(&mut connection).await?;
    let has = |table: &str| tables.iter().any(|name| name == table);
    let version: i64 = if has("_sqlx_migrations") {
        let sql = "SELECT coalesce(max(version), 0) FROM _sqlx_migrations";
        sqlx::query_scalar(sql).fetch_one(&mut connection).await?
    } else {
        0
    };
    connection.close().await?;

    let known = MIGRATIONS.len() as i64;
    if version > known {
        let why = format!("a newer vorchess wrote it (format {version}; this one reads {known})");
        return Err(why.into());
    }
    if version == 0 && tables.iter().any(|name| name != "_sqlx_migrations") {
        return Err("it belongs to another program".into());
    }
    Ok(())
}
