//! The database: a SQLite file for one server, or PostgreSQL for any number. No SQL is written
//! outside this module.

mod administrators;
mod backups;
mod clock;
mod connection;
mod error;
mod leases;
mod location;
mod postgres;
mod reads;
mod records;
mod rows;
mod schema;
pub(crate) mod site;
mod sqlite;
mod statement;
#[cfg(test)]
mod tests;
mod transfer;
mod uptime;
mod writer;

use std::sync::Arc;

pub use administrators::{administrators, set_administrator};
pub use backups::{backup, restore};
pub(crate) use error::{StoreError, StoreResult};
pub(crate) use leases::{JobKind, LEASE_MS, Leases};
pub(crate) use location::Location;
pub(crate) use postgres::Listener;
pub(crate) use records::{Append, Archived, Channel, Listing, News, Subject, Write};
use serde::de::DeserializeOwned;
pub(crate) use statement::{Select, Statement};
use tokio::sync::{mpsc, oneshot};
pub use transfer::{Copied, copy};
use vorchess_table::Timestamp;

use self::clock::Clock;
use self::connection::{Connections, Pool, WriteLine};
use self::reads::Reads;
use self::uptime::Uptime;
use crate::metrics::Metrics;

/// Writes that may wait for a commit. Beyond this, requests are refused.
const QUEUE_LENGTH: usize = 8192;

pub(crate) struct Store {
    pub(crate) read: Reads,
    pub(crate) leases: Leases,
    pub(crate) uptime: Uptime,
    connections: Connections,
    clock: Arc<Clock>,
    queue: mpsc::Sender<writer::Request>,
    _lock: Option<sqlite::Lock>,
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
        if let Pool::Sqlite(pool) = &readers {
            tokio::spawn(sqlite::keep_log_short(pool.clone(), Arc::downgrade(&line)));
        }
        let (queue, requests) = mpsc::channel(QUEUE_LENGTH);
        tokio::spawn(writer::run(line.clone(), requests, metrics));
        let connections = Connections { readers, line };
        let clock = Arc::new(Clock::new(connections.is_shared()));
        Ok(Store {
            read: Reads::new(connections.clone()),
            leases: Leases(connections.clone()),
            uptime: Uptime::new(connections.clone(), clock.clone()),
            connections,
            clock,
            queue,
            _lock: lock,
        })
    }

    /// Whether other servers may be writing too.
    pub(crate) fn is_shared(&self) -> bool {
        self.connections.is_shared()
    }

    /// The only clock that games see.
    pub(crate) fn now(&self) -> Timestamp {
        self.clock.now()
    }

    /// Takes up the games where the last server left them, now that no other is running.
    pub(crate) async fn resume(&self) -> StoreResult<()> {
        self.uptime.begin_period().await?;
        self.execute(site::presence::forget_all_seeks()).await?;
        self.leases.release_computers(self.now()).await
    }

    pub(crate) async fn all<T: DeserializeOwned>(&self, select: Select<T>) -> StoreResult<Vec<T>> {
        select.run(&mut self.connections.readers.acquire().await?).await
    }

    pub(crate) async fn first<T: DeserializeOwned>(
        &self,
        select: Select<T>,
    ) -> StoreResult<Option<T>> {
        Ok(self.all(select).await?.into_iter().next())
    }

    /// Does a chore of the server's own, apart from the groups of writes.
    pub(crate) async fn execute(&self, statement: Statement) -> StoreResult<()> {
        let mut turn = self.connections.line.turn().await?;
        let done = statement.run(&mut turn.connection).await.map(drop);
        turn.end(done)
    }

    /// Makes all of `writes` durable, or none.
    pub(crate) async fn commit(&self, writes: Vec<Write>) -> StoreResult<()> {
        let (done, result) = oneshot::channel();
        self.queue.try_send(writer::Request { writes, done }).map_err(|_| StoreError::Busy)?;
        result.await.map_err(|_| StoreError::failed("the writer has stopped"))?
    }

    /// Records the time of stopping, and folds SQLite's write-ahead log into its file.
    pub(crate) async fn close(&self) {
        if let Err(error) = self.uptime.beat().await {
            tracing::error!(%error, "cannot record the time of stopping");
        }
        self.connections.line.close().await;
        self.connections.readers.close().await;
    }
}
