//! The jobs as they are stored.
//!
//! Each game has a time at which each kind of job may be claimed. Claiming moves that time on by
//! the length of a lease, and doing the job overwrites it. So if a server dies, the time comes
//! round again for the others.

use sqlx::AssertSqlSafe;
use vorchess_table::Timestamp;

use super::connection::{Connections, run};
use super::error::StoreResult;
use super::records::{narrow, sql_time};

pub(crate) const LEASE_MS: u64 = 5_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JobKind {
    /// A flag falls, or a player who has not come forfeits.
    Flag,
    /// A computer seat acts.
    Computer,
    /// What follows a game's end: its result goes to its tournament, or else the tournament has
    /// ruled on it, and it is called off.
    GameEnd,
    /// A game's place in the lists, its players' names and their ratings are brought up to date.
    Archive,
}

impl JobKind {
    pub(crate) const COUNT: usize = 4;

    /// As its column and its metric are called.
    pub(crate) fn name(self) -> &'static str {
        match self {
            JobKind::Flag => "flag",
            JobKind::Computer => "computer",
            JobKind::GameEnd => "tournament",
            JobKind::Archive => "archive",
        }
    }
}

pub(crate) struct Leases(pub(super) Connections);

impl Leases {
    /// Takes a lease on up to `limit` games with a job of `kind` due at `now`, the longest due first.
    /// Gives the id and `seq` of each.
    pub(crate) async fn claim(
        &self,
        kind: JobKind,
        now: Timestamp,
        limit: usize,
    ) -> StoreResult<Vec<(String, u32)>> {
        let (kind, time) = (kind.name(), sql_time(now));
        let due = format!("SELECT id FROM games WHERE {kind}_at <= $1 ORDER BY {kind}_at LIMIT $2");
        // Mostly nothing is due, and then the moves need not wait for the line.
        let any: Option<String> = run!(self.0.readers.acquire().await?, |on| {
            sqlx::query_scalar(AssertSqlSafe(&*due)).bind(time).bind(1_i64).fetch_optional(on)
        })?;
        if any.is_none() {
            return Ok(Vec::new());
        }
        let sql = AssertSqlSafe(self.lease(kind, &due, "$3"));
        let mut turn = self.0.line.turn().await?;
        let claimed = run!(turn.connection, |on| {
            let query = sqlx::query_as(sql).bind(time).bind(limit as i64);
            query.bind(sql_time(now + LEASE_MS)).fetch_all(on)
        });
        turn.end(claimed).map(narrow)
    }

    /// Makes the leases on the computers of `games` end at `until`.
    pub(crate) async fn renew_computers(
        &self,
        games: &[String],
        until: Timestamp,
    ) -> StoreResult<()> {
        if games.is_empty() {
            return Ok(());
        }
        let held =
            format!("SELECT id FROM games WHERE {} AND computer_at > 0", self.0.id_in_list());
        let sql = AssertSqlSafe(self.lease(JobKind::Computer.name(), &held, "$2"));
        let games = serde_json::json!(games).to_string();
        let mut turn = self.0.line.turn().await?;
        let renewed = run!(turn.connection, |on| async {
            sqlx::query(sql).bind(games).bind(sql_time(until)).execute(on).await.map(drop)
        });
        turn.end(renewed)
    }

    /// Ends the leases on computers, when no server can be holding one.
    pub(super) async fn release_computers(&self, now: Timestamp) -> StoreResult<()> {
        let sql = "UPDATE games SET computer_at = $1 WHERE computer_at > $1";
        let mut turn = self.0.line.turn().await?;
        let released = run!(turn.connection, |on| async {
            sqlx::query(sql).bind(sql_time(now)).execute(on).await.map(drop)
        });
        turn.end(released)
    }

    /// SQL that leases the games that `chosen` selects. One that another server is writing is left.
    fn lease(&self, kind: &str, chosen: &str, until: &str) -> String {
        let chosen = if self.0.is_shared() {
            format!("= ANY(ARRAY({chosen} FOR UPDATE SKIP LOCKED))")
        } else {
            format!("IN ({chosen})")
        };
        format!("UPDATE games SET {kind}_at = {until} WHERE id {chosen} RETURNING id, seq")
    }
}
