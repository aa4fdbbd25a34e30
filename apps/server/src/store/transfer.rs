//! Moving a SQLite file's data to PostgreSQL.

use std::path::Path;

use futures_util::TryStreamExt;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgConnection, SqlitePool};

use super::connection::in_time;
use super::error::{StoreError, StoreResult};
use super::location::Location;
use super::{postgres, sqlite};
use crate::error::Error;
use crate::log;
use crate::settings::Settings;

/// Rows go to PostgreSQL in statements of about this many bytes.
const BATCH_BYTES: usize = 1 << 20;
/// The tables that outlast a server, but for those whose rows are counted.
const OTHER_TABLES: [&str; 12] = [
    "uptime",
    "events",
    "archive",
    "account_games",
    "accounts",
    "sessions",
    "relations",
    "ratings",
    "rating_changes",
    "challenges",
    "chat",
    "reports",
];

/// What [`copy`] has copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Copied {
    /// Games, finished or not.
    pub games: u64,
    /// Tournaments.
    pub tournaments: u64,
}

pub(super) fn block_on<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work)
}

pub(super) fn existing_file<'a>(source: &'a Location, otherwise: &str) -> Result<&'a Path, Error> {
    match source {
        Location::File(path) if path.exists() => Ok(path),
        Location::File(_) => Err(source.unusable("there is no such file")),
        Location::Postgres(_) => Err(source.unusable(otherwise)),
    }
}

/// Copies everything from a SQLite file to the PostgreSQL database at `url`, or else nothing.
///
/// `database` is as in [`Settings`]. No server may be running on either, and the
/// PostgreSQL database must hold no game, tournament or account.
pub fn copy(database: Option<&str>, url: &str) -> Result<Copied, Error> {
    let (source, mut target) = (Location::parse(database)?, Location::parse(Some(url))?);
    target.restrict_trust()?;
    log::start(&Settings::default());
    let path = existing_file(&source, "the data to copy must be in a SQLite file")?;
    block_on(async {
        target.probe().await?;
        let Location::Postgres(address) = &target else {
            return Err(target.unusable("the copy needs a postgres:// address to go to"));
        };
        let options = &address.options;
        let (from, _lock) = sqlite::open(path).await.map_err(|error| source.unusable(error))?;
        let copied = async {
            postgres::migrate(options).await?;
            copy_tables(&from, &mut in_time(options.connect()).await?).await
        };
        let copied = copied.await;
        from.close().await;
        copied.map_err(|error| target.unusable(error))
    })
}

async fn copy_tables(from: &SqlitePool, to: &mut PgConnection) -> StoreResult<Copied> {
    let mut to = to.begin().await?;
    if !postgres::exclude_servers(&mut to).await? {
        return Err(StoreError::failed("a server is running on it; stop that one first"));
    }
    let sql = "SELECT EXISTS (SELECT FROM games) OR EXISTS (SELECT FROM tournaments)";
    if sqlx::query_scalar(sql).fetch_one(&mut *to).await? {
        return Err(StoreError::failed("it has games or tournaments already"));
    }
    if sqlx::query_scalar("SELECT EXISTS (SELECT FROM accounts)").fetch_one(&mut *to).await? {
        return Err(StoreError::failed("it has accounts already"));
    }
    sqlx::query("DELETE FROM uptime").execute(&mut *to).await?;
    for table in OTHER_TABLES {
        copy_table(from, &mut to, table).await?;
    }
    let games = copy_table(from, &mut to, "games").await?;
    let tournaments = copy_table(from, &mut to, "tournaments").await?;
    let analyze = format!("ANALYZE games, tournaments, {}", OTHER_TABLES.join(", "));
    sqlx::query(AssertSqlSafe(analyze)).execute(&mut *to).await?;
    to.commit().await?;
    Ok(Copied { games, tournaments })
}

/// Rows travel as JSON, which both databases speak, so no column is named here.
async fn copy_table(from: &SqlitePool, to: &mut PgConnection, table: &str) -> StoreResult<u64> {
    let sql = "SELECT group_concat(format('%Q, %s', name, name)) FROM pragma_table_info($1)";
    let fields: String = sqlx::query_scalar(sql).bind(table).fetch_one(from).await?;
    let select = AssertSqlSafe(format!("SELECT json_object({fields}) FROM {table}"));
    let insert = format!(
        "INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, $1::json)"
    );
    let mut rows = sqlx::query_scalar::<_, String>(select).fetch(from);
    let (mut copied, mut ended) = (0, false);
    while !ended {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while bytes < BATCH_BYTES && !ended {
            match rows.try_next().await? {
                Some(row) => {
                    bytes += row.len();
                    batch.push(row);
                }
                None => ended = true,
            }
        }
        let query = sqlx::query(AssertSqlSafe(&*insert)).bind(format!("[{}]", batch.join(",")));
        copied += query.execute(&mut *to).await?.rows_affected();
    }
    Ok(copied)
}
