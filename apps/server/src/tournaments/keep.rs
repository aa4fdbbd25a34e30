//! Reading and storing one tournament, in step with its games.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use futures_util::future::join_all;
use tokio::sync::{Mutex, MutexGuard};
use vorchess_core::{Outcome, Reason};
use vorchess_table::{Table, Timestamp};

use super::document::{Consequences, Tournament};
use super::error::Error;
use super::snapshot::Snapshot;
use crate::client::Client;
use crate::fault::{Fault, LostRaces};
use crate::games::{self, Games};
use crate::hub::Topic;
use crate::jobs::Jobs;
use crate::store::{Store, Subject, Write};

/// How long a tournament that nobody follows stays in memory after it was last used.
const KEEP_MS: u64 = 20_000;

/// What every tournament works with.
#[derive(Clone)]
pub(super) struct Services {
    pub(super) store: Arc<Store>,
    pub(super) jobs: Arc<Jobs>,
    pub(super) games: Arc<Games>,
}

/// A tournament in memory. However many follow it, a change is read once.
pub(crate) struct LiveTournament {
    id: String,
    pub(crate) topic: Arc<Topic>,
    services: Services,
    /// The `seq` settles races. The lock only spares the losers a retry.
    latest: Mutex<Option<Arc<Snapshot>>>,
    keep_until: AtomicU64,
}

type Latest<'a> = MutexGuard<'a, Option<Arc<Snapshot>>>;

/// The result of a game for the standings. Nobody wins at a table that nobody came to.
fn counted_outcome(table: &Table) -> Option<Outcome> {
    table.outcome().map(|outcome| match outcome.winner {
        Some(winner) if outcome.reason == Reason::Forfeit && !table.has_come(winner) => {
            Outcome::draw(Reason::Forfeit)
        }
        _ => outcome,
    })
}

impl LiveTournament {
    pub(super) fn new(id: &str, topic: Arc<Topic>, services: Services) -> LiveTournament {
        let (latest, keep_until) = Default::default();
        LiveTournament { id: id.to_owned(), topic, services, latest, keep_until }
    }

    pub(super) fn is_idle(&self, now: Timestamp) -> bool {
        self.keep_until.load(Ordering::Relaxed) <= now
    }

    /// As far as this server has heard.
    pub(crate) async fn read_as_heard(&self) -> Result<Arc<Snapshot>, Error> {
        self.load(&mut self.latest.lock().await).await
    }

    /// As it is now, with the result of every game that has ended.
    pub(crate) async fn read(&self) -> Result<Arc<Snapshot>, Error> {
        let mut races = LostRaces::default();
        loop {
            match self.lock_current().await {
                Err(Error::Fault(Fault::LostRace)) if races.may_retry() => {}
                locked => return Ok(locked?.1),
            }
        }
    }

    /// Changes the tournament, and stores it together with what the change does to games. Should
    /// another server's change come first, `change` is made again on top of it.
    pub(super) async fn change(
        &self,
        client: Client,
        change: impl Fn(&mut Tournament) -> Result<Consequences, Error>,
    ) -> Result<Arc<Snapshot>, Error> {
        let attempt = || async {
            let (mut latest, known) = self.lock_current().await?;
            // A large field takes a while.
            let (tournament, consequences) = tokio::task::block_in_place(|| {
                let mut tournament = known.tournament.clone();
                change(&mut tournament).map(|consequences| (tournament, consequences))
            })?;
            let games = (consequences.cancelled.clone(), consequences.renamed.clone());
            Ok((self.save(&mut latest, tournament, consequences, client).await?, games))
        };
        let mut races = LostRaces::default();
        let (saved, (cancelled, renamed)) = loop {
            match attempt().await {
                Err(Error::Fault(Fault::LostRace)) if races.may_retry() => {}
                changed => break changed?,
            }
        };
        // The change is stored. A game that cannot be called off now will be when its lease ends.
        self.close_games(&saved.tournament, cancelled).await;
        join_all(renamed.iter().map(|game| self.rename_seats(game, &saved.tournament))).await;
        Ok(saved)
    }

    pub(super) async fn create(&self, new: Tournament, client: Client) -> Result<(), Error> {
        self.save(&mut self.latest.lock().await, new, Consequences::default(), client).await?;
        Ok(())
    }

