//! Looking things up.

use vorchess_table::{Status, Timestamp};

use super::connection::run;
use super::{Listing, News, Store, StoreResult, sql_time, status_id};

/// PostgreSQL would fail on such text, rather than find nothing.
fn is_no_id(id: &str) -> bool {
    id.contains('\0')
}

impl Store {
    /// Fails unless the database can be read.
    pub(crate) async fn check(&self) -> StoreResult<()> {
        let sql = "SELECT max(period) FROM uptime";
        run!(self.readers.acquire().await?, |on| async {
            sqlx::query(sql).execute(on).await.map(drop)
        })
    }

    pub(crate) async fn listing(&self, game: &str) -> StoreResult<Option<Listing>> {
        if is_no_id(game) {
            return Ok(None);
        }
        let sql = "SELECT public, tournament FROM games WHERE id = $1";
        let mut connection = self.readers.acquire().await?;
        let row = run!(connection, |on| sqlx::query_as(sql).bind(game).fetch_optional(on))?;
        Ok(row.map(|(public, tournament)| Listing { public, tournament }))
    }

    pub(crate) async fn events_after(&self, game: &str, seq: u32) -> StoreResult<Vec<String>> {
        if let Some(logs) = &self.logs {
            return logs.read(game, seq).await;
        }
        let sql = "SELECT body FROM events WHERE game = $1 AND seq > $2 ORDER BY seq";
        let mut connection = self.readers.acquire().await?;
        run!(connection, |on| sqlx::query_scalar(sql).bind(game).bind(i64::from(seq)).fetch_all(on))
    }

    /// The `seq` that each of these games and tournaments has reached.
    pub(crate) async fn news_of(
        &self,
        games: &[String],
        tournaments: &[String],
    ) -> StoreResult<Vec<News>> {
        let games = self.progress("games", games).await?;
        let tournaments = self.progress("tournaments", tournaments).await?;
        let games = games.into_iter().map(|(id, seq)| News::Game(id, seq));
        Ok(games
            .chain(tournaments.into_iter().map(|(id, seq)| News::Tournament(id, seq)))
            .collect())
    }

    async fn progress(&self, table: &str, ids: &[String]) -> StoreResult<Vec<(String, u32)>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let sql = format!("SELECT id, seq FROM {table} WHERE {}", self.id_in_list());
        let (sql, ids) = (sqlx::AssertSqlSafe(sql), serde_json::json!(ids).to_string());
        let mut connection = self.readers.acquire().await?;
        run!(connection, |on| sqlx::query_as(sql).bind(ids).fetch_all(on)).map(narrow)
    }

    /// SQL that asks whether `id` is in the JSON array `$1`.
    pub(super) fn id_in_list(&self) -> &'static str {
        if self.is_shared() {
            "id = ANY(ARRAY(SELECT json_array_elements_text($1::json)))"
        } else {
            "id IN (SELECT value FROM json_each($1))"
        }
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
        let mut connection = self.readers.acquire().await?;
        run!(connection, |on| {
            let query = sqlx::query_scalar(sql).bind(status_id(status)).bind(sql_time(time));
            query.bind(i64::from(limit)).fetch_all(on)
        })
    }

    pub(crate) async fn finished_games_of(&self, tournament: &str) -> StoreResult<Vec<String>> {
        let sql = "SELECT id FROM games WHERE tournament = $1 AND status = 'finished'";
        let mut connection = self.readers.acquire().await?;
        run!(connection, |on| sqlx::query_scalar(sql).bind(tournament).fetch_all(on))
    }

    /// The `seq` and document of a tournament.
    pub(crate) async fn tournament(&self, id: &str) -> StoreResult<Option<(u32, String)>> {
        if is_no_id(id) {
            return Ok(None);
        }
        let sql = "SELECT seq, body FROM tournaments WHERE id = $1";
        let mut connection = self.readers.acquire().await?;
        let row: Option<(i64, String)> =
            run!(connection, |on| sqlx::query_as(sql).bind(id).fetch_optional(on))?;
        Ok(row.map(|(seq, body)| (seq as u32, body)))
    }
}

/// Rows of an id and a `seq`, which was a `u32` when it was written.
pub(super) fn narrow(rows: Vec<(String, i64)>) -> Vec<(String, u32)> {
    rows.into_iter().map(|(id, seq)| (id, seq as u32)).collect()
}
