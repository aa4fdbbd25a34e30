//! Running the same SQL on either database.

use std::sync::Arc;
use std::time::Duration;

use sqlx::pool::PoolConnection;
use sqlx::{PgPool, Postgres, Sqlite, SqlitePool};
use tokio::sync::{Mutex, MutexGuard};

use super::error::{StoreError, StoreResult};

/// After this long, PostgreSQL is taken to be out of reach.
pub(super) const LONGEST_QUERY: Duration = Duration::from_secs(15);

pub(super) const SQLITE_ID_IN_LIST: &str = "id IN (SELECT value FROM json_each($1))";
pub(super) const POSTGRES_ID_IN_LIST: &str =
    "id = ANY(ARRAY(SELECT json_array_elements_text($1::json)))";

#[derive(Clone)]
pub(super) struct Connections {
    pub(super) readers: Pool,
    pub(super) line: Arc<WriteLine>,
}

impl Connections {
    pub(super) fn is_shared(&self) -> bool {
        matches!(self.readers, Pool::Postgres(_))
    }

    /// SQL that asks whether `id` is in the JSON array `$1`.
    pub(super) fn id_in_list(&self) -> &'static str {
        if self.is_shared() { POSTGRES_ID_IN_LIST } else { SQLITE_ID_IN_LIST }
    }
}

#[derive(Clone)]
pub(super) enum Pool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

pub(super) enum Connection {
    Sqlite(PoolConnection<Sqlite>),
    Postgres(PoolConnection<Postgres>),
}

/// Awaits `$query` with `$name` bound to the inside of a [`Connection`], whichever kind it is.
macro_rules! run {
    ($connection:expr, |$name:ident| $query:expr) => {
        match &mut $connection {
            $crate::store::connection::Connection::Sqlite(pooled) => {
                let $name = &mut **pooled;
                $query.await.map_err($crate::store::error::StoreError::from)
            }
            $crate::store::connection::Connection::Postgres(pooled) => {
                let $name = &mut **pooled;
                let result = $crate::store::connection::in_time($query).await;
                if matches!(result, Err($crate::store::error::StoreError::Failed(_))) {
                    // The pool would wait for a dead connection to answer.
                    pooled.close_on_drop();
                }
                result
            }
        }
    };
}
pub(super) use run;

pub(super) async fn in_time<T, E: Into<StoreError>>(
    query: impl Future<Output = Result<T, E>>,
) -> StoreResult<T> {
    match tokio::time::timeout(LONGEST_QUERY, query).await {
        Ok(result) => result.map_err(Into::into),
        Err(_) => Err(StoreError::failed("it does not answer")),
    }
}

impl Pool {
    pub(super) async fn acquire(&self) -> StoreResult<Connection> {
        Ok(match self {
            Pool::Sqlite(pool) => Connection::Sqlite(pool.acquire().await?),
            Pool::Postgres(pool) => Connection::Postgres(pool.acquire().await?),
        })
    }

    pub(super) async fn close(&self) {
        match self {
            Pool::Sqlite(pool) => pool.close().await,
            Pool::Postgres(pool) => pool.close().await,
        }
    }
}

/// The one connection that writes, taken in turn. SQLite's own lock would have writers sleep.
pub(super) struct WriteLine {
    pool: Pool,
    idle: Mutex<Option<Connection>>,
}

/// The use of the [`WriteLine`].
pub(super) struct Turn<'a> {
    pub(super) connection: Connection,
    idle: MutexGuard<'a, Option<Connection>>,
}

impl WriteLine {
    pub(super) fn new(pool: Pool) -> WriteLine {
        WriteLine { pool, idle: Mutex::default() }
    }

    pub(super) async fn turn(&self) -> StoreResult<Turn<'_>> {
        let mut idle = self.idle.lock().await;
        let connection = match idle.take() {
            Some(connection) => connection,
            None => self.pool.acquire().await?,
        };
        Ok(Turn { connection, idle })
    }

    pub(super) async fn close(&self) {
        let mut idle = self.idle.lock().await;
        *idle = None;
        self.pool.close().await;
    }
}

impl Turn<'_> {
    /// Keeps the connection for the next turn, unless it has failed.
    pub(super) fn end<T>(mut self, result: StoreResult<T>) -> StoreResult<T> {
        match (&result, self.connection) {
            (Err(StoreError::Failed(_)), Connection::Sqlite(mut failed)) => failed.close_on_drop(),
            (Err(StoreError::Failed(_)), Connection::Postgres(mut failed)) => {
                failed.close_on_drop();
            }
            (_, sound) => *self.idle = Some(sound),
        }
        result
    }
}
