//! Seeks and challenges.

use serde::Deserialize;
use vorchess_core::Player;
use vorchess_protocol::Color;
use vorchess_table::Timestamp;

use super::presence::alive_since;
use crate::store::statement::{Select, Statement, sql};

#[derive(Deserialize)]
pub(crate) struct SeekRow {
    pub(crate) id: String,
    pub(crate) node: String,
    pub(crate) body: String,
    pub(crate) game: Option<String>,
    pub(crate) color: Option<Color>,
}

#[derive(Deserialize)]
pub(crate) struct ChallengeRow {
    pub(crate) id: String,
    pub(crate) challenger: String,
    pub(crate) challenged: String,
    pub(crate) status: String,
    pub(crate) expires_at: Timestamp,
    pub(crate) body: String,
}

/// All of this `node`'s seeks, and the open ones of others that are running. The oldest first.
pub(crate) fn seeks(node: &str, now: Timestamp) -> Select<SeekRow> {
    let sql = "SELECT id, node, body, game, color FROM seeks
               WHERE node = $1 OR game IS NULL AND node IN (SELECT id FROM nodes WHERE seen_at >= $2)
               ORDER BY created_at, id";
    sql!(sql, node, alive_since(now)).rows()
}

pub(crate) fn seek(id: &str, person: &str, node: &str, body: &str, now: Timestamp) -> Statement {
    sql!("INSERT INTO seeks VALUES ($1, $2, $3, $4, $5, NULL, NULL)", id, person, node, now, body)
}

/// Conflicts unless every one of the seeks is still open.
pub(crate) fn seat(game: &str, seats: &[(Player, &str)]) -> Statement {
    let sql = "UPDATE seeks
               SET game = $1, color = CASE id WHEN $2 THEN 'white' WHEN $3 THEN 'black' ELSE 'red' END
               WHERE id IN ($2, $3, $4) AND game IS NULL";
    let seek = |player| seats.iter().find(|seat| seat.0 == player).map(|seat| seat.1);
    let [white, black, red] = [Player::White, Player::Black, Player::Red].map(seek);
    sql!(sql, game, white, black, red).changing(seats.len()).in_turn()
}

/// Removes those of the seeks that have no seat.
pub(crate) fn withdraw(seeks: &[String]) -> Statement {
    let sql = "DELETE FROM seeks WHERE id IN (SELECT value FROM LIST($1)) AND game IS NULL";
    sql!(sql, seeks).in_turn()
}

pub(crate) fn forget(seeks: &[String]) -> Statement {
    sql!("DELETE FROM seeks WHERE id IN (SELECT value FROM LIST($1))", seeks).in_turn()
}

pub(crate) fn end_seeks_of(people: &[String]) -> Statement {
    let sql = "DELETE FROM seeks WHERE person IN (SELECT value FROM LIST($1)) AND game IS NULL";
    sql!(sql, people).in_turn()
}

/// The person's own challenges, and the open ones to them. The soonest to lapse first.
pub(crate) fn challenges_of(person: &str, now: Timestamp) -> Select<ChallengeRow> {
    let sql = "SELECT * FROM challenges
               WHERE (challenger = $1 OR challenged = $1 AND status = 'open') AND expires_at > $2
               ORDER BY expires_at, id";
    sql!(sql, person, now).rows()
}

pub(crate) fn challenge_with_id(id: &str, now: Timestamp) -> Select<ChallengeRow> {
    sql!("SELECT * FROM challenges WHERE id = $1 AND expires_at > $2", id, now).rows()
}

/// Conflicts if one between the two is open. It replaces any other between them.
pub(crate) fn challenge(row: &ChallengeRow, now: Timestamp) -> [Statement; 2] {
    let ChallengeRow { id, challenger, challenged, status, expires_at, body } = row;
    let clear = "DELETE FROM challenges
                 WHERE challenger = $1 AND challenged = $2 AND (expires_at <= $3 OR status <> 'open')";
    let insert = "INSERT INTO challenges VALUES ($1, $2, $3, $4, $5, $6)";
    [
        sql!(clear, challenger, challenged, now),
        sql!(insert, id, challenger, challenged, status, *expires_at, body),
    ]
}

/// Conflicts unless the challenge is open.
pub(crate) fn answer_challenge(id: &str, status: &str) -> Statement {
    sql!("UPDATE challenges SET status = $2 WHERE id = $1 AND status = 'open'", id, status)
        .changing(1)
}

/// Conflicts if the challenge has been answered since it was read.
pub(crate) fn remove_challenge(row: &ChallengeRow) -> Statement {
    sql!("DELETE FROM challenges WHERE id = $1 AND status = $2", &row.id, &row.status).changing(1)
}

pub(crate) fn end_challenges_of(account: &str) -> Statement {
    sql!("DELETE FROM challenges WHERE challenger = $1 OR challenged = $1", account)
}

pub(crate) fn end_challenges_between(one: &str, other: &str) -> Statement {
    let sql = "DELETE FROM challenges WHERE challenger IN ($1, $2) AND challenged IN ($1, $2)";
    sql!(sql, one, other)
}

pub(crate) fn forget_lapsed_challenges(now: Timestamp) -> Statement {
    sql!("DELETE FROM challenges WHERE expires_at <= $1", now)
}
