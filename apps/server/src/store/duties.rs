//! Work that nobody asks for, shared out by leases.
//!
//! Each game has a time at which each duty may be claimed. Claiming moves that time on by the
//! length of a lease, and doing the duty overwrites it. So if a server dies, the time comes round
//! again for the others.

use sqlx::AssertSqlSafe;
use vorchess_table::Timestamp;

use super::connection::run;
use super::reads::narrow;
use super::{Store, StoreResult, sql_time};

pub(crate) const LEASE_MS: u64 = 5_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    /// A flag falls, or a player who has not come forfeits.
    Flag,
    /// A computer seat acts.
    Computer,
    /// A game's result goes to its tournament, or the tournament calls the game off.
    Tournament,
}

impl Duty {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Duty::Flag => "flag",
            Duty::Computer => "computer",
            Duty::Tournament => "tournament",
        }
    }
}

impl Store {
    /// Takes a lease on up to `limit` games in which `duty` is due at `now`, the longest due first.
    /// Gives the id and `seq` of each.
    pub(crate) async fn claim(
        &self,
        duty: Duty,
        now: Timestamp,
        limit: usize,
    ) -> StoreResult<Vec<(String, u32)>> {
        let (duty, time) = (duty.name(), sql_time(now));
        let due = format!("SELECT id FROM games WHERE {duty}_at <= $1 ORDER BY {duty}_at LIMIT $2");
        // Mostly nothing is due, and then the moves need not wait for the line.
        let any: Option<String> = run!(self.readers.acquire().await?, |on| {
            sqlx::query_scalar(AssertSqlSafe(&*due)).bind(time).bind(1_i64).fetch_optional(on)
        })?;
        if any.is_none() {
            return Ok(Vec::new());
        }
        let sql = AssertSqlSafe(self.lease(duty, &due, "$3"));
        let mut turn = self.line.turn().await?;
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
        let held = format!("SELECT id FROM games WHERE {} AND computer_at > 0", self.id_in_list());
        let sql = AssertSqlSafe(self.lease(Duty::Computer.name(), &held, "$2"));
        let games = serde_json::json!(games).to_string();
        let mut turn = self.line.turn().await?;
        let renewed = run!(turn.connection, |on| async {
            sqlx::query(sql).bind(games).bind(sql_time(until)).execute(on).await.map(drop)
        });
        turn.end(renewed)
    }

    /// Ends the leases on computers, when no server can be holding one.
    pub(crate) async fn release_computers(&self) -> StoreResult<()> {
        let sql = "UPDATE games SET computer_at = $1 WHERE computer_at > $1";
        let mut turn = self.line.turn().await?;
        let released = run!(turn.connection, |on| async {
            sqlx::query(sql).bind(sql_time(self.now())).execute(on).await.map(drop)
        });
        turn.end(released)
    }

    /// SQL that leases the games that `chosen` selects. One that another server is writing is left.
    fn lease(&self, duty: &str, chosen: &str, until: &str) -> String {
        let chosen = if self.is_shared() {
            format!("= ANY(ARRAY({chosen} FOR UPDATE SKIP LOCKED))")
        } else {
            format!("IN ({chosen})")
        };
        format!("UPDATE games SET {duty}_at = {until} WHERE id {chosen} RETURNING id, seq")
    }
}
