//! The task that commits. Whatever queues up during a commit goes into the next one together, so
//! the disk's flush is shared.

use std::sync::Arc;
use std::time::Instant;

use sqlx::Connection as _;
use tokio::sync::{mpsc, oneshot};

use super::connection::{Connection, POSTGRES_ID_IN_LIST, SQLITE_ID_IN_LIST, WriteLine, in_time};
use super::error::{StoreError, StoreResult};
use super::records::{Write, sql_time};
use super::rows::Rows;
use super::{postgres, sqlite};
use crate::metrics::Metrics;

const LARGEST_GROUP: usize = 512;

pub(super) struct Request {
    pub(super) writes: Vec<Write>,
    pub(super) done: oneshot::Sender<StoreResult<()>>,
}

pub(super) async fn run(
    line: Arc<WriteLine>,
    mut requests: mpsc::Receiver<Request>,
    metrics: Arc<Metrics>,
) {
    let mut waiting = Vec::new();

    while requests.recv_many(&mut waiting, LARGEST_GROUP).await > 0 {
        let mut groups = vec![std::mem::take(&mut waiting)];
        while let Some(mut group) = groups.pop() {
            let started = Instant::now();
            let result = commit(&line, &group).await;
            match result {
                // Conflicts are rare, so halving the group until the loser is alone costs less
                // than a savepoint for each write would.
                Err(StoreError::Conflict) if group.len() > 1 => {
                    groups.extend([group.split_off(group.len() / 2), group]);
                    continue;
                }
                Err(StoreError::Conflict) => drop(metrics.conflicts.inc()),
                Err(_) => drop(metrics.failed_commits.inc()),
                Ok(()) => {
                    metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
                    metrics.commit_writes.observe(group.len() as f64);
                }
            }
            group.into_iter().for_each(|request| drop(request.done.send(result.clone())));
        }
    }
}

/// Commits `$writes` on a connection of the kind that the module `$kind` is for.
macro_rules! commit_on {
    ($connection:expr, $kind:ident, $change:ident, $begin:expr, $in_list:expr, $writes:expr, $rows:expr) => {
        async {
            if $writes.iter().all(|write| matches!(write, Write::Game(_) | Write::Ring(_))) {
                return $kind::append($connection, $rows).await;
            }
            let mut transaction = $connection.begin_with($begin).await?;
            let written = async {
                for write in $writes {
                    let query = match write {
                        Write::Game(_) | Write::Archive(_) | Write::Ring(_) => continue,
                        Write::Statement(statement) => {
                            statement.$change(&mut transaction).await?;
                            continue;
                        }
                        Write::Tournament { id, seq, body } => sqlx::query(REPLACE_TOURNAMENT)
                            .bind(id)
                            .bind(i64::from(*seq))
                            .bind(body),
                        Write::GameEndJobs { games, at } => {
                            let sql =
                                format!("UPDATE games SET tournament_at = $2 WHERE {}", $in_list);
                            let games = serde_json::json!(games).to_string();
                            sqlx::query(sqlx::AssertSqlSafe(sql)).bind(games).bind(at.map(sql_time))
                        }
                    };
                    if query.execute(&mut *transaction).await?.rows_affected() == 0 {
                        return Err(StoreError::Conflict);
                    }
                }
                $kind::append(&mut transaction, $rows).await?;
                match &$rows.archive {
                    Some(archive) => $kind::archive(&mut transaction, archive).await,
                    None => Ok(()),
                }
            };
            match written.await {
                Ok(()) => Ok(transaction.commit().await?),
                Err(StoreError::Conflict) => {
                    transaction.rollback().await?;
                    Err(StoreError::Conflict)
                }
                failed => failed,
            }
        }
    };
}

const REPLACE_TOURNAMENT: &str = "INSERT INTO tournaments (id, seq, body) VALUES ($1, $2, $3)
    ON CONFLICT (id) DO UPDATE SET seq = $2, body = $3 WHERE tournaments.seq = $2 - 1";

async fn commit(line: &WriteLine, requests: &[Request]) -> StoreResult<()> {
    let writes: Vec<&Write> = requests.iter().flat_map(|request| &request.writes).collect();
    let rows = Rows::new(&writes)?;
    let mut turn = line.turn().await?;
    let result = match &mut turn.connection {
        Connection::Sqlite(on) => {
            let begin = "BEGIN IMMEDIATE";
            commit_on!(on, sqlite, change_sqlite, begin, SQLITE_ID_IN_LIST, &writes, &rows).await
        }
        Connection::Postgres(on) => {
            let waits = |write: &&Write| matches!(write, Write::Statement(it) if it.takes_turns);
            let begin = if writes.iter().any(waits) { postgres::BEGIN_IN_TURN } else { "BEGIN" };
            let in_list = POSTGRES_ID_IN_LIST;
            in_time(commit_on!(on, postgres, change_postgres, begin, in_list, &writes, &rows)).await
        }
    };
    turn.end(result)
}
