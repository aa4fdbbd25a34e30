//! The games in memory: a cache of the log, and the only way to change a game.

mod held;
mod views;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use held::Held;
use tokio::sync::watch;
use vorchess_table::{Event, Table, Timestamp};

use crate::app::App;
use crate::error::{ApiError, ApiResult};
use crate::store::{Append, LEASE_MS, Listing, Write};

#[derive(Default)]
pub(crate) struct Games(Mutex<HashMap<String, Arc<LiveGame>>>);

pub(crate) struct LiveGame {
    pub(crate) id: String,
    pub(crate) listing: Listing,
    /// Empty until loaded, and again after a write has failed.
    loaded: Arc<tokio::sync::Mutex<Option<held::Loaded>>>,
    /// The last `seq` known to be stored.
    seq: watch::Sender<u32>,
    keep_until: AtomicU64,
    /// The `seq` for which this server has the lease on the computer seats.
    leased_seq: AtomicU32,
}

impl Games {
    fn map(&self) -> MutexGuard<'_, HashMap<String, Arc<LiveGame>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn len(&self) -> usize {
        self.map().len()
    }

    pub(crate) fn evict(&self, now: Timestamp) {
        let is_spent = |_: &String, game: &mut Arc<LiveGame>| {
            Arc::strong_count(game) == 1 && game.keep_until.load(Ordering::Relaxed) <= now
        };
        // They are freed once the lock is let go.
        let _spent: Vec<_> = self.map().extract_if(is_spent).collect();
    }

    /// The games for whose next change somebody is waiting.
    pub(crate) fn watched(&self) -> Vec<String> {
        let games = self.map();
        let watched = games.values().filter(|game| game.seq.receiver_count() > 0);
        watched.map(|game| game.id.clone()).collect()
    }

    /// Takes note that the log of a game has reached `seq`, whoever wrote it.
    pub(crate) fn heard_of(&self, id: &str, seq: u32) {
        if let Some(game) = self.map().get(id) {
            game.advance(seq);
        }
    }
}

impl LiveGame {
    pub(crate) fn subscribe(&self) -> watch::Receiver<u32> {
        self.seq.subscribe()
    }

    fn advance(&self, seq: u32) {
        advance(&self.seq, seq);
    }
}

/// Raises a `seq` that others wait on, and wakes them if that is news.
pub(crate) fn advance(known: &watch::Sender<u32>, seq: u32) {
    known.send_if_modified(|known| std::mem::replace(known, seq.max(*known)) < seq);
}

impl App {
    /// Locks a game as it is now, whichever server wrote to it last.
    pub(crate) async fn hold(self: &Arc<App>, id: &str) -> ApiResult<Held> {
        Held::current(self, &self.find(id).await?).await
    }

    pub(crate) async fn find(&self, id: &str) -> ApiResult<Arc<LiveGame>> {
        if let Some(game) = self.games.map().get(id) {
            return Ok(game.clone());
        }
        let listing = self.store.listing(id).await?.ok_or_else(|| ApiError::not_found("game"))?;
        let game = LiveGame {
            id: id.to_owned(),
            listing,
            loaded: Arc::default(),
            seq: watch::Sender::new(0),
            keep_until: AtomicU64::new(0),
            leased_seq: AtomicU32::new(0),
        };
        Ok(self.games.map().entry(id.to_owned()).or_insert_with(|| Arc::new(game)).clone())
    }

    /// The write that stores `events`, which `table` has applied last.
    pub(crate) fn append(
        &self,
        id: &str,
        listing: &Listing,
        table: &Table,
        events: &[Event],
    ) -> ApiResult<Append> {
        let events: Result<_, _> = events.iter().map(serde_json::to_string).collect();
        let now = self.now();
        // The lease on a computer's turn comes with the write, if this server has room for it.
        let lease_ms = || if self.room_for_computers() > 0 { LEASE_MS } else { 0 };
        Ok(Append {
            game: id.to_owned(),
            listing: listing.clone(),
            seq: table.seq(),
            events: events.map_err(ApiError::internal)?,
            status: table.status(),
            at: now,
            flag_at: table.deadline(),
            computer_at: table.computer_task(now).map(|_| now + lease_ms()),
            tournament_at: None,
        })
    }

    /// Commits `writes` together with the logs of new games, and sets their computers going.
    pub(crate) async fn commit_with_games(
        self: &Arc<App>,
        mut writes: Vec<Write>,
        games: Vec<Append>,
    ) -> ApiResult<()> {
        let created: Vec<_> = games.iter().map(|new| (new.game.clone(), leased_seq(new))).collect();
        writes.extend(games.into_iter().map(Write::Game));
        self.store.commit(writes).await?;
        for (id, leased_seq) in created {
            tracing::info!(game = id, "game created");
            self.metrics.games_created.inc();
            if let Some(seq) = leased_seq {
                self.serve_computers(id, seq);
            }
        }
        Ok(())
    }

    /// Sets the computer of a game going in the background, having the lease for `seq`.
    pub(crate) fn serve_computers(self: &Arc<App>, id: String, seq: u32) {
        let app = self.clone();
        tokio::spawn(async move {
            let game = app.find(&id).await?;
            game.leased_seq.fetch_max(seq, Ordering::Relaxed);
            Held::current(&app, &game).await.map(drop)
        });
    }
}

/// The `seq` for which a write takes the lease on the computer seats, if it does.
fn leased_seq(append: &Append) -> Option<u32> {
    (append.computer_at > Some(append.at)).then_some(append.seq)
}
