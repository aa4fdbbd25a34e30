use serde::Deserialize;
use vorchess_protocol::VariantId;
use vorchess_table::Timestamp;

use super::accounts::choose_leaderboard;
use crate::store::statement::{Select, Statement, sql};

#[derive(Clone, Deserialize)]
pub(crate) struct RatingRow {
    pub(crate) account: String,
    pub(crate) variant: VariantId,
    pub(crate) rating: f64,
    pub(crate) deviation: f64,
    pub(crate) volatility: f64,
    pub(crate) provisional: bool,
    pub(crate) games: u32,
    pub(crate) wins: u32,
    pub(crate) draws: u32,
    pub(crate) rated_at: Timestamp,
}

#[derive(Deserialize)]
pub(crate) struct ChangeRow {
    pub(crate) account: String,
    pub(crate) at: Timestamp,
    pub(crate) rating_before: i32,
    pub(crate) rating_after: i32,
    pub(crate) provisional: bool,
}

#[derive(Deserialize)]
pub(crate) struct LeaderRow {
    pub(crate) name: String,
    #[serde(flatten)]
    pub(crate) standing: RatingRow,
}

impl RatingRow {
    /// Where everyone begins, as Glicko-2 has it.
    pub(crate) fn new(account: &str, variant: VariantId) -> RatingRow {
        RatingRow {
            account: account.to_owned(),
            variant,
            rating: 1500.0,
            deviation: 350.0,
            volatility: 0.06,
            provisional: true,
            games: 0,
            wins: 0,
            draws: 0,
            rated_at: 0,
        }
    }

    /// The account's row among `rows`, or else a new one.
    pub(crate) fn among(rows: &[RatingRow], account: &str, variant: VariantId) -> RatingRow {
        let own = rows.iter().find(|row| row.account == account && row.variant == variant);
        own.cloned().unwrap_or_else(|| RatingRow::new(account, variant))
    }

    pub(crate) fn rounded(&self) -> i32 {
        self.rating.round() as i32
    }
}

pub(crate) fn of(accounts: &[String]) -> Select<RatingRow> {
    sql!("SELECT * FROM ratings WHERE account IN (SELECT value FROM LIST($1))", accounts).rows()
}

pub(crate) fn changes_by(game: &str) -> Select<ChangeRow> {
    sql!("SELECT * FROM rating_changes WHERE game = $1", game).rows()
}

/// The latest first.
pub(crate) fn history(account: &str, variant: VariantId, limit: u32) -> Select<ChangeRow> {
    let sql = "SELECT * FROM rating_changes WHERE account = $1 AND variant = $2
               ORDER BY number DESC LIMIT $3";
    sql!(sql, account, variant.0.id(), limit).rows()
}

pub(crate) fn leaders(variant: VariantId, bots: bool, limit: u32) -> Select<LeaderRow> {
    let sql = "SELECT name, best.* FROM (
                   SELECT * FROM ratings WHERE variant = $1 AND board = $2
                   ORDER BY provisional, rating DESC LIMIT $3
               ) AS best JOIN accounts ON id = account ORDER BY provisional, rating DESC, folded";
    sql!(sql, variant.0.id(), if bots { "bots" } else { "people" }, limit).rows()
}

/// Conflicts if `game` has been counted, or any other since `old` was read.
pub(crate) fn count(game: &str, old: &RatingRow, new: &RatingRow) -> [Statement; 3] {
    let (account, variant, at) = (&new.account, new.variant.0.id(), new.rated_at);
    let change = "INSERT INTO rating_changes VALUES ($1, $2, $3, $4, $5, $6, $7, $8)";
    let rating = "INSERT INTO ratings VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, 'none')
                  ON CONFLICT (account, variant) DO UPDATE
                  SET rating = $3, deviation = $4, volatility = $5, provisional = $6,
                      games = $7, wins = $8, draws = $9, rated_at = $10
                  WHERE ratings.games = $7 - 1";
    let RatingRow { deviation, volatility, provisional, games, wins, draws, .. } = *new;
    let (before, after, exact) = (old.rounded(), new.rounded(), new.rating);
    [
        sql!(change, game, account, variant, games, at, before, after, old.provisional),
        sql!(
            rating,
            account,
            variant,
            exact,
            deviation,
            volatility,
            provisional,
            games,
            wins,
            draws,
            at
        )
        .changing(1),
        choose_leaderboard(account),
    ]
}
