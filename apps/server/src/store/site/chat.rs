//! Chat, and reports.

use serde::Deserialize;
use vorchess_protocol::Color;
use vorchess_table::Timestamp;

use crate::store::statement::{Select, Statement, sql};

#[derive(Deserialize)]
pub(crate) struct LineRow {
    pub(crate) game: String,
    pub(crate) number: u32,
    /// A spectator has none.
    pub(crate) color: Option<Color>,
    pub(crate) account: Option<String>,
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) at: Timestamp,
}

#[derive(Deserialize)]
pub(crate) struct ReportRow {
    pub(crate) id: String,
    pub(crate) at: Timestamp,
    /// The present name of the account that it is about.
    pub(crate) name: Option<String>,
    pub(crate) body: String,
}

pub(crate) fn lines(game: &str) -> Select<LineRow> {
    sql!("SELECT * FROM chat WHERE game = $1 ORDER BY number", game).rows()
}

pub(crate) fn lines_by(account: &str) -> Select<LineRow> {
    sql!("SELECT * FROM chat WHERE account = $1 ORDER BY at, number", account).rows()
}

/// Gives the line the next number, and at least its own, which is for when lines have been deleted.
pub(crate) fn say(line: &LineRow) -> Statement {
    let sql = "INSERT INTO chat SELECT $1, coalesce(max(number) + 1, $2), $3, $4, $5, $6, $7
               FROM chat WHERE game = $1 AND number >= $2";
    let (color, account) = (line.color.map(|color| color.0.id()), line.account.as_deref());
    sql!(sql, &line.game, line.number, color, account, &line.name, &line.text, line.at)
}

pub(crate) fn report(
    id: &str,
    reporter: &str,
    player: Option<&str>,
    body: &str,
    now: Timestamp,
) -> Statement {
    sql!("INSERT INTO reports VALUES ($1, $2, $3, $4, $5)", id, now, reporter, player, body)
}

/// The oldest first.
pub(crate) fn reports(limit: u32) -> Select<ReportRow> {
    let sql = "SELECT reports.*, name FROM reports LEFT JOIN accounts ON accounts.id = player
               ORDER BY at LIMIT $1";
    sql!(sql, limit).rows()
}

pub(crate) fn reports_from(reporter: &str) -> Select<ReportRow> {
    let sql = "SELECT reports.*, name FROM reports LEFT JOIN accounts ON accounts.id = player
               WHERE reporter = $1 ORDER BY at";
    sql!(sql, reporter).rows()
}

pub(crate) fn close_report(id: &str) -> Statement {
    sql!("DELETE FROM reports WHERE id = $1", id)
}
