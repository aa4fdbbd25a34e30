//! Reading and changing one game, under its lock.

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use tokio::sync::OwnedMutexGuard;
use vorchess_core::Player;
use vorchess_table::{Action, Event, Refusal, ServerMessage, Status, Table, Timestamp, Viewer};

use super::LiveGame;
use super::writes::leased_seq;
use crate::api_error::{ApiError, ApiResult};
use crate::app::App;
use crate::engines::computer;
use crate::secret;
use crate::store::{LEASE_MS, Write};

/// How long a game that nobody watches stays in memory after it was last used.
const KEEP_UNFINISHED_MS: u64 = 20_000;
const KEEP_FINISHED_MS: u64 = 1_000;

pub(super) struct Loaded {
    table: Table,
    /// The time of the latest event. Any outage before it has been allowed for.
    counted_to: Timestamp,
}

impl Loaded {
    fn apply(&mut self, event: &Event) -> Result<(), vorchess_table::BadEvent> {
        self.counted_to = self.counted_to.max(event.at());
        self.table.apply(event)
    }

    fn catch_up(
        known: Option<Loaded>,
        rows: &[String],
    ) -> Result<Loaded, Box<dyn std::error::Error>> {
        let events: Vec<Event> =
            rows.iter().map(|row| serde_json::from_str(row)).collect::<Result<_, _>>()?;
        let Some(mut loaded) = known else {
            let counted_to = events.iter().map(Event::at).max().unwrap_or(0);
            return Ok(Loaded { table: Table::replay(&events)?, counted_to });
        };
        events.iter().try_for_each(|event| loaded.apply(event))?;
        Ok(loaded)
    }
}

/// A game under its lock. It shows nothing that has not been stored.
pub(crate) struct Held {
    app: Arc<App>,
    pub(crate) game: Arc<LiveGame>,
    slot: OwnedMutexGuard<Option<Loaded>>,
    /// Whether nothing can have been stored, before the lock was taken, that it does not show.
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

fn is_over(table: &Table) -> bool {
    matches!(table.status(), Status::Finished | Status::Aborted)
}

impl Held {
    /// Asks the database, if other servers may have written: a client may come straight from one.
    pub(crate) async fn current(app: &Arc<App>, game: &Arc<LiveGame>) -> ApiResult<Held> {
        Held::take(app, game, app.store.is_shared()).await
    }

    /// As far as this server has heard. That is enough to [change](Held::change) it.
    pub(crate) async fn as_heard(app: &Arc<App>, game: &Arc<LiveGame>) -> ApiResult<Held> {
        Held::take(app, game, false).await
    }

    async fn take(app: &Arc<App>, game: &Arc<LiveGame>, reread: bool) -> ApiResult<Held> {
        let mut lost_races = 0;
        loop {
            match Held::load(app, game, reread).await?.run_clocks().await {
                Err(error) if error.may_retry(&mut lost_races) => {}
                held => return held.inspect(Held::look_after),
            }
        }
    }

    async fn load(app: &Arc<App>, game: &Arc<LiveGame>, reread: bool) -> ApiResult<Held> {
        let mut slot = game.loaded.clone().lock_owned().await;
        let known = slot.as_ref().map_or(0, |loaded| loaded.table.seq());
        let reread = reread || known == 0 || known < *game.seq.borrow();
        if reread {
            let rows = app.store.events_after(&game.id, known).await?;
            let loaded = Loaded::catch_up(slot.take(), &rows)
                .map_err(|error| ApiError::internal(format_args!("game {}: {error}", game.id)))?;
            game.advance(loaded.table.seq());
            *slot = Some(loaded);
        }
        let is_current = reread || !app.store.is_shared();
        Ok(Held { app: app.clone(), game: game.clone(), slot, is_current, now: None })
    }

    /// Stores what time has done to the game: outages are taken off its clock, and flags fall.
    async fn run_clocks(mut self) -> ApiResult<Held> {
        loop {
            if self.deadline().is_none() {
                self.now = Some(self.app.now());
                return Ok(self);
            }
            self.now = self.app.store.trusted_now().await;
            let Some(now) = self.now else { return Ok(self) };
            let event = match self.app.store.outage_after(self.loaded().counted_to) {
                Some(outage) => {
                    self.expire(outage.since).or(self.interruption(outage.since, outage.until))
                }
                None => self.expire(now),
            };
            let Some(event) = event else { return Ok(self) };
            self = self.commit(event).await?;
        }
    }

