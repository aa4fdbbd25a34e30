//! Telling those who follow a game, and the other servers, who has come and gone.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::register::{Presence, Spot};
use crate::fault::Fault;
use crate::shutdown::Shutdown;
use crate::store::site::presence::{self, NODE_SILENCE_MS};
use crate::store::{News, Subject, Write};

const TELL_EVERY: Duration = Duration::from_millis(250);
const BEAT: Duration = Duration::from_secs(1);
const FORGET_EVERY: Duration = Duration::from_secs(60);
/// Longer than any wait for a claim.
const REMEMBER_MS: u64 = 5 * 60_000;

impl Presence {
    /// Runs until the server stops, and then lets the others know that it has.
    pub(crate) async fn run(self: Arc<Presence>, shutdown: Shutdown) {
        let (store, last_beat) = (&self.publisher.store, AtomicU64::new(0));
        tokio::join!(
            shutdown.repeat(TELL_EVERY, "record who is connected", || self.tell()),
            shutdown.repeat(BEAT, "record that this server runs", || self.beat(&last_beat)),
            shutdown.repeat(FORGET_EVERY, "forget who has left", || self.forget()),
        );
        if store.is_shared() {
            let stopped = store.now().saturating_sub(NODE_SILENCE_MS);
            let _ = store.execute(presence::node_seen(&self.node, stopped)).await;
        }
    }

    async fn tell(&self) -> Result<(), Fault> {
        let (store, now) = (&self.publisher.store, self.publisher.store.now());
        let mut changed: Vec<(Spot, bool)> = Vec::new();
        for (spot, entry) in self.entries().iter_mut() {
            let is_there = entry.left_at(now).is_none();
            if entry.told.replace(is_there) != Some(is_there) {
                changed.push((spot.clone(), is_there));
            }
        }
        let channels = changed.iter().filter_map(|(spot, _)| spot.channel());
        if !store.is_shared() {
            let news = channels.map(|channel| News { subject: Subject::Channel(channel), seq: 0 });
            news.for_each(|news| self.publisher.hub.announce(&news));
            return Ok(());
        }
        let mut writes: Vec<Write> = channels.map(Write::Ring).collect();
        for (are_there, left_at) in [(true, None), (false, Some(now))] {
            let spots = changed.iter().filter(|(_, is_there)| *is_there == are_there);
            let ids: Vec<String> = spots.map(|(spot, _)| spot.0.clone()).collect();
            writes.extend(
                (!ids.is_empty()).then(|| presence::record(&ids, &self.node, left_at).into()),
            );
        }
        if writes.is_empty() {
            return Ok(());
        }
        self.publisher.commit(writes).await.inspect_err(|_| self.tell_again())
    }

    fn tell_again(&self) {
        self.entries().values_mut().for_each(|entry| entry.told = None);
    }

    async fn beat(&self, last_beat: &AtomicU64) -> Result<(), Fault> {
        let (store, now) = (&self.publisher.store, self.publisher.store.now());
        if !store.is_shared() {
            return Ok(());
        }
        store.execute(presence::node_seen(&self.node, now)).await?;
        // The others may have taken this server for dead.
        if store.now() + BEAT.as_millis() as u64
            > last_beat.swap(now, Ordering::Relaxed) + NODE_SILENCE_MS
        {
            self.tell_again();
        }
        let stranded = store.all(presence::stranded(now)).await?;
        if stranded.is_empty() {
            return Ok(());
        }
        let rings = stranded.into_iter().filter_map(|row| Spot(row.id).channel()).map(Write::Ring);
        self.publisher.commit(rings.chain([presence::release_stranded(now).into()]).collect()).await
    }

    async fn forget(&self) -> Result<(), Fault> {
        let store = &self.publisher.store;
        let long_ago = store.now().saturating_sub(REMEMBER_MS);
        self.entries().retain(|_, entry| entry.left_at(long_ago).is_none());
        if store.is_shared() {
            for statement in presence::forget_before(long_ago) {
                store.execute(statement).await?;
            }
        }
        Ok(())
    }
}
