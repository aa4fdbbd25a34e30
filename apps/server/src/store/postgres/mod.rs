//! What is particular to PostgreSQL.

mod address;
mod logs;
mod news;
mod parameters;
mod probe;
mod roots;
mod sessions;

pub(crate) use address::Address;
pub(super) use logs::LogReader;
pub(crate) use news::Listener;
pub(super) use parameters::is_parameter;
pub(super) use roots::forget_system_roots;
pub(super) use sessions::{READERS, pool};
use sqlx::migrate::Migrate;
use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Connection, PgConnection};

use self::sessions::PRESENCE;
use super::connection::in_time;
use super::error::{StoreError, StoreResult};
use super::rows::{ArchiveRows, Rows};
use super::schema;

const MIGRATIONS: schema::Migrations =
    [("start", include_str!("0001_start.sql")), ("site", include_str!("0002_site.sql"))];
/// Waits until no other server is in a transaction that began so.
pub(super) const BEGIN_IN_TURN: &str = "BEGIN; SELECT pg_advisory_xact_lock(118, 1)";

/// Brings the schema up to date, if the database is one that this version can use.
pub(super) async fn migrate(options: &PgConnectOptions) -> StoreResult<()> {
    let mut connection = in_time(options.connect()).await?;
    // Servers that start together take turns. Closing the connection lets go of the lock.
    connection.lock().await.map_err(StoreError::failed)?;
    let sql = "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()";
    let tables: Vec<String> = sqlx::query_scalar(sql).fetch_all(&mut connection).await?;
    let mut version = 0;
    if schema::has_version(&tables) {
        version = sqlx::query_scalar(schema::READ_VERSION).fetch_one(&mut connection).await?;
    }
    schema::require_ours(&tables, version)?;
    probe::require_suitable(&mut connection, version == 0).await?;
    let migrator = schema::migrator(MIGRATIONS);
    migrator.run_direct(None, &mut connection, false).await.map_err(StoreError::failed)?;
    Ok(connection.close().await?)
}

/// Keeps servers from starting until the transaction ends. False if one is running.
pub(super) async fn exclude_servers(transaction: &mut PgConnection) -> StoreResult<bool> {
    let query = sqlx::query_scalar("SELECT pg_try_advisory_xact_lock($1)").bind(PRESENCE);
    Ok(query.fetch_one(transaction).await?)
}

/// Brings the lists of games up to date, in the transaction of their events.
pub(super) async fn archive(connection: &mut PgConnection, rows: &ArchiveRows) -> StoreResult<()> {
    let sql = "
        WITH listed AS (
            INSERT INTO archive SELECT * FROM json_populate_recordset(NULL::archive, $1::json)
            ON CONFLICT (game) DO UPDATE
            SET seq = excluded.seq, has_account = excluded.has_account, body = excluded.body
            WHERE archive.seq <= excluded.seq
        )
        INSERT INTO account_games
        SELECT * FROM json_populate_recordset(NULL::account_games, $2::json) AS seat
        WHERE EXISTS (SELECT FROM accounts WHERE id = seat.account)
        ON CONFLICT (game, account) DO UPDATE SET seq = excluded.seq, status = excluded.status
        WHERE account_games.seq <= excluded.seq";
    sqlx::query(sql).bind(&rows.games).bind(&rows.accounts).execute(connection).await?;
    Ok(())
}

/// Stores all of `rows` or none, and tells the other servers, in one statement.
pub(super) async fn append(connection: &mut PgConnection, rows: &Rows) -> StoreResult<()> {
    let sql = "
        WITH logged AS (
            INSERT INTO events SELECT * FROM json_populate_recordset(NULL::events, $1::json)
        ), listed AS (
            INSERT INTO games SELECT * FROM json_populate_recordset(NULL::games, $2::json)
            ON CONFLICT (id) DO UPDATE
            SET seq = excluded.seq, status = excluded.status, updated_at = excluded.updated_at,
                flag_at = excluded.flag_at, computer_at = excluded.computer_at,
                tournament_at = coalesce(excluded.tournament_at, games.tournament_at),
                archive_at = coalesce(excluded.archive_at, games.archive_at)
        )
        SELECT pg_notify($3, payload) FROM unnest($4) AS payload";
    let query = sqlx::query(sql).bind(&rows.events).bind(&rows.games);
    query.bind(news::CHANNEL).bind(news::payloads(&rows.news)).execute(connection).await?;
    Ok(())
}