    fn loaded(&self) -> &Loaded {
        self.slot.as_ref().expect("a held game is loaded")
    }

    /// The text of the socket message that brings `viewer` up to date, which they then are.
    pub(crate) fn update_for(&mut self, viewer: &mut Viewer) -> ApiResult<String> {
        let view = ServerMessage::View(self.view(viewer, self.app.now()).into());
        viewer.since = self.seq();
        serde_json::to_string(&view).map_err(ApiError::internal)
    }

    /// Keeps the game in memory for a while, and sets its computer going if that is our duty.
    fn look_after(&self) {
        let keep_ms = if is_over(self) { KEEP_FINISHED_MS } else { KEEP_UNFINISHED_MS };
        self.game.keep_until.store(self.app.now() + keep_ms, Ordering::Relaxed);
        if self.game.leased_seq.load(Ordering::Relaxed) == self.seq() {
            computer::wake(&self.app, self);
        }
    }

    /// Stores the event that `decide` gives, if any. Should it turn out that another server had
    /// changed the game, it decides again.
    pub(crate) async fn change(
        mut self,
        mut decide: impl FnMut(&Table, Timestamp) -> Result<Option<Event>, Refusal>,
    ) -> ApiResult<Held> {
        let mut lost_races = 0;
        loop {
            let (app, game) = (self.app.clone(), self.game.clone());
            match (decide(&self, self.now.unwrap_or(app.now())), self.now) {
                (Ok(None), _) => return Ok(self),
                (_, None) => return Err(ApiError::no_database()),
                (Ok(Some(event)), _) => match self.commit(event).await {
                    Err(error) if error.may_retry(&mut lost_races) => {}
                    held => return held,
                },
                (Err(refusal), _) if self.is_current => return Err(refusal.into()),
                (Err(_), _) => drop(self),
            }
            self = Held::current(&app, &game).await?;
        }
    }

    pub(crate) async fn act(self, seats: &[Player], action: &Action) -> ApiResult<Held> {
        self.change(|table, now| table.decide(seats, action, now).map(Some)).await
    }

    /// The seats of the holder of `key`, who is noted as having come to the game.
    pub(crate) async fn greet(self, key: Option<&str>) -> ApiResult<(Held, Vec<Player>)> {
        let seats = key.map_or(Vec::new(), |key| self.seats_with_key(key));
        Ok((self.change(|table, now| Ok(table.arrival(&seats, now))).await?, seats))
    }

    /// Stores an event, and then lets everyone know.
    async fn commit(self, event: Event) -> ApiResult<Held> {
        // In a task of its own, so that a client who hangs up cannot leave it half done.
        tokio::spawn(self.write(event)).await.map_err(ApiError::internal)?
    }

    async fn write(mut self, event: Event) -> ApiResult<Held> {
        let (app, game, now) = (self.app.clone(), self.game.clone(), self.app.now());
        // If anything fails the slot stays empty, and the game is read again from its log.
        let mut loaded = self.slot.take().expect("a held game is loaded");
        let (was_over, is_move) = (is_over(&loaded.table), event.is_move());
        loaded.apply(&event).map_err(ApiError::internal)?;

        let (mut events, mut new_games) = (vec![event], Vec::new());
        if let Some((rematch, log)) = loaded.table.rematch(now) {
            let id = secret::new_id();
            let link = loaded.table.continued_in(&id, now);
            loaded.apply(&link).map_err(ApiError::internal)?;
            events.push(link);
            new_games.push(app.append(&id, &game.listing, &rematch, &log)?);
        }
        let table = &loaded.table;
        let ends = is_over(table) && !was_over;
        let has_result_to_give =
            ends && table.outcome().is_some() && game.listing.tournament.is_some();
        let mut append = app.append(&game.id, &game.listing, table, &events)?;
        append.tournament_at = has_result_to_give.then_some(now + LEASE_MS);
        let leased_seq = leased_seq(&append);
        app.commit_with_games(vec![Write::Game(append)], new_games).await?;

        app.metrics.moves.inc_by(u64::from(is_move));
        if ends {
            let result = table.outcome().map_or("aborted".to_owned(), |end| end.to_string());
            tracing::info!(game = game.id, result, "game over");
        }
        if has_result_to_give {
            app.settle_in_background(game.id.clone());
        }
        game.leased_seq.fetch_max(leased_seq.unwrap_or(0), Ordering::Relaxed);
        game.advance(table.seq());
        *self.slot = Some(loaded);
        self.look_after();
        Ok(self)
    }
}
