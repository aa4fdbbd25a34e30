//! The database: a SQLite file for one server, or PostgreSQL for any number. No SQL is written
//! outside this module.

mod backups;
mod clock;
mod connection;
#[cfg(test)]
mod contract;
mod duties;
mod location;
mod postgres;
mod reads;
mod rows;
mod schema;
mod sqlite;
mod transfer;
mod uptime;
mod writer;

use std::sync::Arc;

pub use backups::{backup, restore};
pub(crate) use duties::{Duty, LEASE_MS};
pub(crate) use location::Location;
pub(crate) use postgres::{Listener, News};
use tokio::sync::{mpsc, oneshot};
pub use transfer::{Copied, copy};
use vorchess_table::{Status, Timestamp};

use self::clock::Clock;
use self::connection::{Pool, WriteLine};
use crate::metrics::Metrics;

/// Writes that may wait for a commit. Beyond this, requests are refused.
const QUEUE_LENGTH: usize = 8192;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("another write came first")]
    Conflict,
    #[error("too many requests are waiting")]
    Busy,
    #[error("{0}")]
    Failed(String),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        const DEADLOCK: &str = "40P01";
        match error {
            sqlx::Error::Database(error) => {
                if error.is_unique_violation() || error.code().is_some_and(|code| code == DEADLOCK)
                {
                    StoreError::Conflict
                } else {
                    StoreError::Failed(error.message().to_owned())
                }
            }
            sqlx::Error::PoolTimedOut => StoreError::failed("no connection to it could be had"),
            _ => StoreError::failed(error),
        }
    }
}

impl StoreError {
    fn failed(why: impl ToString) -> StoreError {
        StoreError::Failed(why.to_string())
    }
}

pub(crate) type StoreResult<T> = Result<T, StoreError>;

/// What is fixed about a game and is not the table's business.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    pub(crate) public: bool,
    pub(crate) tournament: Option<String>,
}

/// The next events of a game, and how it stands after them.
pub(crate) struct Append {
    pub(crate) game: String,
    pub(crate) listing: Listing,
    /// The `seq` of the last of `events`.
    pub(crate) seq: u32,
    pub(crate) events: Vec<String>,
    pub(crate) status: Status,
    pub(crate) at: Timestamp,
    /// When each [`Duty`] may be claimed. A tournament's duty stands until it is discharged.
    pub(crate) flag_at: Option<Timestamp>,
    pub(crate) computer_at: Option<Timestamp>,
    pub(crate) tournament_at: Option<Timestamp>,
}

pub(crate) enum Write {
    Game(Append),
    /// Replaces the document whose `seq` is one less.
    Tournament {
        id: String,
        seq: u32,
        body: String,
    },
    /// Sets or discharges the [`Duty::Tournament`] of a game.
    TournamentDuty {
        game: String,
        at: Option<Timestamp>,
    },
}

pub(crate) struct Store {
    readers: Pool,
    logs: Option<postgres::LogReader>,
    line: Arc<WriteLine>,
    queue: mpsc::Sender<writer::Job>,
    clock: Clock,
    uptime: uptime::Uptime,
    _lock: Option<sqlite::Lock>,
}

fn status_id(status: Status) -> &'static str {
    match status {
        Status::Waiting => "waiting",
        Status::Playing => "playing",
        Status::Finished => "finished",
        Status::Aborted => "aborted",
    }
}

fn sql_time(time: Timestamp) -> i64 {
    i64::try_from(time).unwrap_or(i64::MAX)
}

impl Store {
    /// Opens the database, and brings its schema up to date.
    pub(crate) async fn open(location: &Location, metrics: Arc<Metrics>) -> StoreResult<Store> {
        let (readers, writers, lock) = match location {
            Location::File(path) => {
                let (pool, lock) = sqlite::open(path).await?;
                (Pool::Sqlite(pool.clone()), Pool::Sqlite(pool), Some(lock))
            }
            Location::Postgres(address) => {
                let options = &address.options;
                postgres::migrate(options).await?;
                let pool = |size| Pool::Postgres(postgres::pool(options, size));
                (pool(postgres::READERS), pool(1), None)
            }
        };
        let line = Arc::new(WriteLine::new(writers));
        let logs = match &readers {
            Pool::Sqlite(pool) => {
                tokio::spawn(sqlite::keep_log_short(pool.clone(), Arc::downgrade(&line)));
                None
            }
            Pool::Postgres(pool) => Some(postgres::LogReader::start(pool.clone())),
        };
        let (queue, jobs) = mpsc::channel(QUEUE_LENGTH);
        tokio::spawn(writer::run(line.clone(), jobs, metrics));
        let (clock, uptime) = Default::default();
        Ok(Store { readers, logs, line, queue, clock, uptime, _lock: lock })
    }

    /// Whether other servers may be writing too.
    pub(crate) fn is_shared(&self) -> bool {
        matches!(self.readers, Pool::Postgres(_))
    }

    /// Makes all of `writes` durable, or none.
    pub(crate) async fn commit(&self, writes: Vec<Write>) -> StoreResult<()> {
        let (done, result) = oneshot::channel();
        self.queue.try_send(writer::Job { writes, done }).map_err(|_| StoreError::Busy)?;
        result.await.map_err(|_| StoreError::failed("the writer has stopped"))?
    }

    /// Records the time of stopping, and folds SQLite's write-ahead log into its file.
    pub(crate) async fn close(&self) {
        if let Err(error) = self.beat().await {
            tracing::error!(%error, "cannot record the time of stopping");
        }
        self.line.close().await;
        self.readers.close().await;
    }
}
