//! Which servers run, and who is connected to each.

use serde::Deserialize;
use vorchess_table::Timestamp;

use crate::store::statement::{Select, Statement, sql};

/// A server that has not said for so long that it runs is taken to have died.
pub(crate) const NODE_SILENCE_MS: u64 = 4_000;

#[derive(Deserialize)]
pub(crate) struct PresenceRow {
    pub(crate) id: String,
    pub(crate) left_at: Option<Timestamp>,
}

#[derive(Deserialize)]
pub(crate) struct Count {
    pub(crate) count: u32,
}

pub(super) fn alive_since(now: Timestamp) -> Timestamp {
    now.saturating_sub(NODE_SILENCE_MS)
}

pub(crate) fn node_seen(node: &str, at: Timestamp) -> Statement {
    sql!("INSERT INTO nodes VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET seen_at = $2", node, at)
}

pub(crate) fn record(ids: &[String], node: &str, left_at: Option<Timestamp>) -> Statement {
    let sql = "INSERT INTO presence SELECT value, $2, $3 FROM LIST($1) WHERE true
               ON CONFLICT (id, node) DO UPDATE SET left_at = $3";
    sql!(sql, ids, node, left_at)
}

/// What servers other than `node` know of `ids`.
pub(crate) fn elsewhere(ids: &[String], node: &str) -> Select<PresenceRow> {
    let sql = "SELECT id, left_at FROM presence
               WHERE id IN (SELECT value FROM LIST($1)) AND node <> $2";
    sql!(sql, ids, node).rows()
}

pub(crate) fn people_online() -> Select<Count> {
    let sql = "SELECT count(DISTINCT id) AS count FROM presence
               WHERE id >= '@' AND id < 'A' AND left_at IS NULL";
    sql!(sql).rows()
}

/// Who is still shown as connected to a server that has died.
pub(crate) fn stranded(now: Timestamp) -> Select<PresenceRow> {
    let sql = "SELECT id, left_at FROM presence
               WHERE EXISTS (SELECT 1 FROM nodes WHERE seen_at < $1)
               AND node IN (SELECT id FROM nodes WHERE seen_at < $1) AND left_at IS NULL";
    sql!(sql, alive_since(now)).rows()
}

pub(crate) fn release_stranded(now: Timestamp) -> Statement {
    let sql = "UPDATE presence SET left_at = $2
               WHERE node IN (SELECT id FROM nodes WHERE seen_at < $1) AND left_at IS NULL";
    sql!(sql, alive_since(now), now).in_turn()
}

/// Forgets whoever left before `time`, and the servers that died before it.
pub(crate) fn forget_before(time: Timestamp) -> [Statement; 3] {
    [
        "DELETE FROM presence
         WHERE left_at < $1 OR node IN (SELECT id FROM nodes WHERE seen_at < $1)",
        "DELETE FROM seeks WHERE node IN (SELECT id FROM nodes WHERE seen_at < $1)",
        "DELETE FROM nodes WHERE seen_at < $1",
    ]
    .map(|sql| sql!(sql, time).in_turn())
}

/// For when no server has been running.
pub(in crate::store) fn forget_all_seeks() -> Statement {
    sql!("DELETE FROM seeks")
}
