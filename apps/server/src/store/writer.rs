//! The task that commits. Whatever queues up during a commit goes into the next one together, so
//! the disk's flush is shared.

use std::sync::Arc;
use std::time::Instant;

use serde::Serialize;
use sqlx::Connection as _;
use tokio::sync::{mpsc, oneshot};

use super::connection::{Connection, WriteLine, in_time};
use super::{Append, News, StoreError, StoreResult, Write, postgres, sql_time, sqlite, status_id};
use crate::metrics::Metrics;

const LARGEST_GROUP: usize = 512;

pub(super) struct Job {
    pub(super) writes: Vec<Write>,
    pub(super) done: oneshot::Sender<StoreResult<()>>,
}

pub(super) async fn run(
    line: Arc<WriteLine>,
    mut jobs: mpsc::Receiver<Job>,
    metrics: Arc<Metrics>,
) {
    let mut waiting = Vec::new();
    while jobs.recv_many(&mut waiting, LARGEST_GROUP).await > 0 {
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
            group.into_iter().for_each(|job| drop(job.done.send(result.clone())));
        }
    }
}

/// What a group adds to the games, as JSON arrays of rows, so that one statement takes them all.
pub(super) struct Rows {
    pub(super) events: String,
    pub(super) games: String,
    pub(super) news: Vec<News>,
}

#[derive(Serialize)]
struct EventRow<'a> {
    game: &'a str,
    seq: u32,
    body: &'a str,
}

#[derive(Serialize)]
struct GameRow<'a> {
    id: &'a str,
    public: bool,
    tournament: Option<&'a str>,
    seq: u32,
    status: &'static str,
    updated_at: i64,
    flag_at: Option<i64>,
    computer_at: Option<i64>,
    tournament_at: Option<i64>,
}

impl Rows {
    fn new(writes: &[&Write]) -> StoreResult<Rows> {
        let (mut appends, mut news) = (Vec::new(), Vec::new());
        for write in writes {
            match write {
                Write::Game(append) => {
                    news.push(News::Game(append.game.clone(), append.seq));
                    appends.push(append);
                }
                Write::Tournament { id, seq, .. } => news.push(News::Tournament(id.clone(), *seq)),
                Write::TournamentDuty { .. } => {}
            }
        }
        // Servers that lock rows in the same order do not deadlock.
        appends.sort_by_key(|append| &append.game);
        if appends.windows(2).any(|pair| pair[0].game == pair[1].game) {
            return Err(StoreError::Conflict);
        }
        let events: Vec<_> = appends.iter().flat_map(|append| event_rows(append)).collect();
        let games: Vec<_> = appends.iter().map(|append| game_row(append)).collect();
        Ok(Rows {
            events: serde_json::to_string(&events).map_err(StoreError::failed)?,
            games: serde_json::to_string(&games).map_err(StoreError::failed)?,
            news,
        })
    }
}

fn event_rows(append: &Append) -> impl Iterator<Item = EventRow<'_>> {
    let first = append.seq + 1 - append.events.len() as u32;
    (first..).zip(&append.events).map(|(seq, body)| EventRow { game: &append.game, seq, body })
}

fn game_row(append: &Append) -> GameRow<'_> {
    GameRow {
        id: &append.game,
        public: append.listing.public,
        tournament: append.listing.tournament.as_deref(),
        seq: append.seq,
        status: status_id(append.status),
        updated_at: sql_time(append.at),
        flag_at: append.flag_at.map(sql_time),
        computer_at: append.computer_at.map(sql_time),
        tournament_at: append.tournament_at.map(sql_time),
    }
}

/// Commits `$writes` on a connection of the kind that `$append` takes.
macro_rules! commit_on {
    ($connection:expr, $begin:literal, $append:path, $writes:expr, $rows:expr) => {
        async {
            if $writes.iter().all(|write| matches!(write, Write::Game(_))) {
                return $append($connection, $rows).await;
            }
            let mut transaction = $connection.begin_with($begin).await?;
            let written = async {
                for write in $writes {
                    let query = match write {
                        Write::Game(_) => continue,
                        Write::Tournament { id, seq, body } => sqlx::query(REPLACE_TOURNAMENT)
                            .bind(id)
                            .bind(i64::from(*seq))
                            .bind(body),
                        Write::TournamentDuty { game, at } => {
                            sqlx::query(SET_TOURNAMENT_DUTY).bind(game).bind(at.map(sql_time))
                        }
                    };
                    if query.execute(&mut *transaction).await?.rows_affected() == 0 {
                        return Err(StoreError::Conflict);
                    }
                }
                $append(&mut transaction, $rows).await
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
const SET_TOURNAMENT_DUTY: &str = "UPDATE games SET tournament_at = $2 WHERE id = $1";

async fn commit(line: &WriteLine, jobs: &[Job]) -> StoreResult<()> {
    let writes: Vec<&Write> = jobs.iter().flat_map(|job| &job.writes).collect();
    let rows = Rows::new(&writes)?;
    let mut turn = line.turn().await?;
    let result = match &mut turn.connection {
        Connection::Sqlite(on) => {
            commit_on!(on, "BEGIN IMMEDIATE", sqlite::append, &writes, &rows).await
        }
        Connection::Postgres(on) => {
            in_time(commit_on!(on, "BEGIN", postgres::append, &writes, &rows)).await
        }
    };
    turn.end(result)
}
