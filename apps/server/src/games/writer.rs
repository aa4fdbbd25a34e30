//! Turning events into writes, with the jobs that follow from them.

use std::sync::Arc;

use vorchess_table::{Event, Table};

use super::entry::archived;
use crate::client::Client;
use crate::fault::Fault;
use crate::hub::Publisher;
use crate::jobs::{Job, Jobs};
use crate::metrics::Metrics;
use crate::store::{Append, Channel, JobKind, Listing, Store, Write};

/// A game that is yet to be stored.
pub(crate) struct Opening {
    pub(crate) id: String,
    pub(crate) listing: Listing,
    pub(crate) table: Table,
    pub(crate) log: Vec<Event>,
}

pub(super) struct Writer {
    pub(super) store: Arc<Store>,
    pub(super) publisher: Publisher,
    pub(super) jobs: Arc<Jobs>,
    pub(super) metrics: Arc<Metrics>,
}

impl Writer {
    /// The write that stores `events`, which `table` has applied last.
    pub(super) fn append(
        &self,
        id: &str,
        listing: &Listing,
        table: &Table,
        events: &[Event],
    ) -> Result<Append, Fault> {
        let events: Result<_, _> = events.iter().map(serde_json::to_string).collect();
        let now = self.store.now();
        Ok(Append {
            game: id.to_owned(),
            listing: listing.clone(),
            seq: table.seq(),
            events: events.map_err(Fault::internal)?,
            status: table.status(),
            at: now,
            flag_at: table.deadline(),
            computer_at: table.computer_task(now).map(|_| self.jobs.lease_end(now)),
            game_end_at: None,
            archive_at: None,
        })
    }

    /// The writes that bring the lists up to date with `table`.
    pub(super) fn list(id: &str, listing: &Listing, table: &Table) -> Result<Vec<Write>, Fault> {
        let ring = listing.public.then_some(Write::Ring(Channel::Lobby));
        Ok([Write::Archive(archived(id, table)?)].into_iter().chain(ring).collect())
    }

    /// Commits `writes` together with new games, and hands over the jobs that they have leased.
    pub(super) async fn commit(
        &self,
        mut writes: Vec<Write>,
        games: Vec<Opening>,
        client: Client,
    ) -> Result<(), Fault> {
        for Opening { id, listing, table, log } in &games {
            writes.push(Write::Game(self.append(id, listing, table, log)?));
            writes.extend(Writer::list(id, listing, table)?);
        }
        let mut leased = Vec::new();
        for write in &writes {
            let Write::Game(append @ Append { game, seq, at, .. }) = write else { continue };
            for (kind, due) in [
                (JobKind::Computer, append.computer_at),
                (JobKind::GameEnd, append.game_end_at),
                (JobKind::Archive, append.archive_at),
            ] {
                if due > Some(*at) {
                    leased.push((kind, Job { game: game.clone(), seq: *seq, client }));
                }
            }
        }
        self.publisher.commit(writes).await?;
        for game in games {
            tracing::info!(game = game.id, "game created");
            self.metrics.games_created.inc();
        }
        leased.into_iter().for_each(|(kind, job)| self.jobs.hand_over(kind, job));
        Ok(())
    }
}
