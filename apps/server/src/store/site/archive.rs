//! Lists of games, and looking after old ones.

use serde::Deserialize;
use serde_json::json;
use vorchess_protocol::Color;
use vorchess_table::Timestamp;

use crate::store::statement::{Select, Statement, sql};

/// All that is left of a pruned game's log. It has the `seq` that the next event would have had, so
/// that a server with the game in memory cannot write to it.
pub(crate) const TOMBSTONE: &str = "pruned";

#[derive(Deserialize)]
pub(crate) struct ListedRow {
    pub(crate) game: String,
    pub(crate) body: String,
    pub(crate) color: Option<Color>,
    pub(crate) rating_before: Option<i32>,
    pub(crate) rating_after: Option<i32>,
}

#[derive(Deserialize)]
pub(crate) struct GameRow {
    pub(crate) id: String,
    pub(crate) seq: u32,
}

/// Which of an account's games to list. Those that were called off never are.
#[derive(Clone, Copy)]
pub(crate) struct Filter {
    pub(crate) waiting: bool,
    pub(crate) finished: bool,
}

/// The games that were opened before a time and an id, the latest first.
pub(crate) fn games_of(
    account: &str,
    filter: Filter,
    before: (Timestamp, &str),
    limit: u32,
) -> Select<ListedRow> {
    macro_rules! page {
        ($statuses:literal) => {
            concat!(
                "SELECT page.game, color, body, rating_before, rating_after FROM (
                     SELECT * FROM account_games WHERE account = $1 AND status IN ",
                $statuses,
                "    AND ($2 OR status <> 'waiting') AND (opened_at, game) < ($3, $4)
                     ORDER BY opened_at DESC, game DESC LIMIT $5
                 ) AS page JOIN archive ON archive.game = page.game
                 LEFT JOIN rating_changes AS change
                     ON change.game = page.game AND change.account = page.account
                 ORDER BY opened_at DESC, page.game DESC"
            )
        };
    }
    let sql = match filter.finished {
        true => page!("('waiting', 'playing', 'finished')"),
        false => page!("('waiting', 'playing')"),
    };
    sql!(sql, account, filter.waiting, before.0, before.1, limit).rows()
}

/// The public games with a free seat that were written since `quick`, or if they have days for a
/// move, since `slow`. The latest first.
pub(crate) fn open_games(quick: Timestamp, slow: Timestamp, limit: u32) -> Select<ListedRow> {
    let sql = "SELECT game, body FROM games JOIN archive ON game = id
               WHERE public AND status = 'waiting' AND updated_at >= $2 AND (slow OR updated_at >= $1)
               ORDER BY updated_at DESC LIMIT $3";
    sql!(sql, quick, slow, limit).rows()
}

pub(crate) fn unlist(game: &str) -> Statement {
    sql!("UPDATE games SET public = false WHERE id = $1", game)
}

/// The job stays if the game has gone beyond `seq`, or the job has been set again.
pub(crate) fn job_done(game: &str, seq: u32) -> Statement {
    sql!(
        "UPDATE games SET archive_at = NULL WHERE id = $1 AND seq <= $2 AND archive_at > 0",
        game,
        seq
    )
}

/// Rewrites the name in the events that seat an account. Nothing else ever changes an event.
pub(crate) fn erase_name(game: &str, account: &str, name: &str, stand_in: &str) -> Statement {
    let [name, stand_in] = [name, stand_in].map(|name| format!("\"name\":{}", json!(name)));
    let sql = "UPDATE events SET body = replace(body, $3, $4) WHERE game = $1 AND body LIKE $2";
    sql!(sql, game, &format!("%\"{account}\"%"), &name, &stand_in)
}

/// Games of guests alone, outside tournaments, that have no result, will get none by the clock, and
/// were last written before `time`. In the order of their ids, from `after`.
pub(crate) fn abandoned(time: Timestamp, after: &str, limit: u32) -> Select<GameRow> {
    let sql = "SELECT id, games.seq FROM games JOIN archive ON game = id
               WHERE id > $2 AND updated_at < $1 AND status <> 'finished' AND tournament IS NULL
               AND flag_at IS NULL AND NOT has_account ORDER BY id LIMIT $3";
    sql!(sql, time, after, limit).rows()
}

/// Conflicts if the game has gone on.
pub(crate) fn prune(GameRow { id, seq }: &GameRow) -> [Statement; 5] {
    [
        sql!("INSERT INTO events VALUES ($1, $2 + 1, $3)", id, *seq, TOMBSTONE),
        sql!("DELETE FROM events WHERE game = $1 AND seq <= $2", id, *seq),
        sql!("DELETE FROM games WHERE id = $1", id),
        sql!("DELETE FROM archive WHERE game = $1", id),
        sql!("DELETE FROM chat WHERE game = $1", id),
    ]
}
