use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use vorchess_core::Player;
use vorchess_table::Timestamp;

use crate::fault::Fault;
use crate::hub::Publisher;
use crate::secret;
use crate::store::Channel;
use crate::store::site::presence;

/// Someone still counts as there for so long after a socket has closed, as in reloading a page.
const AFTER_SOCKET_MS: u64 = 2_000;
/// A client without a socket shows nothing of itself while it thinks.
const AFTER_REQUEST_MS: u64 = 30_000;

/// Where somebody can be.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Spot(pub(super) String);

pub(crate) struct Presence {
    /// This server, among those that share a database.
    pub(crate) node: String,
    pub(super) publisher: Publisher,
    entries: Mutex<HashMap<Spot, Entry>>,
}

#[derive(Default)]
pub(super) struct Entry {
    visits: usize,
    /// When it counts as left, once it has no visit.
    until: Timestamp,
    /// Whether others have last been told that somebody is there. `None` if they must be told.
    pub(super) told: Option<bool>,
}

/// Somebody is there until this is dropped, and a little longer.
pub(crate) struct Visit {
    presence: Arc<Presence>,
    spots: Vec<Spot>,
    linger_ms: u64,
}

impl Spot {
    pub(crate) fn seats(game: &str, seats: &[Player]) -> Vec<Spot> {
        seats.iter().map(|player| Spot(format!("{game}/{}", player.id()))).collect()
    }

    pub(crate) fn site(person: &str) -> Vec<Spot> {
        vec![Spot(format!("@{person}"))]
    }

    /// The channel that tells of a seat.
    pub(super) fn channel(&self) -> Option<Channel> {
        self.0.rsplit_once('/').map(|(game, _)| Channel::Company(game.to_owned()))
    }
}

impl Entry {
    pub(super) fn left_at(&self, now: Timestamp) -> Option<Timestamp> {
        (self.visits == 0 && self.until <= now).then_some(self.until)
    }
}

impl Presence {
    pub(crate) fn new(publisher: Publisher) -> Presence {
        Presence { node: secret::new_id(), publisher, entries: Mutex::default() }
    }

    pub(super) fn entries(&self) -> MutexGuard<'_, HashMap<Spot, Entry>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn by_socket(self: &Arc<Presence>, spots: Vec<Spot>) -> Visit {
        self.visit(spots, AFTER_SOCKET_MS)
    }

    pub(crate) fn by_request(self: &Arc<Presence>, spots: Vec<Spot>) -> Visit {
        self.visit(spots, AFTER_REQUEST_MS)
    }

    fn visit(self: &Arc<Presence>, spots: Vec<Spot>, linger_ms: u64) -> Visit {
        let mut entries = self.entries();
        spots.iter().for_each(|spot| entries.entry(spot.clone()).or_default().visits += 1);
        Visit { presence: self.clone(), spots, linger_ms }
    }

    /// Since when each of `spots` has been empty, on any server; `None` if somebody is there. For
    /// one that nobody is remembered in, it is since the servers could last not be reached.
    pub(crate) async fn empty_since(
        &self,
        spots: &[Spot],
    ) -> Result<Vec<Option<Timestamp>>, Fault> {
        let store = &self.publisher.store;
        let mut elsewhere = Vec::new();
        if store.is_shared() {
            let ids: Vec<String> = spots.iter().map(|spot| spot.0.clone()).collect();
            elsewhere = store.all(presence::elsewhere(&ids, &self.node)).await?;
        }
        let (now, entries) = (store.now(), self.entries());
        let since = |spot: &Spot| {
            let here = entries.get(spot).map(|entry| entry.left_at(now));
            let there = elsewhere.iter().filter(|row| row.id == spot.0).map(|row| row.left_at);
            there.chain(here).try_fold(store.uptime.up_since(), |latest, at| Some(latest.max(at?)))
        };
        Ok(spots.iter().map(since).collect())
    }

    /// How many people are on the site.
    pub(crate) async fn online(&self) -> Result<u32, Fault> {
        let store = &self.publisher.store;
        if store.is_shared() {
            return Ok(store.first(presence::people_online()).await?.map_or(0, |row| row.count));
        }
        let (now, entries) = (store.now(), self.entries());
        let is_online = |(spot, entry): &(&Spot, &Entry)| {
            spot.0.starts_with('@') && entry.left_at(now).is_none()
        };
        Ok(entries.iter().filter(is_online).count() as u32)
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        let until = self.presence.publisher.store.now() + self.linger_ms;
        let mut entries = self.presence.entries();
        for spot in &self.spots {
            if let Some(entry) = entries.get_mut(spot) {
                (entry.visits, entry.until) = (entry.visits - 1, until);
            }
        }
    }
}
