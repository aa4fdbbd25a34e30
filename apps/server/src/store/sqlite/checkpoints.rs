//! Folding the write-ahead log into the file. Left to itself, SQLite does that inside a commit,
//! while every move waits.

use std::sync::Weak;
use std::time::Duration;

use sqlx::{SqliteConnection, SqlitePool};

use crate::store::connection::WriteLine;
use crate::store::error::StoreResult;

const LOOK_EVERY: Duration = Duration::from_millis(250);
/// 100 MB. A fold writes a page for each running game however short the log, so folds are rare.
const LONG_LOG_PAGES: i64 = 100_000;
/// So few that folding them holds up the moves no longer than a commit does.
const REMNANT_PAGES: i64 = 30;
const MOST_PASSES: usize = 6;

/// Runs until the store is closed.
pub(in crate::store) async fn keep_log_short(pool: SqlitePool, line: Weak<WriteLine>) {
    loop {
        tokio::time::sleep(LOOK_EVERY).await;
        let Some(line) = line.upgrade().filter(|_| !pool.is_closed()) else { return };
        if let Err(error) = fold_if_long(&pool, &line).await {
            tracing::debug!(%error, "cannot fold the write-ahead log");
        }
    }
}

async fn fold_if_long(pool: &SqlitePool, line: &WriteLine) -> StoreResult<()> {
    let mut connection = pool.acquire().await?;
    let (look, fold) = ("PRAGMA wal_checkpoint(NOOP)", "PRAGMA wal_checkpoint(PASSIVE)");
    let (pages, folded) = checkpoint(&mut connection, look).await?;
    if pages < LONG_LOG_PAGES || pages == folded {
        return Ok(());
    }
    // Each pass takes what was committed during the one before.
    for _ in 0..MOST_PASSES {
        checkpoint(&mut connection, fold).await?;
        let (pages, folded) = checkpoint(&mut connection, look).await?;
        if pages - folded <= REMNANT_PAGES {
            break;
        }
    }
    // The log starts again only if a commit finds all of it folded.
    let turn = line.turn().await?;
    let last = checkpoint(&mut connection, fold).await;
    turn.end(Ok(()))?;
    last.map(drop)
}

/// Gives the pages in the log, and how many of them are folded.
async fn checkpoint(on: &mut SqliteConnection, sql: &'static str) -> StoreResult<(i64, i64)> {
    let (_, pages, folded): (i64, _, _) = sqlx::query_as(sql).fetch_one(on).await?;
    Ok((pages, folded))
}
