//! What clients send and receive about players and their games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::ArchivedGame;

/// An account, as anyone sees it.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Profile {
    pub(super) name: String,
    pub(super) bot: bool,
    pub(super) banned: bool,
    pub(super) online: bool,
    #[cfg_attr(test, ts(type = "number"))]
    pub(super) created_at: u64,
    /// For every variant, by its id.
    pub(super) ratings: BTreeMap<String, RatingView>,
}

/// A player's Glicko-2 rating in one variant, and the rated games behind it.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RatingView {
    pub(super) rating: i32,
    pub(super) deviation: u32,
    /// Its deviation is over 110.
    pub(super) provisional: bool,
    pub(super) games: u32,
    pub(super) wins: u32,
    pub(super) draws: u32,
    pub(super) losses: u32,
}

/// A rating after each of the last 500 games, the oldest first.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RatingHistory {
    pub(super) points: Vec<RatingPoint>,
}

/// A rating at a time.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RatingPoint {
    #[cfg_attr(test, ts(type = "number"))]
    pub(super) at: u64,
    pub(super) rating: i32,
}

/// Some of a player's games, the newest first.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GamePage {
    pub(crate) games: Vec<ArchivedGame>,
    /// The `before` of the next page, if there is one.
    pub(crate) next: Option<String>,
}

/// The best hundred, with provisional ratings after all others.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Leaderboard {
    pub(super) players: Vec<Leader>,
}

/// A line of a leaderboard.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Leader {
    pub(super) name: String,
    pub(super) rating: i32,
    pub(super) provisional: bool,
    pub(super) games: u32,
}

/// Up to 40 games that a guest has played.
#[derive(Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct GuestGames {
    pub(crate) games: Vec<GuestGame>,
}

/// A game, and the token of a seat in it.
#[derive(Deserialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct GuestGame {
    pub(super) id: String,
    pub(super) token: String,
}

/// The games that are now the account's, with their rematches.
#[derive(Serialize, ToSchema)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GamesKept {
    pub(crate) kept: Vec<String>,
}
