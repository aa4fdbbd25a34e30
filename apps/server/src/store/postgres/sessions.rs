//! A server's connections.

use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{Connection, PgPool};

/// A server has this many connections for reading, one for writing and one for listening.
pub(in crate::store) const READERS: u32 = 6;
const LONGEST_WAIT_TO_CONNECT: Duration = Duration::from_secs(4);
/// A connection that has rested longer may have outlived its server.
const TRUSTED_REST: Duration = Duration::from_millis(200);

/// Every running server holds this advisory lock, shared. It spells "vorchess".
pub(super) const PRESENCE: i64 = i64::from_be_bytes(*b"vorchess");

const SESSION: &str = "
    SET statement_timeout = '10s';
    -- A server that freezes inside a transaction must not hold up the others.
    SET idle_in_transaction_session_timeout = '5s';
    SET default_transaction_isolation = 'read committed';
    -- An acknowledged move must outlast a crash.
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'";

pub(in crate::store) fn pool(options: &PgConnectOptions, size: u32) -> PgPool {
    PgPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(LONGEST_WAIT_TO_CONNECT)
        .after_connect(|connection, _| {
            Box::pin(async { sqlx::raw_sql(SESSION).execute(connection).await.map(drop) })
        })
        .test_before_acquire(false)
        .before_acquire(|connection, about| {
            Box::pin(
                async move { Ok(about.idle_for < TRUSTED_REST || connection.ping().await.is_ok()) },
            )
        })
        .connect_lazy_with(options.clone())
}
