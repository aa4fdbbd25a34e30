//! A game in memory.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use vorchess_table::{BadEvent, Event, Status, Table, Timestamp};

use super::writer::Writer;
use crate::client::Client;
use crate::hub::Topic;
use crate::store::Listing;

/// How long a game that nobody watches stays in memory after it was last used.
const KEEP_UNFINISHED_MS: u64 = 20_000;
const KEEP_FINISHED_MS: u64 = 1_000;

pub(crate) struct LiveGame {
    pub(crate) id: String,
    pub(crate) listing: Listing,
    pub(crate) topic: Arc<Topic>,
    pub(super) writer: Arc<Writer>,
    /// Empty until loaded, and again after a write has failed.
    pub(super) slot: Arc<tokio::sync::Mutex<Option<Loaded>>>,
    /// Readers queue here, so that at most one is ahead of a move in the queue for the slot.
    pub(super) readers: tokio::sync::Mutex<()>,
    keep_until: AtomicU64,
    sponsor: Mutex<Client>,
    /// When each action that is on its way to the slot reached the server.
    arrivals: Mutex<Vec<Timestamp>>,
}

pub(super) struct Loaded {
    /// Copied on a change only while a reader still has it.
    pub(super) table: Arc<Table>,
    /// The time of the latest event. Any outage before it has been allowed for.
    pub(super) counted_to: Timestamp,
}

/// Holds a game's clocks at the time when an action arrived, until this is dropped.
pub(crate) struct Arrival<'a> {
    game: &'a LiveGame,
    at: Timestamp,
}

pub(super) fn is_over(table: &Table) -> bool {
    matches!(table.status(), Status::Finished | Status::Aborted)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl LiveGame {
    pub(super) fn new(id: &str, listing: Listing, topic: Arc<Topic>, writer: Arc<Writer>) -> Self {
        LiveGame {
            id: id.to_owned(),
            listing,
            topic,
            writer,
            slot: Arc::default(),
            readers: tokio::sync::Mutex::default(),
            keep_until: AtomicU64::new(0),
            sponsor: Mutex::new(Client::UNKNOWN),
            arrivals: Mutex::default(),
        }
    }

    /// From whose share its computers think: that of whoever created it, or last acted in it.
    pub(crate) fn sponsor(&self) -> Client {
        *lock(&self.sponsor)
    }

    pub(crate) fn set_sponsor(&self, client: Client) {
        if client != Client::UNKNOWN {
            *lock(&self.sponsor) = client;
        }
    }

    /// However long the action now waits for the game, that is not on its player's clock.
    pub(crate) fn note_arrival(&self, at: Timestamp) -> Arrival<'_> {
        lock(&self.arrivals).push(at);
        Arrival { game: self, at }
    }

    /// How far the clocks may be run at `now`.
    pub(super) fn clock_limit(&self, now: Timestamp) -> Timestamp {
        lock(&self.arrivals).iter().copied().fold(now, Timestamp::min)
    }

    pub(super) fn keep(&self, table: &Table, now: Timestamp) {
        let keep_ms = if is_over(table) { KEEP_FINISHED_MS } else { KEEP_UNFINISHED_MS };
        self.keep_until.store(now + keep_ms, Ordering::Relaxed);
    }

    pub(super) fn is_idle(&self, now: Timestamp) -> bool {
        self.keep_until.load(Ordering::Relaxed) <= now
    }
}

impl Drop for Arrival<'_> {
    fn drop(&mut self) {
        let mut arrivals = lock(&self.game.arrivals);
        if let Some(place) = arrivals.iter().position(|&at| at == self.at) {
            arrivals.swap_remove(place);
        }
    }
}

impl Loaded {
    pub(super) fn apply(&mut self, event: &Event) -> Result<(), BadEvent> {
        self.counted_to = self.counted_to.max(event.at());
        Arc::make_mut(&mut self.table).apply(event)
    }

    /// Applies the stored events that follow those which are `known`.
    pub(super) fn catch_up(
        known: Option<Loaded>,
        rows: &[String],
    ) -> Result<Loaded, Box<dyn std::error::Error + Send + Sync>> {
        let events: Vec<Event> =
            rows.iter().map(|row| serde_json::from_str(row)).collect::<Result<_, _>>()?;
        let Some(mut loaded) = known else {
            let counted_to = events.iter().map(Event::at).max().unwrap_or(0);
            return Ok(Loaded { table: Arc::new(Table::replay(&events)?), counted_to });
        };
        events.iter().try_for_each(|event| loaded.apply(event))?;
        Ok(loaded)
    }
}
