//! Sessions, and the tokens of bots.

use serde::Deserialize;
use vorchess_table::Timestamp;

use super::accounts::AccountRow;
use crate::store::statement::{Select, Statement, sql};

#[derive(Deserialize)]
pub(crate) struct SessionRow {
    pub(crate) id: String,
    pub(crate) bot: bool,
    pub(crate) label: String,
    pub(crate) created_at: Timestamp,
}

/// An account, as one of its tokens holds it.
#[derive(Clone, Deserialize)]
pub(crate) struct Member {
    #[serde(flatten)]
    pub(crate) account: AccountRow,
    pub(crate) session: String,
    pub(crate) is_bot_token: bool,
}

pub(crate) fn holder(key: &str) -> Select<Member> {
    let sql = "SELECT accounts.*, sessions.id AS session, sessions.bot AS is_bot_token
               FROM sessions JOIN accounts ON accounts.id = account WHERE key = $1 AND NOT banned";
    sql!(sql, key).rows()
}

pub(crate) fn of(account: &str) -> Select<SessionRow> {
    sql!("SELECT * FROM sessions WHERE account = $1 ORDER BY created_at, id", account).rows()
}

/// Conflicts unless the account still has the recovery code with the hash `recovery`, which changes
/// with its password.
pub(crate) fn begin(account: &str, recovery: &str, key: &str, session: &SessionRow) -> Statement {
    let sql = "INSERT INTO sessions SELECT $3, $4, id, $5, $6, $7 FROM accounts
               WHERE id = $1 AND recovery = $2";
    let SessionRow { id, bot, label, created_at } = session;
    sql!(sql, account, recovery, key, id, *bot, label, *created_at).changing(1)
}

pub(crate) fn keep_latest(account: &str, count: u32) -> Statement {
    let sql = "DELETE FROM sessions WHERE account = $1 AND NOT bot AND key NOT IN (
                   SELECT key FROM sessions WHERE account = $1 AND NOT bot
                   ORDER BY created_at DESC LIMIT $2
               )";
    sql!(sql, account, count)
}

pub(crate) fn end(account: &str, id: &str) -> Statement {
    sql!("DELETE FROM sessions WHERE account = $1 AND id = $2", account, id)
}

pub(crate) fn end_all(account: &str, but: Option<&str>) -> Statement {
    sql!("DELETE FROM sessions WHERE account = $1 AND id <> $2", account, but.unwrap_or_default())
}
