//! The games in memory: a cache of the log, and the only way to change a game.
//!
//! They know nothing of tournaments or engines: a change is told through the hub, or leaves a job.

mod entry;
mod error;
mod held;
mod live;
mod reading;
mod record;
#[cfg(test)]
mod tests;
mod writer;

use std::sync::Arc;

pub(crate) use entry::{ArchivedGame, account_seats, archived};
pub(crate) use error::Error;
use futures_util::{StreamExt, stream};
pub(crate) use held::Held;
pub(crate) use live::LiveGame;
pub(crate) use record::record;
use vorchess_table::{Status, Timestamp};
pub(crate) use writer::Opening;

use self::writer::Writer;
use crate::cache::Cache;
use crate::client::Client;
use crate::fault::Fault;
use crate::hub::{Hub, Publisher};
use crate::jobs::{Job, Jobs};
use crate::metrics::Metrics;
use crate::store::{JobKind, Store, Subject, Write};

/// When a whole round runs out of time, other requests must not queue behind it for the database.
const FLAGS_AT_ONCE: usize = 32;

pub(crate) struct Games {
    writer: Arc<Writer>,
    hub: Arc<Hub>,
    live: Cache<String, LiveGame>,
}

impl Games {
    pub(crate) fn new(
        store: Arc<Store>,
        hub: Arc<Hub>,
        jobs: Arc<Jobs>,
        metrics: Arc<Metrics>,
    ) -> Games {
        let publisher = Publisher { store: store.clone(), hub: hub.clone() };
        Games {
            writer: Arc::new(Writer { store, publisher, jobs, metrics }),
            hub,
            live: Cache::default(),
        }
    }

    pub(crate) fn now(&self) -> Timestamp {
        self.writer.store.now()
    }

    pub(crate) async fn find(&self, id: &str) -> Result<Arc<LiveGame>, Error> {
        if let Some(game) = self.live.get(id) {
            return Ok(game);
        }
        let listing = self.writer.store.read.listing(id).await?.ok_or(Error::NotFound)?;
        let topic = self.hub.topic(Subject::Game(id.to_owned()));
        let game = || LiveGame::new(id, listing, topic, self.writer.clone());
        Ok(self.live.get_or_insert(id.to_owned(), game))
    }

    /// Locks a game to change it.
    pub(crate) async fn hold(&self, id: &str) -> Result<Held, Error> {
        Held::current(&self.find(id).await?).await
    }

    /// Stores new games for `client`, in one commit with `writes`.
    pub(crate) async fn create(
        &self,
        games: Vec<Opening>,
        writes: Vec<Write>,
        client: Client,
    ) -> Result<(), Fault> {
        self.writer.commit(writes, games, client).await
    }

    /// The public games with `status` that were written in the last `age_ms`, the latest first.
    pub(crate) async fn public(
        &self,
        status: Status,
        age_ms: u64,
        limit: u32,
    ) -> Result<Vec<String>, Error> {
        let since = self.now().saturating_sub(age_ms);
        Ok(self.writer.store.read.public_games(status, since, limit).await?)
    }

    pub(crate) fn in_memory(&self) -> usize {
        self.live.len()
    }

    pub(crate) fn forget_idle(&self) {
        let now = self.now();
        self.live.evict(|game| game.is_idle(now));
    }

    /// Lets flags fall unasked, until the server stops. Looking at a game is enough for that.
    pub(crate) async fn run(self: Arc<Games>) {
        let worker = |jobs: Vec<Job>| {
            let games = self.clone();
            tokio::spawn(async move {
                let games = &games;
                let look = |job: Job| async move { drop(games.hold(&job.game).await) };
                stream::iter(jobs).for_each_concurrent(FLAGS_AT_ONCE, look).await;
            });
            std::future::ready(())
        };
        self.writer.jobs.work(JobKind::Flag, worker).await;
    }
}
