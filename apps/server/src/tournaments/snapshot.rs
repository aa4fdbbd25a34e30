//! A tournament at one `seq`, and what a follower needs to get there from an earlier one.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::mem::take;
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::Mutex;

use super::document::Tournament;
use super::wire::{Changes, EntrantView, Patch, RoundView, StandingView};
use crate::fault::Fault;

/// However many follow, a change is worked out once.
pub(crate) struct Snapshot {
    pub(crate) tournament: Tournament,
    public: OnceLock<Public>,
    /// By the `seq` that they start from, each with its size.
    patches: Mutex<HashMap<u32, (Arc<Patch>, usize)>>,
}

/// A spectator's view. Its long lists are compared as they are, which takes a tenth of the memory
/// of JSON values.
struct Public {
    players: Vec<EntrantView>,
    rounds: Vec<RoundView>,
    /// In order of entry: a result then changes a few numbers, where it would move every line
    /// between a player's old place and their new one.
    standings: Vec<StandingView>,
    rest: Value,
}

impl Snapshot {
    pub(super) fn new(tournament: Tournament) -> Arc<Snapshot> {
        Arc::new(Snapshot { tournament, public: OnceLock::new(), patches: Mutex::default() })
    }

    /// What has changed since `earlier` in the view of the holder of `key`.
    pub(crate) async fn changes_since(
        self: &Arc<Snapshot>,
        earlier: &Arc<Snapshot>,
        key: Option<&str>,
    ) -> Result<Changes, Fault> {
        let (mut patches, from) = (self.patches.lock().await, earlier.tournament.seq);
        if let Entry::Vacant(unknown) = patches.entry(from) {
            let (before, now) = (earlier.clone(), self.clone());
            let compare = tokio::task::spawn_blocking(move || {
                let patch = now.public().since(before.public());
                serde_json::to_vec(&patch).map(|text| (Arc::new(patch), text.len()))
            });
            let compared = compare.await.map_err(Fault::internal)?;
            unknown.insert(compared.map_err(Fault::internal)?);
        }
        let (shared, size) = patches[&from].clone();
        drop(patches);
        let [before, now] = [earlier, self].map(|it| json!(it.tournament.rights(key)));
        Ok(Changes { shared, size, own: differences(&before, &now) })
    }

    fn public(&self) -> &Public {
        self.public.get_or_init(|| {
            let players = self.tournament.event.players();
            let entry: HashMap<&str, usize> = players.iter().map(|p| &*p.name).zip(0..).collect();
            let mut view = self.tournament.view(None);
            view.standings.sort_by_cached_key(|line| entry.get(&*line.name).copied());
            Public {
                players: take(&mut view.players),
                rounds: take(&mut view.rounds),
                standings: take(&mut view.standings),
                rest: json!(view),
            }
        })
    }
}

impl Public {
    fn since(&self, before: &Public) -> Patch {
        let lists = [
            ("players", list_differences(&before.players, &self.players)),
            ("rounds", list_differences(&before.rounds, &self.rounds)),
            ("standings", list_differences(&before.standings, &self.standings)),
        ];
        let lists = lists.into_iter().filter(|(_, patch)| !patch.is_empty());
        let mut patch = differences(&before.rest, &self.rest);
        patch.extend(lists.map(|(name, list)| (name.to_owned(), Value::Object(list))));
        patch
    }
}

/// The [`differences`] of two lists, in which items that are equal are never made into JSON.
fn list_differences<T: PartialEq + Serialize>(before: &[T], now: &[T]) -> Patch {
    let unlike = |list: &[T], other: &[T]| -> Value {
        let items = list.iter().enumerate();
        items.map(|(place, item)| json!((other.get(place) != Some(item)).then_some(item))).collect()
    };
    differences(&unlike(before, now), &unlike(now, before))
}

/// The members that differ between two objects, or by index between two arrays, with `length` if
/// that has changed.
fn differences(before: &Value, now: &Value) -> Patch {
    let changed = |key: String, before: Option<&Value>, now: &Value| match (before, now) {
        (Some(before), _) if before == now => None,
        (Some(before @ Value::Object(_)), Value::Object(_))
        | (Some(before @ Value::Array(_)), Value::Array(_)) => {
            Some((key, Value::Object(differences(before, now))))
        }
        _ => Some((key, now.clone())),
    };
    match (before, now) {
        (Value::Array(before), Value::Array(now)) => {
            let items = now.iter().enumerate();
            let length = (before.len() != now.len()).then(|| ("length".into(), now.len().into()));
            let items = items.filter_map(|(i, item)| changed(i.to_string(), before.get(i), item));
            items.chain(length).collect()
        }
        _ => (now.as_object().into_iter().flatten())
            .filter_map(|(key, value)| changed(key.clone(), before.get(key), value))
            .collect(),
    }
}