    /// Ends the jobs of those of `games` that have no more to say, and calls off any still running.
    pub(super) async fn close_games(&self, tournament: &Tournament, games: Vec<String>) {
        let awaited: HashSet<&str> = tournament.unsettled_games().collect();
        let close = |game: String| async move {
            let held = self.services.games.hold(&game).await?;
            held.change(|table, now| Ok(table.cancel(now))).await?;
            Ok::<_, games::Error>(game)
        };
        let closing = games.into_iter().filter(|game| !awaited.contains(&**game)).map(close);
        let games: Vec<String> = join_all(closing).await.into_iter().flatten().collect();
        if !games.is_empty() {
            let done = vec![Write::GameEndJobs { games, at: None }];
            let _ = self.services.store.commit(done).await.map_err(Fault::from);
        }
    }

    async fn rename_seats(&self, game: &str, tournament: &Tournament) -> Result<(), games::Error> {
        let mut held = self.services.games.hold(game).await?;
        for (player, name) in tournament.seat_names(game) {
            held = held.change(|table, now| table.rename(player, &name, now)).await?;
        }
        Ok(())
    }

    async fn lock_current(&self) -> Result<(Latest<'_>, Arc<Snapshot>), Error> {
        let (mut latest, store) = (self.latest.lock().await, &self.services.store);
        if latest.is_some() && store.is_shared() {
            let news = store.read.news_of(&[Subject::Tournament(self.id.clone())]).await?;
            news.iter().for_each(|news| self.topic.advance(news.seq));
        }
        let mut known = self.load(&mut latest).await?;
        let results = self.results_due(&known.tournament).await?;
        if !results.is_empty() {
            let mut tournament = known.tournament.clone();
            tournament.take_results(results)?;
            let nothing = Consequences::default();
            known = self.save(&mut latest, tournament, nothing, Client::UNKNOWN).await?;
        }
        Ok((latest, known))
    }

    async fn load(&self, latest: &mut Latest<'_>) -> Result<Arc<Snapshot>, Error> {
        let store = &self.services.store;
        let known = latest.clone().filter(|known| known.tournament.seq() >= self.topic.seq());
        let known = match known {
            Some(known) => known,
            None => {
                let (seq, body) = store.read.tournament(&self.id).await?.ok_or(Error::NotFound)?;
                let id = self.id.clone();
                let parse = tokio::task::spawn_blocking(move || Tournament::parse(id, seq, &body));
                let tournament = parse.await.map_err(Fault::internal)??;
                self.topic.advance(seq);
                latest.insert(Snapshot::new(tournament)).clone()
            }
        };
        self.keep_until.store(store.now() + KEEP_MS, Ordering::Relaxed);
        Ok(known)
    }

    async fn save(
        &self,
        latest: &mut Latest<'_>,
        mut tournament: Tournament,
        Consequences { created, cancelled, .. }: Consequences,
        client: Client,
    ) -> Result<Arc<Snapshot>, Error> {
        // If anything fails it is read again.
        **latest = None;
        tournament.seq += 1;
        let (id, seq) = (self.id.clone(), tournament.seq);
        let body = serde_json::to_string(&tournament).map_err(Fault::internal)?;
        let mut writes = vec![Write::Tournament { id, seq, body }];
        if !cancelled.is_empty() {
            let at = Some(self.services.jobs.lease_end(self.services.store.now()));
            writes.push(Write::GameEndJobs { games: cancelled, at });
        }
        // In a task of its own, so that a client who hangs up cannot keep the news from others.
        let (games, topic) = (self.services.games.clone(), self.topic.clone());
        let commit = tokio::spawn(async move {
            games.create(created, writes, client).await.inspect(|()| topic.advance(seq))
        });
        commit.await.map_err(Fault::internal)??;
        Ok(latest.insert(Snapshot::new(tournament)).clone())
    }

    /// The results that the tournament has yet to take, by game.
    async fn results_due(&self, tournament: &Tournament) -> Result<Vec<(String, Outcome)>, Error> {
        let awaited: HashSet<&str> = tournament.unsettled_games().collect();
        if awaited.is_empty() {
            return Ok(Vec::new());
        }
        let mut finished = self.services.store.read.results_due_to(&self.id).await?;
        finished.retain(|game| awaited.contains(&**game));
        let read = |game: String| async move {
            let outcome = counted_outcome(&*self.services.games.find(&game).await?.read().await?);
            Ok(outcome.map(|outcome| (game, outcome)))
        };
        let mut results = Vec::new();
        for result in join_all(finished.into_iter().map(read)).await {
            match result {
                Ok(result) => results.extend(result),
                Err(games::Error::Fault(fault)) if fault != Fault::Internal => {
                    return Err(fault.into());
                }
                // A damaged game has logged why, and the organiser can enter its result.
                Err(_) => {}
            }
        }
        Ok(results)
    }
}
