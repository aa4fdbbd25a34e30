//! The games in memory: a cache of the log, and the only way to change a game.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::{OwnedMutexGuard, watch};
use vorchess_core::Player;
use vorchess_table::{Action, Event, Status, Table, Timestamp};

use crate::app::{App, now};
use crate::error::{ApiError, ApiResult};
use crate::store::{Append, Listing, Write};
use crate::{computer, secret};

/// How long a game that nobody watches stays in memory after it was last used.
const KEEP_UNFINISHED_MS: u64 = 60_000;
const KEEP_FINISHED_MS: u64 = 1_000;

#[derive(Default)]
pub(crate) struct Games(Mutex<HashMap<String, Arc<LiveGame>>>);

pub(crate) struct LiveGame {
    pub(crate) id: String,
    listing: Listing,
    /// Empty until loaded, and again after a write has failed.
    table: Arc<tokio::sync::Mutex<Option<Table>>>,
    /// The last `seq` known to be stored.
    seq: watch::Sender<u32>,
    keep_until: AtomicU64,
    /// Whether a task is serving its computer seats.
    pub(crate) thinking: AtomicBool,
}

impl Games {
    fn map(&self) -> MutexGuard<'_, HashMap<String, Arc<LiveGame>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn len(&self) -> usize {
        self.map().len()
    }

    pub(crate) fn evict(&self, now: Timestamp) {
        self.map().retain(|_, game| {
            Arc::strong_count(game) > 1 || game.keep_until.load(Ordering::Relaxed) > now
        });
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
        self.seq.send_if_modified(|known| std::mem::replace(known, seq.max(*known)) < seq);
    }
}

/// A game under its lock. It shows nothing that has not been stored.
pub(crate) struct Held {
    app: Arc<App>,
    pub(crate) game: Arc<LiveGame>,
    slot: OwnedMutexGuard<Option<Table>>,
}

impl Deref for Held {
    type Target = Table;

    fn deref(&self) -> &Table {
        self.slot.as_ref().expect("a held game is loaded")
    }
}

impl App {
    /// Locks a game, and records the fall of any flag that is due.
    pub(crate) async fn hold(self: &Arc<App>, id: &str) -> ApiResult<Held> {
        let mut held = self.hold_as_stored(id).await?;
        while let Some(flag) = held.expire(now()) {
            held = held.commit(flag).await?;
        }
        computer::wake(self, &held);
        Ok(held)
    }

    /// Locks a game and leaves its clocks alone.
    pub(crate) async fn hold_as_stored(self: &Arc<App>, id: &str) -> ApiResult<Held> {
        let game = self.find(id).await?;
        let mut slot = game.table.clone().lock_owned().await;
        let loaded = slot.as_ref().map_or(0, Table::seq);
        if loaded == 0 || loaded < *game.seq.borrow() {
            let rows = self.store.events_after(id, loaded).await?;
            let table = catch_up(slot.take(), &rows)
                .map_err(|error| ApiError::internal(format_args!("game {id}: {error}")))?;
            game.advance(table.seq());
            *slot = Some(table);
        }
        let held = Held { app: self.clone(), game, slot };
        held.keep();
        Ok(held)
    }

    async fn find(&self, id: &str) -> ApiResult<Arc<LiveGame>> {
        if let Some(game) = self.games.map().get(id) {
            return Ok(game.clone());
        }
        let listing = self.store.listing(id).await?.ok_or_else(|| ApiError::not_found("game"))?;
        let game = LiveGame {
            id: id.to_owned(),
            listing,
            table: Arc::default(),
            seq: watch::Sender::new(0),
            keep_until: AtomicU64::new(0),
            thinking: AtomicBool::new(false),
        };
        Ok(self.games.map().entry(id.to_owned()).or_insert_with(|| Arc::new(game)).clone())
    }

    /// Commits `writes` together with the logs of new games, and sets their computers going.
    pub(crate) async fn commit_with_games(
        self: &Arc<App>,
        mut writes: Vec<Write>,
        games: Vec<Append>,
    ) -> ApiResult<()> {
        let created: Vec<_> =
            games.iter().map(|new| (new.game.clone(), new.computer_due)).collect();
        writes.extend(games.into_iter().map(Write::Game));
        self.store.commit(writes).await?;
        for (id, computer_due) in created {
            tracing::info!(game = id, "game created");
            self.metrics.games_created.inc();
            if computer_due {
                self.visit(id);
            }
        }
        Ok(())
    }

