//! Looking things up.

use vorchess_table::{Status, Timestamp};

use super::connection::{Connections, Pool, run};
use super::error::StoreResult;
use super::postgres::LogReader;
use super::records::{Listing, News, Subject, narrow, sql_time, status_id};

pub(crate) struct Reads {
    connections: Connections,
    logs: Option<LogReader>,
}

/// PostgreSQL would fail on such text, rather than find nothing.
fn is_no_id(id: &str) -> bool {
    id.contains('\0')
}

impl Reads {
    pub(super) fn new(connections: Connections) -> Reads {
        let logs = match &connections.readers {
            Pool::Sqlite(_) => None,
            Pool::Postgres(pool) => Some(LogReader::start(pool.clone())),
        };
        Reads { connections, logs }
    }

    /// Fails unless the database can be read.
    pub(crate) async fn check(&self) -> StoreResult<()> {
        let sql = "SELECT max(period) FROM uptime";
        run!(self.connections.readers.acquire().await?, |on| async {
            sqlx::query(sql).execute(on).await.map(drop)
        })
    }

    pub(crate) async fn listing(&self, game: &str) -> StoreResult<Option<Listing>> {
        if is_no_id(game) {
            return Ok(None);
        }
        let sql = "SELECT public, tournament FROM games WHERE id = $1";
        let mut connection = self.connections.readers.acquire().await?;
        let row = run!(connection, |on| sqlx::query_as(sql).bind(game).fetch_optional(on))?;
        Ok(row.map(|(public, tournament)| Listing { public, tournament }))
    }

    pub(crate) async fn events_after(&self, game: &str, seq: u32) -> StoreResult<Vec<String>> {
        if let Some(logs) = &self.logs {
            return logs.read(game, seq).await;
        }
        let sql = "SELECT body FROM events WHERE game = $1 AND seq > $2 ORDER BY seq";
        let mut connection = self.connections.readers.acquire().await?;
        run!(connection, |on| sqlx::query_scalar(sql).bind(game).bind(i64::from(seq)).fetch_all(on))
    }

    /// The `seq` that each of `subjects` has reached.
    pub(crate) async fn news_of(&self, subjects: &[Subject]) -> StoreResult<Vec<News>> {
        let (mut games, mut tournaments) = (Vec::new(), Vec::new());
        for subject in subjects {
            match subject {
                Subject::Game(id) => games.push(&**id),
                Subject::Tournament(id) => tournaments.push(&**id),
                Subject::Channel(_) => {}
            }
        }
        let mut news = self.progress("games", &games, Subject::Game).await?;
        news.extend(self.progress("tournaments", &tournaments, Subject::Tournament).await?);
        Ok(news)
    }

    async fn progress(
        &self,
        table: &str,
        ids: &[&str],
        subject: fn(String) -> Subject,
    ) -> StoreResult<Vec<News>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let sql = format!("SELECT id, seq FROM {table} WHERE {}", self.connections.id_in_list());
        let (sql, ids) = (sqlx::AssertSqlSafe(sql), serde_json::json!(ids).to_string());
        let mut connection = self.connections.readers.acquire().await?;
        let rows = run!(connection, |on| sqlx::query_as(sql).bind(ids).fetch_all(on))?;
        Ok(narrow(rows).into_iter().map(|(id, seq)| News { subject: subject(id), seq }).collect())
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
        let mut connection = self.connections.readers.acquire().await?;
        run!(connection, |on| {
            let query = sqlx::query_scalar(sql).bind(status_id(status)).bind(sql_time(time));
            query.bind(i64::from(limit)).fetch_all(on)
        })
    }

    /// The games of a tournament that have a result, and whose job for it is not done.
    pub(crate) async fn results_due_to(&self, tournament: &str) -> StoreResult<Vec<String>> {
        let sql = "SELECT id FROM games WHERE tournament = $1 AND status = 'finished'
                   AND tournament_at IS NOT NULL";
        let mut connection = self.connections.readers.acquire().await?;
        run!(connection, |on| sqlx::query_scalar(sql).bind(tournament).fetch_all(on))
    }

    /// The `seq` and document of a tournament.
    pub(crate) async fn tournament(&self, id: &str) -> StoreResult<Option<(u32, String)>> {
        if is_no_id(id) {
            return Ok(None);
        }
        let sql = "SELECT seq, body FROM tournaments WHERE id = $1";
        let mut connection = self.connections.readers.acquire().await?;
        let row: Option<(i64, String)> =
            run!(connection, |on| sqlx::query_as(sql).bind(id).fetch_optional(on))?;
        Ok(row.map(|(seq, body)| (seq as u32, body)))
    }
}
