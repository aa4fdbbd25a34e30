//! The games in memory: a cache of the log, and the only way to change a game.

mod held;
mod writes;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use held::Held;
use tokio::sync::watch;
use vorchess_table::Timestamp;

use crate::api_error::{ApiError, ApiResult};
use crate::app::App;
use crate::store::Listing;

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
}
