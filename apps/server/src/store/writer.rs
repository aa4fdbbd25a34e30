//! The one task that writes. Whatever queues up during a commit goes into the next one together,
//! so the disk's flush is shared.

use std::sync::Arc;
use std::time::Instant;

use sqlx::{SqliteConnection, SqlitePool};
use tokio::sync::{mpsc, oneshot};

use super::{Append, StoreError, StoreResult, Write, sql_time, status_id};
use crate::app::now;
use crate::metrics::Metrics;

const LARGEST_GROUP: usize = 512;

pub(super) struct Job {
    pub(super) writes: Vec<Write>,
    pub(super) done: oneshot::Sender<StoreResult<()>>,
}

pub(super) async fn run(pool: SqlitePool, mut jobs: mpsc::Receiver<Job>, metrics: Arc<Metrics>) {
    let mut group = Vec::new();
    while jobs.recv_many(&mut group, LARGEST_GROUP).await > 0 {
        let started = Instant::now();
        let shared = commit(&pool, &group).await;
        metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        metrics.commit_writes.observe(group.len() as f64);
        for job in group.drain(..) {
            let result = match shared {
                // Conflicts are rare, so finding the loser this way is cheaper than savepoints.
                Err(StoreError::Conflict) => commit(&pool, std::slice::from_ref(&job)).await,
                _ => shared.clone(),
            };
            let _ = job.done.send(result);
        }
    }
}

async fn commit(pool: &SqlitePool, jobs: &[Job]) -> StoreResult<()> {
    let mut transaction = pool.begin_with("BEGIN IMMEDIATE").await?;
    for write in jobs.iter().flat_map(|job| &job.writes) {
        execute(&mut transaction, write).await?;
    }
    Ok(transaction.commit().await?)
}

async fn execute(connection: &mut SqliteConnection, write: &Write) -> StoreResult<()> {
    match write {
        Write::Game(game) => append(connection, game).await?,
        Write::Tournament { id, seq, body } => {
            let sql = "INSERT INTO tournaments (id, seq, body) VALUES ($1, $2, $3)
                       ON CONFLICT (id) DO UPDATE SET seq = $2, body = $3
                       WHERE tournaments.seq = $2 - 1";
            let done = sqlx::query(sql).bind(id).bind(seq).bind(body).execute(connection).await?;
            if done.rows_affected() == 0 {
                return Err(StoreError::Conflict);
            }
        }
        Write::Heartbeat(time) => {
            // While no clock runs, the disk is left in peace.
            let sql = "UPDATE heartbeat SET at = $1
                       WHERE EXISTS (SELECT 1 FROM games WHERE deadline IS NOT NULL)";
            sqlx::query(sql).bind(sql_time(*time)).execute(connection).await?;
        }
    }
    Ok(())
}

async fn append(connection: &mut SqliteConnection, append: &Append) -> StoreResult<()> {
    let first = append.seq + 1 - append.events.len() as u32;
    for (seq, body) in (first..).zip(&append.events) {
        let insert = sqlx::query("INSERT INTO events (game, seq, body) VALUES ($1, $2, $3)");
        insert.bind(&append.game).bind(seq).bind(body).execute(&mut *connection).await?;
    }
    let sql = "INSERT INTO games
                   (id, public, tournament, seq, status, updated_at, deadline, computer_due)
               VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
               ON CONFLICT (id) DO UPDATE
               SET seq = $4, status = $5, updated_at = $6, deadline = $7, computer_due = $8";
    sqlx::query(sql)
        .bind(&append.game)
        .bind(append.listing.public)
        .bind(&append.listing.tournament)
        .bind(append.seq)
        .bind(status_id(append.status))
        .bind(sql_time(now()))
        .bind(append.deadline.map(sql_time))
        .bind(append.computer_due)
        .execute(connection)
        .await?;
    Ok(())
}
