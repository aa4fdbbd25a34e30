use serde::Deserialize;
use vorchess_table::Timestamp;

use crate::names::{fold, skeleton};
use crate::store::statement::{Select, Statement, sql};

#[derive(Clone, Deserialize)]
pub(crate) struct AccountRow {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) password: String,
    pub(crate) recovery: String,
    pub(crate) created_at: Timestamp,
    pub(crate) bot: bool,
    pub(crate) admin: bool,
    pub(crate) banned: bool,
    pub(crate) failures_until: Timestamp,
}

/// Someone whom an account has muted, or also blocked.
#[derive(Deserialize)]
pub(crate) struct RelationRow {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) blocked: bool,
}

pub(crate) fn named(name: &str) -> Select<AccountRow> {
    sql!("SELECT * FROM accounts WHERE folded = $1", &fold(name)).rows()
}

/// Those whose name could be mistaken for `name`.
pub(crate) fn resembling(name: &str) -> Select<AccountRow> {
    sql!("SELECT * FROM accounts WHERE folded = $1 OR skeleton = $2", &fold(name), &skeleton(name))
        .rows()
}

pub(crate) fn with_ids(ids: &[String]) -> Select<AccountRow> {
    sql!("SELECT * FROM accounts WHERE id IN (SELECT value FROM LIST($1))", ids).rows()
}

pub(in crate::store) fn administrators() -> Select<AccountRow> {
    sql!("SELECT * FROM accounts WHERE admin ORDER BY folded").rows()
}

pub(in crate::store) fn set_admin(name: &str, admin: bool) -> Select<AccountRow> {
    sql!("UPDATE accounts SET admin = $2 WHERE folded = $1 RETURNING *", &fold(name), admin).rows()
}

pub(crate) fn create(
    id: &str,
    name: &str,
    password: &str,
    recovery: &str,
    now: Timestamp,
) -> Statement {
    let sql = "INSERT INTO accounts VALUES ($1, $2, $3, $4, $5, $6, $7, false, false, false, 0)";
    sql!(sql, id, name, &fold(name), &skeleton(name), password, recovery, now)
}

/// Conflicts if the password or the code has changed since `account` was read.
pub(crate) fn set_secrets(account: &AccountRow, password: &str, recovery: &str) -> Statement {
    let sql = "UPDATE accounts SET password = $3, recovery = $4, failures_until = 0
               WHERE id = $1 AND recovery = $2";
    sql!(sql, &account.id, &account.recovery, password, recovery).changing(1)
}

pub(crate) fn count_failure(id: &str, now: Timestamp, cost_ms: u64) -> Statement {
    let sql = "UPDATE accounts
               SET failures_until = $3 + CASE WHEN failures_until > $2 THEN failures_until ELSE $2 END
               WHERE id = $1";
    sql!(sql, id, now, cost_ms)
}

pub(crate) fn mark_as_bot(id: &str) -> [Statement; 2] {
    [sql!("UPDATE accounts SET bot = true WHERE id = $1", id), choose_leaderboard(id)]
}

pub(crate) fn set_banned(id: &str, banned: bool) -> [Statement; 2] {
    [sql!("UPDATE accounts SET banned = $2 WHERE id = $1", id, banned), choose_leaderboard(id)]
}

pub(super) fn choose_leaderboard(id: &str) -> Statement {
    let sql = "UPDATE ratings SET board = coalesce((
                   SELECT CASE WHEN banned THEN 'none' WHEN bot THEN 'bots' ELSE 'people' END
                   FROM accounts WHERE id = $1
               ), 'none') WHERE account = $1";
    sql!(sql, id).in_turn()
}

/// Leaves each of the account's games a job, which puts the name right there.
fn revisit_games(id: &str) -> Statement {
    let sql = "UPDATE games SET archive_at = 0
               WHERE id IN (SELECT game FROM account_games WHERE account = $1)";
    sql!(sql, id)
}

pub(crate) fn rename(id: &str, name: &str) -> [Statement; 3] {
    let sql = "UPDATE accounts SET name = $2, folded = $3, skeleton = $4 WHERE id = $1";
    [
        sql!(sql, id, name, &fold(name), &skeleton(name)),
        sql!("UPDATE chat SET name = $2 WHERE account = $1", id, name),
        revisit_games(id),
    ]
}

pub(crate) fn delete(id: &str) -> Vec<Statement> {
    let deletions = [
        "DELETE FROM account_games WHERE account = $1",
        "DELETE FROM sessions WHERE account = $1",
        "DELETE FROM relations WHERE account = $1 OR other = $1",
        "DELETE FROM ratings WHERE account = $1",
        "DELETE FROM rating_changes WHERE account = $1",
        "DELETE FROM chat WHERE account = $1",
        "DELETE FROM reports WHERE reporter = $1 OR player = $1",
        "DELETE FROM accounts WHERE id = $1",
    ];
    [revisit_games(id)].into_iter().chain(deletions.map(|sql| sql!(sql, id))).collect()
}

pub(crate) fn relations(id: &str) -> Select<RelationRow> {
    let sql = "SELECT id, name, blocked FROM relations JOIN accounts ON id = other
               WHERE account = $1 ORDER BY folded";
    sql!(sql, id).rows()
}

/// Those of `others` who have blocked the account, or whom it has blocked.
pub(crate) fn blocks_between(others: &[String], id: &str) -> Select<AccountRow> {
    let sql = "SELECT * FROM accounts WHERE id IN (SELECT value FROM LIST($1)) AND EXISTS (
                   SELECT 1 FROM relations
                   WHERE blocked AND (account = $2 AND other = id OR account = id AND other = $2)
               )";
    sql!(sql, others, id).rows()
}

pub(crate) fn relate(id: &str, other: &str, blocked: bool) -> Statement {
    let sql = "INSERT INTO relations VALUES ($1, $2, $3)
               ON CONFLICT (account, other) DO UPDATE SET blocked = $3";
    sql!(sql, id, other, blocked)
}

pub(crate) fn unrelate(id: &str, other: &str) -> Statement {
    sql!("DELETE FROM relations WHERE account = $1 AND other = $2", id, other)
}
