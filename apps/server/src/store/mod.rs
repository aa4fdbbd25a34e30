//! The database. No SQL is written outside this module.

mod open;
mod writer;

use std::path::Path;
use std::sync::Arc;

use sqlx::SqlitePool;
use tokio::sync::{mpsc, oneshot};
use vorchess_table::{Status, Timestamp};

use crate::app::now;
use crate::metrics::Metrics;

/// Writes that may wait for a commit. Beyond this, requests are refused.
const QUEUE_LENGTH: usize = 8192;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("another write came first")]
    Conflict,
    #[error("too many writes are waiting")]
    Busy,
    #[error("{0}")]
    Failed(String),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        match error.as_database_error() {
            Some(error) if error.is_unique_violation() => StoreError::Conflict,
            _ => StoreError::Failed(error.to_string()),
        }
    }
}

type StoreResult<T> = Result<T, StoreError>;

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
    pub(crate) deadline: Option<Timestamp>,
    pub(crate) computer_due: bool,
}

pub(crate) enum Write {
    Game(Append),
    /// Replaces the document whose `seq` is one less.
    Tournament {
        id: String,
        seq: u32,
        body: String,
    },
    Heartbeat(Timestamp),
}

pub(crate) struct Store {
    pool: SqlitePool,
    queue: mpsc::Sender<writer::Job>,
}

fn status_id(status: Status) -> &'static str {
    match status {
        Status::Waiting => "waiting",
        Status::Playing => "playing",
        Status::Finished => "finished",
        Status::Aborted => "aborted",
    }
}

impl Store {
    pub(crate) async fn open(path: &Path, metrics: Arc<Metrics>) -> Result<Store, String> {
        let pool = open::open(path).await?;
        let (queue, jobs) = mpsc::channel(QUEUE_LENGTH);
        tokio::spawn(writer::run(pool.clone(), jobs, metrics));
        Ok(Store { pool, queue })
    }

    /// Makes all of `writes` durable, or none.
    pub(crate) async fn commit(&self, writes: Vec<Write>) -> StoreResult<()> {
        let (done, result) = oneshot::channel();
        self.queue.try_send(writer::Job { writes, done }).map_err(|_| StoreError::Busy)?;
        result.await.map_err(|_| StoreError::Failed("the writer has stopped".to_owned()))?
    }

    /// Finishes the waiting writes and folds the write-ahead log into the file.
    pub(crate) async fn close(&self) {
        if let Err(error) = self.commit(vec![Write::Heartbeat(now())]).await {
            tracing::error!(%error, "cannot record the time of stopping");
        }
        self.pool.close().await;
    }

    pub(crate) async fn heartbeat(&self) -> StoreResult<Timestamp> {
        Ok(sqlx::query_scalar("SELECT at FROM heartbeat").fetch_one(&self.pool).await?)
    }

    pub(crate) async fn listing(&self, game: &str) -> StoreResult<Option<Listing>> {
        let query = sqlx::query_as("SELECT public, tournament FROM games WHERE id = $1");
        let row = query.bind(game).fetch_optional(&self.pool).await?;
        Ok(row.map(|(public, tournament)| Listing { public, tournament }))
    }

    pub(crate) async fn events_after(&self, game: &str, seq: u32) -> StoreResult<Vec<String>> {
        let sql = "SELECT body FROM events WHERE game = $1 AND seq > $2 ORDER BY seq";
        Ok(sqlx::query_scalar(sql).bind(game).bind(seq).fetch_all(&self.pool).await?)
    }

    /// The games whose deadline is at or before `time`.
    pub(crate) async fn games_due(&self, time: Timestamp) -> StoreResult<Vec<String>> {
        let query = sqlx::query_scalar("SELECT id FROM games WHERE deadline <= $1");
        Ok(query.bind(sql_time(time)).fetch_all(&self.pool).await?)
    }

