//! Tournaments: the event of `vorchess-tournament`, with who holds its tokens and which games
//! are its tables.

mod organise;
mod view;
pub(crate) mod wire;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use tokio::sync::{Mutex, broadcast};
use vorchess_core::{Outcome, Reason};
use vorchess_table::{Occupant, Table, TimeControl};
use vorchess_tournament::Event;

use crate::app::{App, now};
use crate::error::{ApiError, ApiResult};
use crate::store::{Append, Write};

const FORMAT_VERSION: u32 = 1;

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
}

/// What a change of a tournament does to games.
#[derive(Default)]
pub(crate) struct Consequences {
    created: Vec<Append>,
    cancelled: Vec<String>,
}

pub(crate) struct Tournaments {
    /// The `seq` settles races. These locks only spare the losers a retry.
    locks: [Mutex<()>; 32],
    hasher: RandomState,
    news: broadcast::Sender<Arc<str>>,
}

impl Default for Tournaments {
    fn default() -> Tournaments {
        let news = broadcast::Sender::new(256);
        Tournaments { locks: Default::default(), hasher: RandomState::new(), news }
    }
}

impl Tournaments {
    /// Tells those who follow a tournament to look again.
    pub(crate) fn announce(&self, id: &str) {
        let _ = self.news.send(id.into());
    }

    pub(crate) fn news(&self) -> broadcast::Receiver<Arc<str>> {
        self.news.subscribe()
    }

    fn lock_of(&self, id: &str) -> &Mutex<()> {
        &self.locks[self.hasher.hash_one(id) as usize % self.locks.len()]
    }
}

impl From<vorchess_tournament::Error> for ApiError {
    fn from(error: vorchess_tournament::Error) -> ApiError {
        use vorchess_tournament::Error as E;
        let code = match error {
            E::DuplicateName(_) => "name-taken",
            E::ResultsMissing { .. } => "results-missing",
            E::Full(_) | E::TooFewPlayers { .. } | E::NoRoundLeft | E::RoundHasResults(_) => {
                "not-allowed"
            }
            _ => return ApiError::invalid(error.to_string()),
        };
        ApiError::new(StatusCode::CONFLICT, code, error.to_string())
    }
}

impl Tournament {
    pub(crate) fn seq(&self) -> u32 {
        self.seq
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

/// The result of a game for the standings. Nobody wins at a table that nobody came to.
fn verdict(table: &Table) -> Option<Outcome> {
    table.outcome().map(|outcome| match outcome.winner {
        Some(winner) if outcome.reason == Reason::Forfeit && !table.has_come(winner) => {
            Outcome::draw(Reason::Forfeit)
        }
        _ => outcome,
    })
}

impl App {
    /// A tournament, with the result of every game that has ended.
    ///
    /// Results are fetched on reading rather than sent as games end, so a crash cannot lose one.
    pub(crate) async fn tournament(self: &Arc<App>, id: &str) -> ApiResult<Tournament> {
        let _turn = self.tournaments.lock_of(id).lock().await;
        self.read_tournament(id).await
    }

    /// Changes a tournament, and stores it together with any games that the change creates.
    pub(crate) async fn change_tournament(
        self: &Arc<App>,
        id: &str,
        change: impl FnOnce(&mut Tournament) -> ApiResult<Consequences>,
    ) -> ApiResult<Tournament> {
        let _turn = self.tournaments.lock_of(id).lock().await;
        let mut tournament = self.read_tournament(id).await?;
        // Pairing a large field takes a while.
        let consequences = tokio::task::block_in_place(|| change(&mut tournament))?;
        self.save_tournament(&mut tournament, consequences.created).await?;
        for game in consequences.cancelled {
            let held = self.hold(&game).await?;
            if let Some(event) = held.cancel(now()) {
                held.commit(event).await?;
            }
        }
        Ok(tournament)
    }

    pub(crate) async fn save_tournament(
        self: &Arc<App>,
        tournament: &mut Tournament,
        games: Vec<Append>,
    ) -> ApiResult<()> {
        tournament.seq += 1;
        let body = serde_json::to_string(tournament).map_err(ApiError::internal)?;
        let write = Write::Tournament { id: tournament.id.clone(), seq: tournament.seq, body };
        self.commit_with_games(vec![write], games).await?;
        self.tournaments.announce(&tournament.id);
        Ok(())
    }

    async fn read_tournament(self: &Arc<App>, id: &str) -> ApiResult<Tournament> {
        let stored = self.store.tournament(id).await?;
        let (seq, body) = stored.ok_or_else(|| ApiError::not_found("tournament"))?;
        let unreadable = |why: String| ApiError::internal(format_args!("tournament {id}: {why}"));
        let mut tournament: Tournament =
            serde_json::from_str(&body).map_err(|error| unreadable(error.to_string()))?;
        if tournament.version > FORMAT_VERSION {
            return Err(unreadable("a newer version wrote it".to_owned()));
        }
        (tournament.id, tournament.seq) = (id.to_owned(), seq);
        if self.take_results(&mut tournament).await? {
            self.save_tournament(&mut tournament, Vec::new()).await?;
        }
        Ok(tournament)
    }

    async fn take_results(self: &Arc<App>, tournament: &mut Tournament) -> ApiResult<bool> {
        if tournament.games.iter().all(|link| link.settled) {
            return Ok(false);
        }
        let (finished, mut changed) = (self.store.finished_games_of(&tournament.id).await?, false);
        for link in &mut tournament.games {
            if link.settled || !finished.contains(&link.game) {
                continue;
            }
            let outcome = verdict(&*self.hold(&link.game).await?);
            if let Some(outcome) = outcome {
                tournament.event.record(link.round, link.table, outcome)?;
                (link.settled, changed) = (true, true);
            }
        }
        Ok(changed)
    }
}
