//! Changing one game, under its lock.

use std::ops::Deref;
use std::sync::Arc;

use tokio::sync::OwnedMutexGuard;
use vorchess_core::Player;
use vorchess_table::{Action, Event, Refusal, Table, Timestamp};

use super::entry::account_seats;
use super::error::Error;
use super::live::{LiveGame, Loaded, is_over};
use super::writer::{Opening, Writer};
use crate::client::Client;
use crate::fault::{Fault, LostRaces};
use crate::secret;
use crate::store::site::archive::TOMBSTONE;
use crate::store::{Store, Write};

/// More events than this are replayed off the threads that serve requests.
const LONG_LOG: usize = 500;
/// If a move has waited longer for the server, that time is not on the next player's clock either.
const LONG_WAIT_MS: u64 = 500;
/// The most of a move's time that is put down to the network. A client can feign any lag.
const LONGEST_LAG_MS: u32 = 300;

/// A game under its lock. It shows nothing that has not been stored.
pub(crate) struct Held {
    game: Arc<LiveGame>,
    slot: OwnedMutexGuard<Option<Loaded>>,
    /// Whether it shows all that was stored before it was asked for.
    is_current: bool,
    /// The time up to which its clocks have been run. Without it, it can be seen but not changed.
    now: Option<Timestamp>,
}

impl Deref for Held {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.loaded().table
    }
}

/// Asks the database whether other servers have written: a client may come straight from one.
/// The game stays free meanwhile.
pub(super) async fn look_for_news(game: &LiveGame) -> Result<(), Fault> {
    let store = &game.writer.store;
    if store.is_shared() {
        let known = game.topic.seq();
        // With nothing known the whole log is about to be read, so it need not be read twice.
        if known == 0 && game.slot.try_lock().is_ok_and(|slot| slot.is_none()) {
            return Ok(());
        }
        game.topic.advance(known + store.read.events_after(&game.id, known).await?.len() as u32);
    }
    Ok(())
}

impl Held {
    /// As it is now, whichever server wrote to it last.
    pub(crate) async fn current(game: &Arc<LiveGame>) -> Result<Held, Error> {
        look_for_news(game).await?;
        Ok(Held { is_current: true, ..Held::as_heard(game).await? })
    }

    /// As far as this server has heard. That is enough to [change](Held::change) it.
    pub(crate) async fn as_heard(game: &Arc<LiveGame>) -> Result<Held, Error> {
        let mut races = LostRaces::default();
        loop {
            match Held::load(game).await?.run_clocks().await {
                Err(Fault::LostRace) if races.may_retry() => {}
                held => return Ok(held?),
            }
        }
    }

    async fn load(game: &Arc<LiveGame>) -> Result<Held, Error> {
        let (store, mut slot) = (&game.writer.store, game.slot.clone().lock_owned().await);
        let known = slot.as_ref().map_or(0, |loaded| loaded.table.seq());
        let is_behind = known == 0 || known < game.topic.seq();
        if is_behind {
            let rows = store.read.events_after(&game.id, known).await?;
            if rows.last().is_some_and(|row| row == TOMBSTONE) {
                *slot = None;
                return Err(Error::NotFound);
            }
            let (is_long, loaded) = (rows.len() > LONG_LOG, slot.take());
            let catch_up = move || Loaded::catch_up(loaded, &rows);
            let loaded = match is_long {
                true => tokio::task::spawn_blocking(catch_up).await.map_err(Fault::internal)?,
                false => catch_up(),
            };
            let damaged = |error| Fault::internal(format_args!("game {}: {error}", game.id));
            game.topic.advance(slot.insert(loaded.map_err(damaged)?).table.seq());
        }
        let is_current = is_behind || !store.is_shared();
        let held = Held { game: game.clone(), slot, is_current, now: None };
        game.keep(&held, store.now());
        Ok(held)
    }

    /// Stores what time has done to the game: outages are taken off its clock, and flags fall.
    async fn run_clocks(mut self) -> Result<Held, Fault> {
        loop {
            let (is_timed, counted_to) = (self.deadline().is_some(), self.loaded().counted_to);
            let now = match is_timed {
                true => self.store().uptime.trusted_now().await,
                false => Some(self.store().now()),
            };
            self.now = now.map(|now| self.game.clock_limit(now).max(counted_to));
            let Some(now) = self.now.filter(|_| is_timed) else { return Ok(self) };
            let event = match self.store().uptime.outage_after(counted_to) {
                Some(outage) => {
                    self.expire(outage.since).or(self.interruption(outage.since, outage.until))
                }
                None => self.expire(now),
            };
            let Some(event) = event else { return Ok(self) };
            self = self.commit(event).await?;
        }
    }

