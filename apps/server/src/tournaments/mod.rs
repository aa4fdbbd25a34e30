//! Tournaments: the event of `vorchess-tournament`, with who holds its tokens and which games
//! are its tables.

mod brief;
mod entries;
mod follow;
mod keep;
mod organise;
mod stale;
mod tables;
mod view;
pub(crate) mod wire;

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::sync::Weak;

use axum::http::StatusCode;
pub(crate) use brief::Snapshot;
pub(crate) use follow::Feed;
use serde::{Deserialize, Serialize};
use tokio::sync::Mutex;
use vorchess_core::Position;
use vorchess_protocol::Code;
use vorchess_protocol::Color;
use vorchess_table::{Occupant, TimeControl};
use vorchess_tournament::Event;

use crate::api_error::ApiError;
use crate::store::Append;

/// Version 2 adds house rules. A tournament without any stays in version 1, for earlier releases.
const FORMAT_VERSION: u32 = 2;

/// A tournament as it is stored.
#[derive(Serialize, Deserialize)]
pub(crate) struct Tournament {
    version: u32,
    /// Kept beside the document, not in it.
    #[serde(skip)]
    id: String,
    #[serde(skip)]
    seq: u32,
    organiser_key: String,
    clock: TimeControl,
    online: bool,
    no_show_ms: u32,
    entries_open: bool,
    /// The entrants who can play here, by name: computers, and people who hold a token.
    occupants: BTreeMap<String, Occupant>,
    games: Vec<GameLink>,
    /// The `seq` at which each [part](stale::Part) last changed.
    #[serde(default)]
    changed_at: BTreeMap<String, u32>,
    pub(crate) event: Event,
}

/// The game that is played at a table of a round.
#[derive(Serialize, Deserialize)]
struct GameLink {
    round: u32,
    table: u32,
    game: String,
    /// Its result has been taken, or the organiser has ruled: it has no more to say.
    settled: bool,
    /// The seats of people without a device, which the organiser lends one for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lent: Vec<Color>,
}

/// What a change of a tournament does to games.
#[derive(Default)]
pub(crate) struct Consequences {
    created: Vec<Append>,
    cancelled: Vec<String>,
    /// The games of a player whose name has changed.
    renamed: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Tournaments {
    /// The `seq` settles races. These locks only spare the losers a retry.
    locks: [Mutex<()>; 32],
    hasher: RandomState,
    feeds: std::sync::Mutex<HashMap<String, Weak<Feed>>>,
}

impl Tournaments {
    fn lock_of(&self, id: &str) -> &Mutex<()> {
        &self.locks[self.hasher.hash_one(id) as usize % self.locks.len()]
    }
}

impl From<vorchess_tournament::Error> for ApiError {
    fn from(error: vorchess_tournament::Error) -> ApiError {
        use vorchess_tournament::Error as E;
        let code = match error {
            E::DuplicateName(_) => Code::NameTaken,
            E::ResultsMissing { .. } => Code::ResultsMissing,
            E::Full(_) | E::TooFewPlayers { .. } | E::RoundHasResults(_) => Code::NotAllowed,
            E::NoRoundLeft | E::TooLateToEnter => Code::NotAllowed,
            _ => return ApiError::invalid(error.to_string()),
        };
        ApiError::new(StatusCode::CONFLICT, code, error.to_string())
    }
}

impl Tournament {
    pub(crate) fn seq(&self) -> u32 {
        self.seq
    }

    /// The first position of every game.
    pub(crate) fn start(&self) -> Position {
        Position::start(self.event.settings().ruleset().expect("an event's house rules fit"))
    }

    pub(crate) fn is_organiser(&self, key: &str) -> bool {
        self.organiser_key == key
    }

    /// The id of the game at a table, if it is played here.
    pub(crate) fn game_at(&self, round: u32, table: u32) -> Option<&str> {
        self.link_at(round, table).map(|link| &*link.game)
    }

    fn link_at(&self, round: u32, table: u32) -> Option<&GameLink> {
        self.games.iter().rfind(|link| (link.round, link.table) == (round, table))
    }
}
