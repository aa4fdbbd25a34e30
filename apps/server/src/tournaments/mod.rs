//! Tournaments. They learn of their games' results by the job that follows a game's end.

mod document;
mod entries;
mod error;
mod keep;
mod organise;
mod pgn;
mod snapshot;
mod stale;
mod tables;
mod view;
pub(crate) mod wire;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use error::Error;
use futures_util::future::join_all;
pub(crate) use keep::LiveTournament;
pub(crate) use pgn::RoundGames;
pub(crate) use snapshot::Snapshot;
use vorchess_tournament::EntryList;

use self::document::{Consequences, Tournament};
use self::keep::Services;
use self::wire::{NewTournament, OrganiserAction};
use crate::cache::Cache;
use crate::client::Client;
use crate::fault::Fault;
use crate::games::Games;
use crate::hub::Hub;
use crate::jobs::{Job, Jobs};
use crate::store::{JobKind, Store, Subject};
use crate::work::{Lane, Room, Ticket};

const WAITING_PAIRINGS: Room = Room { for_one_client: 64, for_all: 1024 };

pub(crate) struct Tournaments {
    services: Services,
    hub: Arc<Hub>,
    live: Cache<String, LiveTournament>,
    /// One round is paired at a time, since a Swiss of 1,000 takes 150 MB for it.
    pairings: Lane,
}

/// A tournament that is yet to be stored.
pub(crate) struct Draft(Tournament);

impl Draft {
    pub(crate) fn new(id: &str, organiser_key: &str, new: NewTournament) -> Result<Draft, Error> {
        Tournament::new(id, organiser_key, new).map(Draft)
    }
}

/// The solver of matchings keeps its memory for as long as its thread lives.
fn on_fresh_thread<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Fault> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, work);
        thread.map_err(Fault::internal)?.join().map_err(|_| Fault::internal("a pairing panicked"))
    })
}

impl Tournaments {
    pub(crate) fn new(
        store: Arc<Store>,
        hub: Arc<Hub>,
        jobs: Arc<Jobs>,
        games: Arc<Games>,
    ) -> Self {
        let (services, pairings) =
            (Services { store, jobs, games }, Lane::new(1, WAITING_PAIRINGS));
        Tournaments { services, hub, live: Cache::default(), pairings }
    }

    /// Whether there is such a tournament shows when it is read.
    pub(crate) fn open(&self, id: &str) -> Arc<LiveTournament> {
        self.live.get_or_insert(id.to_owned(), || {
            let topic = self.hub.topic(Subject::Tournament(id.to_owned()));
            LiveTournament::new(id, topic, self.services.clone())
        })
    }

    pub(crate) async fn create(&self, Draft(new): Draft, client: Client) -> Result<(), Error> {
        let id = new.id.clone();
        self.open(&id).create(new, client).await?;
        tracing::info!(tournament = id, "tournament created");
        Ok(())
    }

    /// Enters the holder of `key`, and gives their name as the event keeps it.
    pub(crate) async fn join(
        &self,
        id: &str,
        client: Client,
        key: &str,
        name: &str,
        only_listed: bool,
    ) -> Result<String, Error> {
        let enter =
            |it: &mut Tournament| it.join(name, only_listed, key).map(|()| Default::default());
        let saved = self.open(id).change(client, enter).await?;
        let name = saved.tournament.name_of(key);
        Ok(name.ok_or_else(|| Fault::internal("an entry has no name"))?.to_owned())
    }

    pub(crate) async fn add_list(
        &self,
        id: &str,
        client: Client,
        list: &EntryList,
    ) -> Result<(), Error> {
        let enter = |it: &mut Tournament| it.add_list(list).map(|()| Consequences::default());
        self.open(id).change(client, enter).await.map(drop)
    }

    /// Carries out an action of the holder of `key`, in answer to the view `seen`.
    pub(crate) async fn organise(
        &self,
        id: &str,
        client: Client,
        key: &str,
        action: &OrganiserAction,
        seen: Option<u32>,
    ) -> Result<Arc<Snapshot>, Error> {
        let act = |tournament: &mut Tournament| {
            tournament.require_organiser(key)?;
            tournament.organise(action.clone(), seen, self.services.store.now())
        };
        let live = self.open(id);
        if !matches!(action, OrganiserAction::StartRound { .. }) {
            return live.change(client, act).await;
        }
        let _turn = self.pairings.enter(Ticket::awaited(client, Duration::ZERO)).await?;
        live.change(client, |tournament| on_fresh_thread(|| act(tournament))?).await
    }

    pub(crate) fn forget_idle(&self) {
        let now = self.services.store.now();
        self.live.evict(|tournament| tournament.is_idle(now));
    }

    /// Takes the results of games unasked, until the server stops.
    pub(crate) async fn run(self: Arc<Tournaments>) {
        self.services.jobs.work(JobKind::GameEnd, |jobs| self.settle(jobs)).await;
    }

    /// However many of its games have ended, a tournament is written once.
    async fn settle(&self, jobs: Vec<Job>) {
        let mut ended = HashMap::<String, Vec<String>>::new();
        for Job { game, .. } in jobs {
            let Ok(live) = self.services.games.find(&game).await else { continue };
            if let Some(tournament) = &live.listing.tournament {
                ended.entry(tournament.clone()).or_default().push(game);
            }
        }
        let settle = |(id, games): (String, Vec<String>)| async move {
            let live = self.open(&id);
            // Reading it takes the results.
            if let Ok(read) = live.read().await {
                live.close_games(&read.tournament, games).await;
            }
        };
        join_all(ended.into_iter().map(settle)).await;
    }
}