    fn store(&self) -> &Store {
        &self.game.writer.store
    }

    fn loaded(&self) -> &Loaded {
        self.slot.as_ref().expect("a held game is loaded")
    }

    /// Lets go of the game, and keeps it as it is now.
    pub(crate) fn release(self) -> Arc<Table> {
        self.loaded().table.clone()
    }

    /// Stores the event that `decide` gives, if any. Should it turn out that another server had
    /// changed the game, it decides again.
    pub(crate) async fn change(
        mut self,
        mut decide: impl FnMut(&Table, Timestamp) -> Result<Option<Event>, Refusal>,
    ) -> Result<Held, Error> {
        let mut races = LostRaces::default();
        loop {
            let game = self.game.clone();
            match (decide(&self, self.now.unwrap_or_else(|| self.store().now())), self.now) {
                (Ok(None), _) => return Ok(self),
                (_, None) => return Err(Fault::NoDatabase.into()),
                (Ok(Some(event)), _) => match self.commit(event).await {
                    Err(Fault::LostRace) if races.may_retry() => {}
                    held => return Ok(held?),
                },
                (Err(refusal), _) if self.is_current => return Err(refusal.into()),
                (Err(_), _) => drop(self),
            }
            self = Held::current(&game).await?;
        }
    }

    /// The same for a player at `client`, who becomes the game's [sponsor](LiveGame::sponsor).
    pub(crate) async fn change_for(
        self,
        client: Client,
        decide: impl Fn(&Table, Timestamp) -> Result<Option<Event>, Refusal>,
    ) -> Result<Held, Error> {
        let game = self.game.clone();
        self.change(|table, now| decide(table, now).inspect(|_| game.set_sponsor(client))).await
    }

    /// `lag_ms` is how long a message takes to reach the player and come back.
    pub(crate) async fn act(
        self,
        client: Client,
        seats: &[Player],
        action: &Action,
        lag_ms: u32,
    ) -> Result<Held, Error> {
        let decide = |table: &Table, now| {
            let lag_ms = table.running_clock().map_or(0, |_| lag_ms.min(LONGEST_LAG_MS));
            Ok(Some(table.decide(seats, action, now)?.allowing_for_lag(lag_ms)))
        };
        self.change_for(client, decide).await
    }

    /// Stores an event, and then lets everyone know.
    async fn commit(self, event: Event) -> Result<Held, Fault> {
        // In a task of its own, so that a client who hangs up cannot leave it half done.
        tokio::spawn(self.write(event)).await.map_err(Fault::internal)?
    }

    async fn write(mut self, event: Event) -> Result<Held, Fault> {
        let (game, now) = (self.game.clone(), self.store().now());
        // If anything fails the slot stays empty, and the game is read again from its log.
        let mut loaded = self.slot.take().expect("a held game is loaded");
        let (was_over, is_move, at) = (is_over(&loaded.table), event.is_move(), event.at());
        let changes_a_seat = event.changes_a_seat();
        loaded.apply(&event).map_err(Fault::internal)?;

        let (mut events, mut rematch) = (vec![event], Vec::new());
        if is_move && now > at + LONG_WAIT_MS {
            events.extend(loaded.table.interruption(at, now));
        }
        if let Some((table, log)) = loaded.table.rematch(now) {
            let id = secret::new_id();
            events.push(loaded.table.continued_in(&id, now));
            rematch.push(Opening { id, listing: game.listing.clone(), table, log });
        }
        events[1..].iter().try_for_each(|event| loaded.apply(event)).map_err(Fault::internal)?;

        let (table, writer) = (&loaded.table, &game.writer);
        let ends = is_over(table) && !was_over;
        let mut append = writer.append(&game.id, &game.listing, table, &events)?;
        if ends && table.outcome().is_some() && game.listing.tournament.is_some() {
            append.game_end_at = Some(writer.jobs.lease_end(append.at));
        }
        if ends && !account_seats(table).is_empty() {
            append.archive_at = Some(writer.jobs.lease_end(append.at));
        }
        let mut writes = vec![Write::Game(append)];
        if ends || changes_a_seat {
            writes.extend(Writer::list(&game.id, &game.listing, table)?);
        }
        writer.commit(writes, rematch, game.sponsor()).await?;

        writer.metrics.moves.inc_by(u64::from(is_move));
        if ends {
            let result = table.outcome().map_or("aborted".to_owned(), |end| end.to_string());
            tracing::info!(game = game.id, result, "game over");
        }
        game.topic.advance(table.seq());
        game.keep(table, now);
        *self.slot = Some(loaded);
        Ok(self)
    }
}