    /// The games that have waited longest for a computer.
    pub(crate) async fn games_for_computers(&self, limit: usize) -> StoreResult<Vec<String>> {
        let sql = "SELECT id FROM games WHERE computer_due ORDER BY updated_at LIMIT $1";
        Ok(sqlx::query_scalar(sql).bind(limit as i64).fetch_all(&self.pool).await?)
    }

    /// The id and `seq` of each game written since `time`.
    pub(crate) async fn games_changed(&self, time: Timestamp) -> StoreResult<Vec<(String, u32)>> {
        let query = sqlx::query_as("SELECT id, seq FROM games WHERE updated_at >= $1");
        Ok(query.bind(sql_time(time)).fetch_all(&self.pool).await?)
    }

    /// The public games with `status` that were written since `time`, the latest first.
    pub(crate) async fn public_games(
        &self,
        status: Status,
        time: Timestamp,
        limit: u32,
    ) -> StoreResult<Vec<String>> {
        let sql = "SELECT id FROM games WHERE public AND status = $1 AND updated_at >= $2
                   ORDER BY updated_at DESC LIMIT $3";
        let query = sqlx::query_scalar(sql).bind(status_id(status)).bind(sql_time(time));
        Ok(query.bind(limit).fetch_all(&self.pool).await?)
    }

    pub(crate) async fn finished_games_of(&self, tournament: &str) -> StoreResult<Vec<String>> {
        let sql = "SELECT id FROM games WHERE tournament = $1 AND status = 'finished'";
        Ok(sqlx::query_scalar(sql).bind(tournament).fetch_all(&self.pool).await?)
    }

    /// The `seq` and document of a tournament.
    pub(crate) async fn tournament(&self, id: &str) -> StoreResult<Option<(u32, String)>> {
        let query = sqlx::query_as("SELECT seq, body FROM tournaments WHERE id = $1");
        Ok(query.bind(id).fetch_optional(&self.pool).await?)
    }
}

fn sql_time(time: Timestamp) -> i64 {
    i64::try_from(time).unwrap_or(i64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn append(game: &str, seq: u32, body: &str) -> Write {
        Write::Game(Append {
            game: game.to_owned(),
            listing: Listing::default(),
            seq,
            events: vec![body.to_owned()],
            status: Status::Playing,
            deadline: None,
            computer_due: false,
        })
    }

    /// On this test's single thread, all three writes are queued before the writer wakes.
    #[tokio::test]
    async fn a_conflict_undoes_its_own_write_whole_and_spares_the_rest_of_its_group() {
        let folder = tempfile::tempdir().unwrap();
        let store =
            Store::open(&folder.path().join("a.db"), Arc::new(Metrics::new())).await.unwrap();
        let results = tokio::join!(
            store.commit(vec![append("a", 1, "first")]),
            store.commit(vec![append("b", 1, "lost"), append("a", 1, "second")]),
            store.commit(vec![append("c", 1, "other")]),
        );
        assert!(matches!(results, (Ok(()), Err(StoreError::Conflict), Ok(()))), "{results:?}");
        assert_eq!(store.events_after("a", 0).await.unwrap(), ["first"]);
        assert!(store.listing("b").await.unwrap().is_none());
        assert_eq!(store.events_after("c", 0).await.unwrap(), ["other"]);

        let version = |seq| vec![Write::Tournament { id: "t".into(), seq, body: String::new() }];
        for (seq, wins) in [(1, true), (1, false), (2, true), (2, false), (4, false)] {
            assert_eq!(store.commit(version(seq)).await.is_ok(), wins, "seq {seq}");
        }
    }

    #[tokio::test]
    async fn writes_that_wait_together_share_a_commit() {
        let (folder, metrics) = (tempfile::tempdir().unwrap(), Arc::new(Metrics::new()));
        let store = Store::open(&folder.path().join("a.db"), metrics.clone()).await.unwrap();
        let write = |game| store.commit(vec![append(game, 1, "")]);
        tokio::try_join!(write("a"), write("b"), write("c")).unwrap();
        assert!(metrics.encode().unwrap().contains("vorchess_commit_writes_count 1\n"));
    }
}