    /// Has a game looked at in the background, for the sake of its flags and computers.
    pub(crate) fn visit(self: &Arc<App>, id: String) {
        let app = self.clone();
        tokio::spawn(async move { app.hold(&id).await.map(drop) });
    }
}

fn catch_up(table: Option<Table>, rows: &[String]) -> Result<Table, Box<dyn std::error::Error>> {
    let events: Vec<Event> =
        rows.iter().map(|row| serde_json::from_str(row)).collect::<Result<_, _>>()?;
    let Some(mut table) = table else { return Ok(Table::replay(&events)?) };
    events.iter().try_for_each(|event| table.apply(event))?;
    Ok(table)
}

/// The write that stores `events`, which `table` has applied last.
pub(crate) fn append(
    id: &str,
    listing: &Listing,
    table: &Table,
    events: &[Event],
) -> ApiResult<Append> {
    let events: Result<_, _> = events.iter().map(serde_json::to_string).collect();
    Ok(Append {
        game: id.to_owned(),
        listing: listing.clone(),
        seq: table.seq(),
        events: events.map_err(ApiError::internal)?,
        status: table.status(),
        deadline: table.deadline(),
        computer_due: table.computer_task(now()).is_some(),
    })
}

fn is_over(table: &Table) -> bool {
    matches!(table.status(), Status::Finished | Status::Aborted)
}

impl Held {
    fn keep(&self) {
        let keep_ms = if is_over(self) { KEEP_FINISHED_MS } else { KEEP_UNFINISHED_MS };
        self.game.keep_until.store(now() + keep_ms, Ordering::Relaxed);
    }

    /// Decides and stores an action.
    pub(crate) async fn act(self, seats: &[Player], action: &Action) -> ApiResult<Held> {
        let event = self.decide(seats, action, now())?;
        self.commit(event).await
    }

    /// The seats of the holder of `key`, who is noted as having come to the game.
    pub(crate) async fn greet(self, key: Option<&str>) -> ApiResult<(Held, Vec<Player>)> {
        let seats = key.map_or(Vec::new(), |key| self.seats_with_key(key));
        match self.arrival(&seats, now()) {
            Some(arrival) => Ok((self.commit(arrival).await?, seats)),
            None => Ok((self, seats)),
        }
    }

    /// Stores an event, and then lets everyone know.
    pub(crate) async fn commit(self, event: Event) -> ApiResult<Held> {
        // In a task of its own, so that a client who hangs up cannot leave it half done.
        tokio::spawn(self.write(event)).await.map_err(ApiError::internal)?
    }

    async fn write(mut self, event: Event) -> ApiResult<Held> {
        let (app, game) = (self.app.clone(), self.game.clone());
        // If anything fails the slot stays empty, and the game is read again from its log.
        let mut table = self.slot.take().expect("a held game is loaded");
        let (was_over, is_move) = (is_over(&table), event.is_move());
        table.apply(&event).map_err(ApiError::internal)?;

        let (mut events, mut new_games) = (vec![event], Vec::new());
        if let Some((rematch, log)) = table.rematch(now()) {
            let id = secret::new_id();
            let link = table.continued_in(&id, now());
            table.apply(&link).map_err(ApiError::internal)?;
            events.push(link);
            new_games.push(append(&id, &game.listing, &rematch, &log)?);
        }
        let write = Write::Game(append(&game.id, &game.listing, &table, &events)?);
        app.commit_with_games(vec![write], new_games).await?;

        app.metrics.moves.inc_by(u64::from(is_move));
        if is_over(&table) && !was_over {
            let result = table.outcome().map_or("aborted".to_owned(), |end| end.to_string());
            tracing::info!(game = game.id, result, "game over");
            game.listing.tournament.iter().for_each(|id| app.tournaments.announce(id));
        }
        game.advance(table.seq());
        *self.slot = Some(table);
        self.keep();
        computer::wake(&app, &self);
        Ok(self)
    }
}
